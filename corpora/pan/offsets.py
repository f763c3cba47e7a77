"""PAN counts every code point of a file. Our text has no byte order mark and no CR before LF."""

import re
from bisect import bisect_left, bisect_right

from corpora.decoding import BOM
from corpora.spans import Span


class Offsets:
    """Converts spans between one file as it is stored and our text of it."""

    def __init__(self, stored: str) -> None:
        self._dropped = [0] if stored.startswith(BOM) else []
        self._dropped += [match.start() for match in re.finditer("\r\n", stored)]
        # For each dropped character, the offset in our text of the one that follows it.
        self._gaps = [position - earlier for earlier, position in enumerate(self._dropped)]

    def in_text(self, span: Span) -> Span:
        return Span(*(offset - bisect_left(self._dropped, offset) for offset in span))

    def in_file(self, span: Span) -> Span:
        start = span.start + bisect_right(self._gaps, span.start)
        return Span(start, max(start, span.end + bisect_left(self._gaps, span.end)))
