"""What FrameNet says about a frame as evidence: its near-equivalents and its rarity."""

import json
from functools import cache

from frames.runtime import WEIGHTS


def family(frame_name: str) -> str:
    """One name for frames that a paraphrase may swap, as Commerce_buy and Commerce_sell."""
    return _table().get(frame_name, (frame_name, 0.0))[0]


def rarity(frame_name: str) -> float:
    """The negative natural log of the frame's share of the targets in running text.

    A name that FrameNet 1.7 lacks, as SEMAFOR may give, is as rare as the rarest frame.
    """
    known = _table().get(frame_name)
    return known[1] if known else _rarest()


@cache
def _table() -> dict[str, tuple[str, float]]:
    rows = json.loads((WEIGHTS / "labeller-relations.json").read_bytes())
    return {name: (kin, surprise) for name, kin, surprise in rows}


@cache
def _rarest() -> float:
    return max(surprise for _, surprise in _table().values())
