"""The default aligner: has passages proposed and judged, with as much evidence as they need."""

from dataclasses import replace

import numpy as np

from corpora.spans import WordRange
from frames.word_vectors import unit_rows
from plagscan.alignment import verdict
from plagscan.alignment.candidate import AlignedWords, best_of_overlapping
from plagscan.alignment.copies import with_copies
from plagscan.alignment.couple import Couple
from plagscan.alignment.frame_evidence import frame_evidence
from plagscan.alignment.links import centred
from plagscan.alignment.proposals import chain_links, propose
from plagscan.arrays import Floats, among
from plagscan.judging.judge import Judge, chance

# Each costlier model reads a passage only if its log odds so far are between these.
ENCODER_DOUBT, FRAME_DOUBT = (-2.0, 1.6), (-0.6, 0.6)
_FAINT = 0.1  # a passage that scores less is ignored from the start
_APART = 0.12  # the product of two texts' mean vectors; among classmates it is near 0
_SAME_TOPIC_CAUTION = 1.5
_LITERAL = 0.45  # the share of its words that a passage has in common with its source
_ESSAYS, _SAME_TOPIC = 3000, 0.76  # words in both texts together; the cosine between them


def align(couple: Couple, judge: Judge, caution: float, least_score: float) -> list[AlignedWords]:
    """`caution` comes off the log odds: the more texts one is held against, the more look alike."""
    if couple.in_class and _stand_apart(couple):
        couple = replace(couple, in_class=False)
    one_topic = not couple.encoded and _are_essays_on_one_topic(couple)
    caution += _SAME_TOPIC_CAUTION * one_topic
    found = _judged(couple, judge, caution)
    if couple.encoded:
        # The judge expects the rewrite first, and a scan does not know which one that is.
        if not _is_literal(couple, found):
            back = [replace(f, a=f.b, b=f.a) for f in _judged(couple.flipped(), judge, caution)]
            found = max(found, back, key=lambda some: sum(f.score * f.a.length for f in some))
    elif one_topic and not _is_literal(couple, found):
        # Among so many look-alikes, only the encoder can follow a rewrite from end to end.
        found = _judged(replace(couple, encoded=True), judge, caution)
    likely = best_of_overlapping(passage for passage in found if passage.score >= least_score)
    return with_copies(likely, couple.a.text, couple.b.text)


def _judged(couple: Couple, judge: Judge, caution: float) -> list[AlignedWords]:
    proposals = propose(couple, chain_links(couple, judge), judge)
    found = (judge_passage(couple, *proposal, judge, caution) for proposal in proposals)
    return [passage for passage in found if passage.score >= _FAINT]


def _is_literal(couple: Couple, found: list[AlignedWords]) -> bool:
    """Whether there are passages, and shared words account for all of them."""
    a, b = couple.a.text, couple.b.text
    shares = [
        np.average(
            among(a.stems[slice(*f.a)], b.stems[slice(*f.b)]), weights=a.weights[slice(*f.a)]
        )
        for f in found
    ]
    return bool(min(shares, default=0) >= _LITERAL)


def _stand_apart(couple: Couple) -> bool:
    """Whether the two share a topic that the class does not, and so can say nothing about."""
    return bool(centred(couple).mean(axis=0) @ centred(couple.flipped()).mean(axis=0) >= _APART)


def _are_essays_on_one_topic(couple: Couple) -> bool:
    a, b = couple.a, couple.b
    if not couple.static or len(a.text) + len(b.text) > _ESSAYS:
        return False
    topics = [unit_rows(side.lengths @ side.static_sentences) for side in (a, b)]
    return bool(topics[0] @ topics[1] >= _SAME_TOPIC)


def judge_passage(
    couple: Couple,
    a: WordRange,
    b: WordRange,
    evidence: verdict.Evidence,
    judge: Judge,
    caution: float,
) -> AlignedWords:
    def ask(evidence: verdict.Evidence) -> Floats:
        return judge.log_odds("passages", verdict.features(evidence)[None]).ravel() - (caution, 0)

    if couple.encoded or (couple.static and _within(ask(evidence), ENCODER_DOUBT)):
        evidence |= verdict.encoded_evidence(couple, a, b)
        if _within(ask(evidence), FRAME_DOUBT):
            evidence["frames"] = frame_evidence(couple.a, couple.b, a, b)
    score, summary = chance(ask(evidence)).tolist()
    if summary > 0.5:
        return AlignedWords(a, _summarised(b, len(couple.b.text)), score, "summarised")
    return AlignedWords(a, b, score)


def _within(log_odds: Floats, doubt: tuple[float, float]) -> bool:
    return bool(doubt[0] < log_odds[0] < doubt[1])


def _summarised(linked: WordRange, source_length: int) -> WordRange:
    """A summary leaves much unsaid, so its source reaches well past the sentences it echoes."""
    reach = max(4 * linked.length, 600)
    return WordRange(
        0 if linked.start <= reach else linked.start,
        source_length if source_length - linked.end <= reach else linked.end,
    )
