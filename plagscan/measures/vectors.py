"""Word vectors: shipped for English, distilled for other languages, or the user's own."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import regex

from corpora.errors import InputError
from frames.errors import ModelError
from frames.hub_encoder import MULTILINGUAL_MODEL, multilingual_encoder
from frames.runtime import wordpieces
from frames.word_vectors import word_vectors
from plagscan.arrays import Floats
from plagscan.cache import Cache
from plagscan.measures.scoring import Scorer, Scorers
from plagscan.text.splitting import normalise, plain

FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
COMMONEST_WORDS = 50_000


class Vectors(Protocol):
    def of(self, words: Sequence[str]) -> Floats:
        """A row for each word as it is written; zero for an unknown word."""

    def vocabulary(self) -> tuple[list[str], Floats]:
        """The words among which neighbours are sought, and their vectors."""


class EnglishVectors:
    def of(self, words: Sequence[str]) -> Floats:
        found = word_vectors([normalise(word) for word in words])
        # As in word2vec, a frequent word has a short vector, and so weighs less in a mean.
        return found.vectors * found.rarity[:, None]

    def vocabulary(self) -> tuple[list[str], Floats]:
        pieces = wordpieces().get_vocab()
        words = sorted(w for w in pieces if w.isascii() and w.isalpha() and len(w) > 2)
        return words, self.of(words)


class DistilledVectors:
    """What the multilingual encoder makes of each word alone, less what all words share."""

    def __init__(self) -> None:
        self._encoder = multilingual_encoder()
        sample = [self._encoder.tokenizer.decode([id_]) for id_ in range(1000, 129_000, 1000)]
        self._centre = self._encoder.encode(sample).mean(axis=0)
        self._known: dict[str, Floats] = {}

    def of(self, words: Sequence[str]) -> Floats:
        words = [plain(word) for word in words]
        new = [word for word in dict.fromkeys(words) if word not in self._known]
        self._known.update(zip(new, self._encoder.encode(new) - self._centre, strict=True))
        return np.array([self._known[word] for word in words]).reshape(-1, len(self._centre))

    def vocabulary(self) -> tuple[list[str], Floats]:
        """The Arabic words that the encoder knows whole. Encoding them takes seconds, once."""
        arabic = regex.compile("▁[\u0621-\u063a\u0641-\u064a]{3,}").fullmatch
        words = sorted(piece[1:] for piece in filter(arabic, self._encoder.tokenizer.get_vocab()))
        key = hashlib.sha256(" ".join([MULTILINGUAL_MODEL, *words]).encode()).hexdigest()[:16]
        if stored := Cache().load(key):
            rows = np.frombuffer(stored, np.float32).reshape(len(words), -1)
            self._known.update(zip(words, rows, strict=True))
        vectors = self.of(words)
        if not stored:
            Cache().save(key, vectors.astype(np.float32).tobytes())
        return words, vectors


class UserVectors:
    """word2vec's text or binary format, or fastText's .vec or .bin; any of them may be gzipped."""

    def __init__(self, path: Path) -> None:
        if not find_spec("gensim"):
            raise ModelError(
                "--vectors needs gensim. Run: "
                'python -m pip install ".[vectors]" in plagscan\'s folder'
            )
        try:
            self._table = _load_with_gensim(path.resolve())
        except Exception as error:  # gensim raises whatever a malformed file leads to
            cause = " ".join(str(error).split())[:120]
            raise InputError(f"{path}: not word2vec or fastText vectors ({cause})") from error
        if not len(self._table) or not np.isfinite(self._table.vectors.sum()):
            raise InputError(f"{path}: the vectors are missing or are not all numbers")

    def of(self, words: Sequence[str]) -> Floats:
        rows = np.zeros((len(words), self._table.vector_size), np.float32)
        for row, word in zip(rows, map(plain, words), strict=True):
            spellings = (word.lower(), word, normalise(word), word.capitalize())
            listed = next((s for s in spellings if s in self._table.key_to_index), word)
            if listed in self._table:  # fastText also builds a word from its parts
                row[:] = self._table[listed]
        return rows

    def vocabulary(self) -> tuple[list[str], Floats]:
        words = [word for word in self._table.index_to_key[:COMMONEST_WORDS] if word]
        return words, self._table.vectors[: len(words)]


def _load_with_gensim(path: Path) -> Any:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors
    from gensim.utils import open as open_compressed

    with open_compressed(str(path), "rb") as file:
        if file.read(4) == FASTTEXT_MAGIC:
            return load_facebook_vectors(str(path))
    binary = ".bin" in [suffix.lower() for suffix in path.suffixes]
    return KeyedVectors.load_word2vec_format(str(path), binary=binary, unicode_errors="replace")


def scorers_on_vectors(
    scorer: Callable[[Vectors], Scorer[Any]],
    file: Path | None,
    languages: tuple[str, ...] | None = None,
) -> Scorers:
    """A user's vectors serve every language; ours serve English, and the other `languages`."""
    if file:
        own = cache(lambda: scorer(UserVectors(file)))
        return Scorers(own, own)
    return Scorers(
        lambda: scorer(EnglishVectors()),
        lambda: scorer(DistilledVectors()),
        languages,
    )


def english_vectors(file: Path | None) -> Vectors:
    return UserVectors(file) if file else EnglishVectors()


def vectors_by_sentence(vectors: Vectors, sentences: Sequence[Sequence[str]]) -> list[Floats]:
    """Looks up each distinct word once."""
    places: dict[str, int] = {}
    rows = [[places.setdefault(word, len(places)) for word in words] for words in sentences]
    table = vectors.of(list(places))
    return [table[row] for row in rows]
