"""Whether a hyphen at the end of a line is the writer's or the typesetter's."""

import re
from functools import cached_property

_HYPHENS = "-\u2010\xad"
_BROKEN = re.compile(rf"([^\W\d_]+)([{_HYPHENS}])$")
_REST = re.compile(r"[^\W\d_]+")
_COMPOUNDING = ("well", "self", "long", "full", "half")
_UNSPACED = re.compile(r"\S[-–—]$|[\u3000-\u9fff\uff00-\uffef]$")  # dashes, Chinese, Japanese


class Hyphens:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> set[str]:
        """The document's words, and its hyphenated pairs of words."""
        text = self._text.lower()
        return {*_REST.findall(text), *re.findall(r"\b(?=([^\W\d_]+-[^\W\d_]+))", text)}

    def join(self, line: str, following: str) -> tuple[str, str]:
        """What to drop from the end of `line`, and what to put between the two lines."""
        broken, rest = _BROKEN.search(line[-60:]), _REST.match(following)
        if broken and rest:
            is_kept = broken[2] != "\xad" and self._is_compound(broken[1], rest[0])
            return "" if is_kept else broken[2], ""
        return "", "" if _UNSPACED.search(line[-2:]) else " "

    def _is_compound(self, first: str, second: str) -> bool:
        if second[0].isupper() and not first.isupper():
            return True
        first, second = first.lower(), second.lower()
        if f"{first}-{second}" in self._words:
            return True
        if first + second in self._words:
            return False
        if not (_is_word(first) and _is_word(second)):
            return False
        if first in _COMPOUNDING and len(second) > 3:
            return True
        return not (self._breaks_words and _is_word(first + second))

    @cached_property
    def _breaks_words(self) -> bool:
        """Word processors do not, unless asked to. TeX does."""
        halves = re.findall(r"\b([^\W\d_]+)- ([a-z]+)", self._text)
        return any(not (_is_word(first) and _is_word(second)) for first, second in halves)


def _is_word(word: str) -> bool:
    from simplemma import is_known  # slow to load, so it is asked last

    return is_known(word.lower(), "en")
