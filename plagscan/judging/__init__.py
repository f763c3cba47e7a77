"""The fitted model that says how likely a match is to be reuse."""
