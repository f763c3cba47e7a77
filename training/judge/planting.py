"""Makes classes to learn from, by planting rewritten passages in honest essays."""

import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from corpora.spans import Span
from frames.word_vectors import word_vectors
from plagscan.text.sentences import Break
from plagscan.text.words import prepare
from training import material
from training.encoder.triples import bag_vectors, bare
from training.material import Rewrite

MACHINE_TOPICS = 11
ON_ONE_READING = ("exploring-venus",)
SUBJECTS = {
    "distance-learning": "online|distance",
    "exploring-venus": "venus",
    "phones-and-driving": "phone.*driving",
}
PLANTS_PER_ESSAY = 0.45
# These students really did reword one model essay, so they are no example of honesty.
NOT_HONEST = {"phones-and-driving": {f"student{n:03}.txt" for n in (1, 6, 25, 31, 33)}}


@dataclass(frozen=True)
class Plant:
    host: int
    span: Span
    source: int
    source_span: Span
    kind: str  # empty for a pair that is related, but not by a passage that we know


def classes(data: Path) -> Iterator[tuple[str, list[str], list[Plant]]]:
    """Each class's topic, essays and plants. A real class comes back with other plants."""
    written = defaultdict(list)
    for rewrite in material.rewrites(data, "rewrites-*.jsonl"):
        written[rewrite.essay].append(rewrite)
    machine = material.machine_essays(data)
    vectors = bag_vectors([bare(row["prompt"] + row["original"]) for row in machine])
    for topic in material.TUNING_CLASSES:
        essays, given = _without_plants(data, topic, written)
        yield from _rounds(topic, essays, given)
        # Honest writers in a very different voice.
        subject = re.compile(SUBJECTS[topic], re.IGNORECASE)
        strangers = [row["original"] for row in machine if subject.search(row["prompt"])]
        yield topic, essays + strangers, []
    cohort = list(material.class_essays(data, "cohort").values())
    yield from _rounds("cohort", cohort, [row for essay in cohort for row in written[essay]], 1.0)
    for size in (14, 20, 30, 50, 80, 120):
        essays = random.sample(cohort, size)
        yield from _rounds("cohort", essays, [row for essay in essays for row in written[essay]])
    topics = KMeans(MACHINE_TOPICS, n_init=4, random_state=0).fit_predict(vectors)
    for topic in range(MACHINE_TOPICS):
        rows = [machine[at] for at in np.flatnonzero(topics == topic)]
        rewrites = [rewrite for row in rows for rewrite in written[row["original"]]]
        rewrites += [rewrite for row in rows[::2] for rewrite in _machine_rewrite(row)]
        yield from _rounds(f"machine {topic}", [row["original"] for row in rows], rewrites)


def _without_plants(
    data: Path, topic: str, written: dict[str, list[Rewrite]]
) -> tuple[list[str], list[Rewrite]]:
    """A class's essays with its own planted passages taken out, to be planted anew."""
    essays = material.class_essays(data, topic)
    with (data / "classes" / topic / "truth.csv").open(encoding="utf-8") as file:
        truth = list(csv.DictReader(file))
    rewrites = [rewrite for essay in essays.values() for rewrite in written[essay]]
    blanked = dict(essays)
    for row in truth:
        host, source = row["suspicious"], essays[row["source"]]
        start, end = int(row["suspicious_start"]), int(row["suspicious_end"])
        blanked[host] = blanked[host][:start] + " " * (end - start) + blanked[host][end:]
        span = Span(int(row["source_start"]), int(row["source_end"]))
        rewrites += [Rewrite(source, span, essays[host][start:end], f"given {row['kind']}")] * 2
    honest = sorted(essays.keys() - NOT_HONEST.get(topic, set()))
    current = {essays[name]: blanked[name] for name in honest}
    return list(current.values()), [
        replace(row, essay=current[row.essay])
        for row in rewrites
        if row.essay in current and row.span.of(current[row.essay]) == row.span.of(row.essay)
    ]


