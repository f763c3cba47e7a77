"""Greedy String Tiling, over words and over semantic frames."""
