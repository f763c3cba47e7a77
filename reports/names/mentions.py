"""Finds people in a text. A name is taken whole: Ann Diaz is neither Ann Lee nor Bo Diaz."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from corpora.spans import Span
from reports.names.directory import NOT_NAMES, Directory, Entry
from reports.names.identifiers import SHORT_LINE, line_around
from reports.names.spelling import WORD, spellings

# "maybe" could be someone else, or no name at all; "subject" is someone whom the text is about.
Certainty = Literal["sure", "maybe", "subject"]

_JOINS = re.compile(r"[ \u00a0]{1,2}|[,.] ?|[_'’-]")
_SENTENCE_BREAK = re.compile(r"[.!?:\n\"“]")
_HONORIFICS = frozenset(["mr", "mrs", "ms", "miss", "mx"])
_OFTEN = 3


class Mention(NamedTuple):
    span: Span
    owners: frozenset[str]  # the submissions that it may stand for; none for a stranger's address
    certainty: Certainty = "sure"


class _Word(NamedTuple):
    span: Span
    plain: str
    is_lower: bool
    entry: Entry | None


class Run(NamedTuple):
    """Words of a text, by their numbers, that are one person's name."""

    first: int
    last: int
    owners: frozenset[str]


class Reading:
    """One text. `shown` is the same with its disguises undone, and `evidence` its passages."""

    def __init__(
        self,
        directory: Directory,
        text: str,
        shown: str,
        author: str,
        evidence: Sequence[Span] = (),
    ) -> None:
        self._directory, self._usage = directory, directory.usage
        self._text, self._author, self._evidence = shown, author, evidence
        self.words: list[_Word] = []
        is_disguised = text != shown
        for word in WORD.finditer(shown):
            forms = spellings(word[0])
            if is_disguised:  # a Russian name may look like a disguise
                forms += spellings(text[word.start() : word.end()])
            entry = next(filter(None, map(directory.entries.get, forms)), None)
            self.words.append(_Word(Span(*word.span()), forms[0], word[0].islower(), entry))

    def mentions(self) -> Iterator[Mention]:
        taken: set[int] = set()
        for run in self.full_names():
            taken.update(range(run.first, run.last + 1))
            yield self._mention(run, "sure")
        for at, word in enumerate(self.words):
            if at in taken:
                continue
            if word.entry and (certainty := self._alone(at, word.entry)):
                yield self._mention(Run(at, at, word.entry.owners), certainty)
            elif word.plain in self._directory.user_names and not self._is_ordinary(at):
                owners = frozenset(self._directory.user_names[word.plain])
                yield self._mention(Run(at, at, owners), "maybe")

    def full_names(self) -> Iterator[Run]:
        at = 0
        while at < len(self.words):
            run = self._spelt_out(at) if self.words[at].entry else None
            run = run or (self._run_together(at) if self._directory.one_word else None)
            if run:
                yield run
            at = (run.last if run else at) + 1

    def _spelt_out(self, first: int) -> Run | None:
        """The longest run of one person's words. A middle name or an initial may lie among them."""
        run, seen, owners = None, set(), self._owners(first)
        if not self._may_end_a_name(first):
            return None
        strangers = 0
        for at in range(first, len(self.words)):
            word = self.words[at]
            if at > first and (not _JOINS.fullmatch(self._gap(at)) or word.plain in seen):
                break
            seen.add(word.plain)
            if owners & self._owners(at):
                owners &= self._owners(at)
                if at > first and self._may_end_a_name(at) and not seen <= NOT_NAMES:
                    run = Run(first, at, owners)
            elif run or strangers or not self._is_capitalised(at) or self._gap(at) != " ":
                break
            else:
                strangers += 1
        return run

    def _run_together(self, first: int) -> Run | None:
        for last in (first + 1, first + 2):
            if last == len(self.words) or not _JOINS.fullmatch(self._gap(last)):
                return None
            words = self.words[first : last + 1]
            in_capitals = not any(word.is_lower for word in words)
            by_initial = in_capitals and "," not in self._gap(last) and self._may_be_a_name(first)
            if (in_capitals or self._is_signature(first)) and (
                owners := self._directory.known_as([word.plain for word in words], by_initial)
            ):
                return Run(first, last, frozenset(owners))
        return None

    def _alone(self, at: int, entry: Entry) -> Certainty | None:
        word = self.words[at]
        if word.is_lower:
            return "maybe" if entry.in_any_case else None
        if at and self.words[at - 1].plain in _HONORIFICS:
            return "sure"
        is_own = self._author in entry.owners
        if not entry.stands_alone:  # but "English 2" is a running head
            line = line_around(self._text, word.span).of(self._text)
            return "sure" if is_own and len(WORD.findall(line)) == 1 else None
        if is_own and self._is_signature(at):
            return "sure"
        in_evidence = any(map(word.span.overlap, self._evidence))
        if word.plain in self._usage.subjects or (
            in_evidence and self._times[word.plain] >= _OFTEN
        ):
            return "subject"
        if word.plain in self._in_other_names:
            return "subject" if in_evidence or self._times[word.plain] > 1 else "maybe"
        # People in history go by their surnames, and classmates by their forenames.
        is_doubtful = entry.is_guess or (in_evidence and not entry.is_forename)
        return "maybe" if is_doubtful or (self._is_ordinary(at) and self._opens(at)) else "sure"

    def _mention(self, run: Run, certainty: Certainty) -> Mention:
        """In a signature, the capitalised words beside a name are part of it."""
        first, last, owners = run
        if self._author in owners:
            owners = frozenset([self._author])
        joins = (
            (" ", "-", "'", "’") if self._author in owners and self._is_signature(first) else "-"
        )
        while first and self._gap(first) in joins and self._may_be_a_name(first - 1):
            first -= 1
        while last + 1 < len(self.words) and self._gap(last + 1) in joins:
            if not self._may_be_a_name(last + 1):
                break
            last += 1
        return Mention(
            Span(self.words[first].span.start, self.words[last].span.end), owners, certainty
        )

    @cached_property
    def _times(self) -> Counter[str]:
        return Counter(word.plain for word in self.words)

    @cached_property
    def _in_other_names(self) -> set[str]:
        """The students' words that are also in a stranger's name here, as in Abraham Lincoln."""
        found = set()
        for at in range(1, len(self.words)):
            before, word = self.words[at - 1 : at + 1]
            if self._gap(at) != " " or not (
                self._is_capitalised(at - 1) and self._is_capitalised(at)
            ):
                continue
            if before.entry and len(word.plain) > 1 and not self._is_signature(at):
                found.add(before.plain)
            if word.entry and before.plain not in _HONORIFICS:
                is_surname = not word.entry.is_forename and self._may_be_a_name(at - 1)
                if is_surname or not (self._opens(at - 1) or self._is_signature(at)):
                    found.add(word.plain)
        return found

    def _owners(self, at: int) -> frozenset[str]:
        entry = self.words[at].entry
        return entry.owners if entry else frozenset()

    def _gap(self, at: int) -> str:
        return self._text[self.words[at - 1].span.end : self.words[at].span.start]

    def _may_end_a_name(self, at: int) -> bool:
        """Not so "will hope", unless it signs the text."""
        word = self.words[at]
        is_name = bool(word.entry and word.entry.stands_alone)
        is_own = self._author in self._owners(at) and self._is_signature(at)
        return not word.is_lower or (is_name and (is_own or not self._is_ordinary(at)))

    def _may_be_a_name(self, at: int) -> bool:
        is_word = self._is_ordinary(at) or self.words[at].plain in NOT_NAMES
        return self._is_capitalised(at) and not is_word

    def _is_capitalised(self, at: int) -> bool:
        return self._text[self.words[at].span.start].isupper()

    def _is_ordinary(self, at: int) -> bool:
        return self._usage.is_ordinary(self.words[at].plain)

    def _is_signature(self, at: int) -> bool:
        return line_around(self._text, self.words[at].span).length <= SHORT_LINE

    def _opens(self, at: int) -> bool:
        """Whether it starts a sentence."""
        return not at or bool(_SENTENCE_BREAK.search(self._gap(at)))
