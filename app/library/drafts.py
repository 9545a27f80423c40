"""What has been on the analysis board: the latest analyses, and the last game that was only looked at."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, takewhile

import chess
import chess.pgn

from app.game.tree import MoveTree
from app.pgn import read_pgn, write_pgn
from app.store.document import fitting
from app.store.profiles import Profile

MOST_DRAFTS = 20
_TITLE_PLIES = 8
_UNEDITED = "viewed"  # the one id of all that has not been changed, and so can be opened again at its source


@dataclass
class Draft:
    tree: MoveTree
    bottom: chess.Color = chess.WHITE
    id: str = _UNEDITED
    stored_pgn: str = ""


@dataclass(frozen=True)
class Entry:
    """A draft as it is stored. `path` is that of the shown move, its numbers joined by spaces."""

    pgn: str = ""
    title: str = ""
    saved: float = 0.0
    path: str = ""
    flipped: bool = False


class Drafts:
    def __init__(self, profile: Profile, now: Callable[[], float], new_id: Callable[[], str]) -> None:
        self._entries = profile.document("analyses")
        self._session = profile.document("session")
        self._now = now
        self._new_id = new_id

    def recent(self) -> dict[str, Entry]:
        """The edited drafts by id, the latest first."""
        entries = {id: self._entry(id) for id in self._entries.entries() if id != _UNEDITED}
        return dict(sorted(entries.items(), key=lambda item: -item[1].saved))

    def load(self, id: str) -> Draft | None:
        entry = self._entry(id)
        games = read_pgn(entry.pgn).games if entry.pgn else []
        if not games:
            return None
        path = [int(step) for step in entry.path.split() if step.isdecimal()]
        return Draft(MoveTree(games[0], path), not entry.flipped, id, entry.pgn)

    def last(self) -> Draft | None:
        return self.load(str(self._session.get("analysis", "")))

    def save_edit(self, draft: Draft) -> None:
        """If another tab has changed the draft meanwhile, both versions are kept: this one gets a new id."""
        if draft.id == _UNEDITED or self._entry(draft.id).pgn != draft.stored_pgn:
            draft.id = self._new_id()
            if surplus := list(self.recent())[MOST_DRAFTS - 1 :]:
                self._entries.update(dict.fromkeys(surplus))
        self._write(draft, write_pgn(draft.tree.game), self._now())

    def save_place(self, draft: Draft) -> None:
        """Remember that this draft is open, and at which move."""
        entry = self._entry(draft.id)
        if draft.id == _UNEDITED or entry.pgn == draft.stored_pgn:
            self._write(draft, draft.stored_pgn or write_pgn(draft.tree.game), entry.saved)
        else:  # another tab has changed it, and that version stands
            self._session.set("analysis", draft.id)

    def _entry(self, id: str) -> Entry:
        stored = self._entries.get(id)
        return Entry(**fitting(stored, Entry())) if isinstance(stored, dict) else Entry()

    def _write(self, draft: Draft, pgn: str, saved: float) -> None:
        draft.stored_pgn = pgn
        path = " ".join(map(str, draft.tree.path))
        entry = Entry(pgn, _title(draft.tree.game), float(saved), path, not draft.bottom)
        self._entries.set(draft.id, vars(entry))
        self._session.set("analysis", draft.id)


def players(game: chess.pgn.Game) -> str:
    """Such as "Ann – Ben", or nothing if neither is named."""
    names = [game.headers.get(side, "?") for side in ("White", "Black")]
    return " – ".join(names) if set(names) - {"?", ""} else ""


def _title(game: chess.pgn.Game) -> str:
    # `variation_san` refuses a null move, so the title stops at one.
    first_moves = takewhile(bool, islice(game.mainline_moves(), _TITLE_PLIES))
    return players(game) or game.board().variation_san(first_moves) or "A position"
