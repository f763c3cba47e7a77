"""Looks a citation up in the text's own list of references, or among its typed notes."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

import regex

from corpora.spans import WordRange
from plagscan.analysis.attributions import NAME
from plagscan.analysis.bibliographies import LABEL, LINK, SAME_AGAIN, YEAR
from plagscan.analysis.layout import as_typed
from plagscan.text.words import Words

PLACE = r"(?i:pp?|pg|pages?|par(?:a(?:graph)?)?s?|ll?|lines?|ch|chapter|s|págs?|párrafo|ص|¶)"
NO_AUTHOR = (
    r"(?i:fig(?:ure|ura)?s?|tab(?:le|la|elle)?s?|abb|appendix|section|chapter|equation|eq|step"
    r"|question|part|week|year|grade|level|age|phase|january|february|march|april|may|june|july"
    r"|august|september|october|november|december|spring|summer|autumn|fall|winter"
    r"|in|since|by|from|until|born|died|about|around|ad|bc)\b"
)
AUTHOR = rf"(?<![\p{{L}}\p{{M}}])(?!{NO_AUTHOR})(?:{NAME}|\p{{Lo}}[\p{{Lo}}\p{{M}}]+)"
_FIRST_NAME = regex.compile(rf"(?!(?:See|Cf|Vgl|The|An)\b){AUTHOR}")
_REFERS = regex.compile(rf"{YEAR}|{LINK}|{SAME_AGAIN}|\b{PLACE}\. ?\d|\d[.)]*$")
_NUMBERS = re.compile(r"(\d+)(?: ?[–-] ?(\d+))?")
_LABELLED_LINE = regex.compile(rf"\n *(?:{LABEL.pattern})(?P<said>[^\n]+)")


def first_name(work: str) -> str:
    """The first author's, or the first word of a title."""
    name = _FIRST_NAME.search(work)
    return name[0] if name else ""


def refers(note: str) -> bool:
    """Whether it has a year, a page or a link, as a remark has not."""
    return _REFERS.search(note) is not None


class References:
    def __init__(self, text: Words, entries: Sequence[WordRange]) -> None:
        self._content, self._entries = text.text, [as_typed(text, entry) for entry in entries]

    def at(self, numbers: str, must_be_numbered: bool) -> str:
        """The entries of numbers such as "1, 3-5"."""
        known = self._numbered if must_be_numbered else self._in_any_way
        ranges = _NUMBERS.findall(numbers)
        wanted = (n for first, last in ranges for n in range(int(first), int(last or first) + 1))
        return "; ".join(known[number] for number in wanted if number in known)

    def note(self, mark: str) -> str:
        return self._in_any_way.get(_number(mark), "")

    def of(self, work: str) -> str:
        """The entries of a citation by name, such as "Alder, 2019; Birch, 2020"."""
        if not self._entries:
            return ""
        listed = (e for one in work.split(";") for e in self._by_name.get(first_name(one), ()))
        years = re.findall(YEAR, work) or [""]
        return "; ".join(entry for entry in listed if any(year in entry for year in years))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        entries: dict[str, list[str]] = {}
        for entry in filter(first_name, self._entries):
            entries.setdefault(first_name(entry), []).append(entry)
        return entries

    @cached_property
    def _numbered(self) -> dict[int, str]:
        labels = filter(None, map(LABEL.match, self._entries))
        return {_label(label): label.string[label.end() :].strip() for label in labels}

    @cached_property
    def _in_any_way(self) -> dict[int, str]:
        """A short note may not look like an entry, and a word processor's numbers are no text."""
        lines = {_label(at): at["said"].strip() for at in _LABELLED_LINE.finditer(self._content)}
        return lines | (self._numbered or dict(enumerate(filter(refers, self._entries), 1)))


def _label(label: regex.Match[str]) -> int:
    return _number(label[1] or label[2] or label[3])


def _number(digits: str) -> int:
    return int(unicodedata.normalize("NFKC", digits))
