"""Lee et al. (2019) on two sentences: Greedy String Tiling over words or frame labels."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from frames.annotation import Labeller
from frames.labeller import BuiltInLabeller
from frames.semafor import Semafor
from plagscan.measures.methods import Options
from plagscan.measures.scoring import Comparison, Pairing, Scorers
from plagscan.measures.sentence import Sentence
from plagscan.text.words import Words, prepare
from plagscan.tiling.frames import labels
from plagscan.tiling.greedy import tile
from plagscan.tiling.similarity import (
    SHORTEST_FRAME_TILE,
    SHORTEST_WORD_TILE,
    symbol_similarity,
    word_symbols,
)

Symbols = list[str]


def scorers(options: Options) -> Scorers:
    def words() -> Tiling:
        return Tiling(lambda texts: list(map(word_symbols, texts)), SHORTEST_WORD_TILE)

    def frames() -> Tiling:
        labeller = Semafor(options.semafor) if options.semafor else BuiltInLabeller()
        return Tiling(partial(_frame_symbols, labeller), SHORTEST_FRAME_TILE)

    return Scorers(words, words) if options.variant == "words" else Scorers(frames)


def _frame_symbols(labeller: Labeller, texts: list[Words]) -> list[Symbols]:
    """All texts are labelled in one call, as SEMAFOR is slow to start."""
    sentences = [text.sentence_wordings for text in texts]
    frames = iter(labeller.label([sentence for text in sentences for sentence in text]))
    return [labels(f for some in islice(frames, len(text)) for f in some) for text in sentences]


class Tiling:
    def __init__(self, symbols: Callable[[list[Words]], list[Symbols]], minimum: int) -> None:
        self._symbols, self._minimum = symbols, minimum

    def analyse(self, sentences: Sequence[Sentence]) -> list[Symbols]:
        return self._symbols([prepare(sentence.text, sentence.language) for sentence in sentences])

    def compare(self, a: Symbols, b: Symbols) -> Comparison:
        return Comparison(symbol_similarity(a, b, self._minimum), self._explain(a, b))

    def _explain(self, a: Symbols, b: Symbols) -> Iterator[Pairing]:
        for start, _, length in tile(a, b, max(1, min(self._minimum, len(a), len(b)))):
            symbols = " ".join(a[start : start + length])
            yield Pairing("tile", symbols, symbols, 2 * length / (len(a) + len(b)))
