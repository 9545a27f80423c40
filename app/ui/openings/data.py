"""The opening data, loaded on first use and then kept. Both raise AssetError."""

from app.browser.assets import load_asset
from app.openings.names import OpeningNames
from app.openings.table import OpeningTable

_names: OpeningNames | None = None
_table: OpeningTable | None = None


async def opening_names() -> OpeningNames:
    global _names
    if _names is None:
        _names = OpeningNames(await load_asset("opening-names"))
    return _names


async def opening_table() -> OpeningTable:
    global _table
    if _table is None:
        _table = OpeningTable(await load_asset("openings"))
    return _table
