"""The built-in frame labeller. docs/frames.md says how it works."""

from frames.labeller.model import BuiltInLabeller

__all__ = ["BuiltInLabeller"]
