"""Tiles short sequences from a list of their common runs, without the overhead of arrays."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

Run = tuple[int, int, int]  # its start on each side, and its length

_MOST_MATCHES = 1500  # pairs of places where a shortest tile could lie


def common_runs(a: list[int], b: list[int], minimum: int) -> list[Run] | None:
    """Every common run that cannot be extended, unless there are too many matches to follow."""
    places: dict[tuple[int, ...], list[int]] = {}
    for j, window in enumerate(_windows(b, minimum)):
        places.setdefault(window, []).append(j)
    found = [(i, js) for i, js in enumerate(map(places.get, _windows(a, minimum))) if js]
    if sum([len(js) for _, js in found]) > _MOST_MATCHES:
        return None
    runs = []
    for i, js in found:
        for j in js:
            if not (i and j and a[i - 1] == b[j - 1]):
                length, room = minimum, min(len(a) - i, len(b) - j)
                while length < room and a[i + length] == b[j + length]:
                    length += 1
                runs.append((i, j, length))
    return runs


def longest_first(runs: list[Run], minimum: int) -> Iterator[Run]:
    """The tiles. A run that an earlier tile has cut into waits again, as its free parts."""
    waiting = [(-length, i, j) for i, j, length in runs]
    heapify(waiting)
    in_a = in_b = 0  # a bit for each symbol that is taken
    while waiting:
        length, i, j = heappop(waiting)
        whole = (1 << -length) - 1
        free = whole & ~(in_a >> i | in_b >> j)
        if free == whole:
            in_a, in_b = in_a | whole << i, in_b | whole << j
            yield i, j, -length
        elif free:
            shift = 0
            for part in f"{free:b}"[::-1].split("0"):
                if len(part) >= minimum:
                    heappush(waiting, (-len(part), i + shift, j + shift))
                shift += len(part) + 1


def _windows(symbols: list[int], length: int) -> Iterator[tuple[int, ...]]:
    return zip(*[symbols[shift:] for shift in range(length)], strict=False)
