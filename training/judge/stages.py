"""Trains the judge's four networks in turn, each on what the ones before it propose."""

from dataclasses import dataclass

import numpy as np

from corpora.spans import Span
from plagscan.alignment import auto, verdict
from plagscan.alignment.chains import Chain, possible_joins
from plagscan.alignment.edges import INWARD, OUTWARD, possible_edges
from plagscan.alignment.judge import Judge
from plagscan.alignment.links import candidate_links
from plagscan.alignment.profile import Profile
from training.judge.examples import Example
from training.judge.fitting import fit, one_of, yes_or_no

Weights = dict[str, np.ndarray]
KEPT_NEGATIVE_LINKS = 0.25
ESSAY_LINK_WEIGHT = 3.0  # a missed link cannot be mended later, and a rewrite's links are faint


def _inside(text: Profile, sentences: np.ndarray, words: Span) -> np.ndarray:
    starts, ends = text.bounds[sentences], text.bounds[sentences + 1]
    shared = np.minimum(ends, words.end) - np.maximum(starts, words.start)
    return shared >= 0.5 * np.minimum(ends - starts, words.length)


def case_of(example: Example, a: Span, b: Span, least: float = 0.5) -> int:
    """The true passage that holds most of this one, or -1."""
    shares = [
        min(a.overlap(true_a) / a.length, 2 * b.overlap(true_b) / b.length)
        for true_a, true_b in example.cases
    ]
    return int(np.argmax(shares)) if shares and max(shares) >= least else -1


def train_links(examples: list[Example]) -> Weights:
    features, labels, weights = [], [], []
    for example in examples:
        couple = example.couple
        for links in candidate_links(couple):
            true = np.zeros(len(links.a), bool)
            for a, b in example.cases:
                true |= _inside(couple.a, links.a, a) & _inside(couple.b, links.b, b)
            kept = true | (np.random.rand(len(true)) < KEPT_NEGATIVE_LINKS)
            features.append(links.features[kept].astype(np.float16))
            labels.append(true[kept])
            positive = ESSAY_LINK_WEIGHT if example.kind else 1
            weights.append(np.where(true[kept], positive, 1 / KEPT_NEGATIVE_LINKS))
    loss = yes_or_no(np.concatenate(labels), np.concatenate(weights))
    return fit("links", np.concatenate(features), loss, width=64, steps=5000, batch=512)


def train_joins(examples: list[Example], judge: Judge) -> Weights:
    features, labels = [], []
    for example in (example for example in examples if example.cases):
        runs = auto.link_sentences(example.couple, judge)
        cases = [case_of(example, run.a, run.b) for run in runs]
        for (first, second), row in zip(*possible_joins(example.couple, runs), strict=True):
            if max(cases[first], cases[second]) >= 0:
                features.append(row)
                labels.append(cases[first] == cases[second])
    loss = yes_or_no(np.array(labels), np.ones(len(labels)))
    return fit("joins", np.array(features), loss, members=3, steps=1500, dropout=0.05)


def train_edges(examples: list[Example], chains: list[list[Chain]]) -> Weights:
    features, choices, counts = [], [], []
    for example, proposed in zip(examples, chains, strict=True):
        for chain in proposed:
            if (case := case_of(example, chain.a, chain.b)) < 0:
                continue
            true = [*example.cases[case][0], *example.cases[case][1]]
            for edge, gap in zip(possible_edges(example.couple, chain), true, strict=True):
                if edge.gaps[0] <= gap <= edge.gaps[-1]:
                    padding = OUTWARD + INWARD + 1 - len(edge.gaps)
                    rows = np.pad(edge.features, ((0, padding), (0, 0)), "edge")
                    features.append(rows.astype(np.float16))
                    choices.append(gap - edge.gaps[0])
                    counts.append(len(edge.gaps))
    loss = one_of(np.array(choices), np.array(counts))
    return fit("edges", np.array(features), loss, steps=2500, batch=32)


@dataclass(frozen=True)
class Proposal:
    example: Example
    a: Span
    b: Span
    evidence: verdict.Evidence
    is_reuse: bool
    is_summary: bool


def proposals(examples: list[Example], chains: list[list[Chain]], judge: Judge) -> list[Proposal]:
    found = []
    for example, proposed in zip(examples, chains, strict=True):
        couple = example.couple
        for chain in proposed:
            a, b = auto.place_edges(couple, chain, judge)
            case = case_of(example, a, b, least=0.4)
            true_a, true_b = example.cases[case] if case >= 0 else (a, b)
            is_reuse = case >= 0 and a.overlap(true_a) >= 0.3 * true_a.length
            is_summary = case >= 0 and true_b.length > max(3 * true_a.length, 250)
            evidence = verdict.quick_evidence(couple, chain, a, b)
            found.append(Proposal(example, a, b, evidence, is_reuse, is_summary and is_reuse))
    return found


def train_passages(found: list[Proposal], without: tuple[str, ...] = ()) -> Weights:
    """A passage is seen before the encoder reads it and after, as in the cascade."""
    features, labels = [], []
    for proposal in found:
        evidence = {key: row for key, row in proposal.evidence.items() if key not in without}
        views = [evidence]
        if "encoded" in evidence and not proposal.example.couple.encoded:
            views.append({key: row for key, row in evidence.items() if key != "encoded"})
        features += map(verdict.features, views)
        labels += [(proposal.is_reuse, proposal.is_summary)] * len(views)
    loss = yes_or_no(np.array(labels), np.ones(len(labels)))
    return fit("passages", np.array(features), loss, outputs=2, members=5, steps=2500, dropout=0.05)


def add_encoded_evidence(found: list[Proposal], judge: Judge) -> None:
    """For what the quick evidence leaves in doubt, with room to spare on both sides."""
    quick = judge.log_odds("passages", np.array([verdict.features(p.evidence) for p in found]))
    for proposal, log_odds in zip(found, quick[:, 0], strict=True):
        couple = proposal.example.couple
        if couple.encoded or (couple.static and -4 < log_odds < 3.5):
            proposal.evidence.update(verdict.encoded_evidence(couple, proposal.a, proposal.b))


def train(examples: list[Example]) -> tuple[Weights, list[Proposal]]:
    weights = train_links(examples)
    weights |= train_joins(examples, Judge(weights))
    chains = [auto.chain_links(example.couple, Judge(weights)) for example in examples]
    weights |= train_edges(examples, chains)
    found = proposals(examples, chains, Judge(weights))
    add_encoded_evidence(found, Judge(train_passages(found)))
    return weights | train_passages(found), found
