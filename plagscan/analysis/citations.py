"""Finds where a text cites: by author and date, by page, by number, in a note or in a phrase."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import regex

from corpora.documents import Document
from corpora.spans import Span, WordRange, union
from plagscan.analysis import attributions
from plagscan.analysis.attributions import NAMES
from plagscan.analysis.bibliographies import LINK, SAME_AGAIN, YEAR
from plagscan.analysis.layout import extent
from plagscan.analysis.references import AUTHOR, NO_AUTHOR, PLACE, References, refers
from plagscan.text.words import Words


class Style(Enum):
    BRACKETED = auto()  # (Hartley, 2019), (Hartley 12), (p. 12)
    NUMBERED = auto()  # [3], or the mark of a note
    NAMED = auto()  # Hartley (2019) argues; according to Hartley
    RETOLD = auto()  # the article says
    GOING_ON = auto()  # she adds


class Citation(NamedTuple):
    mark: Span  # in the running text
    style: Style
    work: str = ""  # how it names the work; without a name it may mean the one cited before
    entry: str = ""  # what the list of references or the note says of the work
    note: Span | None = None
    is_doubtful: bool = False  # it is a citation only if it names a known work

    @property
    def is_nameless(self) -> bool:
        return not (self.work or self.entry)

    @property
    def years(self) -> set[str]:
        return set(re.findall(YEAR, f"{self.work} {self.entry}"))


_DATE = rf"(?:{YEAR}[a-z]?|n\.d\.|s\.f\.|in press|forthcoming)"
_BRACKETS = regex.compile(r"[(（]([^()（）]{1,250})[)）]|\[([^\[\]]{1,120})\]")
_AUTHOR_DATE = regex.compile(rf"{AUTHOR}(?: et al\.?)?[.”\"’]?[,，،]?[”\"]? ?[\[(]?{_DATE}|{LINK}")
_AUTHOR_PAGE = regex.compile(
    rf"(?:(?i:see|cf\.|qtd\. in|vgl\.) )?(?!{NO_AUTHOR})(?:{NAMES}|[“\"].+[”\"])"
    rf"(?:, [^,]+)?[,:]? (?:{PLACE}\.? ?)?\d{{1,4}}(?:[–-]\d+)?(?:;.*)?"
)
_KEY = regex.compile(rf"@\w.*|[a-zA-Z][\w:-]*{YEAR}[\w:, -]*")  # as LaTeX and pandoc write them
_ONLY_DATE = regex.compile(rf"{_DATE}(?:[,:;/] ?.{{1,30}})?")
_ONLY_NUMBERS = regex.compile(rf"\^?([1-9]\d{{0,2}}(?:(?:, ?| ?[–-] ?)\d{{1,3}})*)(?:, {PLACE}.*)?")
_ONLY_PLACE = regex.compile(rf"(?:(?:see|in) )?{PLACE}\.? ?\d.{{0,15}}|(?:{SAME_AGAIN}).{{0,20}}")
_NAMES_BEFORE = regex.compile(rf"(?r)(?:{NAMES}|\p{{Lo}}{{2,12}})(?:['’]s?)? ?$")
_RAISED = re.compile(r"[¹²³⁴-⁹][⁰¹²³⁴-⁹]*|[1-9](?<=[.,”\"].)(?<!\d..)(?<!\W[\w ][.,].)\d?(?!\w)")
_BEFORE_A_MARK = re.compile(r"(?:[^\W\d]{3}|[.,;”\"’)。])\Z")
_ENDS_QUOTATION = re.compile(r"[”\"’'»]\.? ?\Z")
_SAME_AGAIN = regex.compile(SAME_AGAIN)


class CitationFinder:
    def __init__(self, document: Document, text: Words, entries: Sequence[WordRange]) -> None:
        """`entries` are the lines of the text's own list of references."""
        self._text, self._references = text, References(text, entries)
        self._list_edges = [at for lines in union(entries) for at in extent(text, lines)]
        self._notes = sorted(_notes(document), key=lambda note: note.mark)

    def within(self, part: Span) -> list[Citation]:
        """In reading order."""
        content, references = self._text.text, self._references
        first, last = (bisect_right(self._notes, at, key=lambda n: n.mark.start) for at in part)
        found = [*self._notes[first:last], *_raised(content, part, references)]
        for brackets in _BRACKETS.finditer(content, *part):
            found += filter(None, [_in_brackets(brackets, references)])
        for mark, name in attributions.named(content, part):
            found.append(Citation(mark, Style.NAMED, name, references.of(name)))
        found += (Citation(mark, Style.RETOLD) for mark in attributions.retold(content, part))
        return in_order([one for one in found if not self._is_in_a_list(one.mark)])

    def _is_in_a_list(self, mark: Span) -> bool:
        return bisect_right(self._list_edges, mark.start) % 2 == 1


