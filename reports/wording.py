"""Numbers and lists, as the pages and the terminal put them."""

from collections.abc import Sequence

_MOST_LISTED = 5


def percent(share: float) -> str:
    """Never 0% for something, nor 100% for less than all. shares.js rounds the same way."""
    rounded = int(share * 100 + 0.5)
    return "<1%" if rounded == 0 < share else f"{min(rounded, 99) if share < 1 else 100}%"


def chance(score: float) -> str:
    """An estimate is never certain."""
    return "over 99%" if score > 0.99 else percent(score)


def clock(time: str) -> str:
    """Most course sites give no seconds."""
    return time.removesuffix(":00")


def strength(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value == 0 else f"{value:.1f}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1:,} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
