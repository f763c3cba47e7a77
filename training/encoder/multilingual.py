"""Rebuilds the multilingual encoder's upper layers: python -m training.encoder.multilingual [DATA]

They learn what the English encoder learned, and to give its vectors. The lower layers know fifty
languages alike, so much of what is learned from English carries over to the others.
"""

import random
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from frames.encoder import STEP, Wording
from frames.english import EnglishEncoder
from frames.hub_encoder import MULTILINGUAL_MODEL, MULTILINGUAL_REVISION
from frames.multilingual import LAYERS_FROM_THE_HUB, LowerLayers
from frames.runtime import WEIGHTS
from training import material
from training.encoder.batches import Batch, sentences_of, themes, written_pairs
from training.encoder.learning import learn, loss_of
from training.encoder.network import fused
from training.onnx_export import save

EPOCHS = 3
IMITATION = 4.0  # the weight of giving the English encoder's vectors
TEACHER = "teacher"  # as a sentence's text: it is read by the English encoder, as in a translation


class UpperLayers(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        options = {"attention_probs_dropout_prob": 0, "attn_implementation": "eager"}
        body = AutoModel.from_pretrained(
            MULTILINGUAL_MODEL, revision=MULTILINGUAL_REVISION, **options
        )
        self.layers = body.encoder.layer[LAYERS_FROM_THE_HUB:]
        self.head = nn.Linear(body.config.hidden_size, EnglishEncoder.width)

    def hidden(self, states: Tensor) -> Tensor:
        """Of sentences that are padded with zeros."""
        mask = -1e4 * ~states.any(-1)[:, None, None]
        for layer in self.layers:
            states = layer(states, mask)
        return states

    def forward(self, states: Tensor) -> Tensor:
        """Of one sentence, as it is exported."""
        return self.head(fused(self.layers, states[None]))[0]


class Lesson:
    def __init__(self, model: UpperLayers) -> None:
        self._model, lower, english = model, LowerLayers(), EnglishEncoder()

        def read(sentence: Wording) -> tuple[Tensor, Tensor]:
            states, shares = lower.read(sentence)
            weights = shares / np.sqrt(np.maximum(shares.sum(axis=1, keepdims=True), 1))
            return torch.tensor(states).half(), torch.tensor(weights).half()

        self._read = cache(read)
        self._taught = cache(lambda sentence: torch.tensor(english.encode(sentence)))

    def start_head(self, sentences: list[Wording]) -> None:
        """At the least-squares fit to the English encoder."""
        with torch.no_grad():
            ours = torch.cat(self._words(sentences, nn.Identity()))
            theirs = torch.cat([self._taught(sentence) * STEP for sentence in sentences])
            fitted = torch.linalg.solve(
                ours.T @ ours + 10 * torch.eye(ours.shape[1]), ours.T @ theirs
            )
            self._model.head.weight.copy_(fitted.T)
            self._model.head.bias.zero_()

    def loss(self, batch: Batch) -> Tensor:
        ours = [sentence for sentence in batch.sentences if sentence.text != TEACHER]
        words = dict(zip(ours, self._words(ours, self._model.head), strict=True))
        rows = [words[s] if s in words else self._taught(s) * STEP for s in batch.sentences]
        loss = loss_of(nn.utils.rnn.pad_sequence(rows, batch_first=True), batch)
        if english := [sentence for sentence in ours if sentence.is_english]:
            taught = torch.cat([self._taught(sentence) * STEP for sentence in english])
            errors = functional.mse_loss(torch.cat([words[s] for s in english]), taught)
            loss = loss + IMITATION * errors / taught.square().mean()
        return loss

    def _words(self, sentences: list[Wording], head: nn.Module) -> list[Tensor]:
        read = [self._read(sentence) for sentence in sentences]
        order, words = sorted(range(len(read)), key=lambda at: len(read[at][0])), {}
        for start in range(0, len(order), 20):  # similar lengths run together, to pad little
            group = order[start : start + 20]
            padded = nn.utils.rnn.pad_sequence([read[at][0] for at in group], batch_first=True)
            for at, pieces in zip(group, head(self._model.hidden(padded.float())), strict=True):
                words[at] = read[at][1].float() @ pieces[: len(read[at][0])]
        return [words[at] for at in range(len(read))]


def batches(data: Path) -> list[Batch]:
    """Each English pair comes once. A class in another language is a batch, in every epoch."""
    found = [Batch(pairs, []) for pairs in themes(written_pairs(data))]
    for row in material.written("encoder/languages.jsonl") * EPOCHS:
        pairs = []
        for text in row["texts"]:
            original, rewrite = (
                sentences_of(text[key], row["language"]) for key in ("text", "rewrite")
            )
            if "english" in text and random.random() < 0.6:
                rewrite = [one._replace(text=TEACHER) for one in sentences_of(text["english"])]
            pairs.append((original, rewrite))
        found.append(Batch(pairs, []))
    return random.sample(found, len(found))


def main() -> None:
    torch.manual_seed(0)
    steps, model = batches(material.data_folder(__doc__)), UpperLayers().eval()
    lesson = Lesson(model)
    sentences = (sentence for batch in steps[:40] for sentence in batch.sentences[::3])
    lesson.start_head([one for one in sentences if one.is_english and one.text != TEACHER])
    learn(model, {2e-4: [*model.parameters()]}, steps, lesson.loss, Path("build/multilingual.pt"))
    sample = torch.zeros(12, model.head.in_features)
    save(model, {"states": sample}, WEIGHTS / "multilingual.onnx")


if __name__ == "__main__":
    main()
