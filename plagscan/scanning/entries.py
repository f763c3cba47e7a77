"""A scan's documents, prepared and with what does not count set aside."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from corpora.documents import Document
from corpora.spans import Span
from plagscan.alignment.profile import Profile
from plagscan.arrays import Bools, Ints, ngrams
from plagscan.scanning import common
from plagscan.scanning.exclusions import Reason, find_exclusions
from plagscan.text.prepared import Prepared, prepare
from plagscan.workers import Workers
from reports.result import CommonText, Exclusion, Text

_SECONDS_PER_CHARACTER = 3e-7
_USUAL_CLASS = 60


@dataclass(eq=False)
class Entry:
    document: Document
    whole: Prepared
    reasons: Ints  # a `Reason` for each word of `whole`

    @classmethod
    def of(
        cls, document: Document, templates: Sequence[Prepared] = (), language: str | None = None
    ) -> "Entry":
        text = prepare(document.text, language)
        return cls(document, text, find_exclusions(document, text, templates))

    @cached_property
    def counted(self) -> Prepared:
        return self.whole.without(self.reasons > 0)

    @cached_property
    def profile(self) -> Profile:
        return Profile(self.counted)

    @property
    def is_submission(self) -> bool:
        return self.document.origin == "submission"

    @property
    def is_archived(self) -> bool:
        return self.document.origin == "archive"

    def set_aside(self, words: Bools, reason: Reason) -> None:
        if words.any():
            np.maximum(self.reasons, words * np.uint8(reason), out=self.reasons)
            for outdated in ("counted", "profile"):
                vars(self).pop(outdated, None)

    def as_text(self) -> Text:
        changes = np.flatnonzero(np.diff(self.reasons, prepend=0, append=0)).tolist()
        exclusions = tuple(
            Exclusion(self.whole.span(Span(start, end)), Reason(self.reasons[start]).label)
            for start, end in zip(changes, changes[1:], strict=False)  # noqa: RUF007
            if self.reasons[start]
        )
        return Text(self.document, self.whole.language, len(self.counted), exclusions)


Reader = Callable[[Document], Entry]


def reader(templates: Sequence[Document], language: str | None) -> Reader:
    forms = [prepare(template.text, language) for template in templates]
    return partial(Entry.of, templates=forms, language=language)


def prepared_entries(documents: Sequence[Document], read: Reader, workers: Workers) -> list[Entry]:
    """Sources first. A student's files stay together, so each pair comes in one order."""
    ordered = sorted(documents, key=lambda d: (d.origin == "submission", d.submission, d.name))
    seconds = _SECONDS_PER_CHARACTER * sum(len(document.text) for document in documents)
    return workers.in_processes("Preparing", read, ordered, len(ordered), seconds)


def owners_of(entries: Sequence[Entry]) -> list[int]:
    """A number for each entry's submission."""
    numbers: dict[tuple[str, str, str], int] = {}
    files = (entry.document for entry in entries)
    return [numbers.setdefault((f.origin, f.label, f.submission), len(numbers)) for f in files]


def set_common_text_aside(
    entries: Sequence[Entry], witnesses: Sequence[Entry] = ()
) -> tuple[CommonText, ...]:
    """Marks, and returns, the wording that much of the class shares.

    `witnesses` are archived texts that count as classmates, and are left as they are.
    """
    students = [entry for entry in entries if entry.is_submission]
    owners = owners_of([*students, *witnesses])
    if len(set(owners)) < common.FEWEST_HOLDERS:
        return ()
    texts = [entry.whole for entry in (*students, *witnesses)]
    open_words = [
        (entry.reasons <= Reason.QUOTED_AND_CITED) & (entry.reasons != Reason.SHARED_BY_MANY)
        for entry in (*students, *witnesses)
    ]
    # Witnesses are chosen for what they share. Empty texts stand in for their other classmates.
    absent = max(0, _USUAL_CLASS - len(witnesses)) if witnesses else 0
    sources = [entry.counted.stems for entry in entries if entry.document.origin == "source"]
    masks, shared = common.shared_by_many(
        texts + [prepare("")] * absent,
        [*owners, *range(len(owners), len(owners) + absent)],
        open_words,
        ngrams(np.concatenate([np.empty(0, np.uint64), *sources]), common.RUN),
    )
    for entry, mask in zip(students, masks, strict=False):
        entry.set_aside(mask, Reason.SHARED_BY_MANY)
    names = list(dict.fromkeys(entry.document.submission for entry in students))
    listed = (
        CommonText(texts[at].wording(words), tuple(names[o] for o in holders if o < len(names)))
        for at, words, holders in shared
    )
    return tuple(text for text in listed if text.submissions)
