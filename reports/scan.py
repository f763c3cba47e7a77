"""Write the report of a scan or a comparison."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from corpora.errors import input_error
from corpora.paths import File, is_within
from reports import folder as output
from reports import saved as saving
from reports.anonymise import anonymise
from reports.decisions import Decisions, read_decisions
from reports.json_files import result_json
from reports.key import check_key_file, read_key, write_key
from reports.placing import place, successors
from reports.result import CSV_FILES, Result
from reports.review import review
from reports.site import Lasting, Site
from reports.subjects import Subjects, decisions_in


def check_folder(
    folder: Path,
    decisions: Path | None = None,
    key_file: Path | None = None,
    inputs: Iterable[Path] = (),
) -> None:
    """Raise now, before a long scan, what `write_report` would raise about these paths; and
    refuse to write where the next scan of `inputs` would find it."""
    for given in filter(Path.is_dir, inputs):
        if is_within(given, folder) and is_within(folder, given):
            raise input_error(folder, "the report would lie among the texts; choose another --out")
        if key_file and is_within(key_file, given):
            raise input_error(key_file, f"the next scan would read the key; keep it out of {given}")
    output.check(folder, ["index.html", "result.json", *CSV_FILES])
    for file in saving.decision_files(folder, decisions, key_file):
        read_decisions(file)
    if key_file:
        check_key_file(key_file, folder)


def write_report(
    result: Result, folder: File, decisions: File | None = None, key_file: File | None = None
) -> Result:
    """Write the report, anonymised if there is a `key_file` for the names. Returns the result
    as it was written, with the instructor's decisions applied."""
    folder = Path(folder)
    decisions, key_file = (None if path is None else Path(path) for path in (decisions, key_file))
    check_folder(folder, decisions, key_file)
    saved, anchors = saving.read_saved(saving.decision_files(folder, decisions, key_file), folder)
    named: Decisions = {}
    hidden: tuple[str, ...] = ()
    if key_file:
        aliases = {row.alias for row in read_key(key_file)}
        named = {key: one for key, one in saved.items() if not saving.is_among(aliases, one)}
        saved = {key: one for key, one in saved.items() if key not in named}
        anchors = {key: one for key, one in anchors.items() if saving.is_among(aliases, one)}
        result, hidden = _anonymised(result, named, key_file)
        if named:
            saving.set_aside(named, folder, decisions, key_file)

    lasting = Lasting(result)
    placement = place(lasting.subjects, decisions_in(result) | saved)
    result = replace(
        review(result, placement.decisions, lasting.subjects),
        decisions_applied=placement.applied,
        decisions_lapsed=(*(one.in_words for one in placement.lapsed.values()), *hidden),
    )
    earlier_keys, kept = _lineage(lasting.subjects, anchors, saved)
    site = Site(result, placement, lasting, earlier_keys)
    with output.replacing(folder) as draft:
        for subfolder in {name.rpartition("/")[0] for name in site.files} - {""}:
            (draft / subfolder).mkdir()
        for name, content in site.files.items():
            (draft / name).write_bytes(content())
        (draft / "result.json").write_bytes(result_json(result))
        if kept:
            (draft / saving.EARLIER).write_bytes(saving.earlier_json(kept))
    return result


def _anonymised(result: Result, named: Decisions, key_file: Path) -> tuple[Result, tuple[str, ...]]:
    """With the decisions that were made by name; and a line, with no name, for each that lapsed."""
    subjects = Subjects(result)
    placement = place(subjects, decisions_in(result) | named)
    result, key = anonymise(review(result, placement.decisions, subjects), key_file)
    write_key(key, key_file)
    return result, ("one that has names, and is kept beside the key",) * len(placement.lapsed)


def _lineage(
    subjects: Subjects, anchors: saving.Anchors, saved: Decisions
) -> tuple[dict[str, list[str]], saving.Anchors]:
    """The keys that each pair and passage had before, and the anchors that are still of use."""
    gone = {
        key: anchor
        for key, anchor in anchors.items()
        if not subjects.having(key, *(side.submission for side in anchor.sides))
    }
    earlier_keys = defaultdict(list)
    heirs = successors(subjects, gone)
    for old, keys in heirs.items():
        for key in keys:
            earlier_keys[key].append(old)
    return earlier_keys, {key: one for key, one in gone.items() if heirs[key] or key in saved}
