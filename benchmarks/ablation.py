"""What each kind of evidence adds to the verdict: python -m benchmarks.ablation [DATA]

The shipped judge proposes the passages. For each choice of evidence, a new verdict network learns
from a sample of the tuning proposals and ranks held-out ones. Needs training/requirements.txt.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import average_precision_score

from benchmarks.measuring import data_folder
from plagscan.alignment import verdict
from plagscan.alignment.frame_evidence import frame_evidence
from plagscan.alignment.proposals import chain_links
from plagscan.judging.judge import Judge, shipped_judge
from training.judge import stages
from training.judge.examples import Example, pan_examples

GROUPS = {"words": ["words"], "frames": ["frames"], "vectors": ["static", "encoded"]}
CHOICES = {
    **{f"{name} only": [name] for name in GROUPS},
    **{f"without {name}": [other for other in GROUPS if other != name] for name in GROUPS},
    "all": list(GROUPS),
}
PAIRS = {"pan13": 400, "pan25": 7, "same-topic": 545}
MOST_PROPOSALS = 500


def examples(folder: Path, held_out: bool) -> Iterator[Example]:
    found = [e for e in pan_examples(folder, held_out) if e.couple.static]
    for example in islice(random.sample(found, len(found)), PAIRS[folder.name]):
        encoded = folder.name == "same-topic"  # as for any two essays on one topic
        yield replace(example, couple=replace(example.couple, encoded=encoded))


def with_all_evidence(folder: Path, held_out: bool) -> list[stages.Proposal]:
    chosen, judge = list(examples(folder, held_out)), shipped_judge()
    found = stages.proposals(chosen, [chain_links(e.couple, judge) for e in chosen], judge)
    found = random.sample(found, min(len(found), MOST_PROPOSALS))
    for p in found:
        couple = p.example.couple
        p.evidence.update(verdict.encoded_evidence(couple, p.a, p.b))
        p.evidence["frames"] = frame_evidence(couple.a, couple.b, p.a, p.b)
    return found


def only(proposal: stages.Proposal, choice: list[str]) -> verdict.Evidence:
    """The links mix all evidence, so every choice goes without them."""
    kept = ["shape", *(group for name in choice for group in GROUPS[name])]
    return {group: proposal.evidence[group] for group in kept}


def main() -> None:
    data = data_folder(__doc__)
    random.seed(0)
    torch.manual_seed(0)
    tuning = [p for name in PAIRS for p in with_all_evidence(data / name, held_out=False)]
    held_out = {name: with_all_evidence(data / name, held_out=True) for name in PAIRS}
    for name, found in held_out.items():
        print(f"{name}: {sum(p.is_reuse for p in found)} true of {len(found)} proposals")
    print(f"{'average precision':18}", *(f"{name:>11}" for name in held_out))
    for title, choice in CHOICES.items():
        judge = Judge(stages.fit_passages([(p, only(p, choice)) for p in tuning], steps=300))
        scores = []
        for found in held_out.values():
            features = np.array([verdict.features(only(p, choice)) for p in found])
            log_odds = judge.log_odds("passages", features)[:, 0]
            scores.append(average_precision_score([p.is_reuse for p in found], log_odds))
        print(f"{title:18}", *(f"{score:11.3f}" for score in scores))


if __name__ == "__main__":
    main()
