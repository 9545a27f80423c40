"""The older entries of documents, in the database.

A page is written once and never changed, and of two entries with one name the later wins. So tabs need no
lock, and an entry that an interruption leaves in two places does no harm.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from app.core import tasks
from app.core.slices import in_slices
from app.store.archive import PAGE, Archive
from app.store.document import DOCUMENT, Document, Stamped, latest, stamped_entries
from app.store.envelope import seal
from app.store.records import Records

_MOST_ENTRIES, _MOST_CHARACTERS = 1000, 2**20  # of a page, so that reading it does not hold up the screen
_SPARE_PAGES = 20


def document_of(page_key: str) -> str:
    """Its name in the store, as `PROFILE:NAME`."""
    return page_key.removeprefix(PAGE).rpartition(":")[0]


def _sealed(entries: Stamped) -> Iterator[str]:
    rest = iter(entries.items())
    while part := dict(islice(rest, _MOST_ENTRIES)):
        is_small = len(json.dumps(part)) <= _MOST_CHARACTERS
        yield from [seal({}, part)] if is_small else (seal({}, {name: part[name]}) for name in part)


class Pages:
    def __init__(
        self, records: Records, archive: Archive, now: Callable[[], float], new_id: Callable[[], str]
    ) -> None:
        self._records = records
        self._archive = archive
        self._now = now
        self._new_id = new_id
        self._documents: dict[str, Document] = {}
        self._loaded: set[str] = set()  # the ids of profiles, and the names of single documents
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._busy: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        archive.changed_elsewhere.connect(self._follow)

    def document(self, name: str) -> Document:
        if name not in self._documents:
            self._documents[name] = Document(
                self._records, DOCUMENT + name, self._now, lambda: self._has_loaded(name)
            )
        return self._documents[name]

    async def load_profile(self, id: str, *, afresh: bool = False) -> None:
        """`afresh` also finds out about pages that have gone without a word."""
        if afresh or id not in self._loading:
            self._loading[id] = tasks.spawn(self._load_profile(id))
        if not self._loading[id].done():
            await asyncio.shield(self._loading[id])  # others may be waiting for it too

    async def load_document(self, name: str) -> None:
        """It does not wait for the database unless it must."""
        if not self.document(name).is_ready:
            await self._read(name)
        self._loaded.add(name)

    async def move(self, name: str) -> None:
        """Empty the document's record into a page."""
        await self.load_document(name)
        await self.add(name, self.document(name).recent())

    async def add(self, name: str, entries: Stamped) -> bool:
        """To a loaded document. False if the database fails."""
        document = self.document(name)
        async with self._busy[name]:
            if not await self._write(name, entries):
                return False
            whole = dict(document.stamped())
            if len(document.pages) > _SPARE_PAGES + 2 * len(whole) / _MOST_ENTRIES:
                await self._write(name, whole, replacing=frozenset(document.pages))
        return True

    def _has_loaded(self, name: str) -> bool:
        return name in self._loaded or name.partition(":")[0] in self._loaded

    async def _load_profile(self, id: str) -> None:
        names = set(map(document_of, await self._archive.keys(f"{PAGE}{id}:")))
        names.update(
            name for name, each in self._documents.items() if each.pages and name.startswith(f"{id}:")
        )
        for name in sorted(names):
            await self._read(name)
        self._loaded.add(id)

    async def _read(self, name: str) -> None:
        document = self.document(name)
        async with self._busy[name]:
            while not await self._read_new_pages(name, document):
                pass
        self._loaded.add(name)

    async def _read_new_pages(self, name: str, document: Document) -> bool:
        """False if another tab has rewritten them meanwhile."""
        keys = [key for key in await self._archive.keys(f"{PAGE}{name}:") if document_of(key) == name]
        are_all = not document.pages or not document.pages.issubset(keys)
        taken, entries = [], Stamped()
        for key in keys if are_all else [key for key in keys if key not in document.pages]:
            if (text := await self._archive.text(key)) is None:
                return not self._archive.is_working
            if (page := await self._archive.decoded(key, text, stamped_entries)) is not None:
                entries.update(latest(entries, page))
                taken.append(key)
        if self._archive.is_working:
            document.take_pages(taken, entries, are_all=are_all)
        return True

    async def _write(self, name: str, entries: Stamped, replacing: frozenset[str] = frozenset()) -> bool:
        stem = f"{PAGE}{name}:{round(self._now()):011}-{self._new_id()}"  # keys keep the order of writing
        texts = [text async for text, _ in in_slices(_sealed(entries))]
        pages = {f"{stem}-{number:04}": text for number, text in enumerate(texts)}
        if is_written := await self._archive.commit({**pages, **dict.fromkeys(replacing)}):
            self.document(name).pages -= replacing
            self.document(name).take_pages(pages, entries)
        return is_written

    def _follow(self, keys: list[str]) -> None:
        async def follow(name: str) -> None:
            await self._read(name)
            self._records.changed_elsewhere.emit(DOCUMENT + name)

        for name in {document_of(key) for key in keys if key.startswith(PAGE)}:
            if self._has_loaded(name) or name.partition(":")[0] in self._loading:
                tasks.spawn(follow(name))
