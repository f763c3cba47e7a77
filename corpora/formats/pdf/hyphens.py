"""Whether a hyphen at the end of a line is the writer's or the typesetter's."""

import re
from functools import cached_property

_HYPHENS = "-\u2010\xad"
_BROKEN = re.compile(rf"([^\W\d_]+)([{_HYPHENS}])$")
_REST = re.compile(r"[^\W\d_]+")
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
        from simplemma import is_known  # slow to load, so it is asked last

        return (
            not is_known(first + second, "en") and is_known(first, "en") and is_known(second, "en")
        )
