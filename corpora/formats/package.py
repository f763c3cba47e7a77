"""The parts of an Office or OpenDocument file, whether it is a zip or one XML file."""

import base64
import io
import posixpath
from functools import cache, lru_cache
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring

from corpora import limits, zips
from corpora.errors import UnreadableError

EMUS = 12_700  # to the point


class Relation(NamedTuple):
    kind: str  # such as slide or image
    part: str


class Relations(dict[str, Relation]):
    def take(self, relation_id: str | None) -> str:
        """The part that an element brings in; or "", so that no part is read again and again."""
        relation = self.pop(relation_id or "", None)
        return relation.part if relation else ""


class Package:
    """Namespaces are dropped, since they vary by version. `r:id` alone keeps its prefix."""

    def __init__(self, content: bytes | str) -> None:
        self._zip = zips.open_zip(io.BytesIO(content)) if isinstance(content, bytes) else None
        self._budget = zips.expansion_limit(len(content))
        self.shared_xml = cache(self.xml)  # for parts that many others refer to
        self.flat = _parse(content) if isinstance(content, str) else Element("")
        self._flat_parts = {p.get("name", "").lstrip("/"): p for p in self.flat.findall("part")}

    def xml(self, name: str) -> Element:
        """Empty if the part is absent."""
        if name in self._flat_parts:
            return next(self._flat_parts[name].iterfind("xmlData/*"), Element(""))
        data = self.data(name)
        return _parse(data) if data else Element("")

    def data(self, name: str) -> bytes:
        if name in self._flat_parts:
            return binary_data(self._flat_parts[name])
        if self._zip is None or (member := self._zip.NameToInfo.get(name)) is None:
            return b""
        zips.check_size(member.file_size, limits.FILE_BYTES)
        self._budget -= member.file_size
        if member.file_size > zips.member_limit(member) or self._budget < 0:
            raise UnreadableError(zips.EXPANDS_TOO_FAR)
        return zips.unpack(self._zip, member, member.file_size)

    def relations(self, name: str) -> Relations:
        """What a part refers to, by id. The package's own are those of the name ""."""
        folder, file = posixpath.split(name)
        return Relations(
            {
                row.get("Id", ""): Relation(
                    row.get("Type", "").rpartition("/")[2],
                    posixpath.normpath(posixpath.join(folder, unquote(target))).lstrip("/"),
                )
                for row in self.xml(posixpath.join(folder, "_rels", f"{file}.rels"))
                if (target := row.get("Target"))
            }
        )

    def related(self, name: str, kind: str) -> str:
        """The first part of a kind that a part refers to, or ""."""
        return next((one.part for one in self.relations(name).values() if one.kind == kind), "")


def binary_data(element: Element) -> bytes:
    return base64.b64decode("".join(element.itertext()))


def value_at(element: Element, path: str, attribute: str = "val") -> str | None:
    found = element.find(path)
    return None if found is None else found.get(attribute)


@lru_cache(maxsize=2048)
def _local(name: str) -> str:
    return "r:id" if name.endswith("relationships}id") else name.rpartition("}")[2]


def _parse(content: bytes | str) -> Element:
    try:
        root = fromstring(content.lstrip() if isinstance(content, str) else content)
    except ParseError:
        raise UnreadableError("corrupt: damaged or cut short") from None
    for element in root.iter():
        element.tag = _local(element.tag)
        if element.attrib:
            element.attrib = {_local(key): value for key, value in element.items()}
    return root
