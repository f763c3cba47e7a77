"""`plagscan.similarity`: two texts, or a table of pairs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack, overload

from corpora.errors import InputError, input_error
from plagscan.measures.methods import File, load_measure

if TYPE_CHECKING:
    import pandas as pd

    from plagscan.measures.measure import Measure
    from plagscan.measures.scoring import Pairing
    from plagscan.measures.sentence import Sentence

MOST_WORDS, MOST_CHARACTERS = 3_000, 30_000
DECIMALS = 4


@dataclass(frozen=True)
class TextSimilarity:
    similarity: float
    same: bool | None  # None without a threshold
    explanation: "tuple[Pairing, ...]"

    @cached_property
    def pairings(self) -> "pd.DataFrame":
        """Which words and roles were paired, and what each pair scored."""
        import pandas as pd

        return pd.DataFrame(list(self.explanation), columns=["part", "a", "b", "score"])


@dataclass(frozen=True)
class PairSimilarities:
    table: "pd.DataFrame"  # as given, with `similarity`, and `same` if there is a threshold
    rated: int  # pairs with a number in the column `score`
    pearson: float | None
    spearman: float | None


class SimilarityOptions(TypedDict, total=False):
    method: str
    variant: str | None
    language: str | None
    threshold: float | None
    vectors: File | None
    corpus: File | None
    semafor: File | None
    word_order: bool


@overload
def similarity(a: str, b: str, **settings: Unpack[SimilarityOptions]) -> TextSimilarity: ...
@overload
def similarity(
    *,
    pairs: "File | pd.DataFrame | Iterable[tuple[str, str]]",
    **settings: Unpack[SimilarityOptions],
) -> PairSimilarities: ...
def similarity(
    a: str | None = None,
    b: str | None = None,
    *,
    pairs: "File | pd.DataFrame | Iterable[tuple[str, str]] | None" = None,
    method: str = "auto",
    variant: str | None = None,
    language: str | None = None,
    threshold: float | None = None,
    vectors: File | None = None,
    corpus: File | None = None,
    semafor: File | None = None,
    word_order: bool = False,
) -> TextSimilarity | PairSimilarities:
    """How alike two texts are in meaning, from 0 to 1; or each of `pairs`.

    `pairs` is a .tsv or .csv file or a table, with columns text_a and text_b, or a list of pairs.
    The settings are those of `plagscan similarity`.
    """
    measure = load_measure(
        method, variant, vectors, corpus=corpus, semafor=semafor, word_order=word_order
    )
    if language is not None and not re.fullmatch("[a-z]{2,3}", language):
        raise InputError(f"'{language}' is no language code. Give one such as en, ar or es.")
    if threshold is None:
        threshold = measure.verdict_threshold
    if pairs is not None and a is None and b is None:
        return _of_pairs(measure, pairs, language, threshold)
    if pairs is not None or a is None or b is None:
        raise TypeError("similarity() takes either two texts or `pairs`")
    texts = _readable(measure, a, "text A", language), _readable(measure, b, "text B", language)
    score, pairings = next(measure.compare([texts]))
    score = round(score, DECIMALS)
    return TextSimilarity(score, None if threshold is None else score >= threshold, tuple(pairings))


def _of_pairs(
    measure: "Measure",
    source: "File | pd.DataFrame | Iterable[tuple[str, str]]",
    language: str | None,
    threshold: float | None,
) -> PairSimilarities:
    import pandas as pd

    from plagscan.measures import tables

    name = "pairs"
    if isinstance(source, str | PathLike):
        name, pairs = str(source), tables.read_pairs(Path(source))
    elif isinstance(source, pd.DataFrame):
        pairs = tables.pairs_of(source)
    else:
        pairs = tables.pairs_of(pd.DataFrame(list(source), columns=list(tables.TEXTS)))
    a, b = (
        [_readable(measure, text, f"{name}, pair {n}", language) for n, text in enumerate(side, 1)]
        for side in (pairs.a, pairs.b)
    )
    comparisons = measure.compare(list(zip(a, b, strict=True)))
    table = pairs.table.assign(similarity=[round(c.score, DECIMALS) for c in comparisons])
    if threshold is not None:
        table["same"] = table["similarity"] >= threshold
    return PairSimilarities(table, *tables.correlations(table))


def _readable(measure: "Measure", text: str, name: str, language: str | None) -> "Sentence":
    from plagscan.measures.sentence import read_sentence

    if (
        len(text) > MOST_CHARACTERS
        or len((read := read_sentence(text, language)).words) > MOST_WORDS
    ):
        limit = f"{MOST_WORDS:,} words or {MOST_CHARACTERS:,} characters"
        raise input_error(name, f"longer than {limit}; for documents, use `plagscan compare`")
    if not measure.knows(read.language):
        raise input_error(
            name,
            f"{measure.method} ({measure.variant}) cannot read language '{read.language}'. "
            "Use --method auto, or --language if the language is mistaken.",
        )
    return read
