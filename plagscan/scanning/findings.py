"""Turns the aligners' passages into the result's pairs, with the evidence to show."""

from collections.abc import Sequence
from dataclasses import replace

from plagscan.alignment.methods import Alignment
from plagscan.labelling import Frames, label_sentences
from plagscan.scanning import explaining, pairs, uncounted
from plagscan.scanning.entries import Entry
from plagscan.scanning.planning import Candidate
from plagscan.settings import Settings
from reports.result import Match, Pair

Aligned = Sequence[tuple[Candidate, Alignment]]

_MOST_FRAMED = 400  # pairs of sentences whose frames a scan shows


def summed_up(aligned: Aligned, entries: dict[str, Entry], is_pair: bool) -> list[Pair]:
    matches: list[Match] = []
    evidence = {}
    for (a, b, _), (passages, used) in aligned:
        if b.is_archived and not passages:
            continue  # such a text stays out of the report
        evidence[a.document.name, b.document.name] = used
        by_meaning = a.profile.english and b.profile.english and (is_pair or used != ("words",))
        for found in passages:
            if by_meaning and a.profile.is_encoded.all() and b.is_archived:
                # The aligner has read these, but perhaps in another process.
                b.profile.encode(b.profile.sentences_of(found.b))
            matches.append(explaining.explain(a, b, found, by_meaning))
        matches += uncounted.excluded_matches(a, b)
    return pairs.summarise(uncounted.blame_sources(matches, entries), entries, evidence)


def with_frames(
    summed: list[Pair], entries: dict[str, Entry], is_pair: bool, frames: Frames, settings: Settings
) -> list[Pair]:
    """Labels the sentences of the strongest paraphrases, unless `frames` has them."""

    def sides(match: Match) -> tuple[Match, Entry, Entry]:
        return match, entries[match.passage.a], entries[match.passage.b]

    shown = [
        sentences
        for pair in summed
        for match in pair.matches
        if is_pair or (pair.flagged and match.passage.kind != "verbatim")
        for sentences in explaining.sentences_of(*sides(match))
    ]
    wanted = (sentence for both in shown[:_MOST_FRAMED] for sentence in both)
    frames = label_sentences(wanted, settings, frames)
    return [
        replace(
            pair, matches=tuple(explaining.with_frames(*sides(m), frames) for m in pair.matches)
        )
        for pair in summed
    ]
