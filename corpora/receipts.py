"""The receipt that Blackboard adds to each attempt. It names the student and may hold an answer.

Its labels are in the instructor's language, so it is known by its file's name and its layout: a
few lines of `label: value`, then the typed answer, the comments and the files, each under a label.
"""

import re
from typing import NamedTuple

# The word "attempt" is translated too.
ATTEMPT = re.compile(r"(?P<who>.+?)_(?P<word>[^_\d]+)_(?P<time>\d{4}(?:-\d\d){5})", re.S)

_LABEL = r"[^\n:：<]{1,50}[:：] *"
_HEAD = re.compile(
    rf"{_LABEL}(?P<student>[^\n]*?) *(?:[(（](?P<user>[^()（）\n]*)[)）] *)?\n(?:{_LABEL}.*\n){{2}}"
)
_ENGLISH = re.compile(r"Name:.*\nAssignment:.*\nDate Submitted:")
_SECTION = re.compile(rf"^{_LABEL}$", re.M)
# A typed answer is HTML. In its place stands one plain sentence that says there is none.
_NO_ANSWER = re.compile(r"[^\n<]{0,130}")


class Receipt(NamedTuple):
    student: str  # or the group
    user: str
    answer: str  # plain text or HTML; empty if the student only attached files


def has_receipts_name(name: str) -> bool:
    match = ATTEMPT.match(name.rpartition("/")[2])
    return match is not None and match.string[match.end() :] == ".txt"


def read_receipt(text: str, name: str = "") -> Receipt | None:
    head = _HEAD.match(text)
    if head is None or not (has_receipts_name(name) or _ENGLISH.match(text)):
        return None
    # The answer may have labels of its own, so the comments are found from the end.
    labels = list(_SECTION.finditer(text, head.end()))
    if len(labels) < 2:
        return None
    answer = text[labels[0].end() : labels[max(1, len(labels) - 2)].start()].strip()
    return Receipt(
        head["student"], head["user"] or "", "" if _NO_ANSWER.fullmatch(answer) else answer
    )
