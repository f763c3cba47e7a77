"""Makes classes to learn from, by planting copies of every kind in honest essays."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from corpora.spans import Span, WordRange, hull
from frames.word_vectors import word_vectors
from plagscan.text.splitting import normalise
from plagscan.text.words import prepare
from training.material import Rewrite

IN_ORDER = ("verbatim", "light", "heavy", "reworded", "spun")  # kinds of rewrite


class Copy(NamedTuple):
    copier: str
    span: Span
    source: str
    source_span: Span
    kind: str


class Situation(NamedTuple):
    """Texts by name, and all the copying among them."""

    row: str  # what kind of situation it is
    topic: str
    essays: dict[str, str]
    copies: Sequence[Copy] = ()
    sources: dict[str, str] | None = None
    unjudged: Sequence[Sequence[str]] = ()  # pairs that are related in some way that is not known


def planted(
    row: str, topic: str, essays: Sequence[str], rewrites: Sequence[Rewrite], size: int
) -> Situation:
    """A class of about this size, in which each rewrite is handed in or put into an essay."""
    sources = list(dict.fromkeys(rewrite.essay for rewrite in rewrites))
    others = [essay for essay in essays if essay not in sources]
    hosts = random.sample(others, min(len(others), max(size - len(sources), len(rewrites))))
    texts = {f"source{at}": essay for at, essay in enumerate(sources)}
    copies = []
    for number, rewrite in enumerate(rewrites):
        is_whole = rewrite.span.length > 0.9 * len(rewrite.essay)
        host = hosts.pop() if hosts else ""
        name, source = f"copier{number}", f"source{sources.index(rewrite.essay)}"
        texts[name], parts = _handed_in(rewrite, host, is_whole)
        copies += [Copy(name, span, source, origin, rewrite.kind) for span, origin in parts]
    texts |= {f"honest{at}": essay for at, essay in enumerate(hosts)}
    related = [
        (one.copier, other.copier)
        for one, other in combinations(copies, 2)
        if one.source == other.source and one.copier != other.copier
    ]
    return Situation(row, topic, texts, copies, unjudged=related)


def _handed_in(rewrite: Rewrite, host: str, is_whole: bool) -> tuple[str, list[tuple[Span, Span]]]:
    """The copier's text, and each copied part with its place in the source."""
    parts, own = [(rewrite.text, rewrite.span)], sentences_of(host)
    ours, theirs = sentences_of(rewrite.text), sentences_of(rewrite.original)
    in_step = _are_in_step(rewrite.kind, ours, theirs)
    if in_step and len(ours) > 3 and len(own) > 5 and random.random() < 0.3:
        # Their own words between two copied parts.
        cut = random.randint(2, len(ours) - 2)
        middle = rewrite.span.start + theirs[cut].start
        parts = [
            (rewrite.text[: ours[cut].start].strip(), Span(rewrite.span.start, middle)),
            (rewrite.text[ours[cut].start :], Span(middle, rewrite.span.end)),
        ]
    if not own or (is_whole and len(parts) == 1 and random.random() < 0.85):
        return rewrite.text, [(Span(0, len(rewrite.text)), rewrite.span)]
    gap, between = random.choice([" ", "\n\n"]), random.randint(2, 4) * (len(parts) - 1)
    first = random.randrange(len(own) - between)
    places = [own[first].start, own[first + between].start][: len(parts)]
    done, end = (places[0], places[-1]) if is_whole and len(parts) > 1 else (0, len(host))
    text, found = "", []
    for place, (part, origin) in zip(places, parts, strict=True):
        text += host[done:place].rstrip(" ") + gap * (place > done)
        found.append((Span(len(text), len(text) + len(part)), origin))
        text, done = text + part + gap, place
    return text + host[done:end], found


def twice(topic: str, essays: Sequence[str], one: Rewrite, other: Rewrite, size: int) -> Situation:
    """One student takes two passages from one source."""
    situation = planted("two passages", topic, essays, [one], size)
    text, gap = situation.essays["copier0"], random.choice([" ", "\n\n"])
    span = Span(len(text + gap), len(text + gap + other.text))
    return situation._replace(
        essays=situation.essays | {"copier0": text + gap + other.text},
        copies=[*situation.copies, Copy("copier0", span, "source0", other.span, other.kind)],
    )


