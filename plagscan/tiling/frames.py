"""Turns frames into the symbols that are tiled, and aligns two sentences' frames."""

from collections.abc import Iterable, Sequence

from frames.annotation import Frame
from frames.relations import family
from plagscan.tiling.greedy import tile


def labels(frames: Iterable[Frame]) -> list[str]:
    """The rows of Tables 1 and 2 in Lee et al. (2019): one for each role, or one for the frame."""
    return [
        f"{frame.name}.{role}"
        for frame in frames
        for role in [role.name for role in frame.roles] or [""]
    ]


def side_by_side(
    a: Sequence[Frame], b: Sequence[Frame]
) -> tuple[tuple[Frame | None, Frame | None], ...]:
    """Each frame of `a` beside its like in `b`, as buying is to selling; then the rest of `b`."""
    tiles = tile([family(frame.name) for frame in a], [family(frame.name) for frame in b], 1)
    partners = {i + step: j + step for i, j, length in tiles for step in range(length)}
    rows = [(frame, b[partners[at]] if at in partners else None) for at, frame in enumerate(a)]
    return (*rows, *((None, frame) for at, frame in enumerate(b) if at not in partners.values()))
