"""File names made from what users typed."""

import re
import unicodedata
from collections.abc import Mapping

_MAX_BYTES = 120
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def safe_file_name(name: str, extension: str = "pgn") -> str:
    """A name that every system accepts: the words of `name`, in any script, joined by hyphens."""
    kept = (
        character if unicodedata.category(character)[0] in "LMN" else " "
        for character in unicodedata.normalize("NFC", name)
    )
    stem = "-".join("".join(kept).split()).encode()[:_MAX_BYTES].decode(errors="ignore").rstrip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"kibitz-{stem}".rstrip("-")
    return f"{stem}.{extension}"


def game_file_name(tags: Mapping[str, str]) -> str:
    """Such as `Morphy-vs-Anderssen-1858-12-20.pgn`."""
    white, black = (tags.get(side, "").strip("? ") or side for side in ("White", "Black"))
    return safe_file_name(f"{white} vs {black} {tags.get('Date', '')}")
