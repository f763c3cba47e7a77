"""Has an encoder read texts: a passage when it is asked for, or a whole class with the cache."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b

import numpy as np

from corpora.spans import SentenceRange, WordRange
from frames.encoder import Encoder
from frames.word_vectors import unit_rows
from plagscan.analysis.analysis import Analysis, Encoding
from plagscan.analysis.vocabulary import readable
from plagscan.arrays import Floats, Ints
from plagscan.cache import Cache
from plagscan.running.workers import Workers
from plagscan.text.words import Words


def can_encode(encoder: Encoder, text: Words) -> bool:
    return len(text) > 0 and encoder.knows(text.language)


def encoding_key(encoder: Encoder, text: Words) -> str:
    """A digest of all that the vectors depend on."""
    words = " ".join([encoder.name, *text.spellings(WordRange(0, len(text)))])
    bounds = text.sentences.astype("<i4").tobytes()
    return blake2b(words.encode(errors="replace") + bounds, digest_size=16).hexdigest()


def word_vectors(encoder: Encoder, text: Words, sentences: SentenceRange | None = None) -> Ints:
    """A row for each word of these sentences, or of all."""
    first, last = sentences or (0, len(text.sentences) - 1)
    bounds, is_readable = text.sentences.tolist(), readable(text)
    return np.concatenate([
        encoder.encode(tuple(text.spellings(words)))
        if is_readable[at]
        else np.zeros((words.length, encoder.width), np.int8)
        for at in range(first, last)
        for words in [WordRange(bounds[at], bounds[at + 1])]
    ])  # fmt: skip


def vectors_of(encoder: Encoder, text: Analysis, words: WordRange) -> Floats:
    """Those of the text's encoding if it has them. Otherwise the sentences are read now."""
    if text.encoding and text.encoding.words is not None:
        return text.encoding.words[slice(*words)].astype(np.float32)
    sentences = text.words.sentences_of(words)
    skipped = words.start - int(text.words.sentences[sentences.start])
    return word_vectors(encoder, text.words, sentences)[skipped:][: words.length].astype(np.float32)


def encoding_of(text: Words, vectors: Ints) -> Encoding:
    sums = np.add.reduceat(vectors.astype(np.float32), text.sentences[:-1])
    return Encoding(unit_rows(sums), vectors)


def encoded(
    texts: Sequence[Analysis], encoder: Encoder, workers: Workers, task: str = ""
) -> list[Analysis]:
    """Those in a language that the encoder knows come back with their encoding."""
    cache = Cache()
    keys = {t: encoding_key(encoder, t.words) for t in texts if can_encode(encoder, t.words)}
    distinct = {key: text.words for text, key in keys.items()}
    found = {
        key: encoding_of(words, np.frombuffer(stored, np.int8).reshape(-1, encoder.width))
        for key, words in distinct.items()
        if len(stored := cache.load(key) or b"") == len(words) * encoder.width
    }
    missing = {key: words for key, words in distinct.items() if key not in found}
    fresh = workers.in_threads_or_cluster(partial(word_vectors, encoder), list(missing.values()))
    for key, vectors in zip(missing, workers.watched(task, fresh, len(missing)), strict=True):
        cache.save(key, vectors.tobytes())  # at once, so that a killed run's work is not lost
        found[key] = encoding_of(missing[key], vectors)
    if cache.failure:
        workers.say(f"Going on without the cache: {cache.folder}: {cache.failure}")
    return [replace(t, encoding=found[keys[t]]) if t in keys else t for t in texts]
