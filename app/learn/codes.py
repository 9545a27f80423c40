"""Courses and pupils' results as codes, in letters and digits only, which any messenger leaves alone."""

import base64
import re
import zlib

from app.learn.course import CourseError

LONGEST_CODE = 30_000  # messengers cut longer ones
RESULT_PREFIX = "KibitzResult1x"

_COURSE_PREFIX = "KibitzCourse1x"
_MOST_BYTES = 2_000_000


def pack(prefix: str, text: str) -> str:
    return prefix + base64.b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=").lower()


def unpack(rest: str, most_bytes: int) -> str:
    """From what follows a prefix, even if it is broken across lines. Raises `CourseError`."""
    digits = re.split("[^A-Z2-7]", "".join(rest.upper().split()), maxsplit=1)[0]
    # The stream marks its own end and carries a checksum, so whatever follows it does no harm.
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b32decode(digits + "A" * (-len(digits) % 8)), most_bytes)
    except zlib.error:
        data = b""
    if len(data) == most_bytes:
        raise CourseError("This code holds more than Kibitz ever puts into one.")
    if not unpacker.eof:
        raise CourseError("This code is cut off or altered. Ask for it again, and copy all of it.")
    return data.decode(errors="replace")


def not_whole(prefix: str) -> CourseError:
    return CourseError(f"This is not a whole code. Copy all of it: it begins with “{prefix}”.")


def course_code(pgn: str) -> str:
    return pack(_COURSE_PREFIX, pgn)


def course_link(page: str, code: str) -> str:
    return f"{page.partition('#')[0]}#course={code}"


def is_course_code(pasted: str) -> bool:
    return "KibitzCourse" in pasted


def is_result_code(pasted: str) -> bool:
    return "KibitzResult" in pasted


def read_course_code(pasted: str) -> str:
    """The PGN of a code, also within a link or a message. Raises `CourseError`."""
    _, prefix, rest = pasted.rpartition(_COURSE_PREFIX)
    if not prefix:
        raise not_whole(_COURSE_PREFIX)
    return unpack(rest, _MOST_BYTES)
