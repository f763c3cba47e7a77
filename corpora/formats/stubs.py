"""Files that stand in for work without holding any: a name, a title, an address."""

import re
import unicodedata

from corpora.formats.detection import LINK

_ADDRESS = re.compile(r"\b(?:https?://|file://|www\.|(?:[a-z0-9-]+\.)+[a-z]{2,}/)\S+", re.I)
_SENTENCE_END = re.compile(r"[.!?…؟。！？।][\"'”’»)]*$")
_LONGEST = 3_000  # characters: a shared document's address can be long
_COVERING_NOTE = 25  # words beside an address, as in "Here is my essay, sorry that it is late"
_COVER_SHEET = 30  # words of names, numbers and titles
_LABEL = 10  # words on one of its lines
_NAME = 3  # words, which may be typed without capitals
_SMALL_WORDS = 4  # that have no capital, such as "by" and "van"


def why_stub(text: str) -> str:
    """Why the text is not worth checking; or nothing."""
    if len(text) > _LONGEST or len(text.split()) > 2 * _COVER_SHEET:
        return ""
    rest, addresses = _ADDRESS.subn("", text)
    if addresses and _size(rest.split()) <= _COVERING_NOTE:
        return LINK
    lines = [line.split() for line in rest.split("\n") if line.strip()]
    words = [word for line in lines for word in line]
    small = [word for word in words if word[0].isalpha() and not word[0].isupper()]
    is_short = _size(words) <= _COVER_SHEET and _size(small) <= _SMALL_WORDS
    is_phrase = len(words) > _NAME and any(line[0][0].islower() for line in lines)
    is_stub = is_short and not is_phrase and len(words) > 1 and all(map(_is_label, lines))
    return "not checked: only a name or a title" if is_stub else ""


def _is_label(words: list[str]) -> bool:
    is_name = len(words) > 1 and not any(word[0].islower() for word in words)
    return _size(words) <= _LABEL and (is_name or not _SENTENCE_END.search(words[-1]))


def _size(words: list[str]) -> float:
    """In words, also for scripts that put no spaces between them."""
    return sum(
        max(1, sum(unicodedata.east_asian_width(c) == "W" for c in word) / 2, len(word) // 12)
        for word in words
    )
