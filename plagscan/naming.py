"""Names for files and reports that can be told apart, and shown."""

from collections.abc import Collection


def printable(name: str) -> str:
    """Without the undecodable bytes that a command line can hold."""
    return name.encode(errors="replace").decode()


def one_line(text: str) -> str:
    """For a terminal, whatever characters a student's name or file has."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def apart(name: str, taken: Collection[str], folder: str) -> str:
    """A name that is taken already gets the folder that it came from in front."""
    while name in taken:
        name = f"{folder}/{name}"
    return name
