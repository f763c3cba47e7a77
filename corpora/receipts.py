"""The receipt that Blackboard adds to each attempt. It names the student and may hold an answer."""

import re
from typing import NamedTuple

_HEAD = re.compile(
    r"Name: *(?P<student>[^\n]*?) *\((?P<user>[^()\n]*)\) *\nAssignment:[^\n]*\nDate Submitted:"
)
_ANSWER = re.compile(r"^Submission Field: *\n(.*)\n(?:Comments|Files):", re.M | re.S)
_COMMENTS = re.compile(r"\nComments: *\n(?!.*\nComments: *\n).*", re.S)
_NO_ANSWER = "There is no student submission text data"


class Receipt(NamedTuple):
    student: str
    user: str
    answer: str  # plain text or HTML; empty if the student only attached files


def read_receipt(text: str) -> Receipt | None:
    head = _HEAD.match(text)
    if head is None:
        return None
    field = _ANSWER.search(text)
    answer = _COMMENTS.sub("", field[1]).strip() if field else ""
    return Receipt(head["student"], head["user"], "" if answer.startswith(_NO_ANSWER) else answer)
