"""Learns what a class has in common, so that only what goes beyond it is evidence."""

from collections.abc import Sequence

import numpy as np

from plagscan.alignment.profile import Context, Profile, centred_on
from plagscan.arrays import Floats, Ints

SMALLEST_CLASS = 12  # with fewer submissions, nothing can be called usual
_SAMPLE = 100  # texts that stand for a larger class
_SAMPLE_SENTENCES = 80  # of each
_COPY = 0.9  # a cosine so high says nothing about the topic


def add_context(members: Sequence[Profile], owners: Sequence[int]) -> "Classroom":
    """Gives each text its context."""
    classroom = Classroom(members, owners)
    for member, owner in zip(members, owners, strict=True):
        member.context = classroom.context(member, owner)
    return classroom


class Classroom:
    """A sample of the class's encoded texts."""

    def __init__(self, members: Sequence[Profile], owners: Sequence[int]) -> None:
        # Chosen by content, so that neither file names nor a late submission change it much.
        order = sorted(range(len(members)), key=lambda at: int(members[at].text.stems.sum()))
        chosen = order[:_SAMPLE]
        samples = [
            members[at].encoded_sentences[:: len(members[at]) // _SAMPLE_SENTENCES + 1]
            for at in chosen
        ]
        vectors = np.concatenate(samples)
        self.centre = vectors.mean(axis=0)
        self._vectors = self.centred(vectors)
        self._starts = np.cumsum([0, *map(len, samples[:-1])])
        self._owners = np.array([owners[at] for at in chosen])
        stems = np.concatenate([np.unique(members[at].text.stems) for at in chosen])
        self._stems, self._users = np.unique(stems, return_counts=True)

    def centred(self, vectors: Floats) -> Floats:
        return centred_on(self.centre, vectors)

    def context(self, text: Profile, owner: int) -> Context:
        return Context(self.centre, self._usual(text, owner), self._common(text, owner))

    def _usual(self, text: Profile, owner: int) -> Floats:
        """The mean of the best tenth of classmates, without the very best, who may have copied."""
        cosines = self.centred(text.encoded_sentences) @ self._vectors.T
        best = np.maximum.reduceat(cosines, self._starts, axis=1)
        best[(best > _COPY) | (self._owners == owner)] = 0
        count = max(2, len(self._owners) // 10)
        return np.asarray(np.sort(best, axis=1)[:, -count - 1 : -1].mean(axis=1))

    def _common(self, text: Profile, owner: int) -> Floats:
        places: Ints = self._stems.searchsorted(text.text.stems).clip(max=len(self._stems) - 1)
        users = self._users[places] * (self._stems[places] == text.text.stems)
        others = np.maximum(users - 1 - (owner in self._owners), 0)
        return np.asarray(others / len(self._owners), np.float32)
