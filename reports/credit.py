"""A passage's credit, and how it is put to a reader."""

from dataclasses import dataclass, fields

from corpora.documents import Origin
from corpora.spans import Span
from reports.decisions import can_count
from reports.findings import Match

NONE, CITED, QUOTED, QUOTED_AND_CITED = "none", "cited", "quoted", "quoted and cited"

# Why a passage does not count, where its credit is the reason.
EXCUSES = {
    CITED: "reworded, cited",
    QUOTED: "quoted, no citation near",
    QUOTED_AND_CITED: "quoted, cited",
}

Citations = tuple[Span | None, Span | None]  # in a, in b

# Of a passage that counts.
_AGAINST_A_SOURCE = {
    NONE: "Not cited",
    CITED: "Cited, but quotation marks missing",
    QUOTED: "Quoted, but citation missing",
}
_AGAINST_A_STUDENT = {
    NONE: "No credit given",
    CITED: "Cited, but another student has it too",
    QUOTED: "Quoted, but another student’s own words",
    QUOTED_AND_CITED: "Quoted and cited, but another student’s own words",
}


@dataclass(frozen=True, eq=False)
class CitedMatch(Match):
    """With the citation that gave it its credit or, if it has none, one of something else."""

    citations: Citations = (None, None)

    def __eq__(self, other: object) -> bool:
        """`load_result` gives it back as a plain match."""
        names = [field.name for field in fields(Match)]
        return isinstance(other, Match) and all(
            getattr(self, n) == getattr(other, n) for n in names
        )

    __hash__ = Match.__hash__


def citations_of(match: Match) -> Citations:
    return match.citations if isinstance(match, CitedMatch) else (None, None)


def in_words(match: Match, other: Origin) -> str:
    """Nothing where the reason why a passage does not count says it all."""
    credit = match.passage.credit
    if can_count(match):
        return (_AGAINST_A_SOURCE if other == "source" else _AGAINST_A_STUDENT).get(credit, "")
    return (
        "" if credit == NONE or match.passage.excluded in EXCUSES.values() else credit.capitalize()
    )
