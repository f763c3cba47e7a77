"""The ways in which one name gets written."""

import unicodedata
from functools import lru_cache

import regex

from corpora.folding import fold

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_LETTER = rf"[\p{{L}}--[{_UNSPACED}]]"
WORD = regex.compile(rf"{_LETTER}(?:{_LETTER}|\p{{M}}|\p{{Cf}}+(?={_LETTER}))*", regex.V1)
UNSPACED = regex.compile(rf"[{_UNSPACED}]+")

# Letters that lose no accent, as a keyboard without them has them. The pages use this table too.
PLAIN = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "ß": "ss"}
PLAIN |= {"æ": "ae", "œ": "oe", "þ": "th", "ς": "σ"}
SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"}
_PLAIN, _SPELT_OUT = str.maketrans(PLAIN), str.maketrans(SPELT_OUT)
# Invisible characters, and the optional marks of Arabic, Hebrew and Devanagari.
OPTIONAL = r"[\p{Cf}\u064b-\u065f\u0640\u0591-\u05c7\u093c]"
_OPTIONAL = regex.compile(OPTIONAL)


@lru_cache(maxsize=1 << 17)
def spellings(word: str) -> tuple[str, ...]:
    """Müller is muller and mueller; Łukasz is lukasz."""
    word = unicodedata.normalize("NFC", word.lower())
    forms = (word, word.translate(_SPELT_OUT))
    return tuple({_OPTIONAL.sub("", fold(form)).translate(_PLAIN): None for form in forms})
