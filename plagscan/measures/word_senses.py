"""Gives each word of a sentence its senses, by its context and by how frequent the senses are."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from corpora.errors import input_error
from corpora.spans import WordRange
from plagscan.measures.parsing import function_of, parse
from plagscan.measures.senses import Sense, disambiguate, senses_of
from plagscan.measures.sentence import negates, read_sentence
from plagscan.text.words import prepare

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "NUM": "a"}
FREQUENT_SENSES = 3
_PERSON = frozenset({"someone", "somebody", "anyone", "anybody", "nobody"})

Domain = Mapping[tuple[str, str], Sense]
"""The most frequent sense of a lemma and part of speech in some body of text."""


class Term(NamedTuple):
    written: str
    lemma: str
    part: str  # of speech, as WordNet abbreviates it
    function: str  # of a noun; "root" for the main verb
    senses: tuple[Sense, ...]  # the one that the context suggests, if any, then the most frequent


def terms_of(document: "Doc", domain: Domain) -> list[Term]:
    terms = []
    for term, suggested in _disambiguated(document):
        usual = domain.get((term.lemma, term.part))
        frequent = [usual] if usual else term.senses[:FREQUENT_SENSES]
        chosen = dict.fromkeys(filter(None, (suggested, *frequent)))
        terms.append(term._replace(senses=tuple(chosen)))
    return terms


def lone_term(word: str, domain: Domain) -> Term:
    """A word without context keeps all its senses, unless the domain has settled on one."""
    lemma = word.lower()
    known = tuple(sense for part in "nv" if (sense := domain.get((lemma, part))))
    return Term(word, lemma, "n", "", known or senses_of(lemma, "nvar"))


def domain_senses(corpus: Path) -> Domain:
    """Disambiguates a file or a folder of documents, and counts the senses."""
    from corpora.collection import collect

    documents, unread = collect(corpus, jobs=1)
    if not documents:
        raise input_error(corpus, unread[0].reason if unread else "it holds no documents")
    counts: defaultdict[tuple[str, str], Counter[Sense]] = defaultdict(Counter)
    for text in (prepare(document.text) for document in documents):
        spans = text.sentences_in(WordRange(0, len(text))) if text.language == "en" else []
        for parsed in parse(read_sentence(text.wording(span), "en") for span in spans):
            for term, sense in _disambiguated(parsed):
                if sense:
                    counts[term.lemma, term.part][sense] += 1
    if not counts:
        raise input_error(corpus, "it holds no English sentences to learn senses from")
    return {word: senses.most_common(1)[0][0] for word, senses in counts.items()}


def _disambiguated(document: "Doc") -> list[tuple[Term, Sense | None]]:
    terms = list(filter(None, map(_term, document)))
    return list(zip(terms, disambiguate([term.senses for term in terms]), strict=True))


def _term(token: "Token") -> Term | None:
    lemma, part = token.lemma_.lower(), PARTS_OF_SPEECH.get(token.pos_)
    if lemma in _PERSON:
        lemma, part = "person", "n"
    if part is None or lemma == "be" or negates(lemma, "en"):
        return None
    function = function_of(token) if part == "n" else "root" if token.dep_ == "ROOT" else ""
    return Term(token.text, lemma, part, function, senses_of(lemma, part))
