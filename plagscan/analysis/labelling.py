"""Labels many sentences with frames, by the back end that the user chose."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from frames.annotation import Frame, Labeller
from plagscan.running.workers import Workers

Frames = dict[str, list[Frame]]  # by sentence
_BATCH = 16


@cache
def built_in_labeller() -> Labeller:
    from frames.labeller import BuiltInLabeller

    return BuiltInLabeller()


class Labelling:
    """Remembers, so that no sentence of a run is labelled twice."""

    def __init__(self, semafor: Path | None, workers: Workers, known: Frames | None = None) -> None:
        self._semafor, self._workers, self._known = semafor, workers, dict(known or {})

    def frames(self, sentences: Iterable[str]) -> Frames:
        wanted = list(dict.fromkeys(sentences))
        if new := [sentence for sentence in wanted if sentence not in self._known]:
            self._known.update(zip(new, self._label(new), strict=True))
        return {sentence: self._known[sentence] for sentence in wanted}

    def _label(self, sentences: list[str]) -> list[list[Frame]]:
        if self._semafor:  # slow to start, so it gets everything at once
            from frames.semafor import Semafor

            return Semafor(self._semafor).label(sentences)
        batches = [sentences[at : at + _BATCH] for at in range(0, len(sentences), _BATCH)]
        labelled = self._workers.in_threads("Labelling frames", built_in_labeller().label, batches)
        return [frames for batch in labelled for frames in batch]
