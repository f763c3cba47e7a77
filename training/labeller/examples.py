"""Turns annotated sentences into batches, in the order in which they are learned."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from frames.annotation import Frame, Role
from frames.labeller.lexicon import Candidate, Entry, Lexicon, Sense
from frames.labeller.words import Word, covering, split_words, windows
from training.labeller.framenet import FrameEntry, Relation, Sentence
from training.labeller.lexicon import LexiconBuilder, part_of_speech

FOLDS = 10
BATCH_PIECES = 448


class Target(NamedTuple):
    first: int
    last: int
    frame: int
    part_of_speech: int
    fillers: list[tuple[int, int, int]] | None  # role, first and last word; None if unmarked


@dataclass(frozen=True)
class Example:
    words: list[Word]
    candidates: list[Candidate]
    targets: list[Target]
    document: str

    @property
    def size(self) -> int:
        return 2 + sum(len(word.pieces) for word in self.words)


def role_traits(frames: Sequence[FrameEntry], relations: Sequence[Relation]) -> list[list[int]]:
    """Numbers each role's traits, from 1: itself, its name, its core type and its forebears."""
    parents: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for relation in relations:
        if relation.kind in ("Inheritance", "Using", "Perspective_on", "Causative_of"):
            for child, parent in relation.roles.items():
                parents.setdefault((relation.child, child), []).append((relation.parent, parent))
    numbers: dict[object, int] = {}
    rows = []
    for frame in frames:
        for place, (role, core_type) in enumerate(frame.roles.items()):
            line = [(frame.name, role)]
            for member in line:
                line += [parent for parent in parents.get(member, ()) if parent not in line]
            traits = [role, (core_type, min(place, 2) if core_type == "Core" else 0), *line[:6]]
            rows.append([numbers.setdefault(trait, len(numbers) + 1) for trait in traits])
    return rows


class Curriculum:
    def __init__(self, builder: LexiconBuilder, sentences: Sequence[Sentence]) -> None:
        self.lexicon = builder.build()
        self.documents = sorted({sentence.document for sentence in builder.text})
        self.exemplars = [sentence for sentence in sentences if not sentence.document]
        # A document meets counts made without it, as a new text will: its own would give it away.
        self.text: list[Example] = []
        for fold in range(FOLDS):
            left_out = frozenset(self.documents[fold::FOLDS])
            lexicon = builder.build(without=left_out)
            self.text += [
                self._example(sentence, window, lexicon)
                for sentence in builder.text
                if sentence.document in left_out
                for window in windows(split_words(sentence.text))
            ]

    def rounds(self, count: int, exemplars: int) -> Iterator[list[list[Example]]]:
        """Each round is all the running text and some new exemplars, fewer each time."""
        chance = random.Random(0)
        chosen = self._most_useful(exemplars, chance)
        chance.shuffle(chosen)
        share = len(chosen) // sum(range(1, count + 1))
        for left in range(count, 0, -1):
            fresh = [self._cropped(chosen.pop(), chance) for _ in range(share * left)]
            yield _batches([e for e in self.text + fresh if e.targets and e.candidates], chance)

    def _most_useful(self, count: int, chance: random.Random) -> list[Sentence]:
        """Common, ambiguous words come first, with the units evened out; so they repeat first."""
        words = Counter(word for s in self.exemplars for word in s.text.lower().split())
        units = Counter((a.lemma, a.frame.name) for s in self.exemplars for a in s.annotations)
        senses = Counter(lemma for lemma, _ in units)
        in_text = Counter(target.frame for example in self.text for target in example.targets)

        def priority(sentence: Sentence) -> float:
            lemma, frame = sentence.annotations[0].lemma, sentence.annotations[0].frame
            spans = _parts(frame)
            length = max(span.end for span in spans) - min(span.start for span in spans)
            common = 10 + words[sentence.text[frame.start : frame.end].lower()]
            worth = common**0.7 * (3 + in_text[self.lexicon.numbers[frame.name]]) ** 0.3
            worth *= min(senses[lemma], 2) / units[lemma, frame.name] ** 0.7 / (30 + length)
            return chance.expovariate(worth)

        return list(islice(cycle(sorted(self.exemplars, key=priority)), count))

    def _cropped(self, sentence: Sentence, chance: random.Random) -> Example:
        """An exemplar cut to its frame and a little context, which halves its cost."""
        words = split_words(sentence.text)
        spans = [span for a in sentence.annotations for span in _parts(a.frame)]
        start, end = min(span.start for span in spans), max(span.end for span in spans)
        first, last = covering(words, start, end) or (0, len(words))
        words = words[max(0, first - chance.randint(1, 5)) : last + 1 + chance.randint(1, 4)]
        return self._example(sentence, next(windows(words)), self.lexicon)

    def _example(self, sentence: Sentence, words: list[Word], lexicon: Lexicon) -> Example:
        targets = annotated_targets(sentence, words, lexicon)
        if sentence.document:
            return Example(words, lexicon.candidates(words), targets, sentence.document)
        # Exemplars were picked sense by sense, so the counts say nothing about them.
        found = filter(None, (lexicon.look_up(words, t.first, t.last) for t in targets))
        bare = [
            Candidate(first, last, Entry(entry.met, [Sense(*sense[:2]) for sense in entry.senses]))
            for first, last, entry in found
        ]
        return Example(words, bare, targets, "")


def annotated_targets(sentence: Sentence, words: Sequence[Word], lexicon: Lexicon) -> list[Target]:
    """Those that lie within these words of the sentence."""
    targets = []
    for annotation in sentence.annotations:
        frame = lexicon.numbers[annotation.frame.name]
        if span := covering(words, annotation.frame.start, annotation.frame.end):
            fillers = [
                (lexicon.roles[frame].index(role.name), *filler)
                for role in annotation.frame.roles
                if role.name in lexicon.roles[frame]
                and (filler := covering(words, role.start, role.end))
            ]
            part = part_of_speech(annotation.lemma)
            targets.append(Target(*span, frame, part, fillers if annotation.finished else None))
    return targets


def _parts(frame: Frame) -> list[Frame | Role]:
    return [frame, *frame.roles]


def _batches(examples: list[Example], chance: random.Random) -> list[list[Example]]:
    """Examples of like length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: example.size + 1.5 * chance.random()):
        if (len(batches[-1]) + 1) * example.size > BATCH_PIECES:
            batches.append([])
        batches[-1].append(example)
    chance.shuffle(batches)
    return batches
