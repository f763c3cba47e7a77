"""A passage's credit, and how it is put to a reader."""

from corpora.documents import Origin
from reports.decisions import can_count
from reports.findings import Match

NONE, CITED, QUOTED, QUOTED_AND_CITED = "none", "cited", "quoted", "quoted and cited"

# Why a passage does not count, where its credit is the reason.
EXCUSES = {
    CITED: "reworded, cited",
    QUOTED: "quoted, no citation near",
    QUOTED_AND_CITED: "quoted, cited",
}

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


def in_words(match: Match, other: Origin) -> str:
    """Nothing where the reason why a passage does not count says it all."""
    credit = match.passage.credit
    if can_count(match):
        return (_AGAINST_A_SOURCE if other == "source" else _AGAINST_A_STUDENT).get(credit, "")
    return (
        "" if credit == NONE or match.passage.excluded in EXCUSES.values() else credit.capitalize()
    )
