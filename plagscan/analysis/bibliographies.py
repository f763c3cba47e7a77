"""Knows a reference by its shape, in any language: in a list, or alone in a footnote."""

import re
from collections.abc import Sequence

import numpy as np
import regex

from corpora.documents import Document
from corpora.spans import WordRange
from plagscan.analysis.layout import PROSE, as_typed
from plagscan.arrays import Ints
from plagscan.text.words import Words

YEAR = r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)"
LINK = r"https?://|www\.|\bdoi\b"
SAME_AGAIN = r"(?i:\b(?:ib[ií]d(?:em)?|idem|ebd|ebenda|supra|там же)\b|\b(?:op|loc)\. ?cit|\bid\.)"
SAME_AGAIN += "|同上|(?:المرجع|المصدر) (?:نفسه|السابق)"
LABEL = regex.compile(r"\[\^?(\d{1,3})\]:?|\(?(\d{1,3})[.)]? |([⁰¹²³⁴-⁹]+)")

_HEADING = re.compile(
    r"(\d+ )?(references?( list)?|bibliogra\w+|(works?|literature|sources) (cited|consulted)"
    r"|sources|referencias|références|literatur(verzeichnis)?|(المصادر و)?المراجع|参考文献)"
)
_DATE_OR_LINK = re.compile(rf"{YEAR}|\bn\.d\.|{LINK}")
_LINKS = re.compile(r"(?:https?://|www\.|\bdoi:)\S*")
_WORD = re.compile(r"\w+")
_FOUR_DIGITS = re.compile(r"[12]\d{3}")
_PUNCTUATION = re.compile(r"[.,:;()\[\]/\"“”،，。：．（）《》]")
_NAME = r"(?:(?:van|von|de|der|da|di|al|el)[ -])*\p{Lu}[\p{L}'’-]+"
_OPENING = regex.compile(
    rf"(?:{_NAME} ){{0,2}}{_NAME}(?:,? \p{{Lu}}\.| \p{{Lu}}{{1,3}}[,.]|, {_NAME}(?: \p{{Lu}}\w*)?"
    rf"(?:[.:]| \(|, (?:and|et) ))|(?:\p{{Lu}}\. ?-?)+{_NAME}(?:[,.:]| and )|[—_-]{{3}}"
    rf"|[“\"][^“”\"]+[.,?][”\"] \p{{Lu}}|(?:(?:{_NAME}|of|for|and|&)[.,]? ){{1,8}}\({YEAR}.?\)[.:]"
)
_IMPRINTS = [
    regex.compile(pattern)
    for pattern in (
        YEAR,
        LINK,
        rf"^[^()]{{2,150}}[(（](?:{YEAR}|n\.d\.)[^()]{{0,20}}[)）](?:[.,:،，。]| [\p{{Lu}}“‘\"])",
        r"\d ?\(\d[\d–-]*\)|\d[:,] ?\d+ ?[–-]+ ?\d|\[[A-Z]{1,2}(?:/OL)?\]",  # a volume or its pages
        r"(?i:\b(?:pp?|s|ss|vol|no|eds?|edn|hrsg|aufl|trans|rev|j|proc|с)\.|\d(?:nd|rd|th) ed)"
        r"|\b(?:ص|ط) ?\.? ?\d|\d ?页",
        r"[.(،,。．] ?[\p{Lu}\p{Lo}][\p{L} ,]{1,25}[:：] ?[\p{Lu}\p{Lo}][^:：]{2,60}$",
        r"\b(?:Press|Publish\w+|Books|Journal|Review|Quarterly|Proceedings|Verlag|Zeitschrift"
        r"|Editorial|Revista|Éditions|Revue|Retrieved|Accessed|Available|arXiv|دار|مجلة)\b|出版|学报",
        r"[.,:;()،，：] ?\d+(?:[–-]+\d+)?[)\]]?[.。]?$",  # it ends on a year or a page
        rf"\p{{Lu}}\w* v\.? \p{{Lu}}|\b(?:Act|Regulations) {YEAR}",
        rf"[\[(]{YEAR}[\])] (?:\d+ )?\p{{Lu}}{{2,}}|\b\d+ \p{{Lu}}\. ?(?:\p{{Lu}}\.|\d)",
    )
]
_SURE, _LIKELY = 3, 2  # signs of an entry
_WORDS_FOR_A_DATE = 60
_DENSE, _DENSE_UNDATED = 0.16, 0.28  # punctuation marks for each word
_MOST_SCRAPS = 3  # lines of a few words, in a row
_POINTER = regex.compile(rf"{SAME_AGAIN}|{LINK}|\(n\.? ?\d+\)|\d[)\]]?[.。]?$")


