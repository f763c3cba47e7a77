"""The archive's part in a scan: it tells what is common, and supplies the likely sources."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from corpora.documents import Document, Unread
from frames.word_vectors import unit_rows
from plagscan.alignment.profile import Profile
from plagscan.archive import search
from plagscan.archive.identity import own_files
from plagscan.archive.indexing import bring_up_to_date, topic, unpacked_vectors
from plagscan.archive.store import Archive
from plagscan.arrays import Ints
from plagscan.cache import Cache
from plagscan.inputs import apart
from plagscan.scanning import thresholds
from plagscan.scanning.context import Classroom
from plagscan.scanning.encoding import encode, encoding_key, is_encodable
from plagscan.scanning.entries import Entry, Reader, set_common_text_aside
from plagscan.scanning.planning import MOST_LEADS, Candidate, usual
from plagscan.scanning.shortlist import Leads
from plagscan.workers import Workers
from reports.result import CommonText

# The search sees a pair from one side only, and so may underrate it: each text's nearest few
# documents are aligned on less weight than a class's pairs need.
_NEAREST_FEW, _THEIR_LEAST_WEIGHT = 4, 0.3
_FEWEST_RIVALS = 60  # an archive of other topics still holds a look-alike or two
_NOBODY = -1  # as an owner in the classroom


class Lookup:
    def __init__(
        self, archive: Archive, entries: Sequence[Entry], read: Reader, workers: Workers
    ) -> None:
        bring_up_to_date(archive, workers)
        self._archive, self._entries, self._read = archive, entries, read
        self._workers = workers
        self._students = [entry for entry in entries if entry.is_submission]
        self._own = own_files(archive, self._students)
        self._loaded: dict[int, Entry | None] = {}
        self.size = len(archive) - len(self._own)
        if self._own:
            workers.say(f"Archived files left out as this class's own: {len(self._own):,}")
        self._wording = self._by_wording()

    def set_common_text_aside(self) -> tuple[CommonText, ...]:
        """A prompt that one student repeats this year, many may have repeated last year."""
        witnesses = [entry for entry in map(self._entry, np.unique(self._wording.a)) if entry]
        counted = [entry.counted for entry in self._students]
        common = set_common_text_aside(self._entries, witnesses) if witnesses else ()
        if counted != [entry.counted for entry in self._students]:
            self._wording = self._by_wording()
        return common

    def candidates(self, encoded: bool, classroom: Classroom | None) -> Iterator[Candidate]:
        pairs = self._wording.where(search.ranks(self._wording) < MOST_LEADS).pairs()
        rivals = np.full(len(self._students), self.size)
        places = np.flatnonzero([encoded and is_encodable(e.profile) for e in self._students])
        if len(places):
            leads, on_topic = self._by_meaning(places.tolist(), classroom)
            rivals[places] = on_topic.clip(min(self.size, _FEWEST_RIVALS), self.size)
            pairs |= leads._replace(b=places[leads.b]).pairs()
        entries = {number: entry for number, _ in sorted(pairs) if (entry := self._entry(number))}
        if encoded:
            self._restore({n: e.profile for n, e in entries.items()}, classroom)
        for number, place in sorted(pairs):
            if number in entries:
                yield Candidate(self._students[place], entries[number], int(rivals[place]))

    def _by_wording(self) -> Leads:
        texts = [entry.counted for entry in self._students]
        leads = search.by_wording(self._archive.blocks("fingerprints", self._own), texts)
        return leads.where(leads.weight >= thresholds.LEAST_WORDING)

    def _by_meaning(self, places: list[int], classroom: Classroom | None) -> tuple[Leads, Ints]:
        profiles = [self._students[place].profile for place in places]
        leads, rivals = search.by_meaning(
            self._archive.blocks("vectors", self._own),
            [profile.encoded_sentences for profile in profiles],
            [usual(profile) for profile in profiles],
            np.array([topic(profile) for profile in profiles]),
            classroom.centred if classroom else unit_rows,
            self._workers.jobs,
        )
        least = np.array([thresholds.least_meaning(count) for count in rivals])[leads.b]
        ranks = search.ranks(leads)
        few = (ranks < _NEAREST_FEW) & (leads.weight >= _THEIR_LEAST_WEIGHT)
        return leads.where(few | ((ranks < MOST_LEADS) & (leads.weight >= least))), rivals

    def _entry(self, number: int) -> Entry | None:
        if number not in self._loaded:
            document = self._archive.document(int(number))
            self._loaded[number] = self._read(document) if document else None
        return self._loaded[number]

    def _restore(self, profiles: dict[int, Profile], classroom: Classroom | None) -> None:
        """Gives archived texts their sentence vectors and context. Words are encoded on demand."""
        english = {number: profile for number, profile in profiles.items() if is_encodable(profile)}
        changed = []  # by a template, so that the stored vectors do not fit
        for number, profile in english.items():
            if stored := self._archive.content("vectors", number, encoding_key(profile)):
                profile.encoded_sentences = unit_rows(unpacked_vectors(stored)[1:])
            else:
                changed.append(profile)
        encode(changed, self._workers, Cache(), "Reading archived texts")
        for profile in english.values():
            profile.context = classroom.context(profile, _NOBODY) if classroom else None


def named_apart(matched: Iterable[Entry], met: Sequence[Document | Unread]) -> list[Entry]:
    """Every year has its student001.txt; where names clash, the label goes in front."""
    archived = list(dict.fromkeys(matched))
    taken = {name for file in met for name in (file.name, file.submission)}
    submissions: dict[tuple[str, str], str] = {}
    for entry in archived:
        file, folder = entry.document, entry.document.label or "archive"
        who = file.label, file.submission
        submission = submissions.setdefault(who, apart(file.submission, taken, folder))
        entry.document = replace(file, name=apart(file.name, taken, folder), submission=submission)
        taken |= {entry.document.name, submission}
    return archived
