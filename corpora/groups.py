"""Connected components, without the third of a second that importing SciPy's takes."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def connected(members: Iterable[T], joins: Iterable[tuple[T, T]]) -> list[list[T]]:
    """The groups that the joins make, in the order of `members`."""
    leaders = {member: member for member in members}

    def leader(member: T) -> T:
        while leaders[member] != member:
            leaders[member] = member = leaders[leaders[member]]
        return member

    for one, other in joins:
        leaders[leader(other)] = leader(one)
    groups: dict[T, list[T]] = {}
    for member in leaders:
        groups.setdefault(leader(member), []).append(member)
    return list(groups.values())
