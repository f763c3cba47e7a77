"""E-mail addresses, student numbers, and whatever follows "Name:"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from corpora.documents import Document, Unread
from corpora.spans import Span

SHORT_LINE = 80  # characters: a heading, a signature or a running head
_SHORTEST_ID = 5  # a shorter one may be a year or a sum

_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64} ?(?:@|\[at\]|\(at\)) ?[\w-]+(?:\.[\w-]+)+")
_CODE = re.compile(r"(?<![^\W_])(?<![./-])[^\W\d_]{0,8}\d[^\W_]*(?:[./-][^\W_]+)*")
_ID_LABEL = re.compile(
    r"\b(?:ids?|sid|uin|netid|user ?name|login|matrikel\w*|matr[ií]c[ou]la|studentnummer"
    r"|(?:student|candidate|exam|roll|reg(?:istration)?\.?|matric\w*) ?(?:number|no|nr|num|#)"
    r"|学号|学籍番号|학번)(?: is)?[ .:：#=-]{1,4}(?P<value>[^\W_]*\d(?:[^\W_]|[ ./-](?=\d))*)",
    re.IGNORECASE,
)
_NAME_LABEL = re.compile(
    r"^[ \t]*(?:(?:full |student(?:.s)? )?name|student|author|submitted by|written by|nombre|nome"
    r"|nom|naam|navn|имя|الاسم|नाम|姓名|氏名|名前|이름)[ \t]*[:：][ \t]*"
    r"(?P<value>[^\n:：,;(]{2,40})(?=[\n,;(]|$)",
    re.IGNORECASE | re.MULTILINE,
)
_DATE_OR_YEARS = re.compile(r"\d{1,4}([./-])\d\d?\1\d{2,4}|(?:1\d|20)\d\d[/-](?:1\d|20)?\d\d")
_DECIMAL = re.compile(r"\d+\.\d+")
_DIGITS = re.compile(r"\d+")


def line_around(text: str, span: Span) -> Span:
    """Cut short where it is too long to be a short line."""
    start = max(0, span.start - SHORT_LINE)
    end = text.find("\n", span.end, span.end + SHORT_LINE)
    return Span(
        text.rfind("\n", start, span.start) + 1 or start,
        min(len(text), span.end + SHORT_LINE) if end < 0 else end,
    )


class Identifiers:
    def __init__(self, files: Iterable[Document | Unread]) -> None:
        self.known: dict[str, set[str]] = defaultdict(set)
        for file in files:
            codes = [
                code[0] for part in re.split("[/.-]", file.name) for code in _CODE.finditer(part)
            ]
            for code in (*codes, *_DIGITS.findall(file.name)):
                if len(code) >= _SHORTEST_ID:
                    self.known[code.lower()].add(file.submission)
        # One that many files have is the course's.
        self.known = {code: owners for code, owners in self.known.items() if len(owners) < 3}

    def find(self, text: str, author: str) -> Iterator[tuple[Span, frozenset[str]]]:
        """With whose each is, if that can be told: one in a heading is its writer's."""
        stated = [
            Span(*found.span("value"))
            for label in (_ID_LABEL, _NAME_LABEL)
            for found in label.finditer(text)
        ]
        addresses = list(_ADDRESS.finditer(text)) if "@" in text or "at" in text else []
        user_names = {address[0].partition("@")[0].lower() for address in addresses}
        codes = [
            Span(*code.span())
            for code in _CODE.finditer(text)
            if code[0].lower() in self.known or code[0].lower() in user_names or _is_id(code)
        ]
        for span in (*stated, *(Span(*address.span()) for address in addresses), *codes):
            known = self.known.get(span.of(text).partition("@")[0].lower())
            is_own = author and line_around(text, span).length <= SHORT_LINE
            yield span, frozenset(known or ([author] if is_own else []))


def _is_id(code: re.Match[str]) -> bool:
    """Long, and not round as an amount is. A heading has few other numbers."""
    digits = "".join(_DIGITS.findall(code[0]))
    if len(digits) < 4 or _DATE_OR_YEARS.fullmatch(code[0]) or _DECIMAL.fullmatch(code[0]):
        return False
    line = line_around(code.string, Span(*code.span()))
    if line.length <= SHORT_LINE:
        return len(digits) >= _SHORTEST_ID or (code[0][0].islower() and len(code[0]) > 5)
    is_amount = code[0].isdigit() and digits.endswith("000")
    return len(digits) >= 6 + code[0].isdigit() and not is_amount
