"""Reads zips within limits: course exports, and the packages that word processors save."""

import struct
import zlib
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from corpora import limits
from corpora.errors import UnreadableError

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
EXPANDS_TOO_FAR = f"too large: unpacks to over {limits.ZIP_EXPANSION} times its packed size"

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH_FIELD = 0x7075
# What Windows' own zip folders use for names, by the language of the system.
_LEGACY_ENCODINGS = ("cp850", "cp866", "cp932", "gb18030", "cp949")
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, struct.error)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(f"too large: over {limit // limits.MEGABYTE} MB")


def expansion_limit(packed: int) -> int:
    return max(limits.ZIP_EXPANSION_FLOOR, limits.ZIP_EXPANSION * packed)


def member_limit(member: ZipInfo) -> int:
    return max(limits.TEXT_CHARACTERS, limits.ZIP_EXPANSION * member.compress_size)


def open_zip(file: Path | IO[bytes]) -> ZipFile:
    try:
        return ZipFile(file)
    except _DAMAGE:
        raise UnreadableError("corrupt: damaged or cut short") from None


def unpack(archive: ZipFile, member: ZipInfo, size: int) -> bytes:
    """The first `size` bytes of a member. No more is inflated, whatever its header claims."""
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableError("password-protected")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile bounds no other method
        raise UnreadableError("packed by an unusual zip method: unzip it first")
    try:
        with archive.open(member) as file:
            return file.read(size)
    except _DAMAGE:
        raise UnreadableError("corrupt: damaged or cut short") from None


def package_kind(archive: ZipFile) -> str | None:
    """What kind of single document a zip is, or None if it is a zip of files."""
    names = set(archive.namelist())
    if any(name.startswith("word/document") for name in names):
        return "docx"
    if "ppt/presentation.xml" in names:
        return "pptx"
    if {"content.xml", "mimetype"} <= names or {"content.xml", "META-INF/manifest.xml"} <= names:
        return "odt"
    if "[Content_Types].xml" in names:
        return "a spreadsheet or other Office file"
    if names & {"Index/Document.iwa", "Index.zip", "QuickLook/Thumbnail.jpg"}:
        return "an Apple Pages or Keynote file"
    if "META-INF/container.xml" in names:
        return "an e-book"
    return None


def files(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """The members that are files, in order, under readable and relative names."""
    members = archive.infolist()
    names = [_unicode_name(member) for member in members]
    encoding = _legacy_encoding(b"\n".join(name for name in names if isinstance(name, bytes)))
    found = []
    for name, member in zip(names, members, strict=True):
        text = name.decode(encoding, "replace") if isinstance(name, bytes) else name
        parts = text.replace("\\", "/").split("/")
        if parts[-1]:
            kept = [part for part in parts if part not in ("", ".", "..")]
            found.append(("/".join(kept[-limits.FOLDER_DEPTH :]) or "unnamed", member))
    return sorted(found, key=lambda file: file[0].split("/"))


def _unicode_name(member: ZipInfo) -> str | bytes:
    """The name, or its bytes where the zip does not say what they mean."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    extra = member.extra
    while len(extra) >= 4:
        field, size = struct.unpack_from("<HH", extra)
        if field == _UNICODE_PATH_FIELD and size > 5:  # a version and a checksum come first
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    raw = member.orig_filename.encode("cp437")
    try:
        return raw.decode()  # macOS writes UTF-8 without saying so
    except UnicodeDecodeError:
        return raw


def _legacy_encoding(names: bytes) -> str:
    if not names:
        return "cp850"
    import chardet

    guess = chardet.detect(names, include_encodings=_LEGACY_ENCODINGS, no_match_encoding="cp850")
    return guess["encoding"] or "cp850"
