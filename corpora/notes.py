"""A note tells the user of a choice made for them.

Its first line names nobody. Names follow, one to a line, and an anonymised report drops them.
"""

from collections.abc import Iterable


def note(sentence: str, names: Iterable[str] = ()) -> str:
    return "\n".join([sentence, *(" ".join(name.split()) for name in names)])


def sentence_and_names(text: str) -> tuple[str, list[str]]:
    sentence, *names = text.split("\n")
    return sentence, names


def counted(sentence: str, names: Iterable[str]) -> list[str]:
    """A note with the number of the names, or none if there are none."""
    listed = list(names)
    return [note(f"{sentence}: {len(listed):,}", listed)] if listed else []
