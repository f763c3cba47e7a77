"""Decides which pairs of a scan are aligned, with what evidence and how much caution."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from plagscan.alignment import translated
from plagscan.alignment.methods import LIKELY, Task
from plagscan.alignment.profile import Profile
from plagscan.arrays import Floats
from plagscan.labelling import Frames
from plagscan.scanning import shortlist, thresholds
from plagscan.scanning.context import SMALLEST_CLASS, Classroom, add_context
from plagscan.scanning.encoding import is_encodable
from plagscan.scanning.entries import Entry, owners_of
from plagscan.settings import Settings

MOST_LEADS = 20  # for one text, of each kind
_EVERY_PAIR_UP_TO = 60


class Candidate(NamedTuple):
    """A pair of texts that is worth aligning."""

    a: Entry  # a submission
    b: Entry
    rivals: int  # how many texts like `b` it is held against

    def task(self, settings: Settings, frames: Frames, encoded: bool, is_pair: bool) -> Task:
        a, b = self.a.profile, self.b.profile
        caution = thresholds.caution(self.rivals, a.context is not None and b.context is not None)
        wordings = a.text.sentence_wordings + b.text.sentence_wordings if frames else []
        own_frames = {wording: frames[wording] for wording in wordings if wording in frames}
        least = LIKELY if is_pair else thresholds.LEAD
        return Task(a, b, settings, own_frames, encoded, caution, least)


def classroom_of(entries: Sequence[Entry]) -> Classroom | None:
    """Gives the texts their context, if they are enough to tell what is usual."""
    # Many sources are earlier classes. A few are readings, which count however many follow them.
    with_sources = sum(not entry.is_submission for entry in entries) >= SMALLEST_CLASS
    members = [e for e in entries if is_encodable(e.profile) and (e.is_submission or with_sources)]
    owners = owners_of(members)
    if len(set(owners)) < SMALLEST_CLASS:
        return None
    return add_context([entry.profile for entry in members], owners)


def candidates(
    entries: Sequence[Entry], encoded: bool, classroom: Classroom | None
) -> Iterator[Candidate]:
    """`entries` has the sources first."""
    owners = owners_of(entries)
    sources = sum(not entry.is_submission for entry in entries)
    classmates, files = len(set(owners[sources:])) - 1, len(entries) - sources
    if files * (sources + (files - 1) / 2) <= _EVERY_PAIR_UP_TO:
        chosen = {(a, b) for b in range(sources, len(entries)) for a in range(b)}
    else:
        chosen = _shortlisted(entries, encoded, classroom)
    for a, b in sorted(chosen):
        if b >= sources and owners[a] != owners[b]:
            first, second = (a, b) if a >= sources else (b, a)
            yield Candidate(
                entries[first], entries[second], classmates if a >= sources else sources
            )


def usual(text: Profile) -> Floats:
    return text.context.usual if text.context else np.full(len(text), 0.35, np.float32)


def _shortlisted(
    entries: Sequence[Entry], encoded: bool, classroom: Classroom | None
) -> set[tuple[int, int]]:
    owners = np.array(owners_of(entries))
    is_student = np.array([entry.is_submission for entry in entries])

    def allowed(leads: shortlist.Leads, least: float) -> set[tuple[int, int]]:
        wanted = is_student[leads.b] & (owners[leads.a] != owners[leads.b])
        return leads.where(wanted & (leads.weight >= least)).best(MOST_LEADS).pairs()

    wording = shortlist.by_wording([entry.counted for entry in entries])
    chosen = allowed(wording, thresholds.LEAST_WORDING)
    places = np.flatnonzero([encoded and is_encodable(entry.profile) for entry in entries])
    if len(places) > 1:
        profiles = [entries[at].profile for at in places.tolist()]
        vectors = [profile.encoded_sentences for profile in profiles]
        if classroom:
            vectors = [classroom.centred(rows) for rows in vectors]
        a, b, weights = shortlist.by_meaning(vectors, list(map(usual, profiles)))
        least = thresholds.least_meaning(len(entries))
        chosen |= allowed(shortlist.Leads(places[a], places[b], weights), least)
    if encoded:
        chosen |= translated.leads([entry.profile for entry in entries])
    return chosen
