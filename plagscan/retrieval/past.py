"""The archive's part in a scan: it tells what is common, and supplies the likely sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from corpora.notes import counted
from frames.encoder import Encoder
from frames.word_vectors import unit_rows
from plagscan.alignment.candidate import CandidatePair
from plagscan.analysis.analysis import Analyser, Analysis, Encoding
from plagscan.analysis.context import Peers
from plagscan.analysis.encoding import can_read, encoded, encoding_key
from plagscan.archive.identity import own_files
from plagscan.archive.indexing import bring_up_to_date, topic, unpacked_vectors
from plagscan.archive.store import FINGERPRINT, Archive
from plagscan.cache import Cache
from plagscan.retrieval import archive_index
from plagscan.retrieval.candidates import (
    LEAST_WORDING,
    MOST_LEADS,
    Places,
    in_context,
    least_meaning,
)
from plagscan.retrieval.class_index import Leads
from plagscan.running.workers import Workers

# The search sees a pair from one side only, and so may underrate it: each text's nearest few
# documents are aligned on less weight than a class's pairs need.
_NEAREST_FEW, _THEIR_LEAST_WEIGHT = 4, 0.42
_FEWEST_RIVALS = 60  # an archive of other topics still holds a look-alike or two


class PastWork:
    def __init__(
        self,
        archive: Archive,
        texts: Sequence[Analysis],
        analyse: Analyser,
        encoder: Encoder,
        workers: Workers,
    ) -> None:
        self.is_partly_read = not bring_up_to_date(archive, encoder, workers)
        self._archive, self._analyse = archive, analyse
        self._encoder, self._workers = encoder, workers
        self._students = [text for text in texts if text.is_submission]
        own = own_files(archive, self._students)
        self._own = {record.id for record in own}
        self._loaded: dict[int, Analysis | None] = {}
        self._wording = self._by_wording(self._students)
        self.size = len(archive) - len(self._own)
        names = (
            f"{record.name} ({record.label})" if record.label else record.name for record in own
        )
        self.notes = tuple(counted("Archived files left out as this class's own", names))

    @property
    def witnesses(self) -> list[Analysis]:
        """A prompt that one student repeats this year, many may have repeated last year."""
        return [text for text in map(self._text, np.unique(self._wording.a)) if text]

    def candidates(self, texts: Sequence[Analysis], peers: Peers) -> Iterator[CandidatePair]:
        """Last year's essays are look-alikes of the same kind as this year's `peers`."""
        students = [text for text in texts if text.is_submission]
        unchanged = [text.words for text in students] == [text.words for text in self._students]
        wording = self._wording if unchanged else self._by_wording(students)
        pairs = wording.where(archive_index.ranks(wording) < MOST_LEADS).pairs()
        is_encoded = any(text.encoding for text in students)
        by_meaning, topics = self._by_meaning(students, peers) if is_encoded else (set(), [])
        pairs |= by_meaning
        past = {number: text for number, _ in sorted(pairs) if (text := self._text(number))}
        past = self._encoded(past) if is_encoded else past
        rivals = self._rivals([*students, *past.values()], topics) if is_encoded else {}
        for number, place in sorted(pairs):
            if number in past:
                # Either topic: a student may stray into one that the archive is full of.
                a, b = students[place], past[number]
                yield in_context(a, b, max(rivals.get(side, self.size) for side in (a, b)), peers)

    def _by_wording(self, students: Sequence[Analysis]) -> Leads:
        blocks = self._archive.blocks("fingerprints", FINGERPRINT.itemsize, self._own)
        leads = archive_index.by_wording(blocks, [text.words for text in students])
        return leads.where(leads.weight >= LEAST_WORDING)

    def _by_meaning(self, students: Sequence[Analysis], peers: Peers) -> tuple[Places, list[bytes]]:
        read = peers.beyond_usual(students)
        places, blocks = list(read), self._archive.blocks("vectors", self._encoder.width, self._own)
        leads, topics = archive_index.by_meaning(
            blocks, [*read.values()], peers.centred, self._workers
        )
        least = np.array([*map(least_meaning, self._rivals(students, topics).values())])
        ranks = archive_index.ranks(leads)
        few = (ranks < _NEAREST_FEW) & (leads.weight >= _THEIR_LEAST_WEIGHT)
        chosen = leads.where(few | ((ranks < MOST_LEADS) & (leads.weight >= least[leads.b])))
        return {(number, places[at]) for number, at in chosen.pairs()}, topics

    def _rivals(self, texts: Sequence[Analysis], archived: list[bytes]) -> dict[Analysis, int]:
        """For each encoded text, how many archived ones might look like it by chance."""
        topics = {text: topic(text.encoding) for text in texts if text.encoding}
        counts = archive_index.on_topic(archived, np.array(list(topics.values())))
        return dict(
            zip(topics, counts.clip(_FEWEST_RIVALS).clip(max=self.size).tolist(), strict=True)
        )

    def _text(self, number: int) -> Analysis | None:
        if number not in self._loaded:
            document = self._archive.document(int(number))
            self._loaded[number] = self._analyse(document) if document else None
        return self._loaded[number]

    def _encoded(self, past: dict[int, Analysis]) -> dict[int, Analysis]:
        """With their stored sentence vectors, unless a template has changed their words."""
        restored, width = {}, self._encoder.width
        for number, text in past.items():
            key = can_read(self._encoder, text.words) and encoding_key(self._encoder, text.words)
            if key and (stored := self._archive.content("vectors", width, number, key)):
                sentences = unit_rows(unpacked_vectors(stored, width)[1:])
                restored[number] = replace(text, encoding=Encoding(sentences, None))
        rest = {number: text for number, text in past.items() if number not in restored}
        fresh = encoded(
            list(rest.values()), self._encoder, self._workers, Cache(), "Reading archived texts"
        )
        restored |= zip(rest, fresh, strict=True)
        return restored
