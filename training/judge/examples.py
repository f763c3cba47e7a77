"""Pairs of texts with their true passages: from PAN corpora, and planted in real classes."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from plagscan.scanning import shortlist, thresholds
from plagscan.scanning.entries import Entry, set_common_text_aside

from corpora.documents import Document
from corpora.pan.layout import open_corpus, read_text
from corpora.spans import Span
from plagscan.alignment.couple import Couple
from plagscan.alignment.profile import Profile
from plagscan.analysis.context import add_context
from plagscan.analysis.encoding import is_encodable
from plagscan.arrays import among, ngrams
from plagscan.text.words import prepare
from training import material
from training.judge import planting


@dataclass(frozen=True)
class Example:
    couple: Couple
    cases: list[tuple[Span, Span]]  # in words
    corpus: str
    topic: str = ""
    kind: str = ""


def words_only(a: Profile, b: Profile) -> Couple:
    """English read as if it were a language for which we have no vectors."""
    return Couple(a, b, static=False, encoded=False, in_class=False)


def pan_examples(folder: Path, held_out: bool = False) -> Iterator[Example]:
    corpus, profile = open_corpus(folder), cache(lambda path: Profile(prepare(read_text(path))))
    truth = defaultdict(list)
    for case in (case for cases in corpus.truth.values() for case in cases):
        truth[case.a, case.b].append(case)
    pairs = corpus.pairs or _with_look_alikes(corpus, list(truth), profile)
    for number, (a_name, b_name) in enumerate(pairs):
        if material.is_held_out(a_name) != held_out:
            continue
        a, b = profile(corpus.suspicious[a_name]), profile(corpus.sources[b_name])
        spans = [
            (a.text.words_in(c.a_span), b.text.words_in(c.b_span)) for c in truth[a_name, b_name]
        ]
        cases = [case for case in spans if min(span.length for span in case)]
        if len(a) and len(b):
            yield Example(Couple.of(a, b), cases, folder.name, a_name)
            if a.english and number % 4 == 0 and len(cases) < 9:
                yield Example(words_only(a, b), cases, f"{folder.name}, words only", a_name)


def _with_look_alikes(corpus, pairs: list[tuple[str, str]], profile) -> list[tuple[str, str]]:
    names = [*corpus.sources, *corpus.suspicious]
    paths = [*corpus.sources.values(), *corpus.suspicious.values()]
    leads = shortlist.by_wording([profile(path).text for path in paths])
    leads = leads.where((leads.a < len(corpus.sources)) & (leads.b >= len(corpus.sources)))
    alike = leads.where(leads.weight >= 2.5).pairs()
    return sorted({*pairs, *((names[b], names[a]) for a, b in alike)})


def class_examples(data: Path) -> Iterator[Example]:
    seen: set[frozenset[bytes]] = set()
    for topic, essays, plants in planting.classes(data):
        entries = [Entry.of(Document(str(at), text, str(at))) for at, text in enumerate(essays)]
        set_common_text_aside(entries)
        profiles = {at: e.profile for at, e in enumerate(entries) if is_encodable(e.profile)}
        look_alikes = _look_alikes(profiles)
        for plant in plants:
            if plant.kind and {plant.host, plant.source} <= profiles.keys():
                a, b = profiles[plant.host], profiles[plant.source]
                case = a.text.words_in(plant.span), b.text.words_in(plant.source_span)
                if min(span.length for span in case) >= 12:
                    yield from _in_each_setting(a, b, [case], topic, plant.kind)
                # Or the judge would learn that an unusual style is a rewrite of anything.
                stranger = random.choice(list(profiles))
                if stranger != plant.host:
                    look_alikes.append((plant.host, stranger))
        planted = {frozenset((plant.host, plant.source)) for plant in plants}
        for first, second in look_alikes:
            a, b = profiles[first], profiles[second]
            contents = frozenset(side.text.stems[::7].tobytes() for side in (a, b))
            if contents not in seen and {first, second} not in planted and not _copied(a, b):
                seen.add(contents)
                yield from _in_each_setting(a, b, [], topic, "")


def _look_alikes(profiles: dict[int, Profile]) -> list[tuple[int, int]]:
    """The pairs that a scan would align, and a few more. Gives the texts their context too."""
    numbers, members = list(profiles), list(profiles.values())
    classroom = add_context(members, numbers)
    vectors = [classroom.centred(member.encoded_sentences) for member in members]
    meaning = shortlist.by_meaning(vectors, [member.context.usual for member in members])
    wording = shortlist.by_wording([member.text for member in members])
    near = meaning.where(meaning.weight >= 0.85 * thresholds.least_meaning(len(members))).pairs()
    near |= wording.where(wording.weight >= thresholds.LEAST_WORDING).pairs()
    return [tuple(random.sample([numbers[a], numbers[b]], 2)) for a, b in sorted(near)]


def _copied(a: Profile, b: Profile) -> bool:
    """The essays are real, so some did copy: those are neither honest nor planted."""
    return bool(np.sum(among(ngrams(a.text.stems, 9), ngrams(b.text.stems, 9))) >= 8)


def _in_each_setting(
    a: Profile, b: Profile, cases: list[tuple[Span, Span]], topic: str, kind: str
) -> Iterator[Example]:
    yield Example(Couple(a, b, True, True, True), cases, "class", topic, kind)
    # Without the class to say so, two retellings of one reading cannot be told from reuse.
    share = 1 if cases else 0.1 if topic in planting.ON_ONE_READING else 0.6
    if random.random() < share / 2:
        yield Example(Couple(a, b, True, False, False), cases, "pair", topic, kind)
    if random.random() < share:
        yield Example(Couple(a, b, True, True, False), cases, "small class", topic, kind)
    if random.random() < share / 3 and not kind.endswith(("heavy", "deep")):
        yield Example(words_only(a, b), cases, "pair, words only", topic, kind)
