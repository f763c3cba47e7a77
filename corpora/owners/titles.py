"""What the name of a file or a folder says: who, which version, or only what it is about."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise

import regex

from corpora.folding import fold
from corpora.owners.vocabulary import GENERIC, STAGES, WORKS

Words = tuple[str, ...]

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]"
_KNOWN = "|".join(sorted(word for word in GENERIC if regex.match(_UNSPACED, word)))
_WORD = regex.compile(
    rf"\d+(?:st|nd|rd|th)\b|\d+|{_KNOWN}|(?:(?!{_KNOWN}){_UNSPACED})+"
    r"|\p{Lu}[\p{Lu}\p{M}]*(?![\p{Ll}\p{M}])|\p{Lu}?\p{M}*[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{M}]*"
)
_UNSPACED_NAME = regex.compile(f"{_UNSPACED}{{2,5}}")
_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z][A-Za-z0-9]{0,4}$")
_PUNCTUATION = ".,;:!?\"'()“”‘’«»"
_ID_DIGITS = 5  # a shorter number counts versions or parts, and a longer one is a student's
_TOPIC_USES = 3


def stem(name: str) -> str:
    return _EXTENSION.sub("", name)


@lru_cache(maxsize=1 << 16)
def words(title: str) -> Words:
    return tuple(fold(word) for word in _WORD.findall(title))


def is_id(word: str) -> bool:
    return word.isdigit() and len(word) >= _ID_DIGITS


def without(title: Words, unwanted: frozenset[str]) -> Words:
    """Less these words, and their numbers: "draft 2", "2nd draft"."""
    return tuple(
        word
        for before, word in pairwise(("", *title))
        if word not in unwanted
        and not (before in unwanted and word.isdigit() and not is_id(word))
        and not (word[0].isdigit() and not word.isdigit())
    )


def as_written(title: str, kept: Words) -> str:
    """The stretch of a title from the first of these words to the last."""
    places = [match.span() for match in _WORD.finditer(title) if fold(match[0]) in kept]
    return title[places[0][0] : places[-1][1]]


def is_stage_folder(name: str, also: frozenset[str]) -> bool:
    """Such as "drafts" or "Essay 2", which hold the same students as the folders beside them."""
    title = words(stem(name))
    return bool(title) and not without(title, STAGES | WORKS | also)


class Titles:
    """Tells a person from a topic, in any language: a text uses the words of its own title."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self._uses: dict[str, Counter[str]] = {}

    def naming(self, title: Words, files: Iterable[str]) -> Words:
        """The words that may be somebody's name or number, in a title that these files have."""
        maybe = [w for w in title if is_id(w) or (not w[0].isdigit() and w not in GENERIC)]
        read = [file for file in files if file in self.texts]
        return tuple(w for w in maybe if not any(self._is_topic(w, file) for file in read))

    def is_full_name(self, title: Words, files: Iterable[str]) -> bool:
        """Enough to pick one student out of a class."""
        named = [word for word in title if word not in GENERIC]
        if any(word.isdigit() and not is_id(word) for word in title) or len(named) > 6:
            return False
        is_enough = len(named) > 1 or any(is_id(w) or _UNSPACED_NAME.fullmatch(w) for w in named)
        return is_enough and any(len(word) > 1 for word in self.naming(title, files))

    def _is_topic(self, word: str, file: str) -> bool:
        if _UNSPACED_NAME.match(word):
            return self.texts[file].count(word) >= _TOPIC_USES
        if file not in self._uses:
            uses = self._uses[file] = Counter[str]()
            for token, times in Counter(self.texts[file][:20_000].split()).items():
                bare = token.strip(_PUNCTUATION)
                key = bare.lower() if bare.isascii() else fold(bare)
                uses[key] += _TOPIC_USES if bare.islower() else times
        return self._uses[file][word] >= _TOPIC_USES
