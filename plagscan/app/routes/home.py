"""The first page, and the three ways to start: a class, two files, or the example."""

import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from flask import Blueprint, Response, current_app, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

from corpora.errors import InputError
from corpora.owners.titles import stem
from corpora.walking import Entry
from plagscan.app import drops
from plagscan.app.library import Classwork
from plagscan.app.routes.shared import HERE, go, library, media_type, page
from plagscan.app.store import Facts, Store
from reports import pages

routes = Blueprint("home", __name__)


class Row(NamedTuple):
    one: Classwork
    facts: Facts
    problem: str = ""


@routes.get("/")
def index() -> Response:
    classes = sorted(library().classes.values(), key=lambda one: one.id, reverse=True)
    response = Response(page("home.html", rows=list(map(_row, classes))))
    if classes:
        response.call_on_close(library().opened(classes[0]).reviewer.prepare)
    return response


def _row(one: Classwork) -> Row:
    try:
        if one.store.facts.tally is None and one.store.result.exists():
            library().opened(one).reviewer.site()
        return Row(one, one.store.facts)
    except InputError as error:
        return Row(one, Facts(), str(error))


@routes.get("/static/<name>")
def static(name: str) -> ResponseReturnValue:
    folder = HERE if (HERE / "static" / name).is_file() else pages.HERE
    return send_from_directory(folder / "static", name, mimetype=media_type(name))


@contextmanager
def _draft(**facts: Any) -> Iterator[Store]:
    store = library().draft(**facts)
    try:
        yield store
    finally:
        shutil.rmtree(store.folder, ignore_errors=True)  # unless it has been adopted


@routes.post("/classes")
def new_class() -> dict[str, str]:
    with _draft() as store:
        receipt = drops.add(store, "work", drops.unpacked(request.stream, store))
        files = store.files("work")
        if len(files) == 1 and files[0].refusal:
            raise InputError(f"{files[0].name}: {files[0].refusal}")
        store.note(assignment=receipt.wrapper.removesuffix(".zip") or "New class")
        return {"next": url_for("preparing.files", id=library().adopt(store).id)}


@routes.post("/comparisons")
def new_comparison() -> dict[str, str]:
    with _draft(is_comparison=True) as store:
        files = drops.kept(store, "work", drops.unpacked(request.stream, store))
        if len(files) != 2:
            raise InputError(f"Drop two files together, not {len(files):,}.")
        store.change_files([files[0]._replace(kind="sources"), files[1]])
        store.note(assignment=" and ".join(stem(file.name.rpartition("/")[2]) for file in files))
        one = library().adopt(store)
    one.start("scan")
    return {"next": url_for("preparing.files", id=one.id)}


@routes.post("/example")
def example() -> ResponseReturnValue:
    """It is scanned for real, and can be changed like any other class."""
    for row in map(_row, list(library().classes.values())):
        if row.facts.is_example:
            return go("preparing.enter", id=row.one.id)
    given = tomllib.loads((HERE / "example" / "class.toml").read_text(encoding="utf-8"))
    titles = {name: given[name] for name in ("course", "assignment")}
    with _draft(is_example=True, uses_archive=False, **titles) as store:
        for kind in ("work", "templates", "sources"):
            drops.add(
                store, kind, (Entry(n, text.lstrip().encode()) for n, text in given[kind].items())
            )
        one = library().adopt(store)
    one.start("scan")
    return go("preparing.files", id=one.id)


@routes.post("/quit")
def quit_app() -> str:
    current_app.extensions["quit"]()
    return page("stopped.html")
