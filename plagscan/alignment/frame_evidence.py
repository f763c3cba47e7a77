"""What semantic frames say about a passage. Bare labels match too easily, so it asks for more."""

from typing import NamedTuple

import numpy as np

from corpora.spans import WordRange
from frames.annotation import Frame
from frames.relations import family, rarity
from frames.word_vectors import unit_rows
from plagscan.alignment.profile import Profile
from plagscan.analysis.labelling import built_in_labeller
from plagscan.arrays import Floats
from plagscan.tiling.frames import labels
from plagscan.tiling.greedy import tile, tiled_share

_MOST_SENTENCES = 10


class _Event(NamedTuple):
    frame: Frame
    target: int  # the stem of the word that evokes it
    fillers: dict[str, Floats]  # a unit vector for the words of each role


def frame_evidence(a: Profile, b: Profile, in_a: WordRange, in_b: WordRange) -> list[float]:
    first, second = _events(a, in_a), _events(b, in_b)
    rows = [labels(event.frame for event in side) for side in (first, second)]
    families = [[family(event.frame.name) for event in side] for side in (first, second)]
    tiles = tile(families[0], families[1], 1)
    pairs = [(first[i + k], second[j + k]) for i, j, length in tiles for k in range(length)]
    total = sum(rarity(event.frame.name) for event in first + second) / 2 + 1
    weights = np.array([rarity(one.frame.name) for one, _ in pairs]) / total
    reworded = np.array([one.target != other.target for one, other in pairs])
    agreement = np.array([_fillers_agree(*pair) for pair in pairs])
    return [
        tiled_share(tile(rows[0], rows[1], 1), *map(len, rows)),
        tiled_share((run for run in tiles if run.length > 1), len(first), len(second)),
        weights.sum(),
        weights @ reworded,
        weights @ agreement,
        weights @ (agreement > 0.5),
        weights @ (agreement * reworded),
        np.log(total),
    ]


def _events(side: Profile, words: WordRange) -> list[_Event]:
    text, events = side.text, []
    for sentence in text.sentences_in(words)[:_MOST_SENTENCES]:
        offset, vectors = text.span(sentence).start, side.static(np.arange(*sentence))
        starts = text.starts[slice(*sentence)] - offset
        for frame in built_in_labeller().label([text.wording(sentence)])[0]:
            fillers = {
                role.name: unit_rows(((starts >= role.start) & (starts < role.end)) @ vectors)
                for role in frame.roles
            }
            target = sentence.start + max(0, int(starts.searchsorted(frame.start, "right")) - 1)
            events.append(_Event(frame, int(text.stems[target]), fillers))
    return events


def _fillers_agree(one: _Event, other: _Event) -> float:
    """The buyer of one sentence should be the buyer of the other."""
    roles = sorted(one.fillers.keys() & other.fillers.keys())
    return sum(float(one.fillers[role] @ other.fillers[role]) for role in roles) / max(
        1, len(roles)
    )
