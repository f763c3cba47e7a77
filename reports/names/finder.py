"""Every way in which a text can point to a student, together."""

import re
from collections.abc import Iterator, Sequence

from corpora.disguises import unmask
from corpora.documents import Document, Unread
from corpora.spans import Span, hull
from reports.names.directory import Directory, Usage
from reports.names.identifiers import Identifiers
from reports.names.mentions import Mention, Reading
from reports.names.spelling import UNSPACED

_HEAD, _FOOT = 160, 60  # characters, within which a student signs their work
_HIDDEN = re.compile(r"[^\s,'’-]")


class Names:
    """`texts` show how the class uses its words, and `readings` whom it writes about."""

    def __init__(
        self, files: Sequence[Document | Unread], texts: Sequence[str], readings: Sequence[str] = ()
    ) -> None:
        self._directory = directory = Directory(files, Usage(texts, readings))
        self._identifiers = Identifiers(files)
        self._longest_unspaced = max(map(len, directory.unspaced), default=0)
        known_by_one_word = {owner for owners in directory.one_word.values() for owner in owners}
        for file in files:
            if isinstance(file, Document) and file.submission in known_by_one_word:
                self._learn(f"{file.text[:_HEAD]}\n{file.text[-_FOOT:]}", file.submission)

    def find(self, text: str, author: str = "", evidence: Sequence[Span] = ()) -> list[Mention]:
        """In order, and apart."""
        shown = unmask(text)
        found = [Mention(*one) for one in self._identifiers.find(shown, author)]
        if self._directory.entries:
            found += Reading(self._directory, text, shown, author, evidence).mentions()
        found += self._unspaced(text) if self._longest_unspaced else ()
        apart: list[Mention] = []
        for one in sorted(found, key=lambda one: (one.span.start, -one.span.end)):
            if apart and one.span.start < apart[-1].span.end:
                first = apart.pop()
                owners = first.owners & one.owners or one.owners or first.owners
                one = Mention(hull([first.span, one.span]), owners)
            apart.append(one)
        return apart

    def mask(self, text: str, author: str = "") -> str:
        """The text with a block for each letter of a name, so that offsets stay true."""
        pieces, done = [], 0
        for span, _, _ in self.find(text, author):
            pieces += [text[done : span.start], _HIDDEN.sub("█", span.of(text))]
            done = span.end
        return "".join([*pieces, text[done:]])

    @property
    def words(self) -> dict[str, tuple[frozenset[str], int]]:
        """For the pages, which mask what is typed into them: whose each word is, and whether it
        is a name only within a full one (0), when it is capitalised (1), or always (2)."""
        directory = self._directory
        always = (self._identifiers.known, directory.user_names, directory.unspaced)
        found = {word: (frozenset(owners), 2) for some in always for word, owners in some.items()}
        return {w: known for w, known in found.items() if not directory.usage.is_ordinary(w)} | {
            word: (entry.owners, entry.stands_alone + entry.in_any_case)
            for word, entry in directory.entries.items()
            if not entry.is_guess
        }

    def _learn(self, signature: str, author: str) -> None:
        """That "smithjohn" is John Smith."""
        reading = Reading(self._directory, signature, unmask(signature), author)
        for first, last, owners in list(reading.full_names()):
            if author in owners:
                self._directory.learn(author, [w.plain for w in reading.words[first : last + 1]])

    def _unspaced(self, text: str) -> Iterator[Mention]:
        """The longest name that starts at each character."""
        known = self._directory.unspaced
        for start in (at for run in UNSPACED.finditer(text) for at in range(*run.span())):
            names = (text[start : start + size] for size in range(self._longest_unspaced, 1, -1))
            if name := next((name for name in names if name in known), ""):
                yield Mention(Span(start, start + len(name)), frozenset(known[name]))
