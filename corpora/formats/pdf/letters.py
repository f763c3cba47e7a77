"""The characters of a page, at the indexes that PDFium gives them."""

import ctypes
import re
import unicodedata
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

GONE = "\ufdd1"  # a noncharacter, which keeps the place of one that was taken out

_ABOVE = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c",
        strict=True,
    )
)
_BELOW = {"¸": "\u0327", "˛": "\u0328"}
_ACCENT = re.compile(f"[{re.escape(''.join(_ABOVE | _BELOW))}]|(?<![^\\W\\d_])[\u0300-\u030c]")
_DOTTED = {"ı": "i", "ȷ": "j", "\x10": "i", "\x19": "i"}
# TeX's bitmap fonts name no letters, so these come as their places in its T1 or OT1 encoding.
_TEX_CODES = dict(zip("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”–—ﬀﬁﬂﬃﬄ", strict=True))
_TEX_CODES |= dict(zip("\v\f\r\x0e\x0f", "ﬀﬁﬂﬃﬄ", strict=True))
_TEX_LIGATURE = re.compile("[\v\f\x0e\x1b-\x1f](?<![^ a-z].)[a-z]{2}")


class Box(NamedTuple):
    left: float
    right: float
    baseline: float


class Letters:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._text_page = page.get_textpage()
        self.handle = handle = self._text_page.raw
        codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(self._text_page.count_chars()))
        text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        text = _with_tex_ligatures(text) if _TEX_LIGATURE.search(text) else text
        # Word for Mac draws each space as four characters. PDFium's own line breaks are CR LF.
        text = re.sub("[\t\xa0]|\r(?!\n)", " ", text)
        self.text = self._with_accents_placed(text) if _ACCENT.search(text) else text

    def box(self, index: int) -> Box:
        """The room that a character takes in its line."""
        loose, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetLooseCharBox(self.handle, index, loose)
        raw.FPDFText_GetCharOrigin(self.handle, index, x, y)
        return Box(loose.left, loose.right, y.value)

    def origin(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self.handle, index, x, y)
        return x.value

    def ink(self, index: int) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        left, bottom, right, top = self._text_page.get_charbox(index)
        return left, bottom, right, top

    def drawing(self, index: int) -> bytes:
        """The same for all letters that one instruction drew."""
        return bytes(raw.FPDFText_GetTextObject(self.handle, index))

    def is_guessed(self, index: int) -> bool:
        """A space or a line break that PDFium has put in. Among Arabic it does not own to them."""
        if raw.FPDFText_IsGenerated(self.handle, index) == 1:
            return True
        _, bottom, _, top = self.ink(index)
        return bottom == top

    def _with_accents_placed(self, text: str) -> str:
        """TeX draws an accent, steps back, and draws the letter."""
        letters = list(text)
        for accent in _ACCENT.finditer(text):
            mark = (_ABOVE | _BELOW).get(accent[0], accent[0])
            for index in self._beneath(accent.start(), accent[0] in _BELOW, len(text)):
                base = _DOTTED.get(letters[index], letters[index])
                joined = unicodedata.normalize("NFC", base + mark)
                if base.isalpha() and len(joined) == 1:
                    letters[index], letters[accent.start()] = joined, GONE
                    self._close_up(letters, accent.start())
                    break
        return "".join(letters)

    def _beneath(self, accent: int, is_below: bool, count: int) -> list[int]:
        """The characters that an accent overlaps. PDFium may list it far from its letter."""
        box, (left, bottom, right, top) = self.box(accent), self.ink(accent)
        width = max(box.right - box.left, right - left)
        y = top + width / 2 if is_below else bottom - width * 0.6
        at = raw.FPDFText_GetCharIndexAtPos(self.handle, (left + right) / 2, y, width, width / 2)
        return [
            index
            for index in (accent + 1, accent - 1, accent + 2, at)
            if 0 <= index < count and _overlap(box, self.box(index))
        ]

    def _close_up(self, letters: list[str], gone: int) -> None:
        """Takes out the spaces that were guessed from the accent's position."""
        blank = (" ", "\r", "\n", GONE)
        before = next((i for i in range(gone, -1, -1) if letters[i] not in blank), None)
        after = next((i for i in range(gone, len(letters)) if letters[i] not in blank), None)
        if before is None or after is None:
            return
        one, other = self.box(before), self.box(after)
        width = max(one.right - one.left, other.right - other.left)
        if abs(one.baseline - other.baseline) < 1 and abs(other.left - one.right) < 0.25 * width:
            for index in filter(self.is_guessed, range(before + 1, after)):
                letters[index] = GONE


def _with_tex_ligatures(text: str) -> str:
    beside_letters = "[\v\f\x0e-\x1f](?<=[a-z.,].)|[\v-\x1f](?=[a-zA-Z])"
    return re.sub(beside_letters, lambda code: _TEX_CODES.get(code[0], code[0]), text)


def _overlap(one: Box, other: Box) -> bool:
    narrower, wider = sorted(box.right - box.left for box in (one, other))
    shared = min(one.right, other.right) - max(one.left, other.left)
    return shared > 0.45 * narrower and abs(one.baseline - other.baseline) < wider
