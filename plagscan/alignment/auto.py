"""The default aligner: it reads a pair closely, or skims it and then reads what is in doubt."""

from dataclasses import dataclass
from pathlib import Path

from frames.encoder import Encoder
from plagscan.alignment import views
from plagscan.alignment.candidate import (
    TRANSLATED,
    AlignedWords,
    Alignment,
    CandidatePair,
    best_of_overlapping,
)
from plagscan.alignment.copies import whole_copy, with_copies
from plagscan.alignment.side import View
from plagscan.alignment.steps import judged
from plagscan.analysis.encoding import can_read
from plagscan.analysis.static import static_name
from plagscan.judging.judge import judge_for
from plagscan.text.languages import language_of
from plagscan.text.words import Words

DOUBT = 0.05, 0.6  # a skimmed passage with a score between these is read again, closely


@dataclass(frozen=True)
class Auto:
    encoder: Encoder
    judges: Path
    least_score: float

    def __call__(self, pair: CandidatePair) -> Alignment:
        a, b = pair.a.words, pair.b.words
        if copy := whole_copy(pair):
            return Alignment([copy], ("words",))
        passages, close_views = self.first_reading(pair)
        for view in close_views:
            found = judged(view, judge_for(self.encoder.name, self.judges))
            passages += [views.in_texts(one, view, pair) for one in found]
        likely = best_of_overlapping(one for one in passages if one.score >= self.least_score)
        evidence = {
            "words": True,
            "word vectors": not (a.foreign.all() or b.foreign.all()) or bool(close_views),
            "sentence vectors": bool(close_views),
            "the class": any(view.a.context.strength for view in close_views),
        }
        return Alignment(
            with_copies([_with_kind(one, a, b) for one in likely], a, b),
            tuple(name for name, was_used in evidence.items() if was_used),
        )

    def first_reading(self, pair: CandidatePair) -> tuple[list[AlignedWords], list[View]]:
        """The passages that skimming settles, and what is to be read closely."""
        if pair.a.encoding and pair.b.encoding:
            return [], [views.whole_view(pair, self.encoder)]
        view = views.skimmed_view(pair)
        if views.are_on_one_topic(view) and self._can_read(view.a.words, view.b.words):
            return [], [views.whole_view(pair, self.encoder)]
        settled, doubts = [], []
        for found in best_of_overlapping(judged(view, judge_for(static_name(), self.judges))):
            excerpts = views.around(pair, found) if DOUBT[0] < found.score < DOUBT[1] else ()
            if excerpts and self._can_read(*excerpts):
                doubts.append(views.excerpt_view(pair, *excerpts, self.encoder))
            else:
                settled.append(found)
        return settled, doubts

    def _can_read(self, a: Words, b: Words) -> bool:
        return can_read(self.encoder, a) and can_read(self.encoder, b)


def _with_kind(found: AlignedWords, a: Words, b: Words) -> AlignedWords:
    return found._replace(kind=TRANSLATED) if _is_translation(found, a, b) else found


def _is_translation(found: AlignedWords, a: Words, b: Words) -> bool:
    """Between neighbouring languages, a copy is still a copy."""
    sides = (a, slice(*found.a)), (b, slice(*found.b))
    foreign = [text.foreign[words].mean() > 0.5 for text, words in sides]
    if not all(foreign):
        return any(foreign)
    languages = {
        language_of([t.vocabulary[entry] for entry in t.entries[words]]) for t, words in sides
    }
    ours, theirs = ({*text.terms[words].tolist()} for text, words in sides)
    return len(languages) > 1 and 4 * len(ours & theirs) < len(ours)
