"""The opening data, loaded on first use and then kept."""

from collections.abc import Callable

import chess.pgn

from app.browser.assets import AssetError, load_asset
from app.openings.names import OpeningNames
from app.openings.table import OpeningTable

_names: OpeningNames | None = None
_table: OpeningTable | None = None


async def opening_names() -> OpeningNames:
    """Raises AssetError."""
    global _names
    if _names is None:
        _names = OpeningNames(await load_asset("opening-names"))
    return _names


async def opening_table() -> OpeningTable:
    """Raises AssetError."""
    global _table
    if _table is None:
        _table = OpeningTable(await load_asset("openings"))
    return _table


async def opening_tagger() -> Callable[[chess.pgn.Game], chess.pgn.Game]:
    """Adds the ECO and Opening tags. If the names cannot be loaded, games are still exported."""
    try:
        return (await opening_names()).tagged
    except AssetError:
        return lambda game: game
