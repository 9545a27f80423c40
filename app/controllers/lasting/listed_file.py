"""A file of games that has been opened, as far as it has been read."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field

from app.core.slices import in_slices
from app.core.text_search import searchable
from app.pgn import Entry, Problem

SHOWN_TAGS = ("Event", "Date", "Opening", "ECO")
SEARCHED_TAGS = ("White", "Black", "Site", "Result", "ChapterName", "WhiteElo", "BlackElo", *SHOWN_TAGS)


@dataclass
class ListedFile:
    """`texts` are what a search looks through, one for each entry."""

    name: str
    unread: Iterator[Entry | Problem]
    entries: list[Entry] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    query: str = ""

    async def read_on(self) -> AsyncIterator[float]:
        """Yields the share that has been read, now and then. It can be broken off."""
        async for item, is_time_to_draw in in_slices(self.unread):
            if isinstance(item, Problem):
                self.problems.append(item)
                continue
            self.entries.append(item)
            self.texts.append(searchable(*(item.tags.get(tag, "") for tag in SEARCHED_TAGS)))
            if is_time_to_draw:
                yield item.progress
