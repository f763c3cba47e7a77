"""Every kind of situation that the judge learns from."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from corpora.pan.layout import open_corpus, read_text
from corpora.spans import Span
from plagscan.evaluation import find_sources
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from training import material
from training.judge.planting import (
    Copy,
    Situation,
    abridged,
    among_strangers,
    excerpts,
    first_sentences,
    interrupted,
    literal_copies,
    mosaic,
    patchwork,
    planted,
    run_on,
    twice,
)
from training.material import Rewrite, Row

# These students really did reword one model essay, so they are no example of honesty.
NOT_HONEST = {"phones-and-driving": {f"student{n:03}.txt" for n in (1, 6, 25, 31, 33)}}
ON_ONE_READING = "exploring-venus"
WHOLE_TEXTS = ("spun", "rewritten", "condensed", "disguised")
HONEST = ("exam-answers", "polished", "worksheets")
MIXED = ("pair", "written pair", "patchwork")


def english(data: Path) -> list[Situation]:
    """Some pairs come again among classmates who chose other topics."""
    every = list(_on_one_topic(data))
    classes = (one for one in every if one.row.endswith("class"))
    by_topic = {one.topic.partition(",")[0]: [*one.essays.values()] for one in classes}
    pairs = [one for one in every if one.row in MIXED and len(one.essays) == 2]
    return every + [among_strangers(one, by_topic) for one in random.sample(pairs, len(pairs) // 4)]


def _on_one_topic(data: Path) -> Iterator[Situation]:
    written = defaultdict(list)
    for rewrite in material.rewrites(data, "judge/rewrites-*"):
        written[rewrite.essay].append(rewrite)
    for topic in material.JUDGES_PROMPTS:
        essays, rewrites = _without_plants(data, topic, written)
        yield from _classes(topic, essays, rewrites)
        # A chatbot's essays: one voice on one topic is no copying, and nor is an unusual voice.
        machine = material.machine_essays(data, topic)
        voices = [row["original"] for row in machine]
        yield planted("class", topic, essays + voices, [], len(essays) + len(voices))
        rewrites = [rewrite for essay in voices for rewrite in written[essay]]
        yield from _classes(f"{topic}, chatbot", voices, [*rewrites, *map(_whole, machine)])
    # Without their class, two retellings of one reading cannot be told from reuse.
    essays, rewrites = _without_plants(data, ON_ONE_READING, written)
    yield from (one for one in _classes(ON_ONE_READING, essays, rewrites) if one.row == "class")
    for at, row in enumerate(material.crowd_paraphrases(data, for_judge=True)):
        yield planted("crowd", f"crowd {at % 10}", [], [_whole(row)], 2)
    yield from _worksheets(material.written("judge/classes-whole.jsonl"))
    cohort = list(material.class_essays(data, "cohort").values())
    rewrites = [rewrite for essay in cohort for rewrite in written[essay]]
    yield from _classes("cohort", cohort, rewrites)
    yield planted("cohort", "cohort", cohort, random.sample(rewrites, 150), len(cohort))
    for row in material.written("judge/classes-[pw]*"):
        yield from _invented(row)
    for row in material.written("judge/agreeing.jsonl"):
        yield from _agreeing(row)
    for name in WHOLE_TEXTS + HONEST:
        yield from public(data, name)


def other_languages(data: Path) -> Iterator[Situation]:
    written = list(material.rewrites(data, "judge/rewrites-spanish.jsonl"))
    rows = material.situations(data, "other-languages-honest")
    for topic, start in enumerate(range(0, len(rows), 40)):
        essays = sorted(
            {text for row in rows[start : start + 40] for text in row["essays"].values()}
        )
        yield from _classes(f"spanish {topic}", essays, [r for r in written if r.essay in essays])
    for row in material.written("judge/classes-languages.jsonl"):
        if row["language"] not in material.HELD_OUT_LANGUAGES:
            yield from _invented(row)
    yield from public(data, "other-languages")
    yield from public(data, "other-languages-honest")


def english_held_out(data: Path) -> Iterator[Situation]:
    """For measuring only."""
    for topic in material.HELD_OUT_CLASSES:
        yield from _classes(topic, *_without_plants(data, topic, defaultdict(list)))
    for name in WHOLE_TEXTS + HONEST:
        yield from public(data, name, held_out=True)


def pan(folder: Path) -> Iterator[Situation]:
    """Where a corpus names no pairs, they are those with cases and those that a search finds."""
    corpus, truth = open_corpus(folder), defaultdict(list)
    for case in (case for cases in corpus.truth.values() for case in cases):
        truth[case.a, case.b].append(Copy("suspicious", case.a_span, "source", case.b_span, "pan"))
    settings = Settings(jobs=1)
    with Workers(settings) as workers:
        pairs = corpus.pairs or sorted({*truth, *find_sources(corpus, settings, workers)})
    for a, b in pairs:
        if not material.is_held_out(a):
            texts = {"suspicious": corpus.suspicious[a], "source": corpus.sources[b]}
            essays = {name: read_text(path) for name, path in texts.items()}
            yield Situation(folder.name, a, essays, truth[a, b])


def public(data: Path, name: str, held_out: bool = False) -> Iterator[Situation]:
    """These mark a copy in the copier's text alone, so only whole texts can be learned from."""
    for line, row in enumerate(material.situations(data, name, held_out)):
        essays = row["essays"]
        if name == "condensed" and len(essays) > 2:
            continue  # its bystanders are the cohort's held-out essays
        copies = [
            Copy(copier, Span(0, len(essays[copier])), source, Span(0, len(essays[source])), name)
            for copy in row["copies"]
            for copier, source in [(copy["copier"], copy["source"])]
            if copy["end"] - copy["start"] > 0.9 * len(essays[copier])
        ]
        unjudged = row["unjudged"] + [[copy["copier"], copy["source"]] for copy in row["copies"]]
        topic = f"{name} {line // 20}"
        yield Situation(name, topic, essays, copies, row["sources"], unjudged)
        for copy in copies:
            whole = Rewrite(essays[copy.source], copy.source_span, essays[copy.copier], name)
            yield from excerpts(topic, [], whole)


