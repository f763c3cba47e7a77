"""The first three steps, with the judge: link sentences, chain them, place the edges."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np

from corpora.spans import WordRange
from plagscan.alignment import verdict
from plagscan.alignment.chains import (
    Chain,
    find_runs,
    join_runs,
    possible_joins,
    without_faint_ends,
    without_rivals_of_copies,
)
from plagscan.alignment.couple import Couple
from plagscan.alignment.edges import choose_edges, possible_edges
from plagscan.alignment.links import GRID_LAYERS, Links, candidate_links
from plagscan.judging.judge import Judge, chance

LIKELY_LINK = 0.22
LIKELY_JOIN = 0.5
LEAST_SUPPORT = 0.5  # the summed chances of a chain's links, for it to be judged at all


def link_sentences(couple: Couple, judge: Judge) -> list[Chain]:
    parts = []
    for links in candidate_links(couple):
        chances = chance(judge.log_odds("links", links.features))
        likely = chances[:, 0] >= LIKELY_LINK
        evidence = np.hstack([chances[likely], links.features[likely, :GRID_LAYERS]])
        parts.append((links.a[likely], links.b[likely], evidence))
    likely_links = Links(*map(np.concatenate, zip(*parts, strict=True)))
    return find_runs(couple, without_rivals_of_copies(likely_links))


def chain_links(couple: Couple, judge: Judge) -> list[Chain]:
    runs = link_sentences(couple, judge)
    joins, features = possible_joins(couple, runs)
    likely = chance(judge.log_odds("joins", features))[:, 0] >= LIKELY_JOIN if joins else ()
    return [without_faint_ends(couple, chain) for chain in join_runs(runs, compress(joins, likely))]


def propose(
    couple: Couple, chains: list[Chain], judge: Judge
) -> Iterator[tuple[WordRange, WordRange, verdict.Evidence]]:
    """Each chain with its edges placed, and the evidence on it that costs little."""
    convincing = sum(chain.is_convincing for chain in chains)
    for chain in chains:
        if chain.evidence[:, 0].sum() < LEAST_SUPPORT and not convincing:
            continue
        a, b = _edges(couple, chain, judge)
        if (a, b) != (chain.a, chain.b):  # each side is judged against the other, which has moved
            a, b = _edges(couple, replace(chain, a=a, b=b), judge)
        yield a, b, verdict.quick_evidence(couple, chain, a, b, convincing - chain.is_convincing)


def _edges(couple: Couple, chain: Chain, judge: Judge) -> tuple[WordRange, WordRange]:
    edges = possible_edges(couple, chain)
    features = np.concatenate([edge.features for edge in edges])
    return choose_edges(edges, judge.log_odds("edges", features)[:, 0])
