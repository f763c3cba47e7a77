"""The table of methods and their variants."""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from corpora.errors import InputError

if TYPE_CHECKING:
    from plagscan.measures.measure import Measure

File = str | PathLike[str]


class Method(NamedTuple):
    summary: str
    module: str  # has `scorers(options)`
    variants: tuple[str, ...]  # the first is the default
    options: tuple[str, ...] = ()


METHODS = {
    "auto": Method("our best: all evidence, fused", "auto", ("fused",)),
    "words": Method("Greedy String Tiling over words", "tiling", ("words",)),
    "frames": Method("Greedy String Tiling over frame labels", "tiling", ("frames",), ("semafor",)),
    "grammar-roles": Method(
        "subject, predicate and object, compared role by role",
        "grammar_roles",
        ("com-all", "com-gs", "com-wgs", "rm", "mwlr", "avr", "pr", "mwl", "av"),
        ("vectors",),
    ),
    "wordnet": Method(
        "disambiguated senses, by path and depth in WordNet",
        "wordnet",
        ("dependency", "negation", "recurrence", "first-pass", "as-printed"),
        ("corpus", "word_order"),
    ),
    "word-spaces": Method(
        "lemmas, their nearest neighbours, and negation",
        "word_spaces",
        ("overlap", "edit-distance", "edit-distance-in-order"),
        ("vectors",),
    ),
    "word-vectors": Method(
        "the mean word vector", "word_vectors", ("word2vec", "spacy"), ("vectors",)
    ),
}


class Options(NamedTuple):
    variant: str
    vectors: Path | None = None
    corpus: Path | None = None
    semafor: Path | None = None
    word_order: bool = False


def choose(
    method: str,
    variant: str | None = None,
    vectors: File | None = None,
    corpus: File | None = None,
    semafor: File | None = None,
    word_order: bool = False,
) -> Options:
    """Refuses what the method would otherwise ignore."""
    if method not in METHODS:
        raise InputError(f"There is no method '{method}'. Choose from: {', '.join(METHODS)}.")
    row = METHODS[method]
    name = (variant or row.variants[0]).lower().replace("_", "-")
    if name not in row.variants:
        choices = ", ".join(row.variants)
        raise InputError(f"{method} has no variant '{variant}'. Choose from: {choices}.")
    paths = [None if file is None else Path(file) for file in (vectors, corpus, semafor)]
    options = Options(name, paths[0], paths[1], paths[2], word_order)
    for option in Options._fields[1:]:
        if getattr(options, option) and option not in row.options:
            users = ", ".join(name for name, other in METHODS.items() if option in other.options)
            raise InputError(f"--{option.replace('_', '-')} is for {users}, not for {method}.")
    return options


def load_measure(
    method: str,
    variant: str | None = None,
    vectors: File | None = None,
    *,
    corpus: File | None = None,
    semafor: File | None = None,
    word_order: bool = False,
) -> "Measure":
    options = choose(method, variant, vectors, corpus, semafor, word_order)
    from plagscan.measures.measure import Measure

    module = import_module(f"plagscan.measures.{METHODS[method].module}")
    return Measure(method, options.variant, module.scorers(options))
