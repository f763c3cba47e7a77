"""Puts a pair's passages as PAN's annotations would have them."""

from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from corpora.groups import connected
from corpora.spans import Passage, Span, hull, union
from plagscan.analysis.exclusions import bibliography
from plagscan.text.words import prepare

SUMMARY_REACH = 3600  # characters
# Between two short parts of a case: in the suspicious text, and in the source.
WIDEST_GAPS = 200, 600


def as_annotated(
    passages: list[Passage], suspicious: str, source: str, language: str | None
) -> list[Passage]:
    passages = _each_once([_with_all_it_sums_up(passage, len(source)) for passage in passages])
    passages = _neighbours_as_one(passages)
    return _references_as_one(passages, suspicious, language) if passages[1:] else passages


def _with_all_it_sums_up(passage: Passage, length: int) -> Passage:
    """A summary leaves much unsaid, so its source reaches well past what it echoes."""
    if passage.kind != "summarised" or passage.a_span.length > passage.b_span.length:
        return passage
    (start, end), reach = passage.b_span, max(4 * passage.b_span.length, SUMMARY_REACH)
    whole = Span(start * (start > reach), end if length - end > reach else length)
    return replace(passage, b_span=whole)


def _each_once(passages: list[Passage]) -> list[Passage]:
    """A suspicious passage has one origin, though the source may say it several times."""
    kept: list[Passage] = []
    for passage in sorted(passages, key=lambda p: -min(p.a_span.length, p.b_span.length)):
        taken = union(other.a_span for other in kept)
        if 2 * sum(map(passage.a_span.overlap, taken)) < passage.a_span.length:
            kept.append(passage)
    return sorted(kept, key=lambda passage: passage.a_span)


def _neighbours_as_one(passages: list[Passage]) -> list[Passage]:
    """A case is one span, though parts of it were dropped or changed past recognition."""

    def are_near(one: Passage, other: Passage) -> bool:
        shorter = min(one.a_span.length, other.a_span.length)
        sides = (one.a_span, other.a_span), (one.b_span, other.b_span)
        gaps = (hull(spans).length - sum(span.length for span in spans) for spans in sides)
        return all(
            gap <= max(widest, shorter) for gap, widest in zip(gaps, WIDEST_GAPS, strict=True)
        )

    joins = [two for two in combinations(passages, 2) if are_near(*two)]
    return _neighbours_as_one([*map(_as_one, connected(passages, joins))]) if joins else passages


def _as_one(parts: list[Passage]) -> Passage:
    longest = max(parts, key=lambda part: part.a_span.length)
    in_a, in_b = hull(part.a_span for part in parts), hull(part.b_span for part in parts)
    return replace(longest, a_span=in_a, b_span=in_b)


def _references_as_one(passages: list[Passage], text: str, language: str | None) -> list[Passage]:
    """That two papers cite the same works is one finding, however many entries they share."""
    for span in _bibliographies(text, language):
        if entries := [p for p in passages if 2 * p.a_span.overlap(span) > p.a_span.length]:
            passages = [*(p for p in passages if p not in entries), _as_one(entries)]
    return passages


@lru_cache(1)  # a suspicious text is compared with its sources in a row
def _bibliographies(text: str, language: str | None) -> list[Span]:
    words = prepare(text, language)
    return [*map(words.span, bibliography(words))]