def _classes(topic: str, essays: list[str], rewrites: list[Rewrite]) -> Iterator[Situation]:
    """Each rewrite comes alone, in a small class and in a larger one. So do some honest pairs."""
    rewrites = rewrites + list(literal_copies(essays, len(rewrites) // 3 + 1))
    for row, sizes in (("pair", [2]), ("small class", range(3, 13)), ("class", range(13, 90))):
        random.shuffle(rewrites)
        waiting = list(rewrites)
        while waiting and (size := min(random.choice(sizes), len(essays))):
            count = max(1, size // 3)
            chosen, waiting = waiting[:count], waiting[count:]
            ring = chosen[:1] * random.choice([0, 0, 0, 1, 3]) * (size > 8)
            yield planted(row, topic, essays, chosen + ring, size)
    for one, other in pairwise(sorted(rewrites, key=lambda rewrite: rewrite.essay)):
        if one.essay == other.essay and not one.span.overlap(other.span) and random.random() < 0.5:
            yield twice(topic, essays, one, other, random.choice([2, 2, 5]))
    for rewrite in rewrites[::2]:
        yield from interrupted(topic, essays, rewrite)
    passages = [one for one in rewrites if one.span.length < 0.9 * len(one.essay)]
    for rewrite in passages:
        alike = [one for one in passages if one.kind == rewrite.kind or random.random() < 0.2]
        yield patchwork(topic, essays, [rewrite, *random.choices(alike, k=random.randint(1, 3))])
    for rewrite in rewrites:
        yield from abridged(topic, essays, rewrite)
        yield from excerpts(topic, essays, rewrite)
        if rewrite.kind not in ("verbatim", "light"):
            yield run_on(topic, essays, rewrite)
    for _ in range(len(rewrites) * 2):
        yield planted("pair", topic, essays, [], 2)
    for _ in range(len(rewrites) // 25):
        yield mosaic(topic, essays, random.randint(4, 30))


def _whole(row: Row) -> Rewrite:
    return Rewrite(row["original"], Span(0, len(row["original"])), row["paraphrase"], "whole")


def _worksheets(classes: list[Row]) -> Iterator[Situation]:
    """Short answers under their questions come in one order, though nobody copied."""
    short = [row for row in classes if max(len(t["text"].split()) for t in row["texts"]) < 230]
    for number in range(60):
        questions, size = random.sample(short, random.randint(3, 7)), random.randint(3, 9)
        answers = [
            [first_sentences(t["text"]) for t in random.sample(q["texts"], size)] for q in questions
        ]
        sheets = [
            "\n\n".join(f"{q['topic']}\n{answer}" for q, answer in zip(questions, own, strict=True))
            for own in zip(*answers, strict=True)
        ]
        copies = [
            one for one in literal_copies(sheets, 6) if one.span.length > 0.9 * len(one.essay)
        ]
        yield planted("written worksheets", f"worksheet {number}", sheets, copies[:1], size)


def _agreeing(row: Row) -> Iterator[Situation]:
    """Everyone has the same steps in the same order, so only shared wording shows a copy."""
    essays = [text["text"] for text in row["texts"]]
    for copy in literal_copies(essays, 12):
        yield planted("agreeing", row["topic"], essays, [copy], random.randint(4, len(essays)))
        yield planted("agreeing", row["topic"], essays, [], random.randint(4, len(essays)))


def _invented(row: Row) -> Iterator[Situation]:
    """A model-written class. Where its texts are passages, three of them make an essay."""
    texts, topic = row["texts"], row["topic"]
    step = 3 if any(text.get("kind") in ("heavy", "deep") for text in texts) else 1
    essays, rewrites = [], []
    for start in range(0, len(texts), step):
        parts = texts[start : start + step]
        essays.append(random.choice([" ", "\n\n"]).join(part["text"] for part in parts))
        for part in (part for part in parts if "rewrite" in part):
            at = essays[-1].index(part["text"])
            span = Span(at, at + len(part["text"]))
            rewrites.append(Rewrite(essays[-1], span, part["rewrite"], part["kind"]))
    rewrites += literal_copies(essays, 2)
    for rewrite in rewrites:
        yield planted("written pair", topic, essays, [rewrite], 2)
        yield planted("written class", topic, essays, [rewrite], random.randint(3, len(essays)))
        yield from interrupted(topic, essays, rewrite)
        yield from excerpts(topic, essays, rewrite)
    for _ in range(3 * len(essays) // step):
        yield planted("written pair", topic, essays, [], 2)
    if reading := row.get("reading"):
        whole = planted("written class", topic, essays, [], len(essays))
        yield whole._replace(sources={"reading": reading})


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
        rewrites.append(Rewrite(source, span, essays[host][start:end], f"given {row['kind']}"))
    honest = sorted(essays.keys() - NOT_HONEST.get(topic, set()))
    current = {essays[name]: blanked[name] for name in honest}
    return list(current.values()), [
        replace(rewrite, essay=current[rewrite.essay])
        for rewrite in rewrites
        if rewrite.essay in current and rewrite.span.of(current[rewrite.essay]) == rewrite.original
    ]
