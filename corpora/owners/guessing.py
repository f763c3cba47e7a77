"""Works out whose each file is: first by a course site's naming, and the rest by their folders."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from corpora.owners import sites
from corpora.owners.canvas import canvas
from corpora.owners.folders import by_folder
from corpora.owners.owner import Owners, alone
from corpora.owners.titles import Titles
from corpora.receipts import Receipt


def owners_of(
    files: Sequence[str], titles: Titles, receipts: Mapping[str, Receipt], are_readings: bool
) -> Owners:
    """Folders of readings are topics, not authors."""
    owners = {file: alone(file) for file in files}
    if len(files) == 1 and "/" not in files[0]:
        return owners
    rules: list[Callable[[Collection[str]], Owners]] = [
        partial(sites.moodle, texts=titles.texts),
        partial(sites.blackboard, receipts=receipts),
        sites.brightspace,
        sites.microsoft_teams,
        partial(canvas, texts=titles.texts),
    ]
    rest = list(files)
    for rule in rules:
        found = rule(rest)
        owners |= found
        rest = [file for file in rest if file not in found]
    return owners if are_readings else owners | by_folder(rest, titles)
