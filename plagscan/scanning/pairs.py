"""Sums matches up by pair of submissions, and decides which pairs to flag."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from corpora.spans import Span, union
from plagscan.alignment.methods import LIKELY
from plagscan.groups import connected
from plagscan.scanning.entries import Entry
from plagscan.text.languages import CHARACTERS_PER_WORD
from reports.result import Match, Pair

FEWEST_WORDS, FEWEST_VERBATIM = 40, 30  # one shared sentence is a lead, not a flag
FEWEST_WORDS_OF_A_SHORT_TEXT = 12  # if they are most of it


def summarise(
    matches: Iterable[Match],
    entries: Mapping[str, Entry],
    evidence: Mapping[tuple[str, str], tuple[str, ...]],
) -> list[Pair]:
    """Strongest first. `evidence` says what was used for each pair of files."""
    words: Counter[str] = Counter()
    for entry in entries.values():
        words[entry.document.submission] += len(entry.counted)
    grouped = defaultdict(list)
    for match in matches:
        a, b = (entries[name].document.submission for name in (match.passage.a, match.passage.b))
        grouped[a, b].append(match)
    pairs = []
    for (a, b), group in grouped.items():
        group.sort(key=lambda match: (match.passage.a, match.passage.a_span, match.passage.b))
        counted = [match for match in group if not match.passage.excluded]
        sure = [match for match in counted if match.passage.score >= LIKELY]
        unit = CHARACTERS_PER_WORD.get(entries[group[0].passage.a].whole.language, 1)
        likely = sum(_matched_words(sure)) / 2 / unit
        verbatim = min(_matched_words([m for m in sure if m.passage.kind == "verbatim"])) / unit
        half_a_text = min(words[a], words[b]) / unit / 2
        most_of_a_text = likely >= max(FEWEST_WORDS_OF_A_SHORT_TEXT, half_a_text)
        in_a, in_b = _matched_words(counted)
        used = (kind for match in group for kind in evidence[match.passage.a, match.passage.b])
        pairs.append(
            Pair(
                a,
                b,
                a_share=in_a / max(1, words[a]),
                b_share=in_b / max(1, words[b]),
                strength=round(sum(m.passage.score * m.a_words.length for m in counted), 1),
                flagged=likely >= FEWEST_WORDS or verbatim >= FEWEST_VERBATIM or most_of_a_text,
                matches=tuple(group),
                evidence=tuple(dict.fromkeys(used)),
            )
        )
    return sorted(pairs, key=lambda pair: (not pair.flagged, -pair.strength, pair.a, pair.b))


def groups(pairs: Sequence[Pair], students: set[str]) -> tuple[tuple[str, ...], ...]:
    """Three or more students joined by flagged pairs."""
    joins = [(pair.a, pair.b) for pair in pairs if pair.flagged and pair.b in students]
    members = sorted({name for join in joins for name in join})
    return tuple(tuple(group) for group in connected(members, joins) if len(group) > 2)


def _matched_words(matches: Sequence[Match]) -> tuple[int, int]:
    def total(spans: Iterable[tuple[str, Span]]) -> int:
        by_file = defaultdict(list)
        for name, words in spans:
            by_file[name].append(words)
        return sum(span.length for file in by_file.values() for span in union(file))

    return (
        total((match.passage.a, match.a_words) for match in matches),
        total((match.passage.b, match.b_words) for match in matches),
    )
