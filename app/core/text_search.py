"""Searching by words, as people type them."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart into a plain character and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("‘’´", "'")
    | dict.fromkeys("‐‑–—", "-")
)


def searchable(*texts: str) -> str:
    """Text without case or accents, so that `hubner` finds Hübner."""
    text = " ".join(texts).casefold()
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_PLAIN)))


def search(query: str, texts: list[str]) -> list[int]:
    """The places of those `searchable` texts that hold every word of the query."""
    places = list(range(len(texts)))
    for word in searchable(query).replace(",", " ").split():  # as in "Carlsen, Magnus"
        places = [place for place in places if word in texts[place]]
    return places
