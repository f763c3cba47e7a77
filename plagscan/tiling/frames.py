"""Turns a text's frames into the symbols that are tiled."""

from collections.abc import Iterable

from corpora.spans import Span
from frames.annotation import Frame, Labeller
from plagscan.text.prepared import Prepared


def label_text(text: Prepared, labeller: Labeller) -> list[tuple[Span, list[Frame]]]:
    """Each sentence's words, and its frames with offsets into `text.wording` of those words."""
    sentences = text.sentences_in(Span(0, len(text)))
    frames = labeller.label([text.wording(sentence) for sentence in sentences])
    return list(zip(sentences, frames, strict=True))


def labels(frames: Iterable[Frame]) -> list[str]:
    """The rows of Tables 1 and 2 in Lee et al. (2019): one for each role, or one for the frame."""
    return [
        f"{frame.name}.{role}"
        for frame in frames
        for role in [role.name for role in frame.roles] or [""]
    ]
