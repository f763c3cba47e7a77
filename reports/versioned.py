"""Typed JSON files that carry a format number."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from corpora.errors import InputError

T = TypeVar("T")


class _Header(msgspec.Struct):
    format: int


def _plain_number(numpy_scalar: Any) -> object:
    return numpy_scalar.item()


encode = msgspec.json.Encoder(enc_hook=_plain_number).encode


def load(path: Path, model: type[T], what: str, newest: int) -> T:
    try:
        text = path.read_text(encoding="utf-8-sig")
        found = msgspec.json.decode(text, type=_Header).format
        if found > newest:
            raise InputError(
                f"{path}: written by a newer plagscan (format {found}; this one reads {newest})"
            )
        return msgspec.json.decode(text, type=model)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"{path}: not a plagscan {what} file ({error})") from error
