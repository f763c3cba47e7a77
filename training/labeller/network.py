"""The labeller's network: an encoder, a head for targets and frames, and a head for roles."""

from collections.abc import Sequence

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from frames.labeller.lexicon import PARTS_OF_SPEECH
from frames.labeller.words import WINDOW

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 5  # of six: the last would cost a sixth of the speed
WIDTH, HEAD_WIDTH = 384, 32
SMALL, KEY, LINK = 96, 64, 16  # widths in the role head
REACH = 16  # distances to the target are told apart up to here
OUTSIDE = 3  # a word's logit for filling no role
NEVER = -1e4


class Layer(nn.Module):
    """A BERT layer, with query, key and value in one product."""

    def __init__(self) -> None:
        super().__init__()
        self.attend, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mix_norm, self.norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        self.drop = nn.Dropout(0.05)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        """`states` has a row for each piece of the batch; `padding`, one for each sentence."""
        return self.after_attention(states, self.attention(states, padding))

    def after_attention(self, states: Tensor, attended: Tensor) -> Tensor:
        states = self.mix_norm(states + self.drop(self.mix(attended)))
        return self.norm(states + self.drop(self.narrow(functional.gelu(self.widen(states)))))

    def attention(self, states: Tensor, padding: Tensor) -> Tensor:
        split = self.attend(states).view(*padding.shape, 3, -1, HEAD_WIDTH)
        query, key, value = split.permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(2, 3) * HEAD_WIDTH**-0.5 + padding[:, None, None] * NEVER
        return (scores.softmax(-1) @ value).transpose(1, 2).reshape(len(states), -1)


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        kinds = ("word", "position", "token_type")
        pieces, places, segments = (weights[f"embeddings.{k}_embeddings.weight"] for k in kinds)
        self.pieces: nn.Module = nn.Embedding.from_pretrained(pieces, freeze=True)
        self.places = nn.Parameter(places[: WINDOW + 2].clone())
        self.capitals = nn.Embedding.from_pretrained(segments[[0, 0]], freeze=False)
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        sources = {"norm": ["embeddings.LayerNorm"]}
        for number in range(LAYERS):
            for ours, theirs in {
                "attend": [f"attention.self.{part}" for part in ("query", "key", "value")],
                "mix": ["attention.output.dense"],
                "mix_norm": ["attention.output.LayerNorm"],
                "widen": ["intermediate.dense"],
                "narrow": ["output.dense"],
                "norm": ["output.LayerNorm"],
            }.items():
                sources[f"layers.{number}.{ours}"] = [f"encoder.layer.{number}.{t}" for t in theirs]
        for ours, names in sources.items():
            for kind, parameter in self.get_submodule(ours).named_parameters():
                parameter.data = torch.cat([weights[f"{name}.{kind}"] for name in names])

    def forward(self, pieces: Tensor, capitals: Tensor, edges: Tensor) -> Tensor:
        """A state for each word, given its first and last piece in the flattened batch."""
        states = self.embed(pieces, capitals).view(-1, WIDTH)
        for layer in self.layers:
            states = layer(states, pieces == 0)
        return functional.embedding(edges, states).mean(-2)

    def embed(self, pieces: Tensor, capitals: Tensor) -> Tensor:
        places = self.places[: capitals.shape[-1]]
        return self.norm(self.pieces(pieces) + self.capitals(capitals) + places)


def small_embedding(rows: int, width: int, spread: float = 0.1) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.randn(rows, width) * spread, freeze=False)


