"""A file's pictures of text: reads them where it can, and says which were not read."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from corpora import limits
from corpora.errors import UnreadableError
from corpora.formats import ocr
from corpora.formats.draft import PAGE_START, Paragraph

if TYPE_CHECKING:
    from corpora.formats.layout.lines import Line

LARGE_PICTURE = 12 * 72 * 72  # square points: four inches by three
CHARACTERS_PER_SQUARE_POINT = 0.01  # in ordinary print

_FORMATS = ("PNG", "JPEG", "TIFF", "GIF", "WEBP", "BMP", "HEIF", "AVIF")


class Scans:
    def __init__(self, unit: str) -> None:
        self._unit = unit  # page or picture
        self._tried = 0
        self._missed: dict[str, list[int]] = defaultdict(list)

    def lines(self, number: int, load: Callable[[], Any]) -> list["Line"]:
        if not ocr.is_installed():
            return self._miss(number, f"not read ({ocr.ADVICE})")
        self._tried += 1
        if self._tried > limits.PICTURES:
            return self._miss(number, f"not read, as the limit is {limits.PICTURES}")
        try:
            picture = load()
        except UnreadableError as reason:
            return self._miss(number, str(reason))
        from corpora.formats.recognition import recognise

        lines, is_whole = recognise(picture, number)
        if not is_whole:
            part = "partly " * bool(lines)
            self._miss(number, f"{part}illegible (handwriting, blur, or a script that OCR lacks)")
        return lines

    def paragraphs(self, number: int, load: Callable[[], Any]) -> list[Paragraph]:
        """Of a picture that stands among other text, and so starts no page."""
        from corpora.formats.layout.paragraphs import paragraphs  # few Word files need it

        found = list(paragraphs([[replace(line, page=0) for line in self.lines(number, load)]]))
        for one in found:
            one.runs = [run for run in one.runs if PAGE_START not in run[0]]
        return [one for one in found if any(text for text, _ in one.runs)]

    def _miss(self, number: int, reason: str) -> list["Line"]:
        self._missed[reason].append(number + 1)
        return []

    def unread(self) -> Iterator[str]:
        for reason, numbers in self._missed.items():
            yield f"scanned or pictured text, {listed(self._unit, numbers)}: {reason}"


def listed(unit: str, numbers: list[int]) -> str:
    """Such as "pages 2-5, 9"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    ranges = ", ".join(f"{run[0]}" if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
    return f"{unit}{'s' * (len(numbers) > 1)} {ranges}"


def with_pictures_read(written: list[Paragraph]) -> tuple[list[Paragraph], list[str]]:
    """Large pictures that take more room than the text may be the essay; others are its figures."""
    pictures = [one.picture for one in written if one.picture]
    room = sum(picture.area for picture in pictures if picture.area >= LARGE_PICTURE)
    if not room or sum(len(text) for one in written for text, _ in one.runs) > (
        room * CHARACTERS_PER_SQUARE_POINT
    ):
        return written, []
    scans, number = Scans("picture"), 0
    result = []
    for paragraph in written:
        result.append(paragraph)
        if picture := paragraph.picture:
            if picture.area >= LARGE_PICTURE:
                result += scans.paragraphs(number, partial(_load, picture.load))
            number += 1
    return result, list(scans.unread())


def open_picture(data: bytes) -> Any:
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener()
    try:
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise UnreadableError("too large") from None
    except (OSError, ValueError):
        raise UnreadableError("damaged, or in an unusual format") from None


def as_shown(picture: Any) -> Any:
    """The way up that the camera noted, and on white where it is transparent."""
    from PIL import Image, ImageOps

    try:
        picture.draft("RGB", (ocr.LONG_SIDE, ocr.LONG_SIDE))
        shown = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError):
        raise UnreadableError("damaged, or in an unusual format") from None
    return Image.alpha_composite(Image.new("RGBA", shown.size, "white"), shown)


def _load(load: Callable[[], bytes]) -> Any:
    return as_shown(open_picture(load()))
