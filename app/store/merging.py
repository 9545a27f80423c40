"""Two versions of a game or a collection meet: in a restore, or after two tabs have gone their own ways."""

import enum
import zlib
from collections.abc import Awaitable, Callable

import chess

from app.store.envelope import MALFORMED, NewerRecordError, Record, seal, unseal
from app.store.game_record import decode_summary, with_extras, with_moves_read
from app.store.records import Records


class Outcome(enum.Enum):
    """What became of one record that was brought in."""

    GAME_ADDED = enum.auto()
    GAME_UPDATED = enum.auto()
    GAME_KNOWN = enum.auto()
    MERGED = enum.auto()
    DAMAGED = enum.auto()
    NEWER = enum.auto()
    NO_ROOM = enum.auto()


async def placed(
    key: str, text: str, look_up: Callable[[str], Awaitable[str | None]]
) -> tuple[str, str, Outcome]:
    """The key and the text with which a sound record comes in, losing neither it nor what is there."""
    while (merged := _merged(key, ours := await look_up(key), text)) is None:
        key = _key_apart(key, text)
    outcome = Outcome.GAME_KNOWN if merged == ours else Outcome.GAME_UPDATED
    return key, merged, Outcome.GAME_ADDED if ours is None else outcome


def merge_game(records: Records, key: str, text: str) -> str:
    """`placed` within localStorage, stored at once. Gives the key."""
    while (merged := _merged(key, records.text(key), text)) is None:
        key = _key_apart(key, text)
    if merged != records.text(key):
        records.write(key, merged)
    return key


def _key_apart(key: str, text: str) -> str:
    """It follows from the content, to be found again."""
    return f"{key}-{zlib.crc32(unseal(text).packed_body.encode()):08x}"


def _merged(key: str, ours: str | None, theirs: str) -> str | None:
    """None if they have parted ways, or ours cannot be read, so that both must be kept."""
    if ours in (None, theirs):
        return theirs
    try:
        mine = unseal(ours or "")
        earlier, later = sorted((unseal(theirs), mine), key=lambda each: float(each.head.get("saved", 0)))
        both = (_combined_games if key.startswith("game:") else _combined_collections)(earlier, later)
        if both is None:
            return None
        return ours if (both.head, both.body()) == (mine.head, mine.body()) else seal(both.head, both.body())
    except (NewerRecordError, *MALFORMED):
        return None


def _combined_collections(earlier: Record, later: Record) -> Record:
    games = dict.fromkeys([*later.body()["games"], *earlier.body()["games"]])
    return unseal(seal(later.head, {"games": list(games)}))


def _combined_games(earlier: Record, later: Record) -> Record | None:
    """The later of two versions of a game, if it holds all that the earlier one does."""
    decode_summary("", earlier), decode_summary("", later)
    old, new = with_moves_read(earlier).body(), with_moves_read(later).body()
    old_moves, new_moves = old.get("moves", "").split(), new.get("moves", "").split()
    keeps_result = earlier.head.get("result", [None])[0] in (None, later.head.get("result", [None])[0])
    if new_moves[: len(old_moves)] != old_moves or not keeps_result or _loses_notes(old, new):
        return None
    later = _with_names_of(earlier, later)
    if old_moves != new_moves or "extras" not in old:
        return later
    extras = {**old["extras"], **new.get("extras", {})}  # say, a review from elsewhere
    if earlier.head.get("reviewed") and not later.head.get("reviewed"):
        extras["review"] = old["extras"]["review"]
    return with_extras(with_moves_read(later), extras)


def _with_names_of(earlier: Record, later: Record) -> Record:
    """A title or a player's name that only the earlier version was given."""
    head = {**({"title": earlier.head["title"]} if "title" in earlier.head else {}), **later.head}
    for side in chess.COLOR_NAMES:
        if head.get(side, {}).get("name") == side.title() and "name" in earlier.head.get(side, {}):
            head[side] = {**head[side], "name": earlier.head[side]["name"]}
    return Record(head, later.packed_body)


def _loses_notes(old: dict[str, str], new: dict[str, str]) -> bool:
    if old.get("source", "") in ("", new.get("source")):
        return False
    from app.pgn.plain import holds_notes_of  # the PGN reader stays out of start-up

    return not holds_notes_of(new.get("source", ""), old["source"])
