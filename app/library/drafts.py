"""What has been on the analysis board: the analyses, and the last game that was only looked at."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, takewhile

import chess
import chess.pgn

from app.game.tree import MoveTree
from app.pgn import Entry as PgnEntry
from app.pgn import index_pgn, read_pgn, write_pgn
from app.pgn.convert import title_of
from app.pgn.reader import read_entry_in_slices
from app.store.document import Document, fitting
from app.store.profiles import Profile

_TITLE_PLIES = 8
_UNEDITED = "viewed"  # the one id of all that has not been changed, and so can be opened again at its source


@dataclass
class Draft:
    tree: MoveTree
    bottom: chess.Color = chess.WHITE
    id: str = _UNEDITED
    stored_pgn: str = ""
    game_id: str = ""  # the library's game that Save updates
    game_hash: str = ""  # of that game's source when it was opened, to notice another tab's changes
    is_mended: bool = False  # a move of that game was corrected, which Save then takes over


@dataclass(frozen=True)
class Entry:
    """A draft as it is stored. `path` is that of the shown move, its numbers joined by spaces."""

    pgn: str = ""
    title: str = ""
    saved: float = 0.0
    path: str = ""
    flipped: bool = False
    game_id: str = ""
    game_hash: str = ""
    is_apart: bool = False  # the PGN is too long to write with all the others, and has its own document
    is_mended: bool = False


class Drafts:
    def __init__(self, profile: Profile, now: Callable[[], float], new_id: Callable[[], str]) -> None:
        self._profile = profile
        self._entries = profile.document("analyses")
        self._session = profile.document("session")
        self._now = now
        self._new_id = new_id

    def recent(self) -> dict[str, Entry]:
        """The edited drafts by id, the latest first."""
        entries = {id: self._entry(id) for id in self._entries.entries() if id != _UNEDITED}
        return dict(sorted(entries.items(), key=lambda item: -item[1].saved))

    def load(self, id: str) -> Draft | None:
        pgn = self._pgn(id)
        return self._draft(id, pgn, read_pgn(pgn).games if pgn else [])

    async def load_in_slices(self, id: str) -> Draft | None:
        """`load` that leaves the page responsive."""
        entry = next(index_pgn(pgn := self._pgn(id)))
        return (
            self._draft(id, pgn, (await read_entry_in_slices(entry)).games)
            if isinstance(entry, PgnEntry)
            else None
        )

    def _draft(self, id: str, pgn: str, games: list[chess.pgn.Game]) -> Draft | None:
        entry = self._entry(id)
        path = [int(step) for step in entry.path.split() if step.isdecimal()]
        tree = MoveTree(games[0], path) if games else None
        if tree is None:
            return None
        return Draft(tree, not entry.flipped, id, pgn, entry.game_id, entry.game_hash, entry.is_mended)

    @property
    def last_id(self) -> str:
        return str(self._session.get("analysis", ""))

    def last(self) -> Draft | None:
        return self.load(self.last_id)

    def save_edit(self, draft: Draft, pgn: str = "") -> None:
        """If another tab has changed the draft meanwhile, both versions are kept: this one gets a new id.

        `pgn` is the tree's text, if that is at hand.
        """
        if draft.id == _UNEDITED or self._pgn(draft.id) != draft.stored_pgn:
            draft.id = self._new_id()
        self._write(draft, pgn or write_pgn(draft.tree.game), self._now())

    def save_place(self, draft: Draft) -> None:
        """Remember that this draft is open, and at which move."""
        entry = self._entry(draft.id)
        if draft.id == _UNEDITED or self._pgn(draft.id) == draft.stored_pgn:
            self._write(draft, draft.stored_pgn or write_pgn(draft.tree.game), entry.saved)
        else:  # another tab has changed it, and that version stands
            self._session.set("analysis", draft.id)

    def follow(
        self, game_id: str, old_hash: str, new_hash: str, change: Callable[[MoveTree], object]
    ) -> None:
        """Make the same change in a game's analyses that was made in the game."""
        last = self.last_id
        for id in self._entries.entries():
            entry = self._entry(id)
            if (entry.game_id, entry.game_hash) == (game_id, old_hash) and (draft := self.load(id)):
                change(draft.tree)
                draft.game_hash = new_hash
                self._write(draft, write_pgn(draft.tree.game), entry.saved)
        self._session.set("analysis", last or None)

    def _entry(self, id: str) -> Entry:
        stored = self._entries.get(id)
        return Entry(**fitting(stored, Entry())) if isinstance(stored, dict) else Entry()

    def _apart(self, id: str) -> Document:
        return self._profile.document(f"analysis-{id}")

    def _pgn(self, id: str) -> str:
        entry = self._entry(id)
        return str(self._apart(id).get("pgn", "")) if entry.is_apart else entry.pgn

    def _write(self, draft: Draft, pgn: str, saved: float) -> None:
        draft.stored_pgn = pgn
        path = " ".join(map(str, draft.tree.path))
        is_apart, apart = draft.tree.is_large, self._apart(draft.id)
        if is_apart and apart.get("pgn") != pgn:
            apart.set("pgn", pgn)
        elif not is_apart and self._entry(draft.id).is_apart:
            apart.set("pgn", None)
        entry = Entry(
            "" if is_apart else pgn,
            _title(draft.tree.game),
            float(saved),
            path,
            not draft.bottom,
            draft.game_id,
            draft.game_hash,
            is_apart,
            draft.is_mended,
        )
        self._entries.set(draft.id, vars(entry))
        self._session.set("analysis", draft.id)


def players(game: chess.pgn.Game) -> str:
    """Such as "Ann – Ben", or nothing if neither is named."""
    names = [game.headers.get(side, "?") for side in ("White", "Black")]
    return " – ".join(names) if set(names) - {"?", ""} else ""


def heading(game: chess.pgn.Game) -> str:
    """A chapter's name, the players, or the event; or nothing."""
    tags = game.headers
    return tags.get("ChapterName", "") or players(game) or title_of(tags)


def _title(game: chess.pgn.Game) -> str:
    # `variation_san` refuses a null move, so the title stops at one.
    first_moves = takewhile(bool, islice(game.mainline_moves(), _TITLE_PLIES))
    return heading(game) or game.board().variation_san(first_moves) or "A position"
