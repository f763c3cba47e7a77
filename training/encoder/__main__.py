"""Rebuilds the English encoder: python -m training.encoder [DATA]

A three-layer paraphrase model learns to tell a passage's rewrite from the most similar honest
sentences on the same topic. Rebuild the multilingual encoder next, and then the judge.
"""

from pathlib import Path

import torch

from frames.runtime import WEIGHTS
from training.encoder.batches import batches
from training.encoder.learning import learn, loss_of
from training.encoder.network import Encoder, export
from training.material import data_folder

EPOCHS = 3


def main() -> None:
    torch.manual_seed(0)
    steps, model = batches(data_folder(__doc__), EPOCHS), Encoder()
    model.start_head_at_principal_axes([s for batch in steps[:60] for s in batch.sentences[::20]])
    table = model.body.embeddings.word_embeddings.weight
    rates = {1e-3: [table], 1.5e-4: [one for one in model.parameters() if one is not table]}
    learn(model, rates, steps, lambda b: loss_of(model(b.sentences), b), Path("build/encoder.pt"))
    export(model, WEIGHTS)


if __name__ == "__main__":
    main()
