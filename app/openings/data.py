"""The opening data, loaded on first use and then kept."""

import contextlib
from collections.abc import Callable

import chess.pgn

from app.core.assets import AssetError, LoadAsset
from app.openings.names import OpeningNames
from app.openings.table import OpeningTable


class OpeningData:
    def __init__(self, load_asset: LoadAsset) -> None:
        self._load_asset = load_asset
        self._names: OpeningNames | None = None
        self._tables: dict[str, OpeningTable] = {}

    async def names(self) -> OpeningNames:
        """Raises AssetError."""
        if self._names is None:
            self._names = OpeningNames(await self._load_asset("opening-names"))
        return self._names

    async def names_if_there(self) -> OpeningNames | None:
        with contextlib.suppress(AssetError):
            return await self.names()
        return None

    async def table(self) -> OpeningTable:
        """The masters'. Raises AssetError."""
        return await self._table("openings")

    async def amateurs(self) -> OpeningTable:
        """Raises AssetError."""
        return await self._table("amateur-openings")

    async def _table(self, name: str) -> OpeningTable:
        if name not in self._tables:
            self._tables[name] = OpeningTable(await self._load_asset(name))
        return self._tables[name]

    async def book(self) -> OpeningTable | None:
        """For a review, which without it grades book moves like any other."""
        with contextlib.suppress(AssetError):
            return await self.table()
        return None

    async def tagger(self) -> Callable[[chess.pgn.Game], chess.pgn.Game]:
        """Adds the ECO and Opening tags. If the names cannot be loaded, games are still exported."""
        names = await self.names_if_there()
        return (lambda game: game) if names is None else names.tagged
