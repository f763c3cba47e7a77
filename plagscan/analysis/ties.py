"""Ties each of a text's citations to a source, or rules it out."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from corpora.spans import Span
from plagscan.analysis.attributions import retells_too
from plagscan.analysis.citations import Citation, Style
from plagscan.analysis.works import Work
from plagscan.text.sentences import Break
from plagscan.text.words import Words

_RETELLING = Style.RETOLD, Style.GOING_ON


class Tie(Enum):
    NAMES_IT = auto()
    MAY_MEAN_IT = auto()
    NAMES_ANOTHER = auto()
    NONE = auto()  # it is no citation, or it came with the source


class Tied(NamedTuple):
    citation: Citation
    tie: Tie


def tied(
    text: Words, citations: Iterable[Citation], source: Work | None, supplied: Sequence[Work]
) -> Iterator[Tied]:
    """One that gives no name, such as "ibid." or "she adds", means the one before it."""
    latest: Tied | None = None
    last_work: Tied | None = None  # not just a speaker, as in "Luther argued"
    for citation in citations:
        if not citation.is_nameless:
            tie = _by_name(citation, source, supplied)
            is_formal = citation.style is not Style.NAMED or citation.years
            if tie is not Tie.NONE or (is_formal and not citation.is_doubtful):
                last_work = Tied(citation, tie)
        elif citation.style is Style.GOING_ON:
            tie = _in_the_paragraph(text, latest, citation) or Tie.NONE
        elif citation.style is Style.RETOLD:
            is_another = _in_the_paragraph(text, last_work, citation) is Tie.NAMES_ANOTHER
            tie = Tie.NAMES_ANOTHER if is_another else Tie.MAY_MEAN_IT
        elif last_work:
            tie = last_work.tie
        else:
            tie = Tie.NONE if citation.is_doubtful else Tie.MAY_MEAN_IT
        if tie is not Tie.NONE or not citation.is_doubtful:
            latest = Tied(citation, tie)
        if tie is not Tie.NONE:
            yield Tied(citation, tie)


def came_with_it(
    ours: Tied, our_words: str, source: Work, theirs: Sequence[Citation], their_words: str
) -> bool:
    """Whether the source has the like around the passage, so that it was copied with the rest."""
    citation = ours.citation
    if ours.tie is not Tie.NAMES_IT:
        if citation.style in _RETELLING and retells_too(our_words, their_words):
            return True
        return any(_are_alike(citation, one) for one in theirs)
    if citation.years:
        return any(citation.years & one.years for one in filter(source.is_named_by, theirs))
    return citation.style is Style.NAMED and citation.work in their_words


def _by_name(citation: Citation, source: Work | None, supplied: Sequence[Work]) -> Tie:
    if source is None:
        return Tie.NONE if citation.is_doubtful else Tie.MAY_MEAN_IT
    if source.is_named_by(citation):
        return Tie.NAMES_IT
    if citation.is_doubtful or source.speaks_of(citation):
        return Tie.NONE
    is_another = source.rules_out(citation) or any(w.is_named_by(citation) for w in supplied)
    return Tie.NAMES_ANOTHER if is_another else Tie.MAY_MEAN_IT


def _in_the_paragraph(text: Words, earlier: Tied | None, later: Citation) -> Tie | None:
    if earlier is None:
        return None
    first, last = text.words_in(Span(earlier.citation.mark.start, later.mark.start))
    first += earlier.citation.style is not Style.NUMBERED  # whose mark may hold no word
    is_apart = (text.breaks[first : last + 1] == Break.PARAGRAPH).any()
    return None if is_apart else earlier.tie


def _are_alike(ours: Citation, theirs: Citation) -> bool:
    """Numbers change and "the author" becomes "the writer", so only the style can be compared."""
    style = Style.RETOLD if ours.style in _RETELLING else ours.style
    are_nameless = ours.is_nameless and theirs.is_nameless
    return style is theirs.style and (style is Style.NUMBERED or are_nameless)
