"""Rich Text Format, with all tracked changes accepted."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from corpora.documents import Document
from corpora.errors import UnreadableError
from corpora.formats.draft import WHITE, Colour, Look, Paragraph, assemble, role_of_style

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)|[\r\n]+|\\",
    re.S,
)
_CHARACTERS = {
    **{"line": "\n", "page": "\n", "tab": " ", "emdash": "—", "endash": "–", "bullet": "•"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": "\xa0", "_": "-"},
    **{"emspace": "\u2003", "enspace": "\u2002", "qmspace": "\u2005"},
    **{"zwnj": "\u200c", "zwj": "\u200d", "zwbo": "\u200b", "zwnbo": "\u2060"},
}
_PARAGRAPH_ENDS = {"par", "sect", "cell", "nestcell", "\n", "\r"}
_TABLES = {"fonttbl", "colortbl", "stylesheet"}
_SKIPPED = re.compile(
    r"(header|footer)[lrf]?|info|pict|object|fldinst|listtext|pntext|annotation|xe|tc|sp|shprslt"
    r"|nonshppict|nonesttables|a?ftn(sepc?|cn)|list(override)?table|revtbl|filetbl|NeXTGraphic"
)
_KEPT_THOUGH_OPTIONAL = {"footnote", "shpinst", "do", "cs"}  # a character style opens a run
_CODE_PAGES = {
    **{77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253"},
    **{162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257"},
    **{0: "cp1252", 204: "cp1251", 222: "cp874", 238: "cp1250"},
}


@dataclass(eq=False)
class _Flow:
    """The body, a footnote or a text box, each of which has a paragraph under way."""

    paragraph: Paragraph | None = None
    is_note: bool = False


@dataclass
class _Group:
    """What a pair of braces saves and restores."""

    destination: str = ""  # a table's name, "skipped", or "" for text
    flow: _Flow = field(default_factory=_Flow)
    settings: dict[str, int] = field(default_factory=dict)  # control words and their numbers


def read(data: bytes) -> Document:
    return assemble(paragraphs(data))


def paragraphs(data: bytes) -> list[Paragraph]:
    return _Reader().parse(data)


class _Reader:
    def __init__(self) -> None:
        self._stack = [_Group()]
        self._paragraphs: list[Paragraph] = []
        self._code_page = "cp1252"
        self._fonts: dict[int, str] = {}
        self._colours: list[Colour | None] = []
        self._styles: dict[int, str] = {}
        self._pending = bytearray()  # a character may take two bytes
        self._to_skip = 0  # the stand-ins that follow a Unicode character
        self._opens_group = False  # the last token was a brace
        self._is_optional = False
        self._has_shaded_cells = False

    def parse(self, data: bytes) -> list[Paragraph]:
        position = data.index(b"{")
        while token := _TOKEN.match(data, position):
            position = token.end()
            if token["symbol"] == b"*":
                # It marks a group that may be ignored. Further in, it is about one word only.
                self._is_optional = self._opens_group
                continue
            if token.lastgroup:
                self._opens_group = token["brace"] == b"{"
            if token["text"] or token["hex"] or token["symbol"] in (b"\\", b"{", b"}"):
                self._bytes(token["text"] or token["symbol"] or bytes([int(token["hex"], 16)]))
            elif token["word"] == b"bin":
                position += max(0, int(token["number"] or 0))
            elif token.lastgroup:
                self._flush()
                if token["brace"] == b"{":
                    group = self._stack[-1]
                    self._stack.append(replace(group, settings=dict(group.settings)))
                elif token["brace"]:
                    self._stack.pop()
                    if len(self._stack) == 1:
                        return self._paragraphs
                else:
                    name = (token["word"] or token["symbol"]).decode("latin-1")
                    self._control(name, int(token["number"] or 1))
        raise UnreadableError("corrupt: damaged or cut short")

    def _bytes(self, data: bytes) -> None:
        if self._stack[-1].destination != "skipped":
            self._pending += data[self._to_skip :]
        self._to_skip = max(0, self._to_skip - len(data))

    def _flush(self) -> None:
        self._to_skip = 0
        if self._pending:
            settings = self._stack[-1].settings
            encoding = self._fonts.get(settings.get("f", settings.get("deff", 0)), self._code_page)
            self._text(self._pending.decode(encoding, "replace"))
            self._pending.clear()

    def _text(self, text: str) -> None:
        group = self._stack[-1]
        settings = group.settings
        if group.destination == "colortbl":
            for _ in range(text.count(";")):
                red, green, blue = (settings.pop(key, -1) for key in ("red", "green", "blue"))
                self._colours.append(None if red < 0 else (red, green, blue))
        elif group.destination == "stylesheet" and "cs" not in settings:
            self._styles[settings.get("s", 0)] = text.strip("; ")
        elif not group.destination and not settings.get("deleted"):
            if group.flow.paragraph is None:
                twips = (
                    0 if "ls" in settings else settings.get("li", 0) + min(0, settings.get("fi", 0))
                )
                role = role_of_style(self._styles.get(settings.get("s", 0), ""))
                group.flow.paragraph = Paragraph(role, twips / 20)
                group.flow.paragraph.note = group.flow if group.flow.is_note else None
                self._paragraphs.append(group.flow.paragraph)
            group.flow.paragraph.add(text, self._look(group))

    def _look(self, group: _Group) -> Look:
        settings = group.settings
        shadings = (
            self._colour(settings.get(key)) for key in ("highlight", "chcbpat", "cb", "cbpat")
        )
        is_boxed = "shptxt" in settings or "dptxbxtext" in settings
        is_unknown = is_boxed or ("intbl" in settings and self._has_shaded_cells)
        background = next(filter(None, shadings), None if is_unknown else WHITE)
        colour = self._colour(settings.get("cf"))
        return Look(colour, background, settings.get("fs", 24) / 2, bool(settings.get("v")))

    def _colour(self, index: int | None) -> Colour | None:
        return self._colours[index] if index and 0 < index < len(self._colours) else None

    def _control(self, name: str, number: int) -> None:
        group = self._stack[-1]
        is_optional, self._is_optional = self._is_optional, False
        if group.destination == "skipped":
            pass
        elif _SKIPPED.fullmatch(name) or (is_optional and name not in _KEPT_THOUGH_OPTIONAL):
            group.destination = "skipped"
        elif name in _TABLES:
            group.destination = name
        elif name == "u":
            self._text(chr(number % 0x10000))
            self._to_skip = max(0, group.settings.get("uc", 1))
        elif name in _CHARACTERS:
            self._text(_CHARACTERS[name])
        elif name in _PARAGRAPH_ENDS:
            if not group.settings.get("deleted"):
                group.flow.paragraph = None
        else:
            self._setting(group, name, number)

    def _setting(self, group: _Group, name: str, number: int) -> None:
        group.settings[name] = number
        forgotten: tuple[str, ...] = ()
        match name:
            case "pard":
                forgotten = ("s", "li", "fi", "ls", "cbpat", "intbl")
            case "plain":
                forgotten = ("f", "fs", "cf", "cb", "chcbpat", "highlight", "v", "deleted")
            case "footnote" | "shptxt" | "dptxbxtext":
                citing, group.flow = group.flow.paragraph, _Flow(is_note=name == "footnote")
                if citing is not None and group.flow.is_note:
                    citing.cite(group.flow)
            case "trowd" | "clcbpat":
                is_shaded = name == "clcbpat" and self._colour(number) not in (None, WHITE)
                self._has_shaded_cells = is_shaded or (name != "trowd" and self._has_shaded_cells)
            case "fcharset" if number in _CODE_PAGES:
                self._fonts[group.settings.get("f", 0)] = _CODE_PAGES[number]
            case "ansicpg":
                with suppress(LookupError):
                    self._code_page = codecs.lookup(f"cp{number}").name
        for key in forgotten:
            group.settings.pop(key, None)