def in_order(found: Sequence[Citation]) -> list[Citation]:
    """Of two that overlap, the one that is listed first stays."""
    kept: list[tuple[int, Citation]] = []
    for rank, citation in sorted(enumerate(found), key=lambda item: item[1].mark):
        if not kept or not kept[-1][1].mark.overlap(citation.mark):
            kept.append((rank, citation))
        elif rank < kept[-1][0]:
            kept[-1] = rank, citation
    return [citation for _, citation in kept]


def _notes(document: Document) -> Iterator[Citation]:
    for note in document.footnotes:
        said = " ".join(note.span.of(document.text).split())
        typed = regex.match(r"\[\^[^\]]+\]", document.text[note.anchor : note.anchor + 44])
        mark = Span(note.anchor, note.anchor + (typed.end() if typed else 0))
        yield _by_number(mark, said, note.span)


def _raised(content: str, part: Span, references: References) -> Iterator[Citation]:
    """Marks of notes in plain text, where they may have sunk to the line."""
    for mark in _RAISED.finditer(content, *part):
        is_no_power = _BEFORE_A_MARK.search(content, max(0, mark.start() - 3), mark.start())
        if is_no_power and (said := references.note(mark[0])):
            yield _by_number(Span(*mark.span()), said)


def _by_number(mark: Span, said: str, note: Span | None = None) -> Citation:
    entry = "" if _SAME_AGAIN.match(said) else said
    return Citation(mark, Style.NUMBERED, "", entry, note, is_doubtful=not refers(said))


def _in_brackets(brackets: regex.Match[str], references: References) -> Citation | None:
    content, mark = brackets.string, Span(*brackets.span())
    inside, is_square = " ".join((brackets[1] or brackets[2]).split()), bool(brackets[2])
    if numbers := _ONLY_NUMBERS.fullmatch(inside):
        if said := references.at(numbers[1], must_be_numbered=not is_square):
            return _by_number(mark, said)._replace(is_doubtful=False)
        # A number with no entry is a page, or was copied from the web with the words around it.
        if _ENDS_QUOTATION.search(content, max(0, mark.start - 3), mark.start):
            return Citation(mark, Style.BRACKETED)
        is_page = not is_square and content[mark.end : mark.end + 1] in ".\n"
        return Citation(mark, Style.BRACKETED, is_doubtful=True) if is_page else None
    if _ONLY_PLACE.fullmatch(inside):
        return Citation(mark, Style.BRACKETED)
    if _ONLY_DATE.fullmatch(inside):
        names = _NAMES_BEFORE.search(content, max(0, mark.start - 80), mark.start)
        if not names:
            return Citation(mark, Style.BRACKETED, is_doubtful=True)
        work = f"{names[0]} {inside}"
        return Citation(Span(names.start(), mark.end), Style.NAMED, work, references.of(work))
    entry, is_key = references.of(inside), is_square and _KEY.fullmatch(inside)
    is_sure = bool(is_key or _AUTHOR_DATE.search(inside) or _AUTHOR_PAGE.fullmatch(inside))
    if is_sure or is_square or not inside[:1].islower():
        is_listed = bool(entry) and regex.fullmatch(NAMES, inside) is not None
        return Citation(mark, Style.BRACKETED, inside, entry, None, not (is_sure or is_listed))
    return None
