"""Names as they are compared."""

import re
import unicodedata

_ACCENT = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Without case or accents, as course sites and people drop both."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", _ACCENT.sub("", letters))
