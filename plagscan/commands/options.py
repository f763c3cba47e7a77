"""Options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from corpora.documents import Unread
from corpora.errors import InputError, input_error
from plagscan.measures.methods import METHODS
from plagscan.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])

# Not `exists=True`: a missing file is a job that could not run, not a wrong call.
PATH = click.Path(path_type=Path, readable=False)

semafor = click.option(
    "--semafor", type=PATH, metavar="DIR", help="Label frames with the SEMAFOR in this folder."
)
templates = click.option(
    "--template",
    "templates",
    type=PATH,
    multiple=True,
    help="Text that you gave out, which does not count. Repeatable.",
)
_DETECTION = [
    click.option("--out", type=PATH, metavar="DIR", help="[default: <input name>-report]"),
    click.option("--open", "show", is_flag=True, help="Open the report in a browser."),
    click.option("--method", type=click.Choice(list(METHODS)), default="auto", show_default=True),
    click.option("--variant", help="Of the method; see `plagscan similarity --help`."),
    click.option(
        "--vectors", type=PATH, help="Your own word vectors, for a method that uses them."
    ),
    semafor,
]
_PREPARATION = [
    click.option("--language", metavar="CODE", help="Of every text, such as en. Else detected."),
    click.option("--jobs", type=click.IntRange(min=1), help="Cores to use.  [default: all]"),
    click.option(
        "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster. The texts travel to it."
    ),
]


def _together(options: list[Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


preparation = _together(_PREPARATION)
detection = _together(_DETECTION + _PREPARATION)


def checked(options: dict[str, Any]) -> dict[str, Any]:
    """The options as the API takes them. Ones that do not go together are a wrong call."""
    try:
        Settings(**options)
    except InputError as error:
        raise click.UsageError(str(error)) from error
    return options | {"progress": True}


def report_folder(out: Path | None, given: Path) -> Path:
    return out or Path(f"{given.resolve().name if given.is_dir() else given.stem}-report")


def report_unread(files: Iterable[Unread]) -> None:
    for file in files:
        click.echo(f"Not read: {input_error(file.name, file.reason)}", err=True)


def announce(folder: Path, show: bool) -> None:
    page = folder / "index.html"
    click.echo(f"Report: {page}")
    if show:
        import webbrowser

        webbrowser.open(page.resolve().as_uri())
