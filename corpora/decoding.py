"""Bytes to text."""

import re

from corpora import limits
from corpora.errors import UnreadableError

BOM = "\ufeff"
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32)])
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes, max_controls: float = 0.05) -> str:
    """The text as it is stored, with its byte order mark and line ends."""
    # Real texts have a stray control character or two. UTF-16 and binary files have many.
    if len(data.translate(None, _CONTROLS)) >= (1 - max_controls) * len(data):
        try:
            return data.decode()
        except UnicodeDecodeError:
            pass
    import chardet

    # Offered the DOS code pages too, chardet takes a lone Windows "é" for their "Ú".
    eras = chardet.EncodingEra
    era = eras.MODERN_WEB | eras.LEGACY_ISO | eras.LEGACY_MAC
    encoding = chardet.detect(data, encoding_era=era, prefer_superset=True)["encoding"]
    if encoding is None:
        raise UnreadableError("binary data, not a document")
    return data.decode(encoding.lower().removesuffix("-sig"), errors="replace")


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
