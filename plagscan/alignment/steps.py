"""The aligner's steps, with a judge: link sentences, mark words, propose passages, weigh them."""

from collections.abc import Sequence

import numpy as np

from plagscan.alignment.candidate import SUMMARISED, AlignedWords
from plagscan.alignment.evidence import evidence
from plagscan.alignment.links import candidate_links
from plagscan.alignment.marking import LikelyLinks, nearby_words
from plagscan.alignment.proposals import Proposal, proposals
from plagscan.alignment.side import View
from plagscan.alignment.stretches import Marks
from plagscan.judging.judge import Judge
from plagscan.judging.models import Features, Network, Regression, chance

LIKELY_LINK = 0.15
_WORDS_IN_A_PASSAGE = 60


def likely_links(view: View, network: Network) -> LikelyLinks:
    parts = []
    for a, b, features in candidate_links(view):
        chances, direct = network.chances(features).T
        columns = a, b, chances, direct, features["cosine"], features["wording"]
        parts.append([np.asarray(column)[chances >= LIKELY_LINK] for column in columns])
    return LikelyLinks(*map(np.concatenate, zip(*parts, strict=True)))


def proposed(view: View, links: LikelyLinks, network: Network) -> list[Proposal]:
    if not len(links.a):
        return []
    marks = []
    for side, (places, features) in zip(view[:2], nearby_words(view, links), strict=True):
        rows = np.zeros((3, len(side.words)), np.float32)
        rows[:, places] = *network.chances(features).T, features["in a shared run"]
        marks.append(Marks(side.words, rows[0], rows[1], rows[2], side.is_skimmed))
    return proposals(marks[0], marks[1], links)


def weighed(found: Sequence[Proposal], rows: Sequence[Features], verdict: Regression) -> Features:
    """The features of a pair's passages, each with what the others add to it."""
    features = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    alone = chance(verdict.log_odds(features | {"other passages": 0.0}))
    words = alone * [min(one.a.length, one.b.length) for one in found]
    return features | {"other passages": 1 - np.exp((words - words.sum()) / _WORDS_IN_A_PASSAGE)}


def judged(view: View, judge: Judge) -> list[AlignedWords]:
    found = proposed(view, likely_links(view, judge.links), judge.marks)
    if not found:
        return []
    features = weighed(found, [evidence(view, one) for one in found], judge.verdict)
    scores = chance(judge.verdict.log_odds(features)).tolist()
    return [
        AlignedWords(one.a, one.b, score, SUMMARISED * one.is_summary)
        for one, score in zip(found, scores, strict=True)
    ]
