"""The text of one record: `VERSION:CHECKSUM:HEAD`, a line break, and `BODY`.

The head is plain JSON, so that a list of games needs no unpacking. The body is JSON, zlib, then base64.
"""

import base64
import json
import re
import zlib
from dataclasses import dataclass
from typing import Any

from app.core.shallow_json import load_json

VERSION = 1

Json = dict[str, Any]

# What decoding JSON of the wrong shape can raise.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
LARGEST_BODY = 32 * 2**20  # unpacked


class DamagedRecordError(ValueError):
    pass


class OversizedRecordError(DamagedRecordError):
    pass


class NewerRecordError(Exception):
    """A later version of Kibitz wrote this record."""


def _dump(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def _load(text: str | bytes) -> Json:
    data = load_json(text)
    if not isinstance(data, dict):
        raise DamagedRecordError("it does not hold an object")
    return data


def _checksum(content: str) -> str:
    return f"{zlib.crc32(content.encode(errors='replace')):08x}"


def seal(head: Json, body: Json) -> str:
    return Record(head, base64.b64encode(zlib.compress(_dump(body).encode())).decode()).text


@dataclass(frozen=True)
class Record:
    head: Json
    packed_body: str

    @property
    def text(self) -> str:
        content = f"{_dump(self.head)}\n{self.packed_body}"
        return f"{VERSION}:{_checksum(content)}:{content}"

    def body(self) -> Json:
        return _load(self.unpacked())

    def unpacked(self) -> bytes:
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(base64.b64decode(self.packed_body), LARGEST_BODY)
        except zlib.error as error:
            raise DamagedRecordError("its body cannot be unpacked") from error
        if len(data) >= LARGEST_BODY:
            raise OversizedRecordError("its body is too large")
        if not unpacker.eof:
            raise DamagedRecordError("its body is cut short")
        return data


def unseal(text: str) -> Record:
    """Raises NewerRecordError, or a ValueError if the text is damaged."""
    version = re.match(r"([0-9]{1,6}):", text)
    if version and int(version[1]) > VERSION:
        raise NewerRecordError
    checksum, _, content = text.removeprefix(f"{VERSION}:").partition(":")
    if checksum != _checksum(content):
        raise DamagedRecordError("its checksum does not match")
    head, _, body = content.partition("\n")
    return Record(_load(head), body)
