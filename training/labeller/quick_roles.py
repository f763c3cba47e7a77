"""The role head that ships. Unlike its teacher, it neither rereads a sentence nor lists spans."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from frames.labeller.words import WINDOW
from training.labeller.network import KEY, NEVER, REACH, SMALL, WIDTH, small_embedding

NEIGHBOUR = 64  # the width of what a word passes to each word beside it
LINK = 32  # and of what ties a first word to a last


class Reading(NamedTuple):
    """A row for each target."""

    starts: Tensor  # by role: logits for each first word, then for being unfilled
    end_queries: Tensor  # by role
    keys: Tensor  # by word
    links: Tensor  # by first and last word; one row serves all the targets of a lone sentence


class QuickRoles(nn.Module):
    """Points at each role's first word, and from there at its last."""

    def __init__(self, slots: Tensor, first_role: Tensor, roles: Tensor, frames: Tensor) -> None:
        """`slots` lists each frame's roles, padded by -1. The vectors are the teacher's."""
        super().__init__()
        self.slots, self.role_numbers = slots, first_role[:, None] + slots.clamp(min=0)
        self.roles: nn.Module = nn.Embedding.from_pretrained(roles.clone(), freeze=False)
        self.frames = nn.Embedding.from_pretrained(frames.clone(), freeze=False)
        self.narrow = nn.Linear(WIDTH, SMALL + 2 * NEIGHBOUR)
        self.word = nn.Linear(SMALL + 2 * NEIGHBOUR, 3 * KEY + 2 * LINK)
        self.target = nn.Linear(WIDTH + SMALL, 2 * KEY + SMALL)
        self.distances = small_embedding(2 * REACH + 1, KEY, 0.5)
        self.keys = nn.Linear(KEY, KEY)
        self.queries = nn.Linear(SMALL, 2 * KEY + 1)
        self.start_cue = nn.Linear(KEY, KEY, bias=False)
        self.lengths = nn.Parameter(torch.zeros(REACH + 2))

    def forward(self, words: Tensor, rows: Tensor | None, spans: Tensor, frames: Tensor) -> Reading:
        """`rows` gives each target's sentence in `words`, unless there is only one."""
        own, forth, back = self.narrow(words).split([SMALL, NEIGHBOUR, NEIGHBOUR], -1)
        before = functional.pad(forth, (0, 0, 1, -1))
        after = functional.pad(back, (0, 0, -1, 1))
        features = self.word(torch.cat([own.relu(), before, after], -1))
        plain, gated, steps, opens, closes = features.split([KEY, KEY, KEY, LINK, LINK], -1)
        totals = steps.cumsum(1) / 4  # a difference of two says what lies between the words
        length = words.shape[1]
        links = opens @ closes.transpose(1, 2) + self._length_logits()[:length, :length]
        first, last = spans.split(1, 1)
        at = first if rows is None else first + rows[:, None] * length
        target, total_at_target = (_pick(part, at) for part in (words, totals))
        if rows is not None:
            plain, gated, totals, links = (part[rows] for part in (plain, gated, totals, links))

        target = self.target(torch.cat([target, self.frames(frames[:, None])], -1))
        shift, gate, cue = target.split([KEY, KEY, SMALL], -1)
        place = torch.arange(length)
        distance = (place - place.maximum(first).minimum(last)).clamp(-REACH, REACH)
        between = (totals - total_at_target) * distance.sign().float()[..., None]
        pairs = plain + gated * gate + shift + between + self.distances(distance + REACH)
        keys = self.keys(pairs.relu()).relu()
        queries = self.queries((self.roles(self.role_numbers[frames]) + cue).relu())
        start_queries, end_queries, absent = queries.split([KEY, KEY, 1], -1)
        starts = torch.cat([start_queries @ keys.transpose(1, 2), 4 * absent + 6], -1)
        return Reading(starts, end_queries, keys, links)

    def ends(self, queries: Tensor, keys: Tensor, start_keys: Tensor, links: Tensor) -> Tensor:
        """Logits for each last word, given the first word's key and links."""
        return (queries + self.start_cue(start_keys)) @ keys.transpose(1, 2) + links

    def best_spans(self, words: Tensor, spans: Tensor, frames: Tensor) -> tuple[Tensor, ...]:
        """For one sentence, by target and role: a span's chance, its two ends, and the role."""
        starts, end_queries, keys, links = self(words[None], None, spans, frames)
        start_chance, first = starts.softmax(-1)[..., :-1].max(-1)
        start_keys = _pick(keys, first + torch.arange(keys.shape[0])[:, None] * keys.shape[1])
        ends = self.ends(end_queries, keys, start_keys, _pick(links, first))
        end_chance, last = ends.softmax(-1).max(-1)
        roles = self.slots[frames]
        return start_chance * end_chance * (roles >= 0), first, last, roles

    def _length_logits(self) -> Tensor:
        place = torch.arange(WINDOW)
        gaps = place - place[:, None]
        return 3 * self.lengths[gaps.clamp(0, REACH + 1)] + NEVER * (gaps < 0)


def _pick(table: Tensor, places: Tensor) -> Tensor:
    """Rows of a table, whose first two axes are counted through as one."""
    return functional.embedding(places, table.flatten(0, 1))