def interrupted(topic: str, essays: Sequence[str], rewrite: Rewrite) -> Iterator[Situation]:
    """A copy with a paragraph of the student's own before it, after it or in its midst."""
    host = random.choice([essay for essay in essays if essay != rewrite.essay])
    paragraph, text = _paragraph_of(host), rewrite.text
    if len(starts := [sentence.start for sentence in sentences_of(text)]) < 4:
        return
    cut = random.choice([0, len(text), *random.choices(starts[2:-1], k=4)])
    before, after = text[:cut].strip(), text[cut:].strip()
    essay = f"{before}\n\n{paragraph}\n\n{after}"
    copies = [
        Copy("copier", span, "source", rewrite.span, rewrite.kind)
        for span in (Span(0, len(before)), Span(len(essay) - len(after), len(essay)))
        if span.length
    ]
    rest = [essay for essay in essays if essay not in (host, rewrite.essay)]
    others = random.sample(rest, min(len(rest), random.choice([0, 0, 0, 3])))
    texts = {f"honest{at}": other for at, other in enumerate(others)}
    source = rewrite.essay
    if random.random() < 0.4:  # the whole of a short source was taken
        source = rewrite.original
        copies = [copy._replace(source_span=Span(0, len(source))) for copy in copies]
    yield Situation("own paragraph", topic, texts | {"copier": essay, "source": source}, copies)


def patchwork(topic: str, essays: Sequence[str], rewrites: Sequence[Rewrite]) -> Situation:
    """Paragraph by paragraph. Either text may have one of its own between two, or both may."""
    taken = list({rewrite.essay: rewrite for rewrite in rewrites}.values())
    others = [essay for essay in essays if all(essay != rewrite.essay for rewrite in taken)]
    random.shuffle(others)
    moved = random.sample(taken, len(taken)) if random.random() < 0.2 else taken
    texts, spans = {"copier": "", "source": ""}, {}
    for at, (ours, theirs) in enumerate(zip(moved, taken, strict=True)):
        has_own = {"copier": random.random() < 0.45, "source": at and random.random() < 0.5}
        for name, one, part in (("copier", ours, ours.text), ("source", theirs, theirs.original)):
            if has_own[name] and others:
                texts[name] += f"{_paragraph_of(others.pop())}\n\n"
            spans[name, one] = Span(len(texts[name]), len(texts[name] + part))
            texts[name] += f"{part}\n\n"
    copies = [
        Copy("copier", spans["copier", r], "source", spans["source", r], r.kind) for r in taken
    ]
    honest = {f"honest{at}": text for at, text in enumerate(others[: random.choice([0, 0, 0, 3])])}
    return Situation("patchwork", topic, honest | texts, copies)


def among_strangers(pair: Situation, classes: Mapping[str, Sequence[str]]) -> Situation:
    """`classes` are by topic. Each stranger is the only one to write on theirs."""
    others = [essays for topic, essays in classes.items() if not pair.topic.startswith(topic)]
    chosen = random.sample(others, random.choice([2, 5, 10, 20, 30]))
    strangers = {f"stranger{at}": random.choice(essays) for at, essays in enumerate(chosen)}
    unjudged = [*combinations(strangers, 2), *product(pair.essays, strangers)]  # all too easy
    return pair._replace(row="mixed class", essays=pair.essays | strangers, unjudged=unjudged)


def abridged(topic: str, essays: Sequence[str], rewrite: Rewrite) -> Iterator[Situation]:
    """A few sentences from all over a long rewrite, as in a summary."""
    sentences = sentences_of(rewrite.text)
    if len(sentences) >= 12:
        kept = random.sample(sentences, round(len(sentences) * random.uniform(0.22, 0.38)))
        text = " ".join(sentence.of(rewrite.text) for sentence in sorted(kept))
        short = replace(rewrite, text=text, kind="abridged")
        yield planted("abridged", topic, essays, [short], random.choice([2, 2, 5]))


def excerpts(topic: str, essays: Sequence[str], rewrite: Rewrite) -> Iterator[Situation]:
    """A short text beside long ones is seldom a summary: it is from one place, or it is honest."""
    others = [essay for essay in essays if essay != rewrite.essay]
    others = random.sample(others, min(len(others), random.choice([1, 1, 1, 3])))
    texts = {"source": rewrite.essay} | {f"honest{at}": text for at, text in enumerate(others[1:])}
    among_long = Situation("excerpt", topic, texts, unjudged=[*combinations(texts, 2)])
    if (part := _part_of(rewrite)).span.length < 0.9 * len(part.essay):
        copy = Copy("copier", Span(0, len(part.text)), "source", part.span, part.kind)
        yield among_long._replace(essays=texts | {"copier": part.text}, copies=[copy])
    if others:
        yield among_long._replace(essays=texts | {"brief": _paragraph_of(others[0])})


