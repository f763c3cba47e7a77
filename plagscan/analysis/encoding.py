"""Has an encoder read texts: some sentences when they are asked for, or a class with the cache."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b

import numpy as np

from corpora.spans import WordRange
from frames.encoder import Encoder
from frames.word_vectors import unit_rows
from plagscan.analysis.analysis import Analysis, Encoding
from plagscan.arrays import Bools, Floats, Ints, ranges
from plagscan.cache import Cache
from plagscan.running.workers import Workers
from plagscan.text.words import Words


def legible(encoder: Encoder, text: Words) -> Bools:
    """Which sentences the encoder can read."""
    foreign = text.foreign[text.sentences[:-1]]
    english = not foreign.all() and not encoder.obstacle(is_english=True)
    other = foreign.any() and not encoder.obstacle(is_english=False)
    return np.where(foreign, other, english)


def can_read(encoder: Encoder, text: Words) -> bool:
    """Most of it, at least."""
    return bool(2 * (legible(encoder, text) @ np.diff(text.sentences)) > len(text))


def encoding_key(encoder: Encoder, text: Words) -> str:
    """A digest of all that the vectors depend on."""
    wordings = "\n".join([encoder.name, *text.sentence_wordings]).encode(errors="replace")
    words = (
        text.stems.astype("<u8").tobytes()
        + text.foreign.tobytes()
        + legible(encoder, text).tobytes()
    )
    return blake2b(wordings + words, digest_size=16).hexdigest()


def word_vectors(encoder: Encoder, text: Words, sentences: Ints | None = None) -> Ints:
    """A row for each word of these sentences, or of all."""
    bounds, is_legible = text.sentences.tolist(), legible(encoder, text).tolist()
    return np.concatenate([
        encoder.encode(text.for_encoder(words))
        if is_legible[at]
        else np.zeros((words.length, encoder.width), np.int8)
        for at in (range(len(is_legible)) if sentences is None else sentences.tolist())
        for words in [WordRange(bounds[at], bounds[at + 1])]
    ])  # fmt: skip


def vectors_of(encoder: Encoder, text: Words, encoding: Encoding | None, words: Ints) -> Floats:
    """Those of the text's encoding if it has them. Otherwise their sentences are read now."""
    if encoding and encoding.words is not None:
        return encoding.words[words].astype(np.float32)
    sentences = np.unique(text.sentence_of[words])
    read = ranges(text.sentences[sentences], np.diff(text.sentences)[sentences])
    return word_vectors(encoder, text, sentences)[read.searchsorted(words)].astype(np.float32)


def encoding_of(text: Words, vectors: Ints) -> Encoding:
    sums = np.add.reduceat(vectors, text.sentences[:-1], dtype=np.float32)
    return Encoding(unit_rows(sums), vectors)


def encoded(
    texts: Sequence[Analysis],
    encoder: Encoder,
    workers: Workers,
    cache: Cache | None,
    task: str = "",
) -> list[Analysis]:
    """Those that the encoder can read come back with their encoding."""
    keys = {t: encoding_key(encoder, t.words) for t in texts if can_read(encoder, t.words)}
    distinct = {key: text.words for text, key in keys.items()}
    found = {
        key: encoding_of(words, np.frombuffer(stored, np.int8).reshape(-1, encoder.width))
        for key, words in distinct.items()
        if cache and len(stored := cache.load(key) or b"") == len(words) * encoder.width
    }
    missing = {key: words for key, words in distinct.items() if key not in found}
    fresh = workers.in_threads_or_cluster(partial(word_vectors, encoder), list(missing.values()))
    for key, vectors in zip(missing, workers.watched(task, fresh, len(missing)), strict=True):
        found[key] = encoding_of(missing[key], vectors)
        if cache:
            cache.save(key, vectors.tobytes())  # at once, so that a killed run's work is not lost
    if cache and cache.failure:
        workers.say(f"Going on without the cache: {cache.folder}: {cache.failure}")
    return [replace(t, encoding=found[keys[t]]) if t in keys else t for t in texts]
