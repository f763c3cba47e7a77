"""Labels many sentences with frames, by the back end that the user chose."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from threading import Lock

from frames.annotation import Frame, Labeller
from plagscan.running.workers import Workers

Frames = dict[str, list[Frame]]  # by sentence
_BATCH = 16
_LOADING = Lock()


@cache
def built_in_labeller() -> Labeller:
    from frames.labeller import BuiltInLabeller

    return BuiltInLabeller()


class Labelling:
    """Remembers, so that no sentence of a run is labelled twice."""

    def __init__(self, semafor: Path | None, workers: Workers, known: Frames | None = None) -> None:
        self._semafor, self._workers, self._known = semafor, workers, dict(known or {})
        self._early: dict[tuple[str, ...], Future[list[list[Frame]]]] = {}

    def expect(self, sentences: Sequence[str]) -> None:
        """Idle cores work on these until `frames` is next called."""
        new = [sentence for sentence in sentences if sentence not in self._known]
        for batch in () if self._semafor else _batches(new):
            if batch not in self._early:
                self._early[batch] = self._workers.meanwhile(partial(_label, batch))

    def frames(self, sentences: Iterable[str]) -> Frames:
        for batch, labelled in [one for one in self._early.items() if not one[1].cancel()]:
            self._known.update(zip(batch, labelled.result(), strict=True))
        self._early.clear()
        wanted = list(dict.fromkeys(sentences))
        if new := [sentence for sentence in wanted if sentence not in self._known]:
            self._known.update(zip(new, self._label(new), strict=True))
        return {sentence: self._known[sentence] for sentence in wanted}

    def _label(self, sentences: list[str]) -> list[list[Frame]]:
        if self._semafor:  # slow to start, so it gets everything at once
            from frames.semafor import Semafor

            return Semafor(self._semafor).label(sentences)
        labelled = self._workers.in_threads("Labelling frames", _label, _batches(sentences))
        return [frames for batch in labelled for frames in batch]


def _batches(sentences: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(sentences[at : at + _BATCH]) for at in range(0, len(sentences), _BATCH)]


def _label(batch: Sequence[str]) -> list[list[Frame]]:
    with _LOADING:
        labeller = built_in_labeller()
    return labeller.label(batch)
