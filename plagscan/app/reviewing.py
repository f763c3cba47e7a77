"""A class's last result with its decisions: the report's own pages, worked out again when either
changes."""

import threading
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from corpora.errors import InputError
from plagscan.app.edits import Edit, Editor, Edits
from plagscan.app.store import Store
from reports import pages
from reports.decisions import Decisions, latest
from reports.json_files import load_result
from reports.placing import place, successors
from reports.result import Result
from reports.review import review
from reports.site import Host, Lasting, Site


class _Scan(NamedTuple):
    stamp: tuple[int, int]
    result: Result
    lasting: Lasting


class Reviewer:
    def __init__(self, store: Store) -> None:
        self._store, self._editor, self._lock = store, Editor(), threading.RLock()
        self._scan: _Scan | None = None
        self._site: Site | None = None
        self._made_for: tuple[str, str] | None = None  # its titles, until a decision outdates it

    def site(self, host: Host | None = None) -> Site:
        with self._lock:
            scan, facts = self._loaded(), self._store.facts
            if not (self._site and self._made_for == (facts.course, facts.assignment)):
                placement = place(scan.lasting.subjects, self._store.decisions)
                titled = replace(scan.result, course=facts.course, title=facts.assignment)
                result = review(titled, placement.decisions, scan.lasting.subjects)
                self._site = Site(result, placement, scan.lasting)
                self._made_for = facts.course, facts.assignment
            self._site.host = host or self._site.host
            cases = self._site.view.cases
            if facts.tally != (tally := (len(cases), sum(not one.is_decided for one in cases))):
                self._store.note(tally=tally)
            return self._site

    def save(self, sent: Edits) -> Decisions:
        """Gives the decisions as they are now stored, under the keys that the page used."""
        with self._lock:
            if self._editor.is_stale(sent):
                return {}
            self._loaded()
            placed = (self._site or self.site()).placement.decisions
            known = latest([placed, self._store.decisions])
            changed, answer = {}, {}
            for edit in sent.edits:
                key = self._key_now(edit)
                decision = self._editor.applied(sent.tab, edit, known.get(key))
                changed[key] = answer[edit.key] = decision
            self._store.decide(changed)
            self._made_for = None
            return answer

    def prepare(self) -> None:
        """Works out, while the instructor reads one page, what the next will need."""

        def work() -> None:
            with suppress(InputError, OSError):  # the page that needs it will say so
                self.site().asset("names.js")
                environment = pages.environment()
                for name in environment.list_templates():
                    environment.get_template(name)

        threading.Thread(target=work, daemon=True).start()

    def forget(self) -> None:
        with self._lock:
            self._scan = self._site = None

    def _key_now(self, edit: Edit) -> str:
        """The page may be from before a rescan. A passage will be followed, but a pair's notes
        have to meet those that it has now."""
        subjects = self._loaded().lasting.subjects
        if not edit.anchor or edit.anchor.parts or subjects.having(edit.key, edit.a, edit.b):
            return edit.key
        return (successors(subjects, {edit.key: edit.anchor})[edit.key] or [edit.key])[0]

    def _loaded(self) -> _Scan:
        status = self._store.result.stat()
        stamp = status.st_mtime_ns, status.st_size
        if not self._scan or self._scan.stamp != stamp:
            result = load_result(self._store.result)
            self._scan, self._site = _Scan(stamp, result, Lasting(result)), None
        return self._scan
