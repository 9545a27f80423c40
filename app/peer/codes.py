"""Codes that survive any messenger: letters and digits only, with a version and a checksum."""

import enum
import re
import string
import zlib

from app.peer.fields import RefusedError
from app.peer.wire import VERSION

LINK_KEY = "friend"

_DIGITS = string.digits + string.ascii_letters
_MAX_CHARACTERS = 4000
_MAX_LINES = 80
_CHECKSUM_SIZE = 4


class Kind(enum.IntEnum):
    INVITE = 1
    REPLY = 2
    MOVE = 3


def encode(kind: Kind, payload: bytes) -> str:
    content = bytes([kind]) + payload
    number = int.from_bytes(content + _checksum(content), "big")
    digits = []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return f"Kibitz{VERSION}x{''.join(reversed(digits))}"


def link(address: str, code: str) -> str:
    """A link that opens the code in the copy of Kibitz at this address. The code never reaches its server."""
    return f"{address.partition('#')[0]}#{LINK_KEY}={code}"


def is_code(pasted: str) -> bool:
    """Whether this is meant as a code or its link, whole or not."""
    return re.search(rf"^\s*Kibitz[0-9]+x|#{LINK_KEY}=Kibitz", pasted) is not None


def decode(pasted: str) -> tuple[Kind, bytes]:
    """Find a code in a link or a whole message, even if it was broken across lines. Raises RefusedError."""
    # A link's own address might look like the start of a code.
    text = pasted.rpartition(f"#{LINK_KEY}=")[2]
    found = re.search(r"Kibitz([0-9]{1,4})x([0-9A-Za-z\s]*)", text)
    if not found:
        raise RefusedError("This is not a whole Kibitz code. Copy all of it: a code begins with “Kibitz”.")
    if int(found[1]) != VERSION:
        raise RefusedError("This code comes from another version of Kibitz. You both need the same one.")
    number = 0
    for part in found[2][:_MAX_CHARACTERS].split()[:_MAX_LINES]:
        for digit in part:
            number = number * len(_DIGITS) + _DIGITS.index(digit)
        data = number.to_bytes((number.bit_length() + 7) // 8, "big")
        content, checksum = data[:-_CHECKSUM_SIZE], data[-_CHECKSUM_SIZE:]
        if content and checksum == _checksum(content) and content[0] in list(Kind):
            return Kind(content[0]), content[1:]
    raise RefusedError(
        "This code is cut off or altered. Ask your friend to send it again, and copy all of it."
    )


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_SIZE, "big")
