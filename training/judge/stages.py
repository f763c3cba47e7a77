"""Trains the judge's four networks in turn, each on what the ones before it propose."""

from dataclasses import dataclass

import numpy as np

from corpora.spans import Span
from plagscan.alignment import auto, verdict
from plagscan.alignment.chains import Chain, possible_joins
from plagscan.alignment.edges import INWARD, OUTWARD, possible_edges
from plagscan.alignment.frame_evidence import frame_evidence
from plagscan.alignment.links import candidate_links
from plagscan.alignment.profile import Profile
from plagscan.alignment.proposals import chain_links, link_sentences, propose
from plagscan.judging.judge import Judge
from plagscan.retrieval.thresholds import caution
from training.judge.examples import Example
from training.judge.fitting import fit, one_of, yes_or_no

Weights = dict[str, np.ndarray]
KEPT_NEGATIVE_LINKS = 0.25
FAINT_LINK_WEIGHT = 3.0  # a missed link cannot be mended later, and a rewrite's links are faint
MANY = 10  # passages in one pair: a paper rewritten paragraph by paragraph, of which we have few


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
            positive = FAINT_LINK_WEIGHT if example.kind or len(example.cases) > MANY else 1
            weights.append(np.where(true[kept], positive, 1 / KEPT_NEGATIVE_LINKS))
    loss = yes_or_no(np.concatenate(labels), np.concatenate(weights))
    return fit("links", np.concatenate(features), loss, width=64, steps=8000, batch=512)


def train_joins(examples: list[Example], judge: Judge) -> Weights:
    features, labels, weights = [], [], []
    for example in (example for example in examples if example.cases):
        runs = link_sentences(example.couple, judge)
        cases = [case_of(example, run.a, run.b) for run in runs]
        for (first, second), row in zip(*possible_joins(example.couple, runs), strict=True):
            if max(cases[first], cases[second]) >= 0:
                features.append(row)
                labels.append(cases[first] == cases[second])
                weights.append(FAINT_LINK_WEIGHT if example.kind and labels[-1] else 1)
    loss = yes_or_no(np.array(labels), np.array(weights))
    return fit("joins", np.array(features), loss, members=3, steps=2500, dropout=0.05)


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
    return fit("edges", np.array(features), loss, width=64, steps=5000, batch=32)


@dataclass(frozen=True)
class Proposal:
    example: Example
    a: Span
    b: Span
    evidence: verdict.Evidence
    is_reuse: bool
    is_summary: bool

    @property
    def weight(self) -> float:
        """Makes up for kinds of reuse that are common in life and scarce in our examples."""
        if self.is_reuse and self.example.kind.endswith("light") and self.a.length >= 50:
            return 5
        return 2.5 if self.is_reuse and len(self.example.cases) > MANY else 1


def proposals(examples: list[Example], chains: list[list[Chain]], judge: Judge) -> list[Proposal]:
    found = []
    for example, proposed in zip(examples, chains, strict=True):
        for a, b, evidence in propose(example.couple, proposed, judge):
            case = case_of(example, a, b, least=0.4)
            true_a, true_b = example.cases[case] if case >= 0 else (a, b)
            is_reuse = case >= 0 and a.overlap(true_a) >= 0.3 * true_a.length
            is_summary = case >= 0 and true_b.length > max(3 * true_a.length, 250)
            found.append(Proposal(example, a, b, evidence, is_reuse, is_summary and is_reuse))
    return found


def train_passages(found: list[Proposal]) -> Weights:
    """A passage is seen as at each step of the cascade: without frames, and without the encoder."""
    views = []
    for proposal in found:
        evidence = dict(proposal.evidence)
        views.append((proposal, dict(evidence)))
        for costly in ["frames"] if proposal.example.couple.encoded else ["frames", "encoded"]:
            if evidence.pop(costly, None):
                views.append((proposal, dict(evidence)))
    return fit_passages(views)


def fit_passages(views: list[tuple[Proposal, verdict.Evidence]], steps: int = 3500) -> Weights:
    features = np.array([verdict.features(evidence) for _, evidence in views])
    labels = np.array([(proposal.is_reuse, proposal.is_summary) for proposal, _ in views])
    loss = yes_or_no(labels, np.array([proposal.weight for proposal, _ in views]))
    return fit("passages", features, loss, outputs=2, members=5, steps=steps, dropout=0.05)


def in_doubt(found: list[Proposal], doubt: tuple[float, float]) -> list[Proposal]:
    """What a judge of the evidence so far is unsure of, with room to spare on both sides."""
    features = np.array([verdict.features(proposal.evidence) for proposal in found])
    judge = Judge(fit_passages([(proposal, proposal.evidence) for proposal in found], steps=800))
    log_odds = judge.log_odds("passages", features)[:, 0]
    unsure = (log_odds > doubt[0] - 0.7) & (log_odds < doubt[1] + 1.5)
    return [p for p, keep in zip(found, unsure, strict=True) if keep and p.example.couple.static]


def train(examples: list[Example]) -> tuple[Weights, list[Proposal]]:
    weights = train_links(examples)
    weights |= train_joins(examples, Judge(weights))
    chains = [chain_links(example.couple, Judge(weights)) for example in examples]
    weights |= train_edges(examples, chains)
    found = proposals(examples, chains, Judge(weights))
    doubtful = [p for p in in_doubt(found, auto.ENCODER_DOUBT) if not p.example.couple.encoded]
    for p in doubtful + [p for p in found if p.example.couple.encoded]:
        p.evidence.update(verdict.encoded_evidence(p.example.couple, p.a, p.b))
    for p in (
        p for p in in_doubt(found, (0, caution(1, in_class=True))) if "encoded" in p.evidence
    ):
        p.evidence["frames"] = frame_evidence(p.example.couple.a, p.example.couple.b, p.a, p.b)
    return weights | train_passages(found), found