def _rounds(
    topic: str, essays: list[str], rewrites: list[Rewrite], density: float = PLANTS_PER_ESSAY
) -> Iterator[tuple[str, list[str], list[Plant]]]:
    copies = [_edited_copy(essay) for essay in random.choices(essays, k=len(rewrites) // 3 + 1)]
    rewrites = rewrites + [copy for copy in copies if copy.span.length > 60]
    random.shuffle(rewrites)
    count = int(np.ceil(len(rewrites) / (density * len(essays))))
    for start in range(count):
        yield topic, *_plant(essays, rewrites[start::count])


def _plant(essays: list[str], rewrites: list[Rewrite]) -> tuple[list[str], list[Plant]]:
    """Each host takes one passage, between two sentences and outside any copied passage."""
    sources = [essays.index(rewrite.essay) for rewrite in rewrites]
    free = random.sample(range(len(essays)), len(essays))
    insertions = {}
    for rewrite, source in zip(rewrites, sources, strict=True):
        host = next((at for at in free if at != source), None)
        if host is None:
            break
        free.remove(host)
        text = prepare(essays[host], "en")
        copied = [row.span for row, at in zip(rewrites, sources, strict=True) if at == host]
        places = [0, *text.starts[text.breaks[:-1] >= Break.SENTENCE].tolist()[1:]]
        places = [at for at in places if not any(s.start < at < s.end for s in copied)] or [0]
        insertions[host] = (random.choice(places), rewrite, source)
    planted, plants = list(essays), []
    for host, (at, rewrite, source) in insertions.items():
        planted[host] = f"{essays[host][:at]}{rewrite.text} {essays[host][at:]}"
        span = rewrite.span
        if source in insertions and insertions[source][0] <= span.start:
            shift = len(insertions[source][1].text) + 1
            span = Span(span.start + shift, span.end + shift)
        plants.append(Plant(host, Span(at, at + len(rewrite.text)), source, span, rewrite.kind))
    related = [
        Plant(one.host, one.span, other.host, other.span, "")
        for one in plants
        for other in plants
        if one.host < other.host and one.source == other.source
    ]
    return planted, plants + related


def _edited_copy(essay: str) -> Rewrite:
    """A few sentences, verbatim, or with words swapped for similar ones, or patched together."""
    text = prepare(essay, "en")
    sentences = text.sentences_in(Span(0, len(text)))
    first = random.randrange(len(sentences))
    words = Span(sentences[first].start, sentences[: first + random.randint(1, 6)][-1].end)
    span, rate = text.span(words), random.choice([0, 0, 0.15, 0.3, 0.45]) * (words.length > 35)
    vectors = word_vectors(text.normalised).vectors
    wording = span.of(essay)
    if rate and random.random() < 0.5 and len(sentences) - first >= 5:
        picked = sorted(random.sample(sentences[first : first + 9], random.randint(3, 5)))
        span = text.span(Span(picked[0].start, picked[-1].end))
        wording = " ".join(map(text.wording, picked))
    pieces = wording.split(" ")
    for at, piece in enumerate(pieces):
        if piece.isalpha() and random.random() < rate:
            nearest = np.argsort(-vectors @ word_vectors([piece.lower()]).vectors[0])[1:4]
            pieces[at] = random.choice(["", *(text.normalised[entry] for entry in nearest)])
    return Rewrite(essay, span, " ".join(filter(None, pieces)), "light" if rate else "verbatim")


def _machine_rewrite(row: dict[str, str]) -> Iterator[Rewrite]:
    """A few sentences of a machine paraphrase, between two that clearly align."""
    texts = [prepare(row[side], "en") for side in ("original", "paraphrase")]
    parts = [text.sentences_in(Span(0, len(text))) for text in texts]
    vectors = bag_vectors(
        [
            bare(text.wording(words))
            for text, part in zip(texts, parts, strict=True)
            for words in part
        ]
    )
    cosines = vectors[: len(parts[0])] @ vectors[len(parts[0]) :].T
    sure = [(i, j) for i, j in enumerate(cosines.argmax(1)) if cosines[i, j] > 0.6]
    ends = [
        (first, last)
        for first in sure
        for last in sure
        if 2 <= last[0] - first[0] <= 5 and abs(last[0] - first[0] - last[1] + first[1]) <= 1
    ]
    if ends:
        first, last = random.choice(ends)
        spans = [
            texts[side].span(Span(parts[side][first[side]].start, parts[side][last[side]].end))
            for side in (0, 1)
        ]
        yield Rewrite(row["original"], spans[0], spans[1].of(row["paraphrase"]), "machine")
