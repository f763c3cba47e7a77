"""The ways in which a pair can be read: skimmed, closely, in excerpts, or as frames."""

from collections.abc import Sequence
from math import log

import numpy as np

from corpora.spans import SentenceRange, Span, WordRange
from frames.encoder import Encoder
from plagscan.alignment.candidate import AlignedWords, CandidatePair
from plagscan.alignment.side import View, read_closely, skimmed
from plagscan.analysis.analysis import Analysis
from plagscan.text.words import Words

# Words in both texts together, and how alike their sentences then are if they are on one topic:
# between the typical pair and the typical best, which is higher among more.
ONE_TOPIC = {2500: 0.39, 60_000: 0.43}
_AROUND = 1  # sentences that are read on each side of a passage in doubt


def is_read_whole(texts: Sequence[Analysis], most_words: float) -> bool:
    """Skimming goes by shared words, so it would find no translation."""
    is_short = sum(len(text.words) for text in texts) <= most_words
    return is_short or len({text.words.language for text in texts} - {"und"}) > 1


def are_on_one_topic(view: View) -> bool:
    """Among so many look-alikes, skimming cannot even tell which sentences are in doubt."""
    length = len(view.a.words) + len(view.b.words)
    if not (limits := [least for most, least in ONE_TOPIC.items() if length <= most]):
        return False
    cosines = view.a.sentences @ view.b.sentences.T
    return bool(cosines.mean() + np.median(cosines.max(axis=0)) >= 2 * min(limits))


def skimmed_view(pair: CandidatePair) -> View:
    return View(skimmed(pair.a.words), skimmed(pair.b.words), log(pair.rivals))


def whole_view(pair: CandidatePair, encoder: Encoder) -> View:
    a, b = (
        read_closely(text.words, encoder, text.encoding, context, text.prompted)
        for text, context in zip(pair[:2], pair.contexts, strict=True)
    )
    return View(a, b, log(pair.rivals))


def around(pair: CandidatePair, doubt: AlignedWords) -> tuple[Words, Words]:
    return _around(pair.a.words, doubt.a), _around(pair.b.words, doubt.b)


def excerpt_view(pair: CandidatePair, a: Words, b: Words, encoder: Encoder) -> View:
    unread = len(pair.a.words) * len(pair.b.words) / (len(a) * len(b))
    return View(read_closely(a, encoder), read_closely(b, encoder), log(pair.rivals), log(unread))


def in_texts(found: AlignedWords, view: View, pair: CandidatePair) -> AlignedWords:
    """From positions among a view's words to positions among the texts' own."""
    return found._replace(
        a=same_place(found.a, view.a.words, pair.a.words),
        b=same_place(found.b, view.b.words, pair.b.words),
    )


def same_place(words: WordRange, text: Words, other: Words) -> WordRange:
    return other.words_in(Span(int(text.starts[words.start]), int(text.ends[words.end - 1])))


def _around(text: Words, passage: WordRange) -> Words:
    first, end = text.sentences_of(passage)
    sentences = SentenceRange(max(0, first - _AROUND), min(end + _AROUND, len(text.sentences) - 1))
    return text.excerpt(text.words_of(sentences))
