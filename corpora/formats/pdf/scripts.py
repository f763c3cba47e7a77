"""From glyphs as they stand in a row to letters as they are read."""

import re
import unicodedata
from bisect import bisect_right
from itertools import groupby, pairwise

from corpora.formats.pdf.glyphs import Piece

_LEFTWARD = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# Hebrew, Arabic, and the scripts of South and South-East Asia.
SHAPED = re.compile(f"[{_LEFTWARD}\u0900-\u109f\u1780-\u17ff]")
_LEFTWARD_LETTER = re.compile(f"[{_LEFTWARD}]")
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
# Vowels that are drawn before the consonants which they follow, and what joins consonants.
_DRAWN_FIRST = "िিেৈਿિେெேைെേൈෙෛ"
_VIRAMAS = "़়্੍્्୍്්"
_NON_JOINER = "\u200c"
# As shares of the size of the type. Of a syllable only the ink is known, which is narrower.
_NARROW_SPACE, _SPACE, _BEARING = 0.1, 0.15, 0.07
_OPENING, _CLOSING = "([{«", ")]}»"

# Of a row's directions: words that run rightward, with what stands between them; and numbers.
_RIGHTWARD_STRETCH = re.compile(r"(?:N(?:[N,]*N)? *)?L(?:[LN ,?]*[LN])?|N(?:,?N)*")
_LEFTWARD_STRETCH = re.compile(r"R(?:[RN ,?]*R)?")


def is_right_to_left(text: str, share: float = 0.5) -> bool:
    leftward = len(_LEFTWARD_LETTER.findall(text))
    return leftward > 0 and leftward > share * sum(map(str.isalpha, text))


def in_reading_order(glyphs: list[Piece], page_runs_left: bool) -> list[Piece]:
    """Nothing, if the glyphs are printed over each other."""
    row = _with_marks(sorted(glyphs, key=_place))
    text = "".join(glyph.text for glyph in row)
    if not SHAPED.search(text) and _is_overprinted(row):
        return []
    row = _with_vowels_in_place(_spaced(row))
    if _LEFTWARD_LETTER.search(text):
        if page_runs_left or is_right_to_left(text, share=0.75):
            row = _turned(row, _RIGHTWARD_STRETCH)[::-1]
        else:
            row = _turned(row, _LEFTWARD_STRETCH, keep=re.compile(r"N(?:,?N)*"))
        row = _with_brackets_facing_in(row)
    return _merged(row)


def _place(glyph: Piece) -> tuple[float, float]:
    """The ink of a letter may begin a little before a non-joiner, which takes no room."""
    lead = _NARROW_SPACE * glyph.points if glyph.text in (" ", _NON_JOINER) else 0.0
    return round(glyph.left - lead, 1), glyph.right


def _is_overprinted(row: list[Piece]) -> bool:
    inked = [glyph for glyph in row if glyph.text != " "]
    return any(b.left < (a.left + a.right) / 2 for a, b in pairwise(inked))


def _with_marks(row: list[Piece]) -> list[Piece]:
    """Each vowel mark goes with the letter that it hangs on."""
    is_mark = [all(unicodedata.category(c) == "Mn" for c in glyph.text) for glyph in row]
    bases = [glyph for glyph, mark in zip(row, is_mark, strict=True) if not mark]
    lettered = [number for number, base in enumerate(bases) if base.text != " "]
    lefts = [bases[number].left for number in lettered]
    for glyph in (glyph for glyph, mark in zip(row, is_mark, strict=True) if mark and lettered):
        number = lettered[max(0, bisect_right(lefts, (glyph.left + glyph.right) / 2) - 1)]
        bases[number] = bases[number]._replace(text=bases[number].text + glyph.text)
    return bases


def _spaced(row: list[Piece]) -> list[Piece]:
    """TeX draws no spaces, and only leaves gaps. Others draw one even for a non-joiner."""
    gaps = sorted(b.left - a.right for a, b in pairwise(row))
    tracking = max(0.0, gaps[len(gaps) // 2]) if len(gaps) > 10 else 0.0
    spaced: list[Piece] = []
    blank = None
    for glyph in row:
        if glyph.text == " ":
            blank = glyph
            continue
        if spaced:
            last = spaced[-1]
            least = _SPACE + _BEARING * (glyph.is_spelt_out + last.is_spelt_out)
            if blank or glyph.left - last.right - tracking > least * glyph.points:
                text = _NON_JOINER if blank and _only_parts(blank, glyph) else " "
                spaced.append(last._replace(text=text, left=last.right, right=glyph.left))
        spaced.append(glyph)
        blank = None
    return spaced


def _only_parts(blank: Piece, glyph: Piece) -> bool:
    takes_no_room = glyph.left - blank.left <= _NARROW_SPACE * glyph.points
    return takes_no_room and not blank.is_spelt_out and bool(_LEFTWARD_LETTER.match(glyph.text))


def _with_vowels_in_place(row: list[Piece]) -> list[Piece]:
    ordered: list[Piece] = []
    waiting: list[Piece] = []
    for glyph, following in zip(row, [*row[1:], None], strict=True):
        if glyph.text in _DRAWN_FIRST and not glyph.is_spelt_out and not waiting:
            waiting = [glyph]
            continue
        ordered.append(glyph)
        if glyph.text[-1] not in _VIRAMAS or following is None or following.text == " ":
            ordered, waiting = ordered + waiting if waiting else ordered, []
    return ordered + waiting


def _direction(glyph: Piece) -> str:
    kinds = {unicodedata.bidirectional(c) for c in glyph.text}
    for direction, members in (("R", {"R", "AL"}), ("L", {"L"}), ("N", {"EN", "AN"})):
        if kinds & members:
            return direction
    return " " if glyph.text == " " else "," if "CS" in kinds else "?"


def _turned(
    row: list[Piece], stretches: re.Pattern[str], keep: re.Pattern[str] | None = None
) -> list[Piece]:
    row = list(row)
    for found in stretches.finditer("".join(map(_direction, row))):
        stretch = row[found.start() : found.end()]
        row[found.start() : found.end()] = (_turned(stretch, keep) if keep else stretch)[::-1]
    return row


def _with_brackets_facing_in(row: list[Piece]) -> list[Piece]:
    """Some files name a mirrored bracket by its shape and some by its use, so go by its place."""
    texts = [" ", *(glyph.text for glyph in row), " "]
    for number, glyph in enumerate(row):
        before, after = texts[number][-1].isalnum(), texts[number + 2][0].isalnum()
        if glyph.text in (*_OPENING, *_CLOSING) and before != after:
            facing = (_CLOSING, _OPENING) if after else (_OPENING, _CLOSING)
            row[number] = glyph._replace(text=glyph.text.translate(str.maketrans(*facing)))
    return row


def _merged(row: list[Piece]) -> list[Piece]:
    """A piece for each word, or for each part of one that is drawn differently."""
    pieces: list[Piece] = []
    for (is_space, _), group in groupby(row, lambda glyph: (glyph.text == " ", glyph.style)):
        glyphs = list(group)
        text = "".join(glyph.text for glyph in glyphs)
        text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
        if is_space and pieces:
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + " ")
        else:
            left, right = min(g.left for g in glyphs), max(g.right for g in glyphs)
            pieces.append(glyphs[0]._replace(text=text, left=left, right=right))
    return pieces
