"""The phrases by which prose says whose words or ideas come next."""

import re
from collections.abc import Iterator

import regex

from corpora.spans import Span
from plagscan.text.languages import ENGLISH_STOP_WORDS

NAME = r"\p{Lu}[\p{L}\p{M}]+(?:[-'’]\p{Lu}[\p{L}\p{M}]+)*"
NAMES = (
    rf"{NAME}(?:(?:,? (?:and|&|y|und|et)|,| van| von| de)?\s{NAME}){{0,5}}"
    r"(?: et al\.?| and (?:colleagues|others))?"
)

_REPORTS = (
    r"(?:says?|said|saying|(?:stat|argu|writ|not|describ|observ|conclud|includ|quot|propos|provid"
    r"|emphasi[sz]|illustrat|demonstrat|indicat|declar|believ|continu|acknowledg)(?:es?|ed|ing)"
    r"|(?:claim|explain|suggest|mention|report|add|assert|contend|maintain|insist|warn|remark"
    r"|show|reveal|discuss|inform|remind|admit|talk|point|tell|stress|support|ask|list)(?:e?s|ed|ing)?"
    r"|gives|uses|wrote|told|shown|found|finds?|puts? it|(?:goes|go|went) on)\b"
)
_SPEAKS = r"(?:says|said|states|stated|argues|argued|writes|wrote|adds|added|notes|explains|claims)"
_FILLER = r"(?:\s(?:also|then|even|further|later|has|had|have|is|does|\w+ly))*\s"
_READING = (
    r"(?:(?:the|this|that)\s(?:same\s)?(?:authors?|writers?|narrator|article|text|passage|story"
    r"|excerpt|source|poem|poet)|the\s(?:same\s)?(?:reading|essay|book|chapter|paper|textbook"
    r"|speaker|website|(?:\w+\s)?paragraph)|(?:paragraphs?|source|passage|page)\s#?\d+)\b"
)
_A_READING = re.compile(rf"\b{_READING}", re.I)
_PLAINLY_A_READING = re.compile(
    r"\b(?:the\s(?:author|article|passage|excerpt)|paragraph\s\d)\b", re.I
)
_RETOLD = re.compile(
    rf"\b(?=[tpsabmeif])(?:{_READING}(?:\sof\s[^.!?\n]{{1,60}}?|,?\s[“\"][^“”\"]{{1,80}}[”\"],?)?"
    rf",?(?:\sit)?{_FILLER}{_REPORTS}|it{_FILLER}(?:says|states)\b"
    rf"|(?:according\sto|based\s(?:on|off(?:\sof)?)|(?:stated|said|mentioned|explained)\s(?:in|by))"
    rf"\s{_READING}|(?:in|from)\s{_READING}(?=[,:]|\s(?:it|we|they|he|she|the)\b|\s[“\"]))",
    re.I,
)
_RETOLD_ELSEWHERE = re.compile(
    r"\b(?:según|selon|d['’]après|laut|secondo|segundo|de acuerdo con|de acordo com|volgens)\s"
    r"(?:(?:el|la|le|dem|der|il|o|a|de|het)\s|l['’])?"
    r"(?:aut(?:or|eur|ric)\w*|art[ií]\w+|te[xks]+t\w?|lectura)\b"
    r"|\b(?:(?:el|la|le|der|die|il|o|a)\s|l['’])(?:aut(?:or|eur|ric)\w*|art[ií][ck]\w+|te[xs]t\w?)\s"
    r"(?:af?firm|di[ctz]|expli|señal|sostien|soutien|soulign|écri|escr[ie]|indi[cq]|mencion"
    r"|schreib|sagt|erklärt|betont|behauptet|scriv|spieg)\w*"
    r"|(?:作者|文章|文中|课文)[还也]?(?:指出|认为|提到|写道|说)|根据(?:文章|课文|材料)"
    r"|(?:يقول|يذكر|يرى|يشير|يوضح|حسب|وفقاً?) (?:ال|لل)(?:كاتب|مؤلف|مقال|نص)",
    re.I,
)
_GOES_ON = re.compile(rf"\b(?:he|she|they|it){_FILLER}{_REPORTS}", re.I)
_NAMED = regex.compile(
    r"(?i:\b(?:according\sto|según|selon|d['’]après|secondo|volgens|in\sthe\swords\sof))"
    rf"\s({NAMES})|(?m:^)[—–]\s?({NAMES})(?:,[^\n]{{1,60}})?(?m:$)"
)
_VERB = re.compile(rf" {_SPEAKS}\b")
_SUBJECT = regex.compile(
    rf"(?r)(?<!\b(?i:my|our|his|her)\s|\w)({NAMES})(?: (?:also|then|further|has|have))?$"
)
_NOBODY = re.compile(
    r"\w+(?:ists|ers|ians|ics|erts|ars|one|body)|research|science|history|people|many|others"
    r"|evidence|theory|law|legend|tradition|mom|mum|dad"
)
OWN_VOICE = re.compile(
    r"\W*(?:(?:but|however|personally),? )?(?:I|(?:in )?my (?:own )?(?:view|opinion))\b", re.I
)


def retold(content: str, within: Span) -> Iterator[Span]:
    """Such as "the article says", which names no work."""
    for phrases in (_RETOLD, _RETOLD_ELSEWHERE):
        yield from (Span(*phrase.span()) for phrase in phrases.finditer(content, *within))


def speaks_of_a_reading(content: str) -> bool:
    return any(one.search(content) for one in (_PLAINLY_A_READING, _RETOLD, _RETOLD_ELSEWHERE))


def retells_too(phrase: str, content: str) -> bool:
    """Whether another text speaks of what this phrase does, and so is not itself meant by it."""
    reading = _A_READING.search(phrase)
    return bool(
        _PLAINLY_A_READING.search(content) or (reading and reading[0].lower() in content.lower())
    )


def continued(content: str) -> Iterator[Span]:
    """Such as "she adds", which cites only after another citation."""
    return (Span(*phrase.span()) for phrase in _GOES_ON.finditer(content))


def named(content: str, within: Span) -> Iterator[tuple[Span, str]]:
    """Such as "according to Hartley" and "Hartley argues", each with the name."""
    for phrase in _NAMED.finditer(content, *within):
        if _is_a_name(name := phrase[1] or phrase[2]):
            yield Span(*phrase.span()), name
    for verb in _VERB.finditer(content, *within):
        subject = _SUBJECT.search(content, max(0, verb.start() - 80), verb.start())
        if subject and _is_a_name(name := subject[1].rpartition(", ")[2]):
            yield Span(subject.end(1) - len(name), verb.end()), name


def _is_a_name(words: str) -> bool:
    last = words.split()[-1].lower()
    return last not in ENGLISH_STOP_WORDS and not _NOBODY.fullmatch(last)
