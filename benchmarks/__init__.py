"""Measures quality, speed and memory. Not installed."""
