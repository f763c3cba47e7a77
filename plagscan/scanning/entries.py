"""A scan's documents, prepared and with what does not count set aside."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpora.documents import Document
from corpora.spans import Span
from plagscan.alignment.profile import Profile
from plagscan.arrays import Ints, ngrams
from plagscan.scanning import common
from plagscan.scanning.exclusions import Reason, find_exclusions
from plagscan.text.prepared import Prepared, prepare
from reports.result import CommonText, Exclusion, Text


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

    def as_text(self) -> Text:
        changes = np.flatnonzero(np.diff(self.reasons, prepend=0, append=0)).tolist()
        exclusions = tuple(
            Exclusion(self.whole.span(Span(start, end)), Reason(self.reasons[start]).label)
            for start, end in zip(changes, changes[1:], strict=False)  # noqa: RUF007
            if self.reasons[start]
        )
        return Text(self.document, self.whole.language, len(self.counted), exclusions)


def owners_of(entries: Sequence[Entry]) -> list[int]:
    """A number for each entry's submission."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(entry.document.submission, len(numbers)) for entry in entries]


def set_common_text_aside(entries: Sequence[Entry]) -> tuple[CommonText, ...]:
    """Marks, and returns, the wording that much of the class shares."""
    students = [entry for entry in entries if entry.is_submission]
    owners = owners_of(students)
    if len(set(owners)) < common.FEWEST_HOLDERS:
        return ()
    sources = [entry.counted.stems for entry in entries if entry.document.origin == "source"]
    masks, shared = common.shared_by_many(
        [entry.whole for entry in students],
        owners,
        [entry.reasons <= Reason.QUOTED_AND_CITED for entry in students],
        ngrams(np.concatenate([np.empty(0, np.uint64), *sources]), common.RUN),
    )
    for entry, mask in zip(students, masks, strict=True):
        np.maximum(entry.reasons, mask * np.uint8(Reason.SHARED_BY_MANY), out=entry.reasons)
    names = list(dict.fromkeys(entry.document.submission for entry in students))
    return tuple(
        CommonText(students[at].whole.wording(words), tuple(names[owner] for owner in holders))
        for at, words, holders in shared
    )
