"""Which words of the file and folder names are people's names, and where the texts have them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from corpora.documents import Document, Unread
from corpora.spans import Span, union

# Letters with their accents, Arabic vowel signs and invisible joiners; or a student number.
WORD = re.compile(r"(?:[^\W\d_]+[\u0300-\u036f\u064b-\u065f\u00ad\u200b-\u200d]*)+|\d{5,}")
UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")  # Chinese, Japanese, Korean
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,5}(?=/|$)")
WITHIN_A_NAME = re.compile(r"[ \u00a0,._'’-]{1,2}")
BEFORE_AN_AT_SIGN = re.compile(r"[\w.-]{0,40}@")
NOT_NAMES = frozenset(
    """a about am analysis and answer answers assignment assignments assignsubmission at
    attempt by chapter class copy course coursework doc document docx download draft drafts edit
    edited english essay essays exam file files final finished first for from history
    homework html hw in is it lab last late main midterm my name new notes odt of old on
    one onlinetext paper part pdf pm project question readme receipt reflection report research
    response review revised revision rtf source student students submission submissions
    summary task term test tex text the thesis three to two txt unit untitled updated version
    week with work writing zip""".split()  # noqa: SIM905
)
# Orders in which a course site runs a name's words together, counted from the first of its words.
RUN_TOGETHER = ((0, 1), (0, -1), (0, -2), (0, 1, 2), (0, 1, -1), (0, -2, -1))


class Name(NamedTuple):
    span: Span
    owners: frozenset[str]  # the submissions whose names have this word


@lru_cache(maxsize=1 << 16)
def _fold(word: str) -> str:
    """Course sites drop accents and case, so José is jose."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    return unicodedata.normalize("NFC", "".join(filter(str.isalnum, letters)))


def _words(name: str) -> set[str]:
    name = EXTENSION.sub("", name)
    parts = {_fold(word) for word in WORD.findall(f"{name} {CAMEL_HUMP.sub(' ', name)}")}
    return {part for part in parts - NOT_NAMES if len(part) > 1}


def _user_names(words: set[str]) -> set[str]:
    """What an email address might make of a name: johnsmith, jsmith."""
    parts = [word for word in words if word.isalpha()]
    two = list(permutations(parts, 2)) if len(parts) <= 3 else []
    return {a + b for a, b in two} | {a[0] + b for a, b in two if len(b) > 3}


def _fragments(words: set[str]) -> set[str]:
    """If a name is one long word, as Canvas has it, either end may be a name of its own."""
    whole, *others = [word for word in words if word.isalpha()] or [""]
    cuts = () if others else range(3, len(whole))
    return {part for cut in cuts for part in (whole[:cut], whole[-cut:])} - NOT_NAMES


def _rest_of_name(text: str, known: Name) -> Iterator[Name]:
    """Where a name ends a short line, the capitalised words just before it are part of it."""
    reached, end = known.span
    start = text.rfind("\n", 0, reached) + 1
    if reached - start > 40 or text[end : end + 1].strip("\n"):
        return
    for word in reversed(list(WORD.finditer(text, start, reached))):
        touches = text[word.end() : reached] in (" ", "-", "'", "’")
        if not (touches and word[0].istitle()) or _fold(word[0]) in NOT_NAMES:
            return
        reached = word.start()
        yield Name(Span(*word.span()), known.owners)


def _beginnings(words: Iterable[str]) -> set[str]:
    return {word[:end] for word in words for end in range(1, len(word))}


class _Use(NamedTuple):
    """A word in a text that a file name has too."""

    match: re.Match[str]
    word: str
    in_full_name: bool  # next to another word of the same name, or in an email address
    part_of: str = ""  # "smithjohn", if the file name has it only so


