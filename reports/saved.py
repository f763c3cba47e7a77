"""The decisions that lie in a report's folder, and what the keys of its earlier reports meant.

A file of format 1 has keys alone, and a browser may hold decisions that were never saved. A rescan
replaces the result.json that explains both, so it keeps their anchors in a file of its own.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from shutil import move

from msgspec.structs import replace

from corpora.errors import InputError, input_error
from corpora.paths import is_within, write_whole
from reports import versioned
from reports.anchors import Anchor
from reports.decisions import Decision, Decisions, decisions_json, latest, read_decisions
from reports.json_files import load_result
from reports.view import View

EARLIER = ".plagscan-earlier"
_FORMAT = 1
_GATHERED = "decisions-all.json"

Anchors = dict[str, Anchor]


@dataclass(frozen=True)
class _Earlier:
    anchors: Anchors


def named_folder(key_file: Path) -> Path:
    """Where an anonymised scan keeps the decisions that have names: with the key, which has too."""
    return key_file.with_name(f"{key_file.stem}-decisions")


def decision_files(folder: Path, given: Path | None, key_file: Path | None) -> list[Path]:
    """A browser saves the second as "decisions (1).json"."""
    kept_apart = _within(named_folder(key_file)) if key_file else []
    return [*([given] if given else _within(folder)), *kept_apart]


def _within(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("decisions*.json") if path.is_file())


def read_saved(files: Collection[Path], folder: Path) -> tuple[Decisions, Anchors]:
    """The decisions, anchored where that can be done; and the anchors of the folder's reports."""
    saved = latest(map(read_decisions, files))
    bare = {key: decision for key, decision in saved.items() if not decision.anchor}
    anchors = _anchors(folder, bare)
    for beside in {file.parent for file in files} - {folder} if bare else ():
        anchors |= {key: one for key, one in _anchors(beside, bare).items() if key in bare}
    saved |= {key: replace(decision, anchor=anchors.get(key)) for key, decision in bare.items()}
    return saved, anchors


def _anchors(folder: Path, wanted: Decisions) -> Anchors:
    """A report that is missing or damaged explains nothing, and holds up no scan."""
    anchors: Anchors = {}
    with suppress(InputError):
        anchors |= versioned.load(folder / EARLIER, _Earlier, "anchors", _FORMAT).anchors
    with suppress(InputError):
        view = View(load_result(folder / "result.json"))
        shown = ((pair.subject, key) for pair in view.with_pages for key in pair.subject.keys)
        decided = ((view.subjects.having(key, one.a, one.b), key) for key, one in wanted.items())
        anchors |= {key: one.anchor_of(key) for one, key in (*shown, *decided) if one}
    return anchors


def earlier_json(anchors: Anchors) -> bytes:
    return versioned.encode({"format": _FORMAT, "anchors": anchors})


def is_among(names: Collection[str], about: Decision | Anchor) -> bool:
    both = [s.submission for s in about.sides] if isinstance(about, Anchor) else [about.a, about.b]
    return all(name in names for name in both)


def set_aside(named: Decisions, folder: Path, given: Path | None, key_file: Path) -> None:
    """Moves the files that have names out of a folder that is to have none. None is changed."""
    files = {*_within(folder), *([given] if given and is_within(given, folder) else [])}
    apart = named_folder(key_file)
    try:
        apart.mkdir(0o700, exist_ok=True)
        write_whole(apart / _GATHERED, decisions_json(named))
        for file in sorted(files):
            if read_decisions(file).keys() & named.keys():
                targets = (apart / f"decisions ({number}).json" for number in count(1))
                move(file, next(target for target in targets if not target.exists()))
    except OSError as error:
        raise input_error(apart, f"cannot keep the named decisions: {error.strerror}") from error
