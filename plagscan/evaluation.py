"""`evaluate`: many comparisons, scored against a PAN corpus's annotations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from corpora.documents import Document, Origin
from corpora.pan.corpus import Corpus
from corpora.pan.layout import open_corpus, read_text
from corpora.paths import File
from corpora.spans import Passage, Span, WordRange, union
from frames.multilingual import default_encoder
from plagscan.alignment.views import is_read_whole
from plagscan.analysis.analysis import Analyser
from plagscan.analysis.context import Peers
from plagscan.analysis.encoding import encoded
from plagscan.analysis.labelling import Frames, Labelling
from plagscan.conventions import as_annotated
from plagscan.naming import printable
from plagscan.pipeline import EVALUATION, Request, find
from plagscan.retrieval import class_index
from plagscan.retrieval.candidates import by_meaning, least_meaning
from plagscan.running.workers import Workers
from plagscan.settings import Settings
from plagscan.text.words import Words, prepare
from plagscan.tiling.frames import labels
from reports.evaluation import Evaluation, RoleCounts, assess

LEAST_WORDING = 2.5  # of a lead, where the corpus does not name the pairs
MOST_SOURCES = 30
_SECONDS_PER_PAIR = 0.008


class _Suspect(NamedTuple):
    """A suspicious document and the sources to compare it with."""

    document: Document
    sources: list[Document]
    frames: Frames


def evaluate(corpus: File, *, roles: bool = False, **options: Any) -> Evaluation:
    """PAN marks all reuse, so nothing is excluded. `options` are those of `Settings`."""
    settings, opened = Settings(**options), open_corpus(corpus)
    with Workers(settings) as workers:
        labelling = Labelling(settings.semafor, workers)
        pairs = opened.pairs or find_sources(opened, settings, workers)
        workers.say(f"Pairs to compare: {len(pairs):,}")
        names = {a for a, _ in pairs}
        seconds = _SECONDS_PER_PAIR * len(pairs)
        seconds += 1e-6 * sum(opened.suspicious[a].stat().st_size for a in names)
        detect = partial(
            _detect, settings=replace(settings, jobs=1, scheduler=None, progress=False)
        )
        suspects = _suspects(opened, pairs, settings, labelling)
        found = workers.in_processes("Comparing documents", detect, suspects, len(names), seconds)
        detections = [passage for passages, _ in found for passage in passages]
        unchecked = sorted({check for _, checks in found for check in checks})
        counts = _count_roles(opened, detections, settings, labelling) if roles else None
    title = printable(Path(corpus).resolve().name)
    return assess(title, settings.method, opened, detections, counts, unchecked)


def _suspects(
    corpus: Corpus, pairs: Iterable[tuple[str, str]], settings: Settings, labelling: Labelling
) -> Iterator[_Suspect]:
    """Read as they are needed, and here, as a cluster's workers cannot see our files."""
    files: dict[str, list[Path]] = {}
    for a, b in pairs:
        files.setdefault(a, [corpus.suspicious[a]]).append(corpus.sources[b])
    sentences: dict[Path, list[str]] = {}
    if settings.method == "frames":  # all at once, as SEMAFOR is slow to start
        texts = ((path, _words(path, settings)) for path in {*chain(*files.values())})
        sentences = {path: text.sentence_wordings for path, text in texts if text.language == "en"}
        labelling.frames(chain(*sentences.values()))
    for suspicious, *sources in files.values():
        frames = labelling.frames(s for p in (suspicious, *sources) for s in sentences.get(p, ()))
        others = [_document(path, "source") for path in sources]
        yield _Suspect(_document(suspicious, "submission"), others, frames)


def _document(path: Path, origin: Origin) -> Document:
    name = f"{origin}/{path.name}"  # both folders may have one name
    return Document(name, read_text(path), name, origin)


def _words(path: Path, settings: Settings) -> Words:
    return prepare(read_text(path), settings.language)


def _detect(suspect: _Suspect, settings: Settings) -> tuple[list[Passage], set[str]]:
    """The detections, and the checks that could not run."""
    detections, unchecked = [], set[str]()
    with Workers(settings) as workers:
        for source in suspect.sources:
            request = Request(EVALUATION, [suspect.document, source], frames=suspect.frames)
            findings = find(request, settings, workers)
            (pair,) = findings.pairs
            unchecked.update(findings.unchecked)
            a, b = (name.partition("/")[2] for name in (pair.a, pair.b))
            passages = [replace(match.passage, a=a, b=b) for match in pair.matches]
            detections += as_annotated(
                passages, suspect.document.text, source.text, settings.language
            )
    return detections, unchecked


def find_sources(corpus: Corpus, settings: Settings, workers: Workers) -> list[tuple[str, str]]:
    files = [_document(path, "source") for path in corpus.sources.values()]
    files += [_document(path, "submission") for path in corpus.suspicious.values()]
    seconds = 5e-7 * sum(len(file.text) for file in files)
    analyse = Analyser(settings.language, excludes=False)
    texts = workers.in_processes("Indexing", analyse, files, len(files), seconds)
    kinds = [(class_index.by_wording([text.words for text in texts]), LEAST_WORDING)]
    if settings.method == "auto" and is_read_whole(texts, EVALUATION.most_read_whole):
        texts = encoded(texts, default_encoder(), workers, None, "Reading")
        kinds.append((by_meaning(texts, Peers(texts), workers), least_meaning(len(texts))))
    chosen, sources = set(), len(corpus.sources)
    for leads, least in kinds:
        across = (leads.a < sources) & (leads.b >= sources)
        chosen |= leads.where(across & (leads.weight >= least)).best(MOST_SOURCES).pairs()
    names = [*corpus.sources, *corpus.suspicious]
    return sorted((names[b], names[a]) for a, b in chosen)


def _count_roles(
    corpus: Corpus, detections: list[Passage], settings: Settings, labelling: Labelling
) -> RoleCounts:
    """Counts the suspicious documents' frame and role labels in true cases and in detections."""
    spans: dict[str, tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
    truth = [case for cases in corpus.truth.values() for case in cases]
    for column, passages in enumerate((truth, detections)):
        for passage in passages:
            spans[passage.a][column].append(passage.a_span)
    sentences = []
    for name in sorted(spans.keys() & corpus.suspicious.keys()):
        text, wanted = _words(corpus.suspicious[name], settings), spans[name]
        for words in text.sentences_in(WordRange(0, len(text))) if text.language == "en" else ():
            if any(map(text.span(words).overlap, union(wanted[0] + wanted[1]))):
                sentences.append((text.wording(words), text.span(words).start, wanted))
    frames = labelling.frames(wording for wording, _, _ in sentences)
    true = detected = both = 0
    for wording, start, wanted in sentences:
        for frame in frames[wording]:
            target, count = Span(start + frame.start, start + frame.end), len(labels([frame]))
            is_true, is_detected = (any(map(target.overlap, side)) for side in wanted)
            true, detected = true + count * is_true, detected + count * is_detected
            both += count * (is_true and is_detected)
    return RoleCounts(true, detected, both)