class Names:
    """A file name mixes names with titles. The texts tell which is which: they have an
    ordinary word in lower case, and a topic again and again."""

    def __init__(self, files: Iterable[Document | Unread], texts: Iterable[str]) -> None:
        stated: dict[str, set[str]] = defaultdict(set)  # by a student's folder or a course site
        in_file_names: dict[str, set[str]] = defaultdict(set)
        for file in files:
            in_file_names[file.submission] |= _words(file.name)
            if file.submission != file.name:
                stated[file.submission] |= _words(file.submission)
        self._stated = set().union(*stated.values())
        self._owners: dict[str, set[str]] = defaultdict(set)
        for owner, words in in_file_names.items():
            for word in words | stated[owner] | _user_names(stated[owner] or words):
                self._owners[word].add(owner)
        self._whole = set(self._owners)
        for owner, words in stated.items():
            for fragment in _fragments(words):
                self._owners[fragment].add(owner)
        fragments = self._owners.keys() - self._whole
        # Most words of a text start no run-together name, and are passed over with one look-up.
        self._beginnings = _beginnings(self._whole) | {word[1:] for word in self._whole}
        self._in_lower_case = _beginnings(min(one) for one in stated.values() if len(one) == 1)
        self._unspaced = [word for word in self._owners if UNSPACED.fullmatch(word)]

        self._when_capitalised = set(self._stated)
        self._within_a_name: set[str] = set()
        ordinary, topics = self._read(list(texts) if self._owners else [])
        self._always = self._whole - ordinary - topics - self._when_capitalised
        self._when_capitalised |= fragments - ordinary - topics
        self._always |= self._stated - ordinary
        for owner, words in in_file_names.items():
            certain = [word for word in words & self._always if word not in _user_names(words)]
            if not stated[owner] and len(certain) < 2:  # as in "Will Brown.txt"
                self._within_a_name |= {word for word in words if len(self._owners[word]) < 3}
                self._when_capitalised |= {w for w in words - topics if len(self._owners[w]) < 2}

    def _read(self, texts: list[str]) -> tuple[set[str], set[str]]:
        """The ordinary words and the topics. On the way, learn that "smithjohn" is John Smith."""
        in_lower_case: Counter[str] = Counter()
        in_texts: Counter[str] = Counter()
        often_in_texts: Counter[str] = Counter()
        for text in texts:
            uses = list(self._uses(text))
            alone = [use for use in uses if not use.in_full_name]
            in_lower_case.update(use.word for use in alone if use.match[0].islower())
            in_texts.update({use.word for use in uses})
            times = Counter(use.word for use in alone)
            often_in_texts.update(word for word in times if times[word] >= 4)
            for use in uses:
                if use.part_of and len(use.word) > 1 and use.word not in NOT_NAMES:
                    self._owners[use.word] |= self._owners[use.part_of]
                    self._when_capitalised.add(use.word)
        ordinary = {word for word, count in in_lower_case.items() if count > (word in self._stated)}
        many = max(4, len(texts) / 3)
        return ordinary, {w for w in in_texts if in_texts[w] > many or often_in_texts[w] > 1}

    def _uses(self, text: str) -> Iterator[_Use]:
        matches = list(WORD.finditer(text))
        words = [_fold(match[0]) for match in matches]
        for at, word in enumerate(words):
            if word in self._beginnings and (
                word in self._in_lower_case or not matches[at][0].islower()
            ):
                yield from self._run_together(matches, words, at)
            if word in self._owners:
                pairs = (matches[n : n + 2] for n in (at - 1, at) if 0 <= n < len(words) - 1)
                in_address = bool(BEFORE_AN_AT_SIGN.match(text, matches[at].end()))
                in_name = in_address or any(self._one_name(*two) for two in pairs)
                yield _Use(matches[at], word, in_name)

    def _run_together(
        self, matches: list[re.Match[str]], words: list[str], at: int
    ) -> Iterator[_Use]:
        """John Smith, where a file name has smithjohn, johnsmith or jsmith."""
        runs = [[at + step for step in order] for order in RUN_TOGETHER]
        runs = [run for run in runs if min(run) >= 0 and max(run) < len(words)]
        forms = [("".join([words[n] for n in run]), run) for run in runs]
        initial = [(words[at - 1][:1] + words[at], [at - 1, at])] if at else []
        for whole, run in forms + initial:
            if whole in self._whole:
                stretch = matches[min(run) : max(run) + 1]
                capitalised = not any(match[0].islower() for match in stretch)
                in_full = len(whole) == sum(len(match[0]) for match in stretch)
                if capitalised or (in_full and whole in self._stated):
                    yield from (_Use(matches[n], words[n], True, whole) for n in run)

    def _one_name(self, first: re.Match[str], second: re.Match[str]) -> bool:
        one, other = _fold(first[0]), _fold(second[0])
        alike = {one, other} <= self._whole and (one in self._stated) == (other in self._stated)
        return bool(
            one != other
            and first[0].islower() == second[0].islower()
            and (alike or not first[0].islower())
            and self._owners.get(one, set()) & self._owners.get(other, set())
            and WITHIN_A_NAME.fullmatch(first.string, first.end(), second.start())
        )

    @property
    def words(self) -> dict[str, tuple[list[str], bool]]:
        """Each word that is taken for a name: whose it is, and whether in lower case too."""
        names = sorted(self._always | self._when_capitalised | self._within_a_name)
        return {word: (sorted(self._owners[word]), word in self._always) for word in names}

    def find(self, text: str) -> list[Name]:
        if not self._owners:
            return []
        found = set()
        for match, word, in_full_name, part_of in self._uses(text):
            capitalised = not match[0].islower()
            if (
                part_of
                or word in self._always
                or (word in self._when_capitalised and (capitalised or in_full_name))
                or (word in self._within_a_name and capitalised and in_full_name)
            ):
                found.add(Name(Span(*match.span()), frozenset(self._owners[part_of or word])))
        found.update([more for name in found for more in _rest_of_name(text, name)])
        for name in self._unspaced:
            owners = frozenset(self._owners[name])
            found.update(Name(Span(*at.span()), owners) for at in re.finditer(name, text))
        return sorted(found, key=lambda name: name.span)

    def mask(self, text: str) -> str:
        """The text with a block for each letter of a name, so that offsets stay true."""
        pieces, done = [], 0
        for span in union(name.span for name in self.find(text)):
            pieces += [text[done : span.start], "█" * span.length]
            done = span.end
        return "".join([*pieces, text[done:]])