class FrameHead(nn.Module):
    """Scores each candidate's senses, then whether the candidate is a target at all."""

    def __init__(self, frames: int) -> None:
        super().__init__()
        self.frames = nn.Linear(WIDTH, frames)
        self.parts = nn.Linear(WIDTH, len(PARTS_OF_SPEECH))
        self.prior = nn.Sequential(nn.Linear(5, 16), nn.Tanh(), nn.Linear(16, 1))
        self.habits = small_embedding(frames, 8)
        self.context = nn.Sequential(nn.Linear(WIDTH, 64), nn.ReLU())
        self.target = nn.Sequential(nn.Linear(64 + 8 + 11, 64), nn.ReLU(), nn.Linear(64, 1))
        self.drop = nn.Dropout(0.15)

    def forward(
        self, words: Tensor, spans: Tensor, records: Tensor, senses: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Logits for: being a target, each sense, each frame, each part of speech."""
        states = self.drop(functional.embedding(spans, words).mean(1))
        present, frame, part, evidence = senses.split([1, 1, 1, 5], -1)
        frame, part = frame.squeeze(2).long(), part.squeeze(2).long()
        frames, parts = self.frames(states), self.parts(states)
        fits = [frames.log_softmax(1).gather(1, frame), parts.log_softmax(1).gather(1, part)]
        prior = 3 * self.prior(evidence)[..., 0]
        scores = (fits[0] + fits[1] + prior).masked_fill(present.squeeze(2) == 0, NEVER)

        # The likeliest senses say whether the word is used in a way that FrameNet knows.
        fit = torch.stack(fits, -1).detach() / 5
        known = torch.cat([evidence, fit, self.habits(frame)], -1)
        expected = (scores.detach().softmax(1)[:, None] @ known)[:, 0]
        target = self.target(torch.cat([self.context(states), expected, records], 1))
        return target[:, 0], scores, frames, parts


class SharedRoles(nn.Module):
    """A role's vector is a sum over its traits, so that a rare role learns from its kin."""

    def __init__(self, traits: Sequence[Sequence[int]]) -> None:
        super().__init__()
        rows = [torch.tensor(row) for row in traits]
        self.traits = nn.utils.rnn.pad_sequence(rows, batch_first=True)
        self.vectors = small_embedding(int(self.traits.max()) + 1, SMALL)

    def forward(self, roles: Tensor) -> Tensor:
        traits = self.traits[roles]
        return (self.vectors(traits) * (traits > 0)[..., None]).sum(-2)


class RoleHead(nn.Module):
    """Rereads the sentence for each target, and scores every span for each of its roles.

    That trains the encoder well, but is slow. It teaches the head that ships, `QuickRoles`.
    """

    def __init__(self, frames: int, traits: Sequence[Sequence[int]]) -> None:
        super().__init__()
        self.word, self.target = nn.Linear(WIDTH, 2 * SMALL), nn.Linear(WIDTH, 3 * SMALL)
        self.frames = small_embedding(frames, SMALL)
        self.distances = small_embedding(2 * REACH + 1, SMALL, 0.5)
        self.reader = nn.LSTM(SMALL, SMALL, bidirectional=True)
        self.keys = nn.Linear(2 * SMALL, 2 * KEY + 2 * LINK)
        self.roles: nn.Module = SharedRoles(traits)
        self.queries = nn.Linear(SMALL, 3 * KEY + 1)
        self.inside_weight = nn.Parameter(torch.tensor(0.2))
        self.drop = nn.Dropout(0.15)

    def forward(
        self,
        words: Tensor,
        rows: Tensor,
        spans: Tensor,
        frames: Tensor,
        roles: Tensor,
        cells: Tensor,
        present: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The (target, role) cells; their logits for every span, then for none; word logits."""
        words = self.drop(words)
        ends = (words[rows, spans[:, 0]] + words[rows, spans[:, 1]]) / 2
        shift, gate, cue = self.target(ends)[:, None].split(SMALL, -1)
        plain, gated = self.word(words).index_select(0, rows).split(SMALL, -1)
        place = torch.arange(words.shape[1])
        distance = (place - spans[:, :1]).clamp(max=0) + (place - spans[:, 1:]).clamp(min=0)
        nearness = self.distances(distance.clamp(-REACH, REACH) + REACH)
        read = plain + gated * gate + nearness + (shift + self.frames(frames)[:, None])
        if present is not None:
            read = read * present[rows, :, None]
        read = self.reader(read.transpose(0, 1))[0].transpose(0, 1)
        edge, body, opens, closes = self.keys(read).split([KEY, KEY, LINK, LINK], -1)
        queries = self.queries(functional.gelu(self.roles(roles) + cue))
        first, last, inside, absent = queries.split([KEY, KEY, KEY, 1], -1)
        edge = edge.transpose(1, 2)
        first, last, inside = first @ edge, last @ edge, inside @ body.transpose(1, 2)

        if not self.training:  # most roles are plainly unfilled, and scoring spans is dear
            lead = inside - inside.amax(1, keepdim=True).clamp(min=OUTSIDE)
            cells = cells[lead.amax(-1)[cells[:, 0], cells[:, 1]] > -2.5]

        # A span scores its two ends, their fit, and the words between them (by running sums).
        weighted = inside * self.inside_weight
        total = weighted.cumsum(-1)
        link = opens @ closes.transpose(1, 2) + (place[:, None] > place) * NEVER
        if present is not None:
            link = link + ~present[rows, None] * NEVER
        target, role = cells[:, 0], cells[:, 1]
        first, last = (first - total + weighted)[target, role], (last + total)[target, role]
        scores = first[:, :, None] + last[:, None] + link.index_select(0, target)
        return cells, torch.cat([scores.flatten(1), 4 * absent[target, role] + 6], 1), inside


class Network(nn.Module):
    def __init__(self, frames: int, traits: Sequence[Sequence[int]]) -> None:
        super().__init__()
        self.encoder = Encoder()
        self.frame_head = FrameHead(frames)
        self.role_head = RoleHead(frames, traits)

    def restore(self, saved: dict[str, Tensor]) -> None:
        """Takes saved weights, whose shapes pruning may have changed."""
        for name, parameter in self.named_parameters():
            parameter.data = saved[name]
