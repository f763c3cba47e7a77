"""Finds copied and paraphrased passages."""
