"""Characters that look like ordinary text and defeat a word-for-word check."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from corpora.digits import respellings
from corpora.documents import Disguise
from corpora.spans import Span, union

# Each letter of another script, followed by the Latin letter that it passes for.
_PAIRS = (
    "аa сc ԁd еe һh іi јj кk ӏl оo рp ԛq ѕs ѵv ԝw хx уy үy ёë їï "  # Cyrillic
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
# Bilingual typists mix up the other Latin letters with their Cyrillic twins.
_ONLY_LATIN = re.compile(f"(?![aceiopxyABCEHIKMOPTX])[{_LATIN}]")
_WORD = re.compile(f"[^\\W\\d_]+(?:[{_ZERO_WIDTH}\xad]+[^\\W\\d_]+)*")
_SPACE = re.compile(f"[\xa0{_ODD_SPACES}]")
_INVISIBLE = re.compile(f"[{_ZERO_WIDTH}]+")
_ODD_SPACE = re.compile(f"[{_ODD_SPACES}]+")
_ANY = re.compile(f"[{''.join(_BORROWED)}{_STYLED}{_ZERO_WIDTH}{_ODD_SPACES}]")

_SLIPS = 2  # this many may come from a bilingual keyboard or a pasted title
_UNBROKEN_WORDS = 30
_STRAY_SHARE = 0.02  # of the words: web pages and typeset papers leave a few odd characters


class _Found(NamedTuple):
    kind: str
    spans: list[Span]
    example: str


def unmask(text: str) -> str:
    """The text at the same length, with plain spaces, and letters for what passes for them."""
    text = _without_look_alikes(text)
    pieces, done = [], 0
    for start, _, meant in respellings(text):
        pieces += [text[done:start], meant]
        done = start + len(meant)
    return "".join([*pieces, text[done:]])


def find_disguises(text: str) -> tuple[Disguise, ...]:
    return tuple(
        Disguise(kind, sum(span.length for span in spans), example)
        for kind, spans, example in _found(text)
    )


def disguised_spans(text: str) -> list[Span]:
    """Where the characters are that `find_disguises` counts, in order and apart."""
    return union(span for found in _found(text) for span in found.spans)


def _found(text: str) -> Iterator[_Found]:
    if not text.isascii() and _ANY.search(text):
        latin = _without_look_alikes(text)
        yield from (*_look_alikes(text), *_zero_width(latin), *_odd_spaces(text))
        text = latin
    else:
        yield from _no_break_spaces(text)
    yield from _digits(text)


def _without_look_alikes(text: str) -> str:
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
        undecided: list[re.Match[str]] = []
        after_foreign = False
        for word in _WORD.finditer(text, start, end):
            script = _script(word[0])
            if script == "foreign":
                undecided, after_foreign = [], True
            elif script == "either":
                undecided.append(word)
            else:
                masked += [] if after_foreign else undecided
                masked += [word] if script == "masked" else []
                undecided, after_foreign = [], False
        if not after_foreign:
            masked += undecided
    return masked


def _script(word: str) -> Literal["latin", "masked", "either", "foreign"]:
    if word.isascii():
        return "latin"
    only_latin = len(_ONLY_LATIN.findall(word))
    if len(_FOREIGN.findall(word)) > only_latin:
        return "foreign"
    if not _LOOK_ALIKE.search(word):
        return "latin"
    return "masked" if only_latin else "either"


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


def _look_alikes(text: str) -> Iterator[_Found]:
    words = _masked_words(_SPACE.sub(" ", text))
    evident = [word[0] for word in words if _is_evident(word[0])]
    if len(evident) > _SLIPS:
        in_use = set(_LOOK_ALIKE.findall("".join(evident)))
        spans = [Span(i, i + 1) for word in words for i in range(*word.span()) if text[i] in in_use]
        yield _Found("look-alike letters", spans, max(evident[:20], key=len)[:60])


def _digits(text: str) -> Iterator[_Found]:
    if words := respellings(text):
        spans = [
            Span(index, index + 1)
            for word in words
            for index, letter in enumerate(word.meant, word.start)
            if letter != text[index]
        ]
        example = max((word.written for word in words[:20]), key=len)
        yield _Found(
            "look-alike letters" if example.isalpha() else "digits for letters", spans, example
        )


def _zero_width(text: str) -> Iterator[_Found]:
    beside = [run for run in _INVISIBLE.finditer(text) if _latin_sides(text, run)]
    splitting = (run for run in beside if _latin_sides(text, run) == 2 and _splits_word(text, run))
    inside = list(islice(splitting, _SLIPS + 1))
    if len(inside) > _SLIPS or _is_habit(text, beside):
        yield _Found("zero-width characters", _spans(beside), _example(text, (inside or beside)[0]))


def _splits_word(text: str, run: re.Match[str]) -> bool:
    """Addresses and equations are given invisible break points honestly."""
    start, end = max(0, run.start() - 40), run.end() + 40
    token = text[start : run.start()].split()[-1] + text[run.end() : end].split()[0]
    letters = _INVISIBLE.sub("", token).strip(".,;:!?\"'“”‘’()")
    return len(letters) > 3 and letters.isalpha() and letters[1:].islower()


def _odd_spaces(text: str) -> Iterator[_Found]:
    between = [run for run in _ODD_SPACE.finditer(text) if _latin_sides(text, run) == 2]
    if _is_habit(text, between):
        yield _Found("odd spaces", _spans(between), _example(text, between[0]))
    else:
        yield from _no_break_spaces(text)


def _no_break_spaces(text: str) -> Iterator[_Found]:
    """Editors leave these here and there, but not between all the words of a passage."""
    if text.count("\xa0") < _UNBROKEN_WORDS:
        return
    stretches = re.finditer(f"[^ \n]{{{_UNBROKEN_WORDS},}}", text)
    unbroken = [s for s in stretches if len(re.findall(r"\w\xa0\w", s[0])) >= _UNBROKEN_WORDS]
    if unbroken:
        spans = [Span(i, i + 1) for s in unbroken for i in range(*s.span()) if text[i] == "\xa0"]
        yield _Found("odd spaces", spans, unbroken[0][0][:24].replace("\xa0", "[U+00A0]"))


def _spans(runs: list[re.Match[str]]) -> list[Span]:
    return [Span(*run.span()) for run in runs]


def _latin_sides(text: str, run: re.Match[str]) -> int:
    sides = text[max(0, run.start() - 1) : run.start()] + text[run.end() : run.end() + 1]
    return sum(bool(_HAS_LATIN.match(c)) for c in sides)


def _is_habit(text: str, runs: list[re.Match[str]]) -> bool:
    return len(runs) > 2 * _SLIPS and len(runs) > _STRAY_SHARE * text.count(" ")


def _example(text: str, run: re.Match[str]) -> str:
    """The characters cannot be seen, so the example names them."""
    around = text[max(0, run.start() - 12) : run.end() + 12].replace("\n", " ")
    return re.sub(f"[{_ZERO_WIDTH}{_ODD_SPACES}]", lambda c: f"[U+{ord(c[0]):04X}]", around)
