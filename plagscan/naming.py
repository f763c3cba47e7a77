"""Names for files and reports that can be told apart, and shown."""

from collections.abc import Collection


def printable(name: str) -> str:
    """Without the undecodable bytes that a command line can hold."""
    return name.encode(errors="replace").decode()


def apart(name: str, taken: Collection[str], folder: str) -> str:
    """A name that is taken already gets the folder that it came from in front."""
    while name in taken:
        name = f"{folder}/{name}"
    return name
