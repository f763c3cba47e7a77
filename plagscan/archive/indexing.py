"""Works out what a search needs of each document, and packs it into bytes."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from hashlib import blake2b
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from corpora.documents import Document
from frames.encoder import DIMENSIONS, encoder_version
from frames.word_vectors import unit_rows
from plagscan.alignment.profile import Profile
from plagscan.archive.store import FINGERPRINT, Archive, Index
from plagscan.arrays import Floats
from plagscan.cache import Cache
from plagscan.scanning import shortlist
from plagscan.scanning.encoding import encode, encoding_key, is_encodable
from plagscan.scanning.entries import Entry
from plagscan.text.prepared import Prepared, prepare
from plagscan.workers import Workers

CHARACTERS_PER_COMMIT = 150_000  # for each core: a few seconds' work
_SCALE = 254  # a unit vector's components are almost all within a half
_PROBE = "Dr. Lee's twenty archived essays were running late; nobody minded, of course. Why not?"


@cache
def index_version() -> str:
    """Changes with the encoder, and with the way that words become fingerprints."""
    probe = packed_fingerprints(prepare(_PROBE * 9, "en")).tobytes()
    return f"{encoder_version()}-{blake2b(probe, digest_size=4).hexdigest()}"


def packed_fingerprints(text: Prepared) -> NDArray[np.void]:
    keys, places = shortlist.fingerprints(text)
    packed = np.empty(len(keys), FINGERPRINT)
    packed["key"], packed["place"] = keys >> np.uint64(32), places
    return packed


def topic(profile: Profile) -> Floats:
    return unit_rows(profile.encoded_sentences.mean(axis=0))


def unpacked_vectors(content: bytes) -> Floats:
    """Of one document: its topic, then its sentences."""
    rows = np.frombuffer(content, np.int8).reshape(-1, DIMENSIONS)
    return np.multiply(rows, np.float32(1 / _SCALE), dtype=np.float32)


def indexed(
    task: str, documents: Sequence[Document], language: str | None, workers: Workers
) -> Iterator[list[tuple[int, Entry, Index]]]:
    """In batches to store, each document with its place in `documents`."""
    batches, disk = list(_batches(documents, workers.width)), Cache()

    def work(batch: Sequence[Document]) -> list[tuple[Entry, Index]]:
        prepare_one = partial(Entry.of, language=language)
        entries = workers.in_processes("", prepare_one, batch, len(batch), seconds=0)
        encode([entry.profile for entry in entries], workers, disk)
        return [(entry, _index(entry)) for entry in entries]

    done = enumerate(workers.watched(task, chain.from_iterable(map(work, batches)), len(documents)))
    for batch in batches:
        yield [(place, *result) for place, result in islice(done, len(batch))]
    next(done, None)  # lets the progress bar end


def bring_up_to_date(archive: Archive, workers: Workers) -> None:
    """After a change of model. An interrupted run goes on where it stopped."""
    outdated = archive.outdated(index_version())
    if outdated:
        archive.replace_indexes([])  # finds a read-only archive before any work is done
        workers.say(f"The model has changed. Documents to index again: {len(outdated):,}")
    for start in range(0, len(outdated), 1000):
        records = outdated[start : start + 1000]
        for language in {record.language for record in records}:
            stored = {r.id: archive.document(r.id) for r in records if r.language == language}
            numbers = [number for number, document in stored.items() if document]
            task = f"Indexing from {start + 1:,}"
            for batch in indexed(task, list(filter(None, stored.values())), language, workers):
                archive.replace_indexes((numbers[place], index) for place, _, index in batch)


def _batches(documents: Sequence[Document], width: int) -> Iterator[Sequence[Document]]:
    start = size = 0
    for end, document in enumerate(documents, 1):
        size += len(document.text)
        if end == len(documents) or min(size / CHARACTERS_PER_COMMIT, end - start) >= width:
            yield documents[start:end]
            start, size = end, 0


def _index(entry: Entry) -> Index:
    key, vectors, profile = "", b"", entry.profile
    if is_encodable(profile):
        rows = np.vstack([topic(profile), profile.encoded_sentences]) * _SCALE
        key, vectors = encoding_key(profile), rows.round().clip(-127, 127).astype(np.int8).tobytes()
    return Index(index_version(), packed_fingerprints(entry.counted).tobytes(), key, vectors)
