"""`plagscan archive add`, `list` and `remove`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import plagscan
from plagscan.commands import options
from plagscan.commands.options import PATH
from plagscan.naming import one_line

if TYPE_CHECKING:
    from plagscan.archive import Record

_file = click.argument("file", metavar="ARCHIVE", type=PATH)


@click.group()
def archive() -> None:
    """Keep past submissions in one private file, to scan against."""


@archive.command()
@_file
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@click.option("--label", default="", help='The course and term, such as "HIST101 autumn 2026".')
@options.preparation
def add(file: Path, paths: tuple[Path, ...], label: str, **settings: Any) -> None:
    """Add folders, zips or files. ARCHIVE is created if need be."""
    added = plagscan.archive.add(file, paths, label=label, **options.checked(settings))
    options.report_unread(added.unread)
    click.echo(
        f"Files added: {added.new}; archived already: {added.known}; "
        f"not read: {len(added.unread)}. In the archive: {added.total}."
    )


@archive.command("list")
@_file
@click.option("--label", help="Only the files with this label.")
def list_(file: Path, label: str | None) -> None:
    """Print each archived file's label, submission, name and number of words."""
    _print(plagscan.archive.contents(file, label=label))


@archive.command()
@_file
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--label", help="Only within this label; with no NAME, all of it.")
@click.option("--everywhere", is_flag=True, help="Every submission of that name, in any label.")
def remove(file: Path, names: tuple[str, ...], label: str | None, everywhere: bool) -> None:
    """Erase submissions or files, named as `list` prints them, and clear the cache."""
    if not names and label is None:
        raise click.UsageError("Give a NAME, or --label.")
    removed = plagscan.archive.remove(file, *names, label=label, everywhere=everywhere)
    click.echo(f"Files erased: {len(removed)}. Reports and backups that hold them are untouched.")
    _print(removed)


def _print(records: Sequence["Record"]) -> None:
    for record in records:
        cells = (record.label, record.submission, record.name, str(record.words))
        click.echo("\t".join(map(one_line, cells)))
