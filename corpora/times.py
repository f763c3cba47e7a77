"""Times of submission, as exports write them."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from corpora.notes import note

_HAS_CLOCK = re.compile(r"(?=.*\d:\d\d)(?=.*(\d{4}|\d[/.-]\d\d?[/.-]\d)).{8,60}")
_YEAR_LAST = re.compile(r"\d\d?([/.-])\d\d?\1\d\d")
_SERIAL = re.compile(r"[3-6]\d{4}[.,]\d+")
_HALF_DAY = re.compile(r"\b([ap])\. ?m\.", re.I)


def is_time(text: str) -> bool:
    """A date with a time of day, in any language."""
    return _HAS_CLOCK.fullmatch(text) is not None


def from_serial(text: str) -> str:
    """A spreadsheet counts days, and shows the count in a cell that has lost its format."""
    if not _SERIAL.fullmatch(text):
        return text
    seconds = round(float(text.replace(",", ".")) * 24 * 3600)
    return str(datetime(1899, 12, 30) + timedelta(seconds=seconds))


def read_times(texts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each as 2025-03-04 10:11:12 or empty, and notes. The times of one export settle together
    whether 3/4 is in March or April: by a day past the 12th, or else by lying closest."""
    dotted = any(re.match(r"\d\d?\.\d", text) for text in texts)
    orders = [(dayfirst, [_read(text, dayfirst) for text in texts]) for dayfirst in (False, True)]
    (dayfirst, times), (_, others) = sorted(
        orders, key=lambda order: (*_misfit(order[1]), order[0] != dotted)
    )
    notes = []
    if times != others and times.count(None) == others.count(None) and not dotted:
        notes.append(f"Dates such as 3/4 were read as {'3 April' if dayfirst else 'March 4'}.")
    if lost := [
        text for text, time in zip(texts, times, strict=True) if is_time(text) and not time
    ]:
        notes.append(note(f"Times of submission that could not be read: {len(lost):,}", lost[:1]))
    return [time.isoformat(" ", "seconds") if time else "" for time in times], notes


def _read(text: str, dayfirst: bool) -> datetime | None:
    from dateutil.parser import parse

    if not is_time(text):
        return None
    has_order = _YEAR_LAST.match(text) is not None
    plain = _HALF_DAY.sub(r"\1m", " ".join(text.split()))
    try:
        time = parse(plain, dayfirst=dayfirst and has_order, ignoretz=True)
    except (ValueError, OverflowError):
        return None
    # dateutil swaps day and month rather than fail.
    first = time.day if dayfirst else time.month
    return None if has_order and first != int(re.split(r"\D", text)[0]) else time


def _misfit(times: list[datetime | None]) -> tuple[int, int]:
    days = [time.toordinal() for time in times if time]
    return -len(days), max(days, default=0) - min(days, default=0)
