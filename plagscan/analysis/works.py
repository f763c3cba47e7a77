"""What a source says of itself, and so whether a citation names it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Self

import regex

from corpora.documents import Document
from corpora.spans import Span
from plagscan.analysis.attributions import NAME
from plagscan.analysis.bibliographies import YEAR
from plagscan.analysis.citations import Citation
from plagscan.analysis.layout import PROSE, as_typed, paragraphs
from plagscan.analysis.references import first_name
from plagscan.text.languages import ENGLISH_STOP_WORDS
from plagscan.text.words import Words

_FRONT_LINES = 8
_BY = r"(?:(?i:(?:written )?by|por|par|von|di|door|aut(?:h?or|eur)\w*:) |作者[:：]|بقلم:? )"
_PERSON = regex.compile(
    rf"(?:(?:Dr|Prof)\w*\.? )?(?:{NAME} |\p{{Lu}}\. ?)(?:\p{{Lu}}\. ?|(?:van|von|de|der|da) )*"
    rf"({NAME}(?: {NAME})?)[\d*†]*"
)
_AUTHOR_AND_YEAR = regex.compile(
    rf"(\p{{L}}{{3,}}(?:-\p{{L}}+)?)(?:[ _-]et[ _-]al)?[ _,.(-]*({YEAR})"
)
_NUMBERING = regex.compile(r"^(?:\p{L}+ )?\d{1,2} ?[.:–-] ")  # as in "Week 3: "
_CASED_WORD = regex.compile(r"\p{LC}+")
# Of a course, or of the furniture of a page: neither a title nor a name.
_LABELS = frozenset(
    """reading readings week unit lecture notes chapter part section handout source sources essay
    text article paper report assignment course class module seminar introduction abstract summary
    draft final exam spring summer autumn fall winter term semester university college school press
    homework background overview contents information version
    journal review department studies edition volume copy scan document file thesis""".split()  # noqa: SIM905
)


@lru_cache(1 << 14)  # every citation is held against every source
def _folded(text: str) -> str:
    """In lower case, without accents or punctuation."""
    letters = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(regex.findall(r"\p{L}+|\d+", letters))


def _has_name(folded_text: str, name: str) -> bool:
    parts = _folded(name).split()
    if not (name and all(part in folded_text for part in parts)):
        return False
    return bool(regex.search(rf"(?<![a-z]){' ?'.join(parts)}(?![a-z])", folded_text))


@dataclass(frozen=True)
class Work:
    title: str
    authors: tuple[str, ...]  # surnames
    year: str
    imprint: str  # folded: the file's name, and what stands above the text besides the title
    body: str
    vocabulary: frozenset[str]  # of the body, with the capitals that tell Young from young
    body_start: int

    @classmethod
    def of(cls, document: Document, text: Words) -> Self:
        top = list(takewhile(lambda line: line.length < PROSE, paragraphs(text)[:_FRONT_LINES]))
        body_start = text.span(top[-1]).end if top else 0
        body = text.text[body_start:]
        used = frozenset(_CASED_WORD.findall(body))
        lines = [as_typed(text, line).strip("#*_=- ") for line in top]
        first = next((line for line in lines if _main_words(line) - _LABELS), "")
        title, *bylines = regex.split(rf"(?:^|,? (?=by )){_BY}(?=[\p{{Lu}}\p{{Lo}}])", first)
        rest = [line for line in lines if line != first or regex.search(YEAR, line)]
        authors = [name for line in bylines for name in _surnames(f"by {line}", used)]
        authors += (name for line in rest for name in _surnames(line, used))
        stem = PurePosixPath(document.name).stem
        filed = _AUTHOR_AND_YEAR.match(stem)
        if filed and filed[1].lower() not in _LABELS and filed[1].lower() not in used:
            authors.append(filed[1].title())
        imprint = " ".join([stem, *bylines, *rest])
        year = regex.search(YEAR, imprint)
        title = _NUMBERING.sub("", title)
        if title.endswith((".", "。")) or len(title.split()) < 2:
            title = ""
        return cls(
            title, tuple(authors), year[0] if year else "", _folded(imprint), body, used, body_start
        )

    def is_named_by(self, citation: Citation) -> bool:
        said = _folded(f"{citation.work} {citation.entry}")
        if self._is_title(citation.work) or self._has_title(citation.entry):
            return True
        if any(_has_name(said, author) for author in self.authors):
            is_another = self.year and citation.years and self.year not in citation.years
            return not (is_another and self.title and len(citation.entry.split()) > 8)
        name = first_name(citation.work or citation.entry)
        is_label = name.lower() in _LABELS or name.lower() in ENGLISH_STOP_WORDS
        is_above = not is_label and _has_name(self.imprint, name)
        return is_above and (bool(citation.years) or not self.speaks_of(citation))

    def rules_out(self, citation: Citation) -> bool:
        """For one that does not name it: whether it would have, had it meant this work."""
        title = _main_words(self.title)
        lacks_title = citation.entry and 2 * len(title & _main_words(citation.entry)) < len(title)
        return bool(self.authors or lacks_title)

    def speaks_of(self, citation: Citation) -> bool:
        name = first_name(citation.work or citation.entry)
        if not (parts := _CASED_WORD.findall(name)):
            return bool(name) and name in self.body
        return all({part, part.title(), part.upper()} & self.vocabulary for part in parts)

    def mentions(self, content: str) -> Iterator[Span]:
        """Its authors or its title in running text, which cite it in any language."""
        forms = [regex.escape(form) for name in self.authors for form in (name, name.upper())]
        title = self.title.partition(":")[0].strip("\"“”'‘’ ")
        if len(title.split()) >= 3 and title.lower() not in self.body.lower():
            words = r"\W+".join(map(regex.escape, regex.findall(r"\w+", title)))
            forms.append(rf"(?<=[“\"‘'«„*_])(?i:{words})|{words}")
        if forms:
            pattern = rf"(?<!\p{{LC}})(?:{'|'.join(forms)})(?!\p{{Ll}})"
            yield from (Span(*found.span()) for found in regex.finditer(pattern, content))

    def _is_title(self, work: str) -> bool:
        """In a citation, a title is often cut to its first few words."""
        words = _main_words(work)
        return (len(words) >= 2 and words <= _main_words(self.title)) or self._has_title(work)

    def _has_title(self, entry: str) -> bool:
        title = _folded(self.title.partition(":")[0])
        return len(title.split()) >= 3 and title.removeprefix("the ") in _folded(entry)


def _main_words(text: str) -> set[str]:
    return {word for word in _folded(text).split() if not word.isdigit()} - ENGLISH_STOP_WORDS


def _surnames(line: str, used: frozenset[str]) -> list[str]:
    """Of a line that holds only names. Without "by", a subtitle could look the same."""
    by = regex.match(_BY, line)
    names = regex.split(r",? (?:and|&|y|und|et) |[,;、，] ?", line[by.end() if by else 0 :])
    if by and regex.fullmatch(r"[\p{Lo}\p{M} ]+", names[0]):
        return [name.split()[-1] for name in names if name.strip()]
    people = [person for person in takewhile(bool, map(_PERSON.fullmatch, names)) if person]
    opening = line.partition(" ")[0].lower()
    if not by and (opening in ENGLISH_STOP_WORDS or opening in used):
        return []
    named = (person[1] for person in people if not _main_words(person[0]) & _LABELS)
    return [surname for name in named for surname in name.split()]
