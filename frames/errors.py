class ModelError(Exception):
    """A model or an outside program is missing or failed. The message says what to do."""
