"""Recognises the print in a picture. RapidOCR's package holds its models: nothing is fetched."""

import re
from functools import cache
from importlib.resources import files
from statistics import median
from typing import Any, NamedTuple

from corpora import limits
from corpora.formats.draft import Look
from corpora.formats.layout.columns import in_order
from corpora.formats.layout.lines import Line, Run, Style
from corpora.formats.ocr import LONG_SIDE
from corpora.workers import allow_time

_SEARCHED_SIDE = 1_280  # pixels, which are enough to find the lines, in a third of the memory
_SURE = 0.85  # the model's score for a line
_LEGIBLE = 0.9  # the share of a page's lines, by length, that must be sure
_PROSE = 30  # bytes in a line: the labels of a chart are shorter
_LINE_POINTS = 15  # the height that every scan's lines are given, with the room around them
_VIETNAMESE = re.compile("[ươ]")  # the model leaves out its vowels with two marks, and is sure


class Recognised(NamedTuple):
    lines: list[Line]  # none, for a picture of something other than text
    is_whole: bool  # or there is also writing that could not be read


class _Strip(NamedTuple):
    """The corners of a line of print, in pixels."""

    top_left: complex
    top_right: complex
    bottom_right: complex
    bottom_left: complex

    @property
    def width(self) -> float:
        return abs(self.top_right - self.top_left)

    @property
    def height(self) -> float:
        return max(1.0, abs(self.bottom_left - self.top_left))

    def turned(self, quarters: int) -> "_Strip":
        return _Strip(*self[quarters:], *self[:quarters])


def recognise(picture: Any, page: int) -> Recognised:
    """The picture is one of Pillow's, and may lie on its side or upside down."""
    allow_time(limits.SECONDS_PER_PICTURE)
    picture = picture.convert("RGB")
    picture.thumbnail((2 * LONG_SIDE, 2 * LONG_SIDE))
    strips = _upright(picture, _strips(picture))
    writing = [strip for strip in strips if strip.width > 8 * strip.height]
    if not writing:
        return Recognised([], is_whole=True)
    texts = {strip: text for strip in strips if (text := _text(picture, strip))}
    share = sum(s.width for s in writing if s in texts) / sum(s.width for s in writing)
    whole = " ".join(texts.values())
    is_whole = share >= _LEGIBLE and len(_VIETNAMESE.findall(whole)) < 5
    if share < 0.5 or all(len(text.encode()) < _PROSE for text in texts.values()):
        return Recognised([], is_whole)
    return Recognised(in_order(_lines(texts, picture.size, page)), is_whole)


def _strips(picture: Any) -> list[_Strip]:
    """The longest first."""
    scale = min(2.0, _SEARCHED_SIDE / max(picture.size))
    small = picture.resize([max(32, round(side * scale)) for side in picture.size])
    boxes = getattr(_engine()(small, use_det=True, use_rec=False), "boxes", None)
    strips = [
        _Strip(*(complex(x, y) / scale for x, y in box)) for box in ([] if boxes is None else boxes)
    ]
    return sorted(strips, key=lambda strip: -max(strip.width, strip.height))


def _upright(picture: Any, strips: list[_Strip]) -> list[_Strip]:
    """The way up in which the longest lines can be read."""
    first = 1 if sum(strip.height - strip.width for strip in strips) > 0 else 0
    for strip in strips[:4]:
        for quarters in (first, first + 2):
            if _text(picture, strip.turned(quarters)):
                return [strip.turned(quarters) for strip in strips]
    return [strip.turned(first) for strip in strips]


def _text(picture: Any, strip: _Strip) -> str:
    """Nothing, unless the model is sure. In a script that it lacks, it sees a few letters."""
    from PIL import Image

    corners = [part for corner in (strip[0], *strip[:0:-1]) for part in (corner.real, corner.imag)]
    size = max(1, round(strip.width)), round(strip.height)
    line = picture.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
    result = _engine()(line, use_det=False, use_rec=True)
    text: str = "".join(result.txts or ()).strip()
    is_full = len(text) > 0.6 * strip.width / strip.height
    return text if is_full and result.scores[0] >= _SURE else ""


@cache
def _engine() -> Any:
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    models = [str(model) for model in (files("rapidocr") / "models").iterdir()]
    settings = {
        # Given no path, it would download a model whose file has changed.
        "Det.model_path": max(model for model in models if re.search(r"_det_\w*\.onnx$", model)),
        "Rec.model_path": max(model for model in models if re.search(r"_rec_\w*\.onnx$", model)),
        "Det.limit_side_len": 32,
        "Global.log_level": "critical",
        "Global.use_cls": False,
        "Global.use_preprocess_img": False,
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # each core has a worker
    }
    return RapidOCR(params=settings)


def _lines(texts: dict[_Strip, str], size: tuple[int, int], page: int) -> list[Line]:
    """Straightened, and all in one size."""
    longest = list(texts)[: 1 + len(texts) // 2]
    direction = sum(strip.top_right - strip.top_left for strip in longest)
    placing = abs(direction) / direction * _LINE_POINTS / median(s.height for s in longest)
    edges = [(complex(x, y) * placing).imag for x in (0, size[0]) for y in (0, size[1])]
    lines = []
    for strip, text in texts.items():
        corners = [corner * placing for corner in strip]
        run = Run(f"{text} ", Look(), min(c.real for c in corners), max(c.real for c in corners))
        baseline = max(edges) - sum(corners).imag / 4
        lines.append(Line(page, max(edges) - min(edges), [run], baseline, Style(Look())))
    return lines
