"""`evaluate`: many comparisons, scored against a PAN corpus's annotations."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from corpora.pan.corpus import Corpus
from corpora.pan.layout import open_corpus, read_text
from corpora.spans import Passage, Span, union
from plagscan.alignment import translated
from plagscan.alignment.found import Found, hull
from plagscan.alignment.methods import Task, align
from plagscan.alignment.profile import Profile
from plagscan.inputs import File, printable
from plagscan.labelling import Frames, label_sentences
from plagscan.scanning import shortlist
from plagscan.scanning.exclusions import bibliography
from plagscan.settings import Settings
from plagscan.text.prepared import Prepared, prepare
from plagscan.tiling.frames import labels
from plagscan.workers import Workers
from reports.evaluation import Evaluation, RoleCounts, assess

LEAST_WORDING = 2.5  # of a lead, where the corpus does not name the pairs
MOST_SOURCES = 30
_SECONDS_PER_PAIR = 0.008

_Postponed = Callable[[], list[Passage]]  # a pair that a worker leaves to the main process


@dataclass(frozen=True)
class _Case:
    """A suspicious text and the sources to compare it with, by name."""

    name: str
    text: str
    sources: dict[str, str]
    frames: Frames


def evaluate(corpus: File, *, roles: bool = False, **options: Any) -> Evaluation:
    """PAN marks all reuse, so nothing is excluded. `options` are those of `Settings`."""
    settings, opened = Settings(**options), open_corpus(corpus)
    with Workers(settings) as workers:
        pairs = opened.pairs or _find_sources(opened, settings, workers)
        workers.say(f"Pairs to compare: {len(pairs):,}")
        names = {a for a, _ in pairs}
        seconds = _SECONDS_PER_PAIR * len(pairs)
        seconds += 1e-6 * sum(opened.suspicious[a].stat().st_size for a in names)
        detect, cases = partial(_detect, settings=settings), _cases(opened, pairs, settings)
        found = workers.in_processes("Comparing documents", detect, cases, len(names), seconds)
    detections: list[Passage] = []
    for outcome in chain.from_iterable(found):
        detections += [outcome] if isinstance(outcome, Passage) else outcome()
    counts = _count_roles(opened, detections, settings) if roles else None
    title = printable(Path(corpus).resolve().name)
    return assess(title, settings.method, opened, detections, counts)


def _cases(corpus: Corpus, pairs: Iterable[tuple[str, str]], settings: Settings) -> Iterator[_Case]:
    """Read as they are needed, and here, as a cluster's workers cannot see our files."""
    sources: dict[str, dict[str, Path]] = defaultdict(dict)
    for a, b in pairs:
        sources[a][b] = corpus.sources[b]
    files = {a: [corpus.suspicious[a], *paths.values()] for a, paths in sources.items()}
    frames = _frames_by_file(files.values(), settings) if settings.method == "frames" else {}
    for a, paths in files.items():
        texts = {b: read_text(path) for b, path in sources[a].items()}
        own_frames = {k: v for path in paths for k, v in frames.get(path, {}).items()}
        yield _Case(a, read_text(paths[0]), texts, own_frames)


def _prepared(path: Path, language: str | None) -> Prepared:
    return prepare(read_text(path), language)


def _detect(case: _Case, settings: Settings) -> list[Passage | _Postponed]:
    a = Profile(prepare(case.text, settings.language))
    outcomes: list[Passage | _Postponed] = []
    for name, text in case.sources.items():
        task = Task(a, Profile(prepare(text, settings.language)), settings, case.frames)
        if task.is_across_languages:
            outcomes.append(partial(_passages, case.name, name, task))
        else:
            outcomes += _passages(case.name, name, task)
    return outcomes


def _passages(a_name: str, b_name: str, task: Task) -> list[Passage]:
    a, b = task.a.text, task.b.text
    return [
        Passage(a_name, a.span(p.a), b_name, b.span(p.b), p.kind, round(p.score, 3))
        for p in _references_as_one(align(task).passages, a)
    ]


def _references_as_one(passages: list[Found], text: Prepared) -> list[Found]:
    """That two papers cite the same works is one finding, however many entries they share."""
    for words in bibliography(text) if len(passages) > 1 else ():
        if entries := [p for p in passages if 2 * p.a.overlap(words) > p.a.length]:
            whole = replace(entries[0], a=hull(p.a for p in entries), b=hull(p.b for p in entries))
            passages = [*(p for p in passages if p not in entries), whole]
    return passages


def _find_sources(corpus: Corpus, settings: Settings, workers: Workers) -> list[tuple[str, str]]:
    names = [*corpus.sources, *corpus.suspicious]
    paths = [*corpus.sources.values(), *corpus.suspicious.values()]
    seconds = 5e-7 * sum(path.stat().st_size for path in paths)
    read = partial(prepare, language=settings.language)
    texts = workers.in_processes("Indexing", read, map(read_text, paths), len(paths), seconds)
    leads = shortlist.by_wording(texts)
    across = (leads.a < len(corpus.sources)) & (leads.b >= len(corpus.sources))
    chosen = leads.where(across & (leads.weight >= LEAST_WORDING)).best(MOST_SOURCES).pairs()
    if settings.method == "auto":
        chosen |= translated.leads(list(map(Profile, texts)))
    return sorted((names[b], names[a]) for a, b in chosen if a < len(corpus.sources) <= b)


def _frames_by_file(groups: Iterable[Sequence[Path]], settings: Settings) -> dict[Path, Frames]:
    paths = dict.fromkeys(path for group in groups for path in group)
    texts = ((path, _prepared(path, settings.language)) for path in paths)
    sentences = {path: text.sentence_wordings for path, text in texts if text.language == "en"}
    frames = label_sentences((s for some in sentences.values() for s in some), settings)
    return {path: {s: frames[s] for s in some} for path, some in sentences.items()}


def _count_roles(corpus: Corpus, detections: list[Passage], settings: Settings) -> RoleCounts:
    """Counts the suspicious documents' frame and role labels in true cases and in detections."""
    spans: dict[str, tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
    truth = [case for cases in corpus.truth.values() for case in cases]
    for column, passages in enumerate((truth, detections)):
        for passage in passages:
            spans[passage.a][column].append(passage.a_span)
    sentences = []
    for name in sorted(spans.keys() & corpus.suspicious.keys()):
        text, wanted = _prepared(corpus.suspicious[name], settings.language), spans[name]
        for words in text.sentences_in(Span(0, len(text))) if text.language == "en" else ():
            if any(map(text.span(words).overlap, union(wanted[0] + wanted[1]))):
                sentences.append((text.wording(words), text.span(words).start, wanted))
    frames = label_sentences((wording for wording, _, _ in sentences), settings)
    true = detected = both = 0
    for wording, start, wanted in sentences:
        for frame in frames[wording]:
            target, count = Span(start + frame.start, start + frame.end), len(labels([frame]))
            is_true, is_detected = (any(map(target.overlap, side)) for side in wanted)
            true, detected = true + count * is_true, detected + count * is_detected
            both += count * (is_true and is_detected)
    return RoleCounts(true, detected, both)
