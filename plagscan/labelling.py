"""Labels many sentences with frames, by the back end that the user chose."""

from collections.abc import Iterable
from functools import cache

from frames.annotation import Frame, Labeller
from plagscan.settings import Settings
from plagscan.workers import Workers

Frames = dict[str, list[Frame]]  # by sentence
_BATCH = 16


@cache
def built_in_labeller() -> Labeller:
    from frames.labeller import BuiltInLabeller

    return BuiltInLabeller()


def label_sentences(sentences: Iterable[str], settings: Settings) -> Frames:
    distinct = list(dict.fromkeys(sentences))
    if not distinct:
        return {}
    if settings.semafor:  # slow to start, so it gets everything at once
        from frames.semafor import Semafor

        return dict(zip(distinct, Semafor(settings.semafor).label(distinct), strict=True))
    batches = [distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH)]
    labelled = Workers(settings).in_threads("Labelling frames", built_in_labeller().label, batches)
    return dict(zip(distinct, (frames for batch in labelled for frames in batch), strict=True))
