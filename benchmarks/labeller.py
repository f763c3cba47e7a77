"""Scores the shipped frame labeller on FrameNet 1.7, beside a word-to-frame lookup.

    python -m benchmarks.labeller NLTK_DATA/corpora/framenet_v17 [--part dev]

Only sentences with at least one annotation count, and all counts are pooled over them.

- Target F1: a target is right if its characters are exactly a gold target's. A split gold target
  ("pick ... up") is stood for by its first unbroken run.
- Frame accuracy: over gold targets. "From the word" gives only the span, as in real use. "Gold
  lemma" also limits the choice to the frames of the annotated lemma and part of speech, as
  published systems do.
- Argument F1: given gold targets and frames, a role is right if its name and characters are exact.
  Core and other roles weigh the same, each part of a split role counts, unexpressed roles do not.
- Speed: space-separated words with a letter or digit, over the CPU time of `label` on one thread.
"""

import argparse
import time
from collections.abc import Hashable, Iterator, Sequence, Set
from pathlib import Path

from frames.labeller import BuiltInLabeller
from frames.labeller.lexicon import Candidate, Entry, Lexicon, Sense
from frames.labeller.words import Word, covering, split_words, windows
from training.labeller.framenet import Annotation, FrameEntry, FrameNet, Sentence
from training.labeller.lexicon import part_of_speech


def f1(found: Set[Hashable], gold: Set[Hashable]) -> float:
    return 200 * len(found & gold) / (len(found) + len(gold))


def commonest(candidate: Candidate) -> int:
    """The lookup's frame: the one most often annotated for this form."""
    senses = candidate.entry.senses
    return max(senses, key=lambda s: (s.form_in_text, s.unit_in_text, s.unit_in_exemplars)).frame


def looked_up_targets(lexicon: Lexicon, text: str) -> Iterator[tuple[int, int, str]]:
    """The lookup's targets: forms that were annotated a third of the times met, or never met."""
    words = split_words(text)
    for found in lexicon.candidates(words):
        if 3 * found.entry.hits >= found.entry.met:
            yield words[found.first].start, words[found.last].end, lexicon.frames[commonest(found)]


def gold_targets(
    lexicon: Lexicon, sentence: Sentence
) -> Iterator[tuple[list[Word], list[Annotation], list[Candidate]]]:
    """Window by window. A target that the lexicon lacks may take any frame."""
    unknown = Entry(0, [Sense(number, 0) for number in range(len(lexicon.frames))])
    for words in windows(split_words(sentence.text)):
        annotations, candidates = [], []
        for annotation in sentence.annotations:
            if span := covering(words, annotation.frame.start, annotation.frame.end):
                annotations.append(annotation)
                candidates.append(lexicon.look_up(words, *span) or Candidate(*span, unknown))
        if candidates:
            yield words, annotations, candidates


def for_lemma(candidate: Candidate, lemma: str, frames: Sequence[int]) -> Candidate:
    part, entry = part_of_speech(lemma), candidate.entry
    known = {sense.frame: sense for sense in entry.senses if sense.part_of_speech == part}
    senses = [known.get(frame, Sense(frame, part)) for frame in frames]
    return candidate._replace(entry=Entry(entry.met, senses or entry.senses))


def score_whole_sentences(labeller: BuiltInLabeller, sentences: Sequence[Sentence]) -> None:
    began = time.process_time()
    labelled = labeller.label([sentence.text for sentence in sentences])
    seconds = time.process_time() - began
    words = sum(any(map(str.isalnum, word)) for s in sentences for word in s.text.split())
    gold = {
        (n, a.frame.start, a.frame.end, a.frame.name)
        for n, sentence in enumerate(sentences)
        for a in sentence.annotations
    }
    ours = {(n, f.start, f.end, f.name) for n, frames in enumerate(labelled) for f in frames}
    lookup = {
        (n, *target)
        for n, sentence in enumerate(sentences)
        for target in looked_up_targets(labeller.lexicon, sentence.text)
    }
    spans = {target[:3] for target in gold}
    report("target F1", *(f1({t[:3] for t in found}, spans) for found in (ours, lookup)))
    report("target and frame F1", f1(ours, gold), f1(lookup, gold))
    report("words a second", words / seconds)


def score_gold_targets(
    labeller: BuiltInLabeller, sentences: Sequence[Sentence], entries: Sequence[FrameEntry]
) -> None:
    lexicon = labeller.lexicon
    numbers = lexicon.numbers
    frames_of: dict[str, list[int]] = {}
    for entry in entries:
        for lemma in entry.lemmas:
            frames_of.setdefault(lemma, []).append(numbers[entry.name])
    right = {"from the word": [0, 0], "gold lemma": [0, 0]}
    found = set()
    for n, sentence in enumerate(sentences):
        for words, annotations, candidates in gold_targets(lexicon, sentence):
            truth = [numbers[annotation.frame.name] for annotation in annotations]
            narrowed = [
                for_lemma(candidate, a.lemma, frames_of.get(a.lemma, ()))
                for candidate, a in zip(candidates, annotations, strict=True)
            ]
            for tally, choices in zip(right.values(), (candidates, narrowed), strict=True):
                chosen = [numbers[frame.name] for frame in labeller.label_targets(words, choices)]
                for system, frames in enumerate((chosen, map(commonest, choices))):
                    tally[system] += sum(a == b for a, b in zip(frames, truth, strict=True))
            settled = [
                candidate._replace(entry=Entry(0, [Sense(frame, 0)]))
                for candidate, frame in zip(candidates, truth, strict=True)
            ]
            for a, frame in zip(annotations, labeller.label_targets(words, settled), strict=True):
                found |= {(n, a, role) for role in frame.roles}
    gold = [(n, a) for n, sentence in enumerate(sentences) for a in sentence.annotations]
    for given, tally in right.items():
        report(f"frame accuracy, {given}", *(100 * count / len(gold) for count in tally))
    report("argument F1", f1(found, {(n, a, role) for n, a in gold for role in a.frame.roles}))


def report(measure: str, *figures: float) -> None:
    print(f"{measure:30}" + "".join(f"{figure:10.1f}" for figure in figures))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("framenet", type=Path)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    arguments = parser.parse_args()
    framenet = FrameNet(arguments.framenet, arguments.data / "framenet-split")
    sentences, labeller = framenet.held_out(arguments.part), BuiltInLabeller()
    print(f"{len(sentences)} sentences, {sum(len(s.annotations) for s in sentences)} targets")
    print(f"{'':30}{'labeller':>10}{'lookup':>10}")
    score_whole_sentences(labeller, sentences)
    score_gold_targets(labeller, sentences, framenet.frames())


if __name__ == "__main__":
    main()
