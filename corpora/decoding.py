"""Bytes to text."""

import re

from corpora import limits
from corpora.errors import UnreadableError

BOM = "\ufeff"
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes) -> str:
    """The text as it is stored, with its byte order mark and line ends."""
    from chardet import EncodingEra, detect

    # Offered the DOS code pages too, chardet takes a lone Windows "é" for their "Ú".
    era = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC
    found = detect(data, encoding_era=era, prefer_superset=True, max_bytes=len(data) + 1)
    return data.decode((found["encoding"] or "utf-8").lower().removesuffix("-sig"), "replace")


def normalise(stored: str) -> str:
    """The text that offsets count into: no byte order mark, LF line ends."""
    return stored.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")


def check_length(characters: int) -> None:
    if characters > limits.TEXT_CHARACTERS:
        raise UnreadableError(f"too large: over {limits.TEXT_CHARACTERS:,} characters of text")


def join_surrogates(text: str) -> str:
    """Some formats give a character beyond U+FFFF as its two UTF-16 halves."""
    if not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
