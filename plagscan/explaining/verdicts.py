"""Whether words count, by their credit and by whose they were. docs/credit.md has the table."""

from typing import NamedTuple

from plagscan.analysis.credits import Credit, Credits
from plagscan.analysis.quotations import LONGEST_BRIEF
from plagscan.explaining.quoted import LONGEST_COMMON
from reports.credit import CITED, NONE, QUOTED, QUOTED_AND_CITED


class Stretch(NamedTuple):
    start: int  # among the words of the passage's first side
    length: int
    ours: Credit
    theirs: Credit
    is_verbatim: bool


class Verdict(NamedTuple):
    credit: str
    is_excused: bool


def against_a_source(stretch: Stretch, a: Credits, b: Credits, all_quoted: int) -> Verdict:
    """`all_quoted` counts the words that `a` quotes from this source in all."""
    quotation, citation, _ = stretch.ours
    if not quotation:
        return Verdict(CITED, not stretch.is_verbatim) if citation else Verdict(NONE, False)
    if citation:
        return Verdict(QUOTED_AND_CITED, True)
    if stretch.theirs.quotation:  # both have it from a third
        return Verdict(QUOTED_AND_CITED if a.attributes(quotation) else QUOTED, not a.is_dodge)
    if a.cites(b) or a.is_about_a_reading:
        is_brief = quotation.length <= LONGEST_BRIEF
    else:
        is_brief = quotation.is_brief(a.words) and all_quoted <= LONGEST_BRIEF
    return Verdict(QUOTED, is_brief and not a.is_dodge)


def against_a_student(stretch: Stretch, a: Credits, b: Credits) -> Verdict:
    """The same whichever comes first. Only what both have from a third is excused."""
    ours, theirs = stretch.ours, stretch.theirs
    quotation = ours.quotation or theirs.quotation
    citations = bool(ours.citation) + bool(theirs.citation)
    if not quotation:
        # Where both cite, the citation was copied with the rest.
        is_cited = citations == 1 and (ours.citation or b.text.is_submission)
        return Verdict(CITED if is_cited else NONE, False)
    is_dodge = a.is_dodge or b.is_dodge
    if ours.quotation and theirs.quotation:
        return Verdict(QUOTED_AND_CITED if citations else QUOTED, not is_dodge)
    quoting, other, writer = (ours, theirs, b) if ours.quotation else (theirs, ours, a)
    # The other may have left the marks out. Only their text can say so: a copier's could lie.
    is_from_a_reading = other.citation or writer.is_about_a_reading
    longest = LONGEST_COMMON if citations == 2 else LONGEST_BRIEF
    is_excused = bool(is_from_a_reading) and quotation.length <= longest and not is_dodge
    if quoting is theirs and not (is_excused or b.text.is_submission):  # an archived text's
        return Verdict(CITED if ours.citation else NONE, False)
    return Verdict(QUOTED_AND_CITED if quoting.citation else QUOTED, is_excused)
