"""Which words of the file and folder names are people's names, and whose."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from corpora.documents import Document, Unread
from corpora.owners.vocabulary import GENERIC
from reports.names.spelling import UNSPACED, WORD, spellings

NOT_NAMES = GENERIC | frozenset(
    """about analysis assignsubmission at author by course date download dr edit english finished
    from history html is it last miss mr mrs ms odt one onlinetext prof professor receipt research
    rtf source teacher three two writing zip""".split()  # noqa: SIM905
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,5}(?=/|$)")
_LONGEST_NAME = 4  # words that a course site runs together


class Entry(NamedTuple):
    """What is known of one word."""

    owners: frozenset[str]  # the submissions whose names have it
    stands_alone: bool  # else it is a name only beside another word of that name
    in_any_case: bool
    is_forename: bool
    is_guess: bool  # one end of a name that was run together


class Usage:
    """A file name mixes names with titles. The texts tell which is which: they have an ordinary
    word in lower case, and a topic again and again."""

    def __init__(self, texts: Sequence[str], readings: Sequence[str] = ()) -> None:
        self.in_lower_case: Counter[str] = Counter()
        in_texts: Counter[str] = Counter()
        often_in_texts: Counter[str] = Counter()
        for text in texts:
            times: Counter[str] = Counter()
            for word, count in Counter(WORD.findall(text)).items():
                times[spellings(word)[0]] += count
                self.in_lower_case[spellings(word)[0]] += count * word.islower()
            in_texts.update(times.keys())
            often_in_texts.update(word for word, count in times.items() if count >= 4)
        many = max(4, len(texts) / 3)
        self.topics = {w for w in in_texts if in_texts[w] > many or often_in_texts[w] > 1}
        read = {word for text in readings for word in WORD.findall(text) if not word.islower()}
        self.subjects = self.topics | {*_plain(read)}

    def is_ordinary(self, word: str) -> bool:
        """One use in lower case may be a hasty "ann"."""
        return self.in_lower_case[word] > 1


class Directory:
    def __init__(self, files: Sequence[Document | Unread], usage: Usage) -> None:
        self.usage = usage
        self.entries: dict[str, Entry] = {}
        self.user_names: dict[str, set[str]] = defaultdict(set)  # johnsmith, jsmith
        self.one_word: dict[str, set[str]] = defaultdict(set)  # all that a course site gave
        self.unspaced: dict[str, set[str]] = defaultdict(set)
        titles: dict[str, list[str]] = defaultdict(list)
        for file in files:
            titles[file.submission].append(file.name)
        filed = {owner: _words("/".join(own)) for owner, own in titles.items()}
        self._bearers = Counter(word for words in filed.values() for word in {*_plain(words)})
        # By a folder, a course site or a roster.
        stated = {owner: [] if own == [owner] else _words(owner) for owner, own in titles.items()}
        taken = {word for words in stated.values() for word in _plain(words)}
        for owner, own in titles.items():
            rest = [w for w in filed[owner] if not (stated[owner] and spellings(w)[0] in taken)]
            self._add(owner, stated[owner], rest)
            self._add_unspaced(owner, [owner, *own])

    def learn(self, owner: str, name: Sequence[str], is_stated: bool = True) -> None:
        """These words, in this order, are one person's name."""
        for at, word in enumerate(name):
            for form in spellings(word):
                alone = len(form) > 1 and form not in NOT_NAMES
                any_case = alone and self.usage.in_lower_case[form] <= is_stated
                self._enter(form, Entry(frozenset([owner]), alone, any_case, at == 0, False))

    def known_as(self, words: Sequence[str], by_initial: bool) -> set[str]:
        """Those who are known as smithjohn, johnsmith or jsmith, given John Smith."""
        forms = ["".join([*words[turn:], *words[:turn]]) for turn in range(len(words))]
        if by_initial and len(words[-1]) > 2:
            forms += [words[0][0] + words[-1], words[-1] + words[0]]
        return {owner for form in forms if len(form) > 3 for owner in self.one_word.get(form, ())}

    def _enter(self, word: str, new: Entry) -> None:
        old = self.entries.get(word)
        if old is None or old.is_guess > new.is_guess:
            self.entries[word] = new
        elif old.is_guess == new.is_guess:
            self.entries[word] = Entry(*(one | other for one, other in zip(old, new, strict=True)))  # type: ignore[operator]

    def _is_unusual(self, word: str) -> bool:
        is_used = self.usage.in_lower_case[word] or word in self.usage.topics
        return len(word) > 1 and word not in NOT_NAMES and not is_used

    def _add(self, owner: str, stated: list[str], filed: list[str]) -> None:
        certain = [word for word in filed if self._is_unusual(spellings(word)[0])]
        self.learn(owner, stated[::-1] if "," in owner else stated)
        self.learn(owner, certain, is_stated=False)
        if not stated:
            self._add_ordinary(owner, [w for w in _plain(filed) if w not in GENERIC], len(certain))
        name = [word for word in _plain(stated or certain) if word not in NOT_NAMES]
        for first, last in permutations(name[:_LONGEST_NAME], 2):
            for form in (first + last, first[0] + last)[: 1 + (len(last) > 3)]:
                self.user_names[form].add(owner)
        if len(name) == 1:
            self.one_word[name[0]].add(owner)
            cuts = range(3, len(name[0])) if stated else ()
            ends = {end for cut in cuts for end in (name[0][:cut], name[0][-cut:])}
            for end in filter(self._is_unusual, ends):
                self._enter(end, Entry(frozenset([owner]), True, False, False, True))

    def _add_ordinary(self, owner: str, filed: list[str], certain: int) -> None:
        """As in "Will Brown.txt" and "Tom English.txt"."""
        for word in filed if certain < 2 else filed[: certain + 1]:
            if certain < 2 and self._bearers[word] == 1 and word not in self.usage.topics:
                self.learn(owner, [word], is_stated=False)
            else:
                self._enter(word, Entry(frozenset([owner]), False, False, False, False))

    def _add_unspaced(self, owner: str, titles: list[str]) -> None:
        for title in titles:
            runs = [run for run in UNSPACED.findall(title) if run not in NOT_NAMES]
            whole = [" ".join(runs), "\u3000".join(runs), "".join(runs)] * (len(runs) == 2)
            for name in (*runs, *whole):
                if len(name) > 1:
                    self.unspaced[name].add(owner)


def _words(name: str) -> list[str]:
    """McDonald is one word, and AnnLee two."""
    words = WORD.findall(_EXTENSION.sub("", name))
    parts = [part for word in words for part in _CAMEL_HUMP.split(word)]
    return list(dict.fromkeys([*parts, *words]))


def _plain(words: Iterable[str]) -> list[str]:
    return [spellings(word)[0] for word in words]
