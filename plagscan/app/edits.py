"""Turns what a page sends into decisions, so that no tab overwrites what another wrote."""

import time
from typing import Annotated, TypedDict

import msgspec
from msgspec.structs import replace

from reports.anchors import Anchor
from reports.decisions import Decision
from reports.result import Mark

Note = Annotated[str, msgspec.Meta(max_length=100_000)]


class Fields(TypedDict, total=False):
    dismissed: bool
    mark: Mark
    note: Note
    private: Note


class Edit(msgspec.Struct):
    key: str
    a: str
    b: str
    fields: Fields  # only those that changed
    seen: dict[str, str] = {}  # the notes, as the tab last had them from the app
    anchor: Anchor | None = None


class Edits(msgspec.Struct):
    tab: str
    number: int  # of the tab's last change
    edits: list[Edit]


class Editor:
    """Remembers each tab's last words, to tell them from those that it has not seen."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._typed: dict[tuple[str, str, str], str] = {}

    def is_stale(self, sent: Edits) -> bool:
        """A page that is closing sends at once, and may overtake its own earlier request."""
        newest = self._numbers[sent.tab] = max(sent.number, self._numbers.get(sent.tab, 0))
        return sent.number < newest

    def applied(self, tab: str, edit: Edit, old: Decision | None) -> Decision:
        old = old or Decision(edit.a, edit.b, 0, anchor=edit.anchor)
        changes = dict(edit.fields)
        for field in changes.keys() & {"note", "private"}:
            stored, typed = getattr(old, field), str(changes[field])
            seen, own = edit.seen.get(field, ""), self._typed.get((tab, edit.key, field))
            unseen = "" if stored == seen else stored.removesuffix(own or "").rstrip("\n")
            changes[field] = typed if unseen in typed else f"{unseen}\n{typed}"
            self._typed[tab, edit.key, field] = typed
        return replace(old, **changes, time=max(time.time_ns() // 1_000_000, old.time + 1))