def run_on(topic: str, essays: Sequence[str], rewrite: Rewrite) -> Situation:
    """The source lacks most of its full stops, so its sentences are not the rewrite's."""
    source = re.sub(r"[.!?,]", lambda mark: random.choice([mark[0], " ", " "]), rewrite.essay)
    others = [essay for essay in essays if essay != rewrite.essay]
    return planted(
        "run on", topic, others, [replace(rewrite, essay=source)], random.choice([2, 2, 5])
    )


def mosaic(topic: str, essays: Sequence[str], size: int) -> Situation:
    """One essay has a sentence from each of several classmates."""
    host, *others = random.sample(essays, min(size, len(essays)))
    own, text, done, copies = sentences_of(host), "", 0, []
    places = sorted(random.sample(own, min(len(own), len(others), 8)))
    for number, (place, essay) in enumerate(zip(places, others, strict=False)):
        if choices := [s for s in sentences_of(essay) if len(s.of(essay).split()) >= 12]:
            taken = random.choice(choices)
            text += host[done : place.start]
            span = Span(len(text), len(text) + taken.length)
            copies.append(Copy("copier", span, f"other{number}", taken, "sentence"))
            text, done = f"{text}{taken.of(essay)} ", place.start
    texts = {f"other{at}": essay for at, essay in enumerate(others)}
    return Situation("mosaic", topic, texts | {"copier": text + host[done:]}, copies)


def literal_copies(essays: Sequence[str], count: int) -> Iterator[Rewrite]:
    """Sentences or whole essays: verbatim, or with words dropped or swapped for similar ones."""
    for essay in random.choices(essays, k=count):
        text, sentences = prepare(essay), sentences_of(essay)
        first, taken = random.randrange(len(sentences)), random.choice([2, 3, 4, 5, 6, 8, 99])
        chosen = sentences if taken == 99 else sentences[first : first + taken]
        span = Span(chosen[0].start, chosen[-1].end)
        words = text.words_in(span)
        rate = random.choice([0, 0.1, 0.2, 0.3, 0.4]) * (words.length > 35)
        vectors = word_vectors([*map(normalise, text.vocabulary)]).vectors
        copy, done = "", span.start
        for word in range(*words):
            if random.random() < rate:
                nearest = np.argsort(-vectors @ vectors[text.entries[word]])[1:4]
                swap = random.choice(["", *(text.vocabulary[entry] for entry in nearest)])
                copy, done = copy + essay[done : text.starts[word]] + swap, int(text.ends[word])
        if words.length >= 25:
            yield Rewrite(
                essay, span, copy + essay[done : span.end], "light" if rate else "verbatim"
            )


def first_sentences(text: str) -> str:
    return text[: sentences_of(text)[: random.randint(1, 3)][-1].end]


def _part_of(rewrite: Rewrite) -> Rewrite:
    """Some sentences in a row, if it is known which they stand for."""
    ours, theirs = sentences_of(rewrite.text), sentences_of(rewrite.original)
    if len(ours) < 3 or not _are_in_step(rewrite.kind, ours, theirs):
        return rewrite
    count = random.randrange(2, len(ours))
    first = random.choice([0, random.randint(0, len(ours) - count)])
    span = Span(*(rewrite.span.start + edge for edge in hull(theirs[first:][:count])))
    return replace(rewrite, text=hull(ours[first:][:count]).of(rewrite.text), span=span)


def _are_in_step(kind: str, ours: list[Span], theirs: list[Span]) -> bool:
    """Whether each sentence stands for the original's sentence of the same number."""
    return kind in IN_ORDER and len(ours) == len(theirs)


def _paragraph_of(essay: str) -> str:
    sentences = sentences_of(essay)
    chosen = sentences[random.randrange(len(sentences)) :][: random.randint(2, 5)]
    return essay[chosen[0].start : chosen[-1].end]


def sentences_of(text: str) -> list[Span]:
    words = prepare(text)
    return [words.span(sentence) for sentence in words.sentences_in(WordRange(0, len(words)))]
