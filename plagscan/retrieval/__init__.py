"""Picks the pairs of texts that are worth aligning, within a class and from an archive."""