def entries(text: Words, lines: Sequence[WordRange]) -> list[WordRange]:
    """The lines of each list of references, with its heading. No heading is needed."""
    dated = set(np.searchsorted([line.start for line in lines], _dates(text), "right").tolist())
    signs = [_signs(text, line) if at in dated else 0 for at, line in enumerate(lines, 1)]
    listed = [count >= _SURE for count in signs]
    for at in range(len(lines) - 2, -1, -1):
        listed[at] |= listed[at + 1] and signs[at] >= _LIKELY
    under_heading, scraps = False, 0
    for at, line in enumerate(lines):
        scraps = scraps + 1 if line.length <= 5 else 0
        if line.length <= 4 and _is_heading(text, line, at + 1 < len(lines) and listed[at + 1]):
            listed[at] = under_heading = listed[at] or line.start >= PROSE
        elif at and listed[at - 1] and not listed[at]:
            might_be = under_heading and (0 < scraps <= _MOST_SCRAPS or _is_dense(text, line))
            listed[at] = under_heading = might_be
            listed[at] |= signs[at] >= _LIKELY
    return [line for line, is_listed in zip(lines, listed, strict=True) if is_listed]


def bare_notes(document: Document, text: Words) -> list[WordRange]:
    """The footnotes that cite, and say nothing of their own."""
    notes = (text.words_in(note.span) for note in document.footnotes)
    return [note for note in notes if note.length and _is_bare(text, note)]


def _dates(text: Words) -> Ints:
    """The words that may be a date or a link. Most texts have none, and are done with quickly."""
    places = [found.start() for found in _FOUR_DIGITS.finditer(text.text)]
    for sign in filter(text.text.__contains__, ("://", "www.", "doi:", "n.d.")):
        places += (found.start() for found in re.finditer(re.escape(sign), text.text))
    return text.starts.searchsorted(places, "right") - 1


def _is_bare(text: Words, note: WordRange) -> bool:
    typed = text.wording(note)
    if not (_DATE_OR_LINK.search(typed) or _POINTER.search(typed)):
        return False
    is_terse = (
        sum(_in_lower_case(_LINKS.sub("", typed))) <= max(3, 0.4 * note.length)
        and _density(typed, note) >= _DENSE / 2
    )
    return note.length <= 4 or is_terse or _signs(text, note) >= _SURE


def _is_heading(text: Words, line: WordRange, is_above_entries: bool) -> bool:
    wording = text.wording(line).lower()
    if is_above_entries and not wording.endswith((".", "。")):
        return True
    return _HEADING.fullmatch(wording.strip(" :.")) is not None


def _signs(text: Words, line: WordRange) -> int:
    """How many marks of a reference a line has, if it is punctuated like one."""
    typed = as_typed(text, line)
    dates = len(_DATE_OR_LINK.findall(typed))
    if line.length > _WORDS_FOR_A_DATE * dates or _density(typed, line) < _DENSE:
        return 0
    label = LABEL.match(typed)
    typed = typed[label.end() if label else 0 :].lstrip("-*•· ")
    opens = bool(_OPENING.match(typed) or (label and label[1]))
    if not opens and _runs_on(_LINKS.sub("", typed)):
        return 0
    return opens + sum(imprint.search(typed) is not None for imprint in _IMPRINTS)


def _runs_on(typed: str) -> bool:
    """Prose may be full of names and years, but most of its words are neither, nor is its last."""
    is_lower = _in_lower_case(typed)
    most = 0.6 if len(is_lower) < 2 * PROSE else 0.4
    is_sentence = typed.endswith(".") and is_lower[-2:] == [True, True]
    return is_sentence or (len(is_lower) > PROSE / 2 and sum(is_lower) > most * len(is_lower))


def _in_lower_case(typed: str) -> list[bool]:
    return [word[0].islower() for word in _WORD.findall(typed)]


def _is_dense(text: Words, line: WordRange) -> bool:
    typed = text.wording(line)
    is_dated = line.length <= _WORDS_FOR_A_DATE and _DATE_OR_LINK.search(typed)
    return line.length > 5 and _density(typed, line) >= (_DENSE if is_dated else _DENSE_UNDATED)


def _density(typed: str, line: WordRange) -> float:
    """Where each character is taken for a word, there are about half as many real ones."""
    words = min(line.length, max(typed.count(" ") + 1, line.length / 2))
    return len(_PUNCTUATION.findall(typed)) / words
