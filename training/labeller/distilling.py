"""Trains the quick role head on the lessons of the slow one. The encoder stays as it is."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from frames.labeller.lexicon import Lexicon
from training.labeller.learning import pace
from training.labeller.lessons import Lesson
from training.labeller.network import RoleHead
from training.labeller.quick_roles import QuickRoles

SLOTS = 16  # roles for each frame; the others make up 4 in 10,000 answers
PEAK_RATE = 0.001


def distil(
    teacher: RoleHead, lexicon: Lexicon, lessons: Sequence[Lesson], rounds: int
) -> QuickRoles:
    first_role = torch.tensor(lexicon.first_role)
    with torch.no_grad():
        roles = teacher.roles(torch.arange(lexicon.first_role[-1]))
        slots = commonest_roles(lexicon, lessons)
        head = QuickRoles(slots, first_role[:-1], roles, teacher.frames.weight)
    optimiser = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.98), fused=True)
    chance = random.Random(0)
    plan = [lesson for _ in range(rounds) for lesson in chance.sample(lessons, len(lessons))]
    for step, lesson in enumerate(plan, 1):
        optimiser.param_groups[0]["lr"] = PEAK_RATE * pace(step / len(plan))
        optimiser.zero_grad()
        loss(head, lesson).backward()
        nn.utils.clip_grad_norm_(head.parameters(), 100)
        optimiser.step()
    return head


def commonest_roles(lexicon: Lexicon, lessons: Sequence[Lesson]) -> Tensor:
    counts = torch.full([len(lexicon.frames), max(map(len, lexicon.roles))], -1.0)
    for row, roles in zip(counts, lexicon.roles, strict=True):
        row[: len(roles)] = 0
    for lesson in lessons:
        cells = lesson.frames[lesson.answers[:, 0]], lesson.answers[:, 1]
        counts.index_put_(cells, lesson.chances, accumulate=True)
    counts, roles = counts.sort(descending=True, stable=True)
    return roles.masked_fill(counts < 0, -1)[:, :SLOTS]


def loss(head: QuickRoles, lesson: Lesson) -> Tensor:
    words, rows, spans, frames, answers, chances = lesson
    starts, end_queries, keys, links = head(words.float(), rows, spans, frames)
    slots = head.slots[frames]
    kept, slot = (slots[answers[:, 0]] == answers[:, 1:2]).nonzero().T
    (target, _, first, last), chances = answers[kept].T, chances[kept]
    queries, start_keys = end_queries[target, slot, None], keys[target, first, None]
    ends = head.ends(queries, keys[target], start_keys, links[target, first, None])[:, 0]
    starts = starts.log_softmax(-1)
    filled = starts[target, slot, first] + ends.log_softmax(-1).gather(1, last[:, None])[:, 0]
    absent = (slots >= 0).float().index_put((target, slot), -chances, accumulate=True)
    return -(chances * filled).sum() - (absent.clamp(min=0) * starts[..., -1]).sum()
