"""A course as a code, in letters and digits only, which any messenger leaves alone."""

import base64
import re
import zlib

from app.learn.course import CourseError

LONGEST_CODE = 30_000  # messengers cut longer ones

_PREFIX = "KibitzCourse1x"
_MOST_BYTES = 2_000_000


def course_code(pgn: str) -> str:
    return _PREFIX + base64.b32encode(zlib.compress(pgn.encode(), 9)).decode().rstrip("=").lower()


def course_link(page: str, code: str) -> str:
    return f"{page.partition('#')[0]}#course={code}"


def is_course_code(pasted: str) -> bool:
    return "KibitzCourse" in pasted


def read_course_code(pasted: str) -> str:
    """The PGN of a code, also within a link or a message, or broken across lines. Raises `CourseError`."""
    _, prefix, rest = pasted.rpartition(_PREFIX)
    if not prefix:
        raise CourseError(f"This is not a whole code. Copy all of it: it begins with “{_PREFIX}”.")
    digits = re.split("[^A-Z2-7]", "".join(rest.upper().split()), maxsplit=1)[0]
    # The stream marks its own end and carries a checksum, so whatever follows it does no harm.
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b32decode(digits + "A" * (-len(digits) % 8)), _MOST_BYTES)
    except zlib.error:
        data = b""
    if not unpacker.eof:
        raise CourseError("This code is cut off or altered. Ask for it again, and copy all of it.")
    return data.decode(errors="replace")
