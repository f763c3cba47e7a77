"""What both encoders learn, and the loop in which they learn it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.encoder.batches import Batch

SENTENCE_SCALE, WORD_SCALE = 20.0, 30.0


def learn(
    model: nn.Module,
    rates: dict[float, list[Tensor]],
    batches: Sequence[Batch],
    loss_on: Callable[[Batch], Tensor],
    checkpoint: Path,
) -> None:
    """`rates` has the parameters that learn at each rate."""
    groups = [{"params": parameters} for parameters in rates.values()]
    optimiser = torch.optim.AdamW(groups, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, list(rates), len(batches), pct_start=0.06, anneal_strategy="linear"
    )
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    losses = []
    model.train()
    for step, batch in enumerate(batches, 1):
        loss = loss_on(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(rates[min(rates)], 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 50 == 0 or step == len(batches):
            print(f"step {step} of {len(batches)}: loss {np.mean(losses[-50:]):.3f}", flush=True)
            torch.save(model.state_dict(), checkpoint)
    model.eval().requires_grad_(False)


def loss_of(tokens: Tensor, batch: Batch) -> Tensor:
    """Each sentence must pick the passage that rewords its own, over all the honest ones.

    It does so by its sentence vector, and again token by token. `tokens` has a row for each
    sentence of `batch.sentences`.
    """
    passages = batch.passages
    owner = torch.arange(len(passages)).repeat_interleave(torch.tensor([*map(len, passages)]))
    asked = int((owner < 2 * len(batch.pairs)).sum())
    own, right = owner[:asked, None] == owner, (owner[:asked, None] ^ 1) == owner

    def surprise(scores: Tensor) -> Tensor:
        among_all = scores.masked_fill(own, -1e4).logsumexp(1)
        return (among_all - scores.masked_fill(~right, -1e4).logsumexp(1)).mean()

    vectors = functional.normalize(tokens.sum(1), dim=-1)
    sentence, place = tokens[:asked].any(-1).nonzero(as_tuple=True)
    lengths, units = tokens.norm(dim=-1), functional.normalize(tokens, dim=-1)
    shares = functional.normalize(lengths, p=1, dim=-1)[sentence, place, None]
    real = tokens.any(-1)
    cosines = units[sentence, place] @ units[real].T
    with torch.no_grad():  # each token's nearest in each sentence
        parts = cosines.split(real.sum(1).tolist(), dim=1)
        nearest = torch.stack([part.argmax(1) for part in parts], 1)
    in_sentence = cosines.gather(1, nearest + real.sum(1).cumsum(0) - real.sum(1))
    in_passage = in_sentence.new_zeros(len(place), len(passages)).scatter_reduce(
        1, owner.expand_as(in_sentence), in_sentence, "amax"
    )
    answered = shares * (in_sentence + in_passage[:, owner]) / 2
    agreement = answered.new_zeros(asked, len(units)).index_add(0, sentence, answered)
    return surprise(SENTENCE_SCALE * vectors[:asked] @ vectors.T) + surprise(WORD_SCALE * agreement)
