"""Finds the matching passages of two texts. docs/methods.md describes the steps."""
