"""A draft and its final hold the same words, which are evidence only once."""

from collections.abc import Sequence

from corpora.documents import SAME_SUBMISSION, SAME_TEAM
from reports.decisions import can_count
from reports.findings import Match
from reports.submissions import Submissions

_RUN = 16  # characters, so that it works in any script


def is_expected(match: Match) -> bool:
    """It would count, were the files not one student's or one team's."""
    return match.passage.excluded in (SAME_SUBMISSION, SAME_TEAM)


def repeats(matches: Sequence[Match], submissions: Submissions) -> set[int]:
    """The places of the passages that a stronger one, between other files, has mostly shown."""
    passages = {at: m.passage for at, m in enumerate(matches) if can_count(m) or is_expected(m)}
    if len({(passage.a, passage.b) for passage in passages.values()}) < 2:
        return set()
    seen: dict[str, tuple[str, str]] = {}
    found = set()
    for at in sorted(passages, key=lambda at: -passages[at].score * matches[at].a_words.length):
        passage = passages[at]
        files = passage.a, passage.b
        text = passage.a_span.of(submissions.texts[passage.a].document.text)
        runs = {text[start : start + _RUN] for start in range(len(text) - _RUN + 1)}
        if 2 * sum(seen.get(run, files) != files for run in runs) > len(runs):
            found.add(at)
        else:
            seen |= dict.fromkeys(runs, files)
    return found
