"""E-mail addresses, student numbers, and whatever follows "Name:"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from corpora.documents import Document, Unread
from corpora.spans import Span

SHORT_LINE = 80  # characters: a heading, a signature or a running head
_SHORTEST_ID = 5  # a shorter one may be a year or a sum
_LONGEST_LEAD = 64  # characters of a user name, or of a label

# Each is found by its rare part, the at sign or a digit, and then read backward.
_DOMAIN = re.compile(r"(?:@|\[at\]|\(at\)) ?[\w-]+(?:\.[\w-]+)+")
_USER_NAME = re.compile(r"[\w.+'-]+ ?\Z")
_NUMBER = re.compile(r"\d[^\W_]*(?:[./-][^\W_]+)*")
_PREFIX = re.compile(r"[^\W\d_]*\Z", re.ASCII)
_ID_LABEL = re.compile(
    r"(?:\b(?:ids?|sid|uin|netid|user ?name|login|matrikel\w*|matr[ií]c[ou]la|studentnummer"
    r"|(?:student|candidate|exam|roll|reg(?:istration)?\.?|matric\w*) ?(?:number|no|nr|num|#))"
    r"|学号|学籍番号|학번)(?: is)?[ .:：#=-]{0,4}\Z",
    re.IGNORECASE,
)
_MORE_DIGITS = re.compile(r"(?: \d+\b)*")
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
        known = defaultdict(set)
        for file in files:
            parts = re.split("[/.-]", file.name)
            codes = [span.of(part) for part in parts for span in _codes(part)]
            for code in (*codes, *_DIGITS.findall(file.name)):
                if len(code) >= _SHORTEST_ID:
                    known[code.lower()].add(file.submission)
        # One that many files have is the course's.
        self.known = {code: owners for code, owners in known.items() if len(owners) < 3}

    def find(self, text: str, author: str) -> Iterator[tuple[Span, frozenset[str]]]:
        """With whose each is, if that can be told: one in a heading is its writer's."""
        found = [
            Span(user.start(), domain.end())
            for domain in _DOMAIN.finditer(text)
            if (user := _before(_USER_NAME, text, domain.start()))
        ]
        user_names = {_user_name(span.of(text)) for span in found}
        for span in _codes(text):
            code = span.of(text).lower()
            if _before(_ID_LABEL, text, span.start):
                rest = _MORE_DIGITS.match(text, span.end)
                found.append(Span(span.start, rest.end() if rest else span.end))
            elif code in self.known or code in user_names or _is_id(text, span):
                found.append(span)
        if ":" in text or "：" in text:
            found += (Span(*line.span("value")) for line in _NAME_LABEL.finditer(text))
        for span in found:
            known = self.known.get(_user_name(span.of(text)))
            is_own = author and line_around(text, span).length <= SHORT_LINE
            yield span, frozenset(known or ([author] if is_own else []))


def _before(pattern: re.Pattern[str], text: str, end: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, end - _LONGEST_LEAD), end)


def _user_name(address: str) -> str:
    return address.partition("@")[0].lower()


def _codes(text: str) -> Iterator[Span]:
    """Numbers of three characters or more, with the letters that touch them."""
    for number in _NUMBER.finditer(text):
        prefix = len(number[0]) > 1 and _before(_PREFIX, text, number.start())
        if prefix and number.end() - prefix.start() > 2:
            yield Span(prefix.start(), number.end())


def _is_id(text: str, span: Span) -> bool:
    """Long, and not round as an amount is. A heading has few other numbers."""
    code = span.of(text)
    digits = "".join(_DIGITS.findall(code))
    if len(digits) < 4 or _DATE_OR_YEARS.fullmatch(code) or _DECIMAL.fullmatch(code):
        return False
    if line_around(text, span).length <= SHORT_LINE:
        return len(digits) >= _SHORTEST_ID or (code[0].islower() and len(code) > 5)
    is_amount = code.isdigit() and digits.endswith("000")
    return len(digits) >= 6 + code.isdigit() and not is_amount
