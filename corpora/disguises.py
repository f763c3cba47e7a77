"""Characters that look like ordinary text and defeat a word-for-word check."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from corpora.documents import Disguise

# Each letter of another script, followed by the Latin letter that it passes for.
_PAIRS = (
    "аa сc ԁd еe һh іi јj кk ӏl оo рp ԛq ѕs ѵv ԝw хx уy үy "  # Cyrillic
    "АA ВB СC ЕE НH ІI ӀI ЈJ КK МM ОO РP ԚQ ЅS ТT ԜW ХX УY ҮY "
    "αa ϲc ιi ϳj κk οo ρp υu νv χx γy "  # Greek
    "ΑA ΒB ϹC ΕE ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX ΥY ΖZ "
    "ցg հh ոn օo զq սu ՕO ՏS ՍU "  # Armenian
    "ᎪA ᏴB ᏟC ᎠD ᎬE ᏀG ᎻH ᎫJ ᏦK ᏞL ᎷM ᏢP ᏚS ᎢT ᏙV ᎳW ᏃZ "  # Cherokee
    "ɑa ɡg ⅽc ⅾd ⅰi ⅼl ⅿm ⅴv ⅹx ⅭC ⅮD ⅠI ⅬL ⅯM ⅤV ⅩX"  # phonetic letters, Roman numerals
)
_BORROWED = {pair[0]: pair[1] for pair in _PAIRS.split()}
_STYLED = "Ａ-Ｚａ-ｚ\U0001d400-\U0001d6a3"  # full-width and mathematical alphabets
# These have honest uses beside Latin letters, as in "TNFα", "ρgh", phonetics and equations.
_SYMBOL = re.compile("[αικρυνχγɑɡⅠ-ⅿ\U0001d434-\U0001d49b]")
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_ZERO_WIDTH = "\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff\U000e0000-\U000e007f"
_ODD_SPACES = "\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164\uffa0"

_LOOK_ALIKE = re.compile(f"[{''.join(_BORROWED)}{_STYLED}]")
_FOREIGN = re.compile(f"[^{_LATIN}{''.join(_BORROWED)}{_STYLED}{_ZERO_WIDTH}\xadﬀ-ﬆ]")
_HAS_LATIN = re.compile(f"[{_LATIN}]")
_WORD = re.compile(f"[^\\W\\d_]+(?:[{_ZERO_WIDTH}\xad]+[^\\W\\d_]+)*")
_SPACE = re.compile(f"[\xa0{_ODD_SPACES}]")
_INVISIBLE = re.compile(f"[{_ZERO_WIDTH}]+")
_ODD_SPACE = re.compile(f"[{_ODD_SPACES}]+")
_ANY = re.compile(f"[{''.join(_BORROWED)}{_STYLED}{_ZERO_WIDTH}{_ODD_SPACES}]")

_SLIPS = 2  # this many may come from a bilingual keyboard or a pasted title
_STRAY_SHARE = 0.02  # of the words: web pages and typeset papers leave a few odd characters


def unmask(text: str) -> str:
    """The text at the same length, with Latin letters for look-alikes and with plain spaces."""
    if text.isascii():
        return text
    text = _SPACE.sub(" ", text)
    words = _masked_words(text)
    in_use = {letter for word in words if _is_evident(word[0]) for letter in word[0]}
    pieces, done = [], 0
    for word in words:
        letters = (c if _is_greek_symbol(c) and c not in in_use else _latin(c) for c in word[0])
        pieces += [text[done : word.start()], "".join(letters)]
        done = word.end()
    return "".join([*pieces, text[done:]])


def find_disguises(text: str) -> tuple[Disguise, ...]:
    if text.isascii() or not _ANY.search(text):
        return ()
    return (*_look_alikes(text), *_zero_width(text), *_odd_spaces(text))


@cache
def _latin(letter: str) -> str:
    if not _LOOK_ALIKE.match(letter):
        return letter
    return _BORROWED.get(letter) or unicodedata.normalize("NFKC", letter)


def _is_greek_symbol(letter: str) -> bool:
    return "α" <= letter <= "ω" and _SYMBOL.match(letter) is not None


def _masked_words(text: str) -> list[re.Match[str]]:
    """The words with look-alikes, but for those that belong to a stretch of another script."""
    masked = []
    for start, end in _lines_with_look_alikes(text):
        words = list(_WORD.finditer(text, start, end))
        waiting: list[re.Match[str]] = []  # words that could be of either script
        after_foreign = False
        for word in words:
            if word[0].isascii() or not _FOREIGN.search(word[0]):
                has_look_alike = not word[0].isascii() and _LOOK_ALIKE.search(word[0])
                if has_look_alike:
                    waiting.append(word)
                if not _HAS_LATIN.search(word[0]):
                    continue
                masked += [w for w in waiting if not after_foreign or w is word]
                after_foreign = False
            else:
                after_foreign = True
            waiting = []
        if not after_foreign:
            masked += waiting
    return masked


def _lines_with_look_alikes(text: str) -> Iterator[tuple[int, int]]:
    """With the lines around them, so that a short line has neighbours to be judged by."""
    start = end = 0
    position = 0
    while found := _LOOK_ALIKE.search(text, position):
        before = text.rfind("\n", end, max(end, found.start() - 40)) + 1
        if before > end:
            yield start, end
            start = before
        position = _line_end(text, found.end())
        end = _line_end(text, position + 40)
    yield start, end


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _is_evident(word: str) -> bool:
    """Whether no honest writer would spell a word like this."""
    look_alikes = _LOOK_ALIKE.findall(word)
    if not _HAS_LATIN.search(word):
        return len(word) > 3 and not any(c in _BORROWED or _SYMBOL.match(c) for c in word)
    if not all(map(_SYMBOL.match, look_alikes)):
        return True
    inside = any(map(_is_greek_symbol, word[1:-1]))
    return inside and len(word) > 4 and word[1:].islower()


def _look_alikes(text: str) -> Iterator[Disguise]:
    words = [word[0] for word in _masked_words(_SPACE.sub(" ", text))]
    evident = [word for word in words if _is_evident(word)]
    if len(evident) > _SLIPS:
        in_use = set(_LOOK_ALIKE.findall("".join(evident)))
        count = sum(letter in in_use for word in words for letter in word)
        yield Disguise("look-alike letters", count, max(evident[:20], key=len)[:60])


def _zero_width(text: str) -> Iterator[Disguise]:
    runs = list(_INVISIBLE.finditer(text))
    inside = [run for run in runs if _latin_sides(text, run) == 2 and _splits_word(text, run)]
    beside = [run for run in runs if _latin_sides(text, run)]
    if len(inside) > _SLIPS or _is_habit(text, beside):
        count = sum(len(run[0]) for run in beside)
        yield Disguise("zero-width characters", count, _example(text, (inside or beside)[0]))


def _splits_word(text: str, run: re.Match[str]) -> bool:
    """Addresses and equations are given invisible break points honestly."""
    start, end = max(0, run.start() - 40), run.end() + 40
    token = text[start : run.start()].split()[-1] + text[run.end() : end].split()[0]
    letters = _INVISIBLE.sub("", token).strip(".,;:!?\"'“”‘’()")
    return len(letters) > 3 and letters.isalpha() and letters[1:].islower()


def _odd_spaces(text: str) -> Iterator[Disguise]:
    between = [run for run in _ODD_SPACE.finditer(text) if _latin_sides(text, run) == 2]
    if _is_habit(text, between):
        yield Disguise("odd spaces", len(between), _example(text, between[0]))


def _latin_sides(text: str, run: re.Match[str]) -> int:
    sides = text[max(0, run.start() - 1) : run.start()] + text[run.end() : run.end() + 1]
    return sum(bool(_HAS_LATIN.match(c)) for c in sides)


def _is_habit(text: str, runs: list[re.Match[str]]) -> bool:
    return len(runs) > 2 * _SLIPS and len(runs) > _STRAY_SHARE * text.count(" ")


def _example(text: str, run: re.Match[str]) -> str:
    """The characters cannot be seen, so the example names them."""
    around = text[max(0, run.start() - 12) : run.end() + 12].replace("\n", " ")
    return re.sub(f"[{_ZERO_WIDTH}{_ODD_SPACES}]", lambda c: f"[U+{ord(c[0]):04X}]", around)
