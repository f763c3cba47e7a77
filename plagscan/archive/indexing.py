"""Works out what a search needs of each document, and packs it into bytes."""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import blake2b
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from corpora.documents import Document
from frames.encoder import Encoder
from frames.word_vectors import unit_rows
from plagscan.analysis.analysis import Analyser, Analysis, Encoding
from plagscan.analysis.encoding import encoded, encoding_key, legible
from plagscan.archive.store import FINGERPRINT, Archive, Index
from plagscan.arrays import Floats
from plagscan.cache import Cache
from plagscan.running.workers import Workers
from plagscan.text.fingerprints import fingerprints
from plagscan.text.words import Words, prepare

CHARACTERS_PER_COMMIT = 150_000  # for each core: a few seconds' work
_PARTLY_READ = "-partly"  # of the version, while the model for other languages is missing
_SCALE = 254  # a unit vector's components are almost all within a half
_PROBE = "Dr. Lee's twenty archived essays were running late; nobody minded, of course. Why not?"


@cache
def index_version(encoder: Encoder) -> str:
    """Changes with the encoder, and with the way that words become fingerprints."""
    probe = packed_fingerprints(prepare(_PROBE * 9, "en")).tobytes()
    return f"{encoder.name}-{blake2b(probe, digest_size=4).hexdigest()}"


def packed_fingerprints(text: Words) -> NDArray[np.void]:
    keys, places = fingerprints(text)
    packed = np.empty(len(keys), FINGERPRINT)
    packed["key"], packed["place"] = keys >> np.uint64(32), places
    return packed


def topic(encoding: Encoding) -> Floats:
    return unit_rows(encoding.sentences.mean(axis=0))


def unpacked_vectors(content: bytes, width: int) -> Floats:
    """Of one document: its topic, then its sentences."""
    rows = np.frombuffer(content, np.int8).reshape(-1, width)
    return np.multiply(rows, np.float32(1 / _SCALE), dtype=np.float32)


def indexed(
    task: str,
    documents: Sequence[Document],
    language: str | None,
    encoder: Encoder,
    workers: Workers,
) -> Iterator[list[tuple[int, Analysis, Index]]]:
    """In batches to store, each document with its place in `documents`."""
    batches, disk = list(_batches(documents, workers.width)), Cache()

    def work(batch: Sequence[Document]) -> list[tuple[Analysis, Index]]:
        texts = workers.in_processes("", Analyser(language), batch, len(batch), seconds=0)
        return [(text, _index(text, encoder)) for text in encoded(texts, encoder, workers, disk)]

    done = enumerate(workers.watched(task, chain.from_iterable(map(work, batches)), len(documents)))
    for batch in batches:
        yield [(place, *result) for place, result in islice(done, len(batch))]
    next(done, None)  # lets the progress bar end


def bring_up_to_date(archive: Archive, encoder: Encoder, workers: Workers) -> bool:
    """After a change of model, or once one can be had. An interrupted run goes on where it stopped.

    Returns whether the encoder has now read every document.
    """
    version = index_version(encoder)
    outdated = archive.outdated(version)
    older = archive.outdated(version, version + _PARTLY_READ) if outdated else []
    if len(older) < len(outdated) and encoder.obstacle(is_english=False):
        outdated = older
    if outdated:
        archive.replace_indexes([])  # finds a read-only archive before any work is done
        workers.say(f"The model has changed. Documents to index again: {len(outdated):,}")
    for start in range(0, len(outdated), 1000):
        records = outdated[start : start + 1000]
        for language in {record.language for record in records}:
            stored = {r.id: archive.document(r.id) for r in records if r.language == language}
            numbers = [number for number, document in stored.items() if document]
            task = f"Indexing from {start + 1:,}"
            documents = list(filter(None, stored.values()))
            for batch in indexed(task, documents, language, encoder, workers):
                archive.replace_indexes((numbers[place], index) for place, _, index in batch)
    return not archive.outdated(version)


def _batches(documents: Sequence[Document], width: int) -> Iterator[Sequence[Document]]:
    start = size = 0
    for end, document in enumerate(documents, 1):
        size += len(document.text)
        if end == len(documents) or min(size / CHARACTERS_PER_COMMIT, end - start) >= width:
            yield documents[start:end]
            start, size = end, 0


def _index(text: Analysis, encoder: Encoder) -> Index:
    key, vectors = "", b""
    if text.encoding:
        rows = np.vstack([topic(text.encoding), text.encoding.sentences]) * _SCALE
        key = encoding_key(encoder, text.words)
        vectors = rows.round().clip(-127, 127).astype(np.int8).tobytes()
    version = index_version(encoder) + _PARTLY_READ * (not legible(encoder, text.words).all())
    return Index(version, packed_fingerprints(text.words).tobytes(), key, vectors)
