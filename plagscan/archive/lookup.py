"""The archive's part in a scan: it tells what is common, and supplies the likely sources."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from corpora.documents import Document, Unread
from frames.encoder import DIMENSIONS
from frames.word_vectors import unit_rows
from plagscan.alignment.profile import Profile
from plagscan.archive import search
from plagscan.archive.identity import own_files
from plagscan.archive.indexing import bring_up_to_date, topic, unpacked_vectors
from plagscan.archive.store import Archive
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
_NEAREST_FEW, _THEIR_LEAST_WEIGHT = 4, 0.42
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
        self._topics: list[bytes] = []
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
        if encoded:
            pairs |= self._by_meaning(classroom)
        entries = {number: entry for number, _ in sorted(pairs) if (entry := self._entry(number))}
        rivals: dict[Entry, int] = {}
        if encoded:
            self._restore({n: e.profile for n, e in entries.items()}, classroom)
            rivals = self._rivals([*self._students, *entries.values()])
        for number, place in sorted(pairs):
            if number in entries:
                # Either topic: a student may stray into one that the archive is full of.
                a, b = self._students[place], entries[number]
                yield Candidate(a, b, max(rivals.get(side, self.size) for side in (a, b)))

    def _by_wording(self) -> Leads:
        texts = [entry.counted for entry in self._students]
        leads = search.by_wording(self._archive.blocks("fingerprints", self._own), texts)
        return leads.where(leads.weight >= thresholds.LEAST_WORDING)

    def _by_meaning(self, classroom: Classroom | None) -> set[tuple[int, int]]:
        places = [at for at, entry in enumerate(self._students) if is_encodable(entry.profile)]
        if not places:
            return set()
        english = [self._students[place] for place in places]
        leads, self._topics = search.by_meaning(
            self._archive.blocks("vectors", self._own),
            [entry.profile.encoded_sentences for entry in english],
            [usual(entry.profile) for entry in english],
            classroom.centred if classroom else unit_rows,
            self._workers.jobs,
        )
        least = np.array(list(map(thresholds.least_meaning, self._rivals(english).values())))
        ranks = search.ranks(leads)
        few = (ranks < _NEAREST_FEW) & (leads.weight >= _THEIR_LEAST_WEIGHT)
        chosen = leads.where(few | ((ranks < MOST_LEADS) & (leads.weight >= least[leads.b])))
        return {(number, places[at]) for number, at in chosen.pairs()}

    def _rivals(self, entries: Sequence[Entry]) -> dict[Entry, int]:
        """For each English text, how many archived ones might look like it by chance."""
        english = [entry for entry in entries if is_encodable(entry.profile)]
        topics = np.array([topic(entry.profile) for entry in english]).reshape(-1, DIMENSIONS)
        counts = search.on_topic(self._topics, topics).clip(_FEWEST_RIVALS).clip(max=self.size)
        return dict(zip(english, counts.tolist(), strict=True))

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
