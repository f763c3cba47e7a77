"""English grammar, from spaCy."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from frames.errors import ModelError
from plagscan.measures.sentence import Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

MODEL = "en_core_web_sm"
NOUNS = frozenset({"NOUN", "PROPN"})


@cache
def parser() -> "Language":
    download = f"python -m spacy download {MODEL}"
    if not find_spec("spacy"):
        raise ModelError(
            "This method needs spaCy. Run: "
            f'python -m pip install ".[grammar]" in plagscan\'s folder, and then: {download}'
        )
    if not find_spec(MODEL):
        raise ModelError(f"This method needs spaCy's English model. Run: {download}")
    import spacy

    return spacy.load(MODEL, exclude=["ner"])


def parse(sentences: Iterable[Sentence]) -> Iterator["Doc"]:
    # spaCy makes a token of each line break or extra space, which misleads its parser.
    return parser().pipe((" ".join(s.spelled.split()) for s in sentences), batch_size=128)


def function_of(noun: "Token") -> str:
    """Subject, object or complement, as it would be in the active voice."""
    while noun.dep_ in ("conj", "appos"):
        noun = noun.head
    if noun.dep_ == "nsubj" or noun.head.dep_ == "agent":
        return "subject"
    return "object" if noun.dep_ in ("dobj", "nsubjpass") else "complement"
