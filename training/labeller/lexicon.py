"""Builds the labeller's lexicon: every inflected form of every lexical unit, with counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from frames.labeller.lexicon import LONGEST_FORM, PARTS_OF_SPEECH, Lexicon, Sense, form_of
from frames.labeller.words import split_words
from training.labeller.framenet import FrameEntry, Sentence

Unit = tuple[str, int]  # a lemma with its part of speech, and a frame's number
IRREGULAR_FILES = {"v": "verb.exc", "n": "noun.exc", "a": "adj.exc"}
ENDINGS = {"v": ("s", "ed", "ing"), "n": ("s",), "a": ("er", "est")}


def part_of_speech(lemma: str) -> int:
    return PARTS_OF_SPEECH.index(lemma.rsplit(".", 1)[1])


def with_ending(word: str, ending: str) -> str:
    if ending == "s" and re.search(r"(s|x|z|ch|sh)$", word):
        return word + "es"
    if ending != "ing" and re.search(r"[^aeiou]y$", word):
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if word.endswith("e") and (ending[0] == "e" or (ending == "ing" and word[-2:] != "ee")):
        return word[:-1] + ending
    return word + ending


class LexiconBuilder:
    def __init__(
        self, frames: Sequence[FrameEntry], sentences: Sequence[Sentence], wordnet: Path
    ) -> None:
        self.frames = frames
        self.numbers = {frame.name: number for number, frame in enumerate(frames)}
        self.text = [sentence for sentence in sentences if sentence.document]
        self.in_exemplars = self._targets([s for s in sentences if not s.document])
        self.irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for part, name in IRREGULAR_FILES.items():
            for line in (wordnet / name).read_text().splitlines():
                form, *bases = line.split()
                for base in bases:
                    self.irregular[base, part].append(form)
        self.listed = {
            (form, (lemma, number))
            for number, frame in enumerate(frames)
            for lemma in frame.lemmas
            for form in self._inflections(lemma)
        }
        self.runs = [(s.document, _runs(s.text)) for s in self.text]

    def build(self, without: frozenset[str] = frozenset()) -> Lexicon:
        """The lexicon, as it would be if the named documents had never been annotated."""
        in_text = self._targets([s for s in self.text if s.document not in without])
        met = Counter(
            run for document, runs in self.runs if document not in without for run in runs
        )
        unit_in_text, unit_in_exemplars = _by_unit(in_text), _by_unit(self.in_exemplars)
        # A lone exemplar whose target is unlike its lemma is mostly a slip of the annotation.
        attested = {
            (form, unit)
            for (form, unit), count in self.in_exemplars.items()
            if count > 1 or form[:3] == unit[0][:3].lower()
        }
        forms: dict[str, str] = {}
        for pair in sorted(self.listed | attested | set(in_text)):
            form, unit = pair
            counts = in_text[pair], self.in_exemplars[pair], unit_in_text[unit]
            sense = Sense(unit[1], part_of_speech(unit[0]), *counts, unit_in_exemplars[unit])
            forms[form] = f"{forms.get(form, met[form])},{' '.join(map(str, sense))}"
        return Lexicon(list(self.numbers), [list(frame.roles) for frame in self.frames], forms)

    def _targets(self, sentences: Sequence[Sentence]) -> Counter[tuple[str, Unit]]:
        written = Counter(
            (s.text[a.frame.start : a.frame.end], (a.lemma, self.numbers[a.frame.name]))
            for s in sentences
            for a in s.annotations
        )
        counts: Counter[tuple[str, Unit]] = Counter()
        for (text, unit), count in written.items():
            if words := split_words(text):
                counts[form_of(words), unit] += count
        return counts

    def _inflections(self, lemma: str) -> Iterator[str]:
        name, part = lemma.rsplit(".", 1)
        words = [word.form for word in split_words(re.sub(r"\[.*?\]|\(.*?\)", "", name))]
        if not words:
            return
        head = 0 if part == "v" and "-" not in words else len(words) - 1
        base = words[head]
        regular = [with_ending(base, ending) for ending in ENDINGS.get(part, ())]
        if part == "a" and (len(base) > 7 or len(words) > 1):
            regular = []  # these compare with "more" and "most"
        for form in (base, *regular, *self.irregular[base, part]):
            yield " ".join([*words[:head], form, *words[head + 1 :]])


def _runs(text: str) -> list[str]:
    words = split_words(text)
    return [
        form_of(words[first : first + size])
        for size in range(1, LONGEST_FORM + 1)
        for first in range(len(words) - size + 1)
    ]


def _by_unit(counts: Counter[tuple[str, Unit]]) -> Counter[Unit]:
    totals: Counter[Unit] = Counter()
    for (_, unit), count in counts.items():
        totals[unit] += count
    return totals
