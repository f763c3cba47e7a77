"""Digits and signs that are typed for letters, as in "c0mputers are g00d f0r us".

One such word proves nothing: H2O, 1st, Cdkn1a and p4ssw0rd are all written honestly. A disguise is
a stretch in which many words of the text's language are spelt so, as a rule its small words too.
"""

import re
import string
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, product
from typing import NamedTuple

# What each may stand for. In most type a capital I is drawn like an l.
_LETTERS = {"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "7": "t", "8": "b", "9": "g"}
_LETTERS |= {"@": "a", "$": "s", "I": "l"}
_LANGUAGES = ("en", "es", "fr", "de", "pt", "it", "nl", "sv", "da", "pl", "ro", "tr", "id")

_SHORTEST_ENGLISH = "a i am an as at be by do go he if in is it me my no of on or so to up us we"

_SHAPES = bytes(
    ord("a" if c.islower() else "0" if c in _LETTERS.keys() - {"I"} else c)
    for c in map(chr, range(256))
).translate(bytes.maketrans(string.ascii_uppercase.replace("I", "").encode(), b"A" * 25))
_SIGNS = (b"a0", b"aI", b"A0A")
_TOKEN = re.compile(r"(?<![\w@$\\=#%])(?<!\w[.:])[\w@$]{1,30}(?:['’]\w{1,2})?(?![\w@$\\=(]|[.:]\w)")
_MIXED = re.compile(r"[^\W\d_][\d@$]|[a-z]I|^[\d@$][a-z]")
_QUANTITY = re.compile(r"1st|3rd|\d*[04-9]th|[1-9]\d+[a-z]{0,2}|\$\d+\w?|[A-Z@]+\d+s?")

_REACH = 400  # characters, from one disguised word to the next
_FEWEST, _FEWEST_SMALL = 6, 2  # different words in a stretch, and small ones among them
_PLENTY = 15  # different words, which need no small ones
_HABIT = 2  # different words that show what one digit stands for


class Respelling(NamedTuple):
    start: int
    written: str
    meant: str  # of the same length


def respellings(text: str) -> list[Respelling]:
    """The disguised words, in order. Clean text is passed over at the speed of a byte search."""
    shapes = text.encode("latin-1", "replace").translate(_SHAPES)
    if sum(map(shapes.count, _SIGNS)) < _FEWEST - 2:
        return []
    found: list[Respelling] = []
    for start, end in _stretches(shapes):
        tokens = list(_TOKEN.finditer(text, start, end))
        if len({token[0] for token in tokens if _is_mixed(token[0])}) >= _FEWEST:
            found += _respelt(text, tokens)
    return found


def _stretches(shapes: bytes) -> Iterator[tuple[int, int]]:
    places = sorted(m.start() for sign in _SIGNS for m in re.finditer(sign, shapes))
    first = 0
    for last, place in enumerate(places):
        if last + 1 == len(places) or places[last + 1] - place > _REACH:
            if last - first + 1 >= _FEWEST - 2:
                start = shapes.rfind(b" ", 0, max(0, places[first] - _REACH // 4)) + 1
                end = shapes.find(b" ", place + _REACH // 4)
                yield (
                    max(start, places[first] - _REACH // 2),
                    min(len(shapes) if end < 0 else end, place + _REACH // 2),
                )
            first = last + 1


def _is_mixed(token: str) -> bool:
    has_other_digits = "2" in token or "6" in token or "_" in token
    return bool(_MIXED.search(token)) and not has_other_digits and not _QUANTITY.fullmatch(token)


def _readings(token: str, letters: dict[str, str]) -> Iterator[str]:
    choices = [letters.get(c, c.lower()[0]) for c in token]
    choices[0] += "i" * token.startswith("I")
    return map("".join, islice(product(*choices), 32))


def _respelt(text: str, tokens: list[re.Match[str]]) -> Iterator[Respelling]:
    counts = Counter(token[0] for token in tokens)
    small, is_word = _vocabulary(counts)
    letters = _habits([token for token in counts if _is_mixed(token)], small, is_word)
    # A bare "15" is "is" only where the writer has given up those letters altogether.
    plain = Counter("".join(token for token in counts if _is_mixed(token)))
    given_up = {c: "".join(x for x in xs if 10 * plain[x] < plain[c]) for c, xs in letters.items()}
    meanings = {token: _meaning(token, letters, given_up, small, is_word) for token in counts}
    for token in tokens:
        if meant := meanings[token[0]]:
            before = text[max(0, token.start() - 3) : token.start()].rstrip(' "“')
            meant = _cased(token[0], meant, is_first=before[-1:] in ".!?\n")
            yield Respelling(token.start(), token[0], meant)


def _habits(mixed: list[str], small: set[str], is_word: Callable[[str], bool]) -> dict[str, str]:
    """What each digit stands for, the likelier letter first. Nothing, if this is no disguise."""
    has_small = sum(not small.isdisjoint(_readings(token, _LETTERS)) for token in mixed)
    if has_small < _FEWEST_SMALL and len(mixed) < _PLENTY:
        return {}  # without loading the dictionary
    words = {}
    for token in mixed:
        letters = _LETTERS if not token.isupper() else _LETTERS | {"I": "i"}
        known = (r for r in _readings(token, letters) if r in small or (len(r) > 3 and is_word(r)))
        if not is_word(token.lower()) and (word := next(known, None)):
            words[word] = token
    is_prose = len(words) >= _FEWEST and len(small & words.keys()) >= _FEWEST_SMALL
    if len(words) < len(mixed) / 3 or not (is_prose or len(words) >= _PLENTY):
        return {}
    uses = Counter(
        pair
        for word, token in words.items()
        for pair in dict.fromkeys(zip(token, word, strict=True))
        if pair[0].lower()[0] != pair[1]
    )
    habits: dict[str, str] = {}
    for (mask, letter), count in uses.most_common():
        if count >= _HABIT or mask.isdigit():
            habits[mask] = habits.get(mask, "") + letter
    return habits


def _meaning(
    token: str,
    letters: dict[str, str],
    given_up: dict[str, str],
    small: set[str],
    is_word: Callable[[str], bool],
) -> str:
    """In lower case; or nothing, if the token is to stay as it is."""
    if not any(c in letters for c in token) or (token.isalpha() and is_word(token.lower())):
        return ""
    if token.isdigit() or _QUANTITY.fullmatch(token):
        whole = (r for r in _readings(token, given_up) if r.isalpha())
        return next((r for r in whole if r in small or (len(r) > 3 and is_word(r))), "")
    readings = (r for r in _readings(token, letters) if re.sub("['’]", "", r).isalpha())
    ranked = sorted(readings, key=lambda r: (r not in small, not is_word(r)))
    is_wordlike = sum(map(str.islower, token[1:])) > 2 and token[0] != "I"  # a name, a misspelling
    return ranked[0] if ranked and (is_wordlike or ranked[0] in small or is_word(ranked[0])) else ""


def _cased(token: str, meant: str, is_first: bool) -> str:
    is_shouted = sum(map(str.isupper, token.replace("I", ""))) > 1 and token.isupper()
    letters = [
        old if old.lower()[0] == new else new.upper() if is_shouted else new
        for old, new in zip(token, meant, strict=True)
    ]
    if meant == "i" or (is_first and letters[0] != token[0]):
        letters[0] = letters[0].upper()
    return "".join(letters)


def _vocabulary(counts: Counter[str]) -> tuple[set[str], Callable[[str], bool]]:
    """The small words of the text's language, and its dictionary."""
    from simplemma import is_known  # slow to load, and needed for few texts

    words = [(next(_readings(token, _LETTERS)), count) for token, count in counts.items()]
    language = max(_LANGUAGES, key=lambda one: sum(n for w, n in words if w in _small_words(one)))
    return _small_words(language), lambda word: word.isalpha() and is_known(word, language)


@cache
def _small_words(language: str) -> set[str]:
    from stop_words import get_stop_words

    words = {word for word in get_stop_words(language) if len(word) <= 5}
    if language == "en":  # whose list has every letter and country code
        return {word for word in words if len(word) > 2} | set(_SHORTEST_ENGLISH.split())
    return words
