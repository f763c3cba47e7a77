"""Learns what a class has in common, so that only what goes beyond it is evidence."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from frames.word_vectors import unit_rows
from plagscan.analysis.analysis import Analysis, Context, owners_of
from plagscan.arrays import Floats, Ints

SMALLEST_CLASS = 12  # with fewer submissions, nothing can be called usual
NOBODY = -1  # as an owner
_SAMPLE = 100  # texts that stand for a larger class
_SAMPLE_SENTENCES = 80  # of each
_COPY = 0.9  # a cosine so high says nothing about the topic


def in_context(texts: Sequence[Analysis]) -> tuple[list[Analysis], "Classroom | None"]:
    """Gives the texts their context, if they are enough to tell what is usual."""
    # Many sources are earlier classes. A few are readings, which count however many follow them.
    with_sources = sum(not text.is_submission for text in texts) >= SMALLEST_CLASS
    members = [t for t in texts if t.encoding and (t.is_submission or with_sources)]
    owners = dict(zip(members, owners_of(members), strict=True))
    if len(set(owners.values())) < SMALLEST_CLASS:
        return list(texts), None
    classroom = Classroom(members, list(owners.values()))
    return [classroom.placed(t, owners[t]) if t in owners else t for t in texts], classroom


def centred_on(centre: Floats, vectors: Floats) -> Floats:
    """Unit vectors less what a class has in common. An unread sentence's stays zero."""
    return unit_rows((vectors - centre) * vectors.any(axis=1, keepdims=True))


class Classroom:
    """A sample of the class's encoded texts."""

    def __init__(self, members: Sequence[Analysis], owners: Sequence[int]) -> None:
        # Chosen by content, so that neither file names nor a late submission change it much.
        order = sorted(range(len(members)), key=lambda at: int(members[at].words.stems.sum()))
        chosen = order[:_SAMPLE]
        samples = [
            encoding.sentences[:: len(encoding.sentences) // _SAMPLE_SENTENCES + 1]
            for at in chosen
            if (encoding := members[at].encoding)
        ]
        vectors = np.concatenate(samples)
        self.centre = vectors.mean(axis=0)
        self._vectors = self.centred(vectors)
        self._starts = np.cumsum([0, *map(len, samples[:-1])])
        self._owners = np.array([owners[at] for at in chosen])
        stems = np.concatenate([np.unique(members[at].words.stems) for at in chosen])
        self._stems, self._users = np.unique(stems, return_counts=True)

    def centred(self, vectors: Floats) -> Floats:
        return centred_on(self.centre, vectors)

    def placed(self, text: Analysis, owner: int) -> Analysis:
        if not text.encoding:
            return text
        usual = self._usual(text.encoding.sentences, owner)
        context = Context(self.centre, usual, self._common(text, owner))
        return replace(text, encoding=replace(text.encoding, context=context))

    def _usual(self, sentences: Floats, owner: int) -> Floats:
        """The mean of the best tenth of classmates, without the very best, who may have copied."""
        cosines = self.centred(sentences) @ self._vectors.T
        best = np.maximum.reduceat(cosines, self._starts, axis=1)
        best[(best > _COPY) | (self._owners == owner)] = 0
        count = max(2, len(self._owners) // 10)
        return np.asarray(np.sort(best, axis=1)[:, -count - 1 : -1].mean(axis=1))

    def _common(self, text: Analysis, owner: int) -> Floats:
        places: Ints = self._stems.searchsorted(text.words.stems).clip(max=len(self._stems) - 1)
        users = self._users[places] * (self._stems[places] == text.words.stems)
        others = np.maximum(users - 1 - (owner in self._owners), 0)
        return np.asarray(others / len(self._owners), np.float32)
