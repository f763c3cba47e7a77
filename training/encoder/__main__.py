"""Rebuilds the passage encoder: python -m training.encoder [DATA]

A three-layer paraphrase model learns to tell a sentence's rewrite from the most similar honest
sentences on the same topic, both by its sentence vector and word by word. Rebuild the judge next.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from frames.runtime import WEIGHTS
from training.encoder.network import Encoder, export, loss_of
from training.encoder.triples import batches

EPOCHS = 2


def train(data: Path, checkpoint: Path) -> Encoder:
    steps, model = batches(data, EPOCHS), Encoder()
    model.start_head_at_principal_axes([text for batch in steps[:200] for text in batch[0]])
    table = model.body.embeddings.word_embeddings.weight
    rest = [parameter for parameter in model.parameters() if parameter is not table]
    optimiser = torch.optim.AdamW(
        [{"params": [table]}, {"params": rest}], weight_decay=0, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [8e-4, 1.3e-4], len(steps), pct_start=0.06, anneal_strategy="linear"
    )
    losses = []
    for step, batch in enumerate(steps, 1):
        loss = loss_of(model, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(rest, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 50 == 0 or step == len(steps):
            print(f"step {step} of {len(steps)}: loss {np.mean(losses[-50:]):.3f}", flush=True)
            torch.save(model.state_dict(), checkpoint)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--checkpoint", type=Path, default=Path("build/encoder.pt"))
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    export(train(options.data, options.checkpoint), options.out)


if __name__ == "__main__":
    main()
