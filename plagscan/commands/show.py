"""`plagscan text` and `plagscan frames`: what plagscan sees in a file."""

import json
import os
import re
from pathlib import Path
from typing import Any

import click

from corpora.errors import InputError
from plagscan.commands import options

_FILE_NAME = re.compile(r"\S+\.(txt|md|docx?|pdf|odt|rtf|html?|tex)", re.IGNORECASE)


@click.command()
@click.argument("file", type=options.PATH)
def text(file: Path) -> None:
    """Print the text of FILE, into which all offsets count."""
    from corpora.reading import read_document

    click.echo(read_document(file).text.encode(), nl=False)  # bytes, so Windows adds no CR


@click.command()
@click.argument("given", metavar="TEXT_OR_FILE")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with offsets into the text.")
@options.semafor
def frames(given: str, as_json: bool, semafor: Path | None) -> None:
    """Print the semantic frames and roles of an English text."""
    sentences = _labelled(given, semafor)
    if as_json:
        click.echo(json.dumps(sentences, ensure_ascii=False, indent=2))
        return
    for sentence in sentences:
        click.echo(sentence["text"])
        for frame in sentence["frames"]:
            click.echo(f"  {frame['name']}: {frame['text']}")
            for role in frame["roles"]:
                click.echo(f"    {role['name']}: {role['text']}")


def _labelled(given: str, semafor: Path | None) -> list[dict[str, Any]]:
    from corpora.reading import read_document
    from corpora.spans import Span, WordRange
    from frames.annotation import Frame, Role
    from plagscan.analysis.labelling import Labelling
    from plagscan.running.workers import Workers
    from plagscan.settings import Settings
    from plagscan.text.words import prepare

    # Path.exists raises on a text that is too long to be a name.
    is_file = os.path.exists(given) or _FILE_NAME.fullmatch(given)  # noqa: PTH110
    prepared = prepare(read_document(Path(given)).text if is_file else given)
    if not len(prepared):
        raise InputError("the text has no words")
    if prepared.language != "en":
        raise InputError(f"frames are for English, and this text is in '{prepared.language}'")
    with Workers(Settings(progress=True)) as workers:
        labelled = Labelling(semafor, workers).frames(prepared.sentence_wordings)

    def piece(span: Span) -> dict[str, Any]:
        return {"text": prepared.wording_at(span), "start": span.start, "end": span.end}

    def named(part: Frame | Role, offset: int) -> dict[str, Any]:
        return {"name": part.name, **piece(Span(offset + part.start, offset + part.end))}

    return [
        piece(span)
        | {
            "frames": [
                named(frame, span.start) | {"roles": [named(r, span.start) for r in frame.roles]}
                for frame in labelled[prepared.wording_at(span)]
            ]
        }
        for span in map(prepared.span, prepared.sentences_in(WordRange(0, len(prepared))))
    ]
