"""The XML parts of a docx or odt file."""

import io
from xml.etree.ElementTree import Element, fromstring

from corpora import limits, zips
from corpora.errors import UnreadableError


def read_part(package: bytes, name: str) -> Element:
    """A part with its namespaces dropped, since they vary by version. Empty if it is absent."""
    with zips.open_zip(io.BytesIO(package)) as archive:
        if name not in archive.namelist():
            return Element("")
        member = archive.getinfo(name)
        zips.check_size(member.file_size, limits.FILE_BYTES)
        if member.file_size > zips.member_limit(member):
            raise UnreadableError(zips.EXPANDS_TOO_FAR)
        root = fromstring(zips.unpack(archive, member, member.file_size))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
    return root
