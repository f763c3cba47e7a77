"""The labeller's losses and its training loop."""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from frames.labeller.lexicon import Candidate, Lexicon, candidate_inputs
from frames.labeller.words import Array, Word, encoder_inputs, split_words
from training.labeller.examples import Curriculum, Example
from training.labeller.framenet import FrameEntry
from training.labeller.network import NEVER, OUTSIDE, Network
from training.labeller.pruning import Pruner

MASK = 103
MASKED_SHARE = 0.06  # of the pieces of running text, which is read many times
WARM_UP = 0.03


def tensors(arrays: dict[str, Array]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def encode(network: Network, rows: Sequence[list[Word]], masked: Sequence[float]) -> Tensor:
    inputs = [tensors(encoder_inputs(words)) for words in rows]
    pieces, capitals, edges = (
        nn.utils.rnn.pad_sequence([row[name] for row in inputs], batch_first=True)
        for name in ("pieces", "capitals", "edges")
    )
    hidden = (torch.rand(pieces.shape) < torch.tensor(masked)[:, None]) & (pieces > MASK)
    edges += torch.arange(len(rows))[:, None, None] * pieces.shape[1]
    return network.encoder(pieces.masked_fill(hidden, MASK), capitals, edges)


@torch.no_grad()
def start_frames_from_their_words(network: Network, frames: Sequence[FrameEntry]) -> None:
    """A frame's vector starts at the meaning of its name, lemmas and definition."""
    vectors = []
    for frame in frames:
        lemmas = ", ".join(lemma.rsplit(".", 1)[0] for lemma in frame.lemmas[:8])
        words = split_words(f"{frame.name.replace('_', ' ')}: {lemmas}. {frame.definition}")
        vectors.append(encode(network.eval(), [words[:32]], [0])[0].mean(0))
    stacked = torch.stack(vectors)
    network.frame_head.frames.weight.copy_(functional.normalize(stacked - stacked.mean(0)))


def batch_candidates(
    batch: Sequence[Example], length: int
) -> tuple[list[tuple[int, Candidate]], dict[str, Tensor]]:
    """Each candidate with its row; and the frame head's inputs, for rows of `length` words."""
    candidates = [(row, c) for row, example in enumerate(batch) for c in example.candidates]
    inputs = tensors(candidate_inputs([candidate for _, candidate in candidates]))
    inputs["spans"] += torch.tensor([[row * length] for row, _ in candidates])
    return candidates, inputs


def frame_losses(
    network: Network, batch: Sequence[Example], words: Tensor, thoroughness: dict[str, Tensor]
) -> dict[str, Tensor]:
    candidates, inputs = batch_candidates(batch, words.shape[1])
    target, senses, frames, parts = network.frame_head(words.flatten(0, 1), **inputs)

    gold = {(row, t.first, t.last): t for row, e in enumerate(batch) for t in e.targets}
    truths = [gold.get((row, c.first, c.last)) for row, c in candidates]
    frame = torch.tensor([truth.frame if truth else -100 for truth in truths])
    part = torch.tensor([truth.part_of_speech if truth else -100 for truth in truths])
    right = (inputs["senses"][..., 0] > 0) & (inputs["senses"][..., 1] == frame[:, None])
    chosen = senses.log_softmax(1).masked_fill(~right, NEVER).logsumexp(1)
    # Documents differ in how many targets were marked; a bias for each takes that up.
    documents = [batch[row].document for row, _ in candidates]
    target = target + torch.stack([thoroughness[document] for document in documents])
    in_text = torch.tensor([float(bool(document)) for document in documents])
    return {
        "target": functional.binary_cross_entropy_with_logits(
            target, (frame >= 0).float(), in_text, reduction="sum"
        ),
        "sense": -1.5 * chosen[right.any(1)].sum(),
        "frame": 0.25 * functional.cross_entropy(frames, frame, reduction="sum"),
        "part": 0.25 * functional.cross_entropy(parts, part, reduction="sum"),
    }


def role_inputs(lexicon: Lexicon, frames: list[int]) -> dict[str, Tensor]:
    """A row of role numbers for each frame, padded with its last; and the unpadded cells."""
    counts = torch.tensor([[len(lexicon.roles[frame])] for frame in frames])
    firsts = torch.tensor([[lexicon.first_role[frame]] for frame in frames])
    columns = torch.arange(int(counts.max()))
    return {
        "frames": torch.tensor(frames),
        "roles": firsts + columns.minimum(counts - 1),
        "cells": (columns < counts).nonzero(),
    }


def role_losses(
    network: Network, batch: Sequence[Example], words: Tensor, lexicon: Lexicon
) -> dict[str, Tensor]:
    marked = [(row, t) for row, e in enumerate(batch) for t in e.targets if t.fillers is not None]
    if not marked:
        return {}
    length = words.shape[1]
    rows = torch.tensor([row for row, _ in marked])
    spans = torch.tensor([(target.first, target.last) for _, target in marked])
    inputs = role_inputs(lexicon, [target.frame for _, target in marked])
    present = torch.arange(length) < torch.tensor([[len(example.words)] for example in batch])
    _, scores, inside = network.role_head(words, rows, spans, **inputs, present=present)

    answers = []
    word_roles = torch.where(present[rows], 0, -100)
    cell = 0
    for number, (_, target) in enumerate(marked):
        filled: dict[int, list[int]] = {}
        for role, first, last in target.fillers or ():
            filled.setdefault(role, []).append(first * length + last)
            word_roles[number, first : last + 1] = role + 1
        for role in range(len(lexicon.roles[target.frame])):
            answers += [(cell, answer) for answer in filled.get(role, [length * length])]
            cell += 1
    cells, choices = torch.tensor(answers).T
    unused = torch.full(inside.shape[:2], NEVER)
    unused[inputs["cells"][:, 0], inputs["cells"][:, 1]] = 0
    word_logits = functional.pad(inside + unused[..., None], (0, 0, 1, 0), value=OUTSIDE)
    return {
        "span": -0.5 * scores.log_softmax(1)[cells, choices].sum(),
        "word": 0.1 * functional.cross_entropy(word_logits, word_roles, reduction="sum"),
    }


def make_optimiser(network: Network, biases: Sequence[Tensor]) -> torch.optim.Optimizer:
    encoder, roles = network.encoder, network.role_head
    rates = dict.fromkeys([*network.parameters(), *biases], 0.002)
    for module, rate in [
        (encoder, 1e-4),
        *((layer, 1.2e-4 * 1.25**depth) for depth, layer in enumerate(encoder.layers)),
        (network.frame_head.frames, 1.5e-3),
        (roles.word, 1e-3),
        (roles.target, 1e-3),
        (roles.roles, 1e-2),
        (roles.frames, 5e-3),
    ]:
        rates |= dict.fromkeys(module.parameters(), rate)
    groups = [
        {"params": [parameter], "peak": rate, "weight_decay": 0.03 * (parameter.dim() > 1)}
        for parameter, rate in rates.items()
        if parameter.requires_grad
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def pace(progress: float) -> float:
    """The share of its peak that a learning rate has, this far through a run."""
    return min(progress / WARM_UP, 1, 1.3 * (1 - progress))


def learn(
    network: Network, curriculum: Curriculum, rounds: int, exemplars: int, checkpoint: Path
) -> None:
    """Trains the network, saving it after each round, and resuming if the checkpoint exists."""
    thoroughness = {name: torch.zeros((), requires_grad=True) for name in curriculum.documents}
    optimiser = make_optimiser(network, list(thoroughness.values()))
    thoroughness[""] = torch.zeros(())
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.restore(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        for name, bias in saved["thoroughness"].items():
            thoroughness[name].data = bias.data
        done = saved["done"]
    plan = list(curriculum.rounds(rounds, exemplars))
    steps, step = sum(map(len, plan)), sum(map(len, plan[:done]))
    pruner = Pruner(network.encoder, optimiser)
    network.train()
    for number, batches in enumerate(plan[done:], done + 1):
        totals: Counter[str] = Counter()
        for batch in batches:
            step += 1
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * pace(step / steps)
            masked = [MASKED_SHARE * bool(example.document) for example in batch]
            words = encode(network, [example.words for example in batch], masked)
            losses = frame_losses(network, batch, words, thoroughness)
            losses |= role_losses(network, batch, words, curriculum.lexicon)
            optimiser.zero_grad()
            torch.stack(list(losses.values())).sum().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 100)
            optimiser.step()
            pruner.step(step / steps)
            totals.update({name: loss.item() for name, loss in losses.items()})
            totals["targets"] += sum(len(example.targets) for example in batch)
            if step % 100 == 0:
                targets = totals.pop("targets")
                report = " ".join(f"{name} {total / targets:.3f}" for name, total in totals.items())
                print(f"step {step}/{steps}, {time.process_time():.0f} s: {report}", flush=True)
                totals.clear()
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save(state | {"thoroughness": thoroughness, "done": number}, checkpoint)
