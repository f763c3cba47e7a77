"""Turns aligned passages into findings, with the evidence that a reader is shown."""
