"""Decides which pairs of a scan are aligned, with what evidence and how much caution."""

from collections.abc import Sequence

import numpy as np

from plagscan.alignment.methods import LIKELY, Task
from plagscan.alignment.profile import Profile
from plagscan.labelling import Frames
from plagscan.scanning import shortlist, thresholds
from plagscan.scanning.context import SMALLEST_CLASS, add_context
from plagscan.scanning.entries import Entry, owners_of
from plagscan.settings import Settings

Plan = list[tuple[Entry, Entry, Task]]

MOST_LEADS = 20  # for one text, of each kind
_EVERY_PAIR_UP_TO = 60


def plan(entries: Sequence[Entry], settings: Settings, encoded: bool, frames: Frames) -> Plan:
    """`entries` has the sources first. In each pair, the first is a submission."""
    students = {entry.document.submission for entry in entries if entry.is_submission}
    sources = sum(not entry.is_submission for entry in entries)
    vectors = _sentence_vectors(entries, sources) if encoded else {}
    pairs = _pairs(entries, vectors)
    tasks = []
    for a, b in pairs:
        rivals = len(students) - 1 if b.is_submission else sources
        in_class = a.profile.context is not None and b.profile.context is not None
        caution = thresholds.caution(rivals, in_class)
        wordings = a.counted.sentence_wordings + b.counted.sentence_wordings if frames else []
        own_frames = {wording: frames[wording] for wording in wordings if wording in frames}
        least = thresholds.LEAD if len(entries) > 2 else LIKELY
        tasks.append(
            (a, b, Task(a.profile, b.profile, settings, own_frames, encoded, caution, least))
        )
    return tasks


def _sentence_vectors(entries: Sequence[Entry], sources: int) -> dict[int, np.ndarray]:
    english = [
        at for at, entry in enumerate(entries) if entry.profile.english and len(entry.counted)
    ]
    owners = owners_of(entries)
    # Many sources are earlier classes. A few are readings, which count however many follow them.
    members = [at for at in english if entries[at].is_submission or sources >= SMALLEST_CLASS]
    vectors = {at: entries[at].profile.encoded_sentences for at in english}
    if len({owners[at] for at in members}) >= SMALLEST_CLASS:
        room = add_context([entries[at].profile for at in members], [owners[at] for at in members])
        return {at: room.centred(rows) for at, rows in vectors.items()}
    return vectors


def _pairs(entries: Sequence[Entry], vectors: dict[int, np.ndarray]) -> list[tuple[Entry, Entry]]:
    owners = np.array(owners_of(entries))
    is_student = np.array([entry.is_submission for entry in entries])
    sources = int((~is_student).sum())
    students = len(entries) - sources

    def allowed(leads: shortlist.Leads, least: float) -> set[tuple[int, int]]:
        wanted = is_student[leads.b] & (owners[leads.a] != owners[leads.b])
        return leads.where(wanted & (leads.weight >= least)).best(MOST_LEADS).pairs()

    if students * (sources + (students - 1) / 2) <= _EVERY_PAIR_UP_TO:
        every = ((a, b) for b in range(sources, len(entries)) for a in range(b))
        chosen = {(a, b) for a, b in every if owners[a] != owners[b]}
    else:
        chosen = allowed(
            shortlist.by_wording([entry.counted for entry in entries]), thresholds.LEAST_WORDING
        )
        if len(vectors) > 1:
            places = np.array(list(vectors))
            usual = [_usual(entries[at].profile) for at in vectors]
            a, b, weights = shortlist.by_meaning(list(vectors.values()), usual)
            least = thresholds.least_meaning(len(entries))
            chosen |= allowed(shortlist.Leads(places[a], places[b], weights), least)
    return [
        (entries[a], entries[b]) if is_student[a] else (entries[b], entries[a])
        for a, b in sorted(chosen)
    ]


def _usual(text: Profile) -> np.ndarray:
    return text.context.usual if text.context else np.full(len(text), 0.35, np.float32)
