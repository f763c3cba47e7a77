"""What a frame labeller says about a sentence. Offsets count code points in that sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Role:
    """A frame element, such as the Buyer of Commerce_buy, and the words that fill it."""

    name: str
    start: int
    end: int


@dataclass(frozen=True)
class Frame:
    """A FrameNet frame and the target words that evoke it."""

    name: str
    start: int
    end: int
    roles: tuple[Role, ...] = ()


class Labeller(Protocol):
    def label(self, sentences: Sequence[str]) -> list[list[Frame]]:
        """Each sentence's frames, in the order of their targets."""
        ...
