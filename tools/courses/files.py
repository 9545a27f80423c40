"""The courses of static/courses/ as one payload."""

import json

from tools.paths import STATIC


def course_texts() -> dict[str, str]:
    """PGN by course id, in the order of the path. The id is the file's name without its number."""
    paths = sorted(STATIC.glob("courses/*.pgn"))
    return {path.stem.partition("-")[2]: path.read_text("utf-8") for path in paths}


def pack_courses() -> bytes:
    return json.dumps(course_texts()).encode()
