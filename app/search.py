"""Searching lists of games by words."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


def searchable(*texts: str) -> str:
    """Text without case or accents, so that `hubner` finds Hübner."""
    text = " ".join(texts).casefold()
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def search(query: str, texts: list[str]) -> list[int]:
    """The places of those `searchable` texts that hold every word of the query."""
    places = list(range(len(texts)))
    for word in searchable(query).split():
        places = [place for place in places if word in texts[place]]
    return places
