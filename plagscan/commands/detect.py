"""`plagscan compare` and `plagscan scan`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import plagscan
from corpora.notes import sentence_and_names
from plagscan.commands import options
from plagscan.commands.options import PATH
from plagscan.naming import one_line

if TYPE_CHECKING:
    from reports.result import Result

_MOST_PRINTED, _MOST_NAMED = 20, 5

_decisions = click.option(
    "--decisions", type=PATH, help="Saved from a report.  [default: decisions*.json in the report]"
)


@click.command()
@click.argument("source", type=PATH)
@click.argument("suspicious", type=PATH)
@options.templates
@_decisions
@options.detection
def compare(
    source: Path,
    suspicious: Path,
    templates: tuple[Path, ...],
    decisions: Path | None,
    out: Path | None,
    show: bool,
    **settings: Any,
) -> None:
    """Find the passages of SUSPICIOUS that match SOURCE."""
    from reports.scan import check_folder, write_report

    settings, folder = options.checked(settings), options.report_folder(out, suspicious)
    check_folder(folder, decisions, inputs=templates)
    result = plagscan.compare(source, suspicious, templates=templates, **settings)
    result = write_report(result, folder, decisions)
    (pair,) = result.pairs
    for line in result.not_checked:
        click.echo(line, err=True)
    if gaps := [one for one in (text.document for text in result.texts) if one.unread_part]:
        _list("Not fully checked:", [f"{file.name}: {file.unread_part}" for file in gaps])
    if gaps and not pair.a_share:
        click.echo("No match in what could be read.")
    else:
        click.echo(f"Matched: {pair.a_share:.0%} of {pair.a}, {pair.b_share:.0%} of {pair.b}")
    for passage in (match.passage for match in pair.matches[:_MOST_PRINTED]):
        spans = "{}-{} matches {}-{}".format(*passage.a_span, *passage.b_span)
        note = f"not counted: {passage.excluded}" if passage.excluded else f"{passage.score:.2f}"
        click.echo(f"  {spans}  {passage.kind}, {note}")
    _more(len(pair.matches))
    shares = ", ".join(f"{method} {share:.3f}" for method, share in pair.similarities.items())
    click.echo(f"Tiled similarity: {shares}")
    _report_decisions(result)
    options.announce(folder, show)


@click.command()
@click.argument("submissions", metavar="FOLDER_OR_ZIP", type=PATH)
@click.option("--sources", type=PATH, multiple=True, help="Readings or earlier work. Repeatable.")
@options.templates
@click.option("--archive", type=PATH, metavar="FILE", help="Made by `plagscan archive add`.")
@click.option("--roster", type=PATH, metavar="FILE", help="CSV or XLSX: students, teams, files.")
@click.option("--anonymise", is_flag=True, help="Replace students' names with numbers.")
@click.option("--key", type=PATH, help="Where --anonymise writes who is who.")
@_decisions
@options.detection
def scan(
    submissions: Path,
    sources: tuple[Path, ...],
    templates: tuple[Path, ...],
    archive: Path | None,
    roster: Path | None,
    anonymise: bool,
    key: Path | None,
    decisions: Path | None,
    out: Path | None,
    show: bool,
    **settings: Any,
) -> None:
    """Find which submissions match each other or earlier work."""
    from reports.saved import named_folder
    from reports.scan import check_folder, write_report

    if anonymise != (key is not None):
        raise click.UsageError("--anonymise and --key FILE go together.")
    settings, folder = options.checked(settings), options.report_folder(out, submissions)
    check_folder(folder, decisions, key, [submissions, *sources, *templates])
    result = plagscan.scan(
        submissions,
        sources=sources,
        templates=templates,
        archive=archive,
        roster=roster,
        **settings,
    )
    result = write_report(result, folder, decisions, key)
    _summarise(result)
    _report_decisions(result)
    if key and named_folder(key).is_dir():
        click.echo(f"Decisions that have names are kept out of the report, in {named_folder(key)}")
    options.announce(folder, show)


def _summarise(result: "Result") -> None:
    from reports.students import NOTHING

    options.report_unread(result.unread)
    for file in (text.document for text in result.texts if text.document.unread_part):
        click.echo(f"Partly read: {one_line(f'{file.name}: {file.unread_part}')}", err=True)
    for line in result.not_checked:
        click.echo(line, err=True)
    for sentence, names in map(sentence_and_names, result.notes):
        _list(sentence, names, _MOST_NAMED)
    if absent := [one.submission for one in result.students if one.status == NOTHING]:
        _list(f"Handed in nothing: {len(absent)}", absent)

    files = [text.document for text in result.texts if text.document.origin == "submission"]
    flagged = [pair for pair in result.pairs if pair.flagged]
    leads = sum(not pair.flagged and pair.strength > 0 for pair in result.pairs)
    _list(
        f"Submissions: {len({file.submission for file in files})}. Files read: {len(files)}; "
        f"not read: {len(result.unread)}. Pairs flagged: {len(flagged)}; weaker leads: {leads}.",
        [
            f"{pair.a} ({pair.a_share:.0%}) matches {pair.b} ({pair.b_share:.0%})"
            + (f"; {pair.first} handed in first" if pair.first else "")
            for pair in flagged
        ],
    )
    if alone := result.flagged_alone:
        _list(
            f"Students flagged for matches that add up: {len(alone)}",
            [
                f"{s.submission} ({s.share:.0%}) matches {len(s.sources)} texts in all"
                for s in alone
            ],
        )
    if doubts := result.doubts:
        _list(
            "Check these. They match at length, and are not flagged only because of a guess at "
            "whose the files are. If it is wrong, list whose each file is in a --roster.",
            doubts,
        )


def _report_decisions(result: "Result") -> None:
    if result.decisions_applied or result.decisions_lapsed:
        _list(
            f"Decisions applied: {result.decisions_applied}; "
            f"no longer fitting: {len(result.decisions_lapsed)}.",
            result.decisions_lapsed,
        )


def _list(heading: str, lines: Sequence[str], most: int = _MOST_PRINTED) -> None:
    click.echo(heading)
    for line in lines[:most]:
        click.echo(f"  {one_line(line)}")
    _more(len(lines), most)


def _more(count: int, most: int = _MOST_PRINTED) -> None:
    if count > most:
        click.echo(f"  and {count - most} more")
