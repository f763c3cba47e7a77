"""Labels many sentences with frames, by the back end that the user chose."""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import cache
from threading import Thread

from frames.annotation import Frame, Labeller
from plagscan.settings import Settings
from plagscan.workers import Workers

Frames = dict[str, list[Frame]]  # by sentence
_BATCH = 16


@cache
def built_in_labeller() -> Labeller:
    from frames.labeller import BuiltInLabeller

    return BuiltInLabeller()


def label_meanwhile(sentences: Iterable[str], settings: Settings) -> Future[Frames]:
    """Starts labelling, for a caller that has other work to do first."""
    future: Future[Frames] = Future()

    def label() -> None:
        try:
            future.set_result(label_sentences(sentences, settings))
        except Exception as error:  # raised again where the result is asked for
            future.set_exception(error)

    if settings.jobs == 1 or settings.semafor:  # only this thread could stop SEMAFOR on Ctrl-C
        label()
    else:
        Thread(target=label, daemon=True).start()
    return future


def label_sentences(
    sentences: Iterable[str], settings: Settings, known: Frames | None = None
) -> Frames:
    """The frames that are `known`, and those of the sentences that are not among them."""
    known = known or {}
    distinct = [sentence for sentence in dict.fromkeys(sentences) if sentence not in known]
    if not distinct:
        return known
    if settings.semafor:  # slow to start, so it gets everything at once
        from frames.semafor import Semafor

        return known | dict(zip(distinct, Semafor(settings.semafor).label(distinct), strict=True))
    batches = [distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH)]
    labelled = Workers(settings).in_threads("Labelling frames", built_in_labeller().label, batches)
    return known | dict(
        zip(distinct, (frames for batch in labelled for frames in batch), strict=True)
    )
