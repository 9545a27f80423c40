"""What a player's own games went on with in a position."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from app.game.game import Game
from app.openings.table import Continuation, most_played_first
from app.store.game_record import Summary
from app.store.profiles import Profile

_MAX_PLIES = 40


@dataclass(frozen=True)
class _Entry:
    summary: Summary
    choices: dict[bytes, chess.Move]  # by packed position


class OwnTable:
    """Like `OpeningTable`, for a profile's library. An unfinished game counts as a game with no result."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._entries: dict[str, _Entry] = {}

    def refresh(self) -> Iterator[float]:
        """Read the new and changed games, yielding the share done after each. It can be broken off."""
        library = self._profile.library
        ids = library.ids()
        self._entries = {id: self._entries[id] for id in ids if id in self._entries}
        for done, id in enumerate(ids, 1):
            summary, known = library.summary(id), self._entries.get(id)
            if summary and not (known and known.summary == summary) and (game := library.load(id)):
                self._entries[id] = _Entry(summary, _choices(game))
            yield done / len(ids)

    def continuations(self, board: chess.Board, side: chess.Color | None = None) -> list[Continuation]:
        """With a `side`, only the games in which the profile had that colour."""
        position = board.pack(ignore_counters=True)
        scores: dict[chess.Move, Counter[str]] = defaultdict(Counter)
        for entry in self._entries.values():
            move, game = entry.choices.get(position), entry.summary
            if move and (side is None or (game.white if side else game.black).profile == self._profile.id):
                scores[move][game.result.score if game.result else "*"] += 1
        return most_played_first(
            Continuation(move, counts.total(), counts["1-0"], counts["1/2-1/2"], counts["0-1"])
            for move, counts in scores.items()
        )


def _choices(game: Game) -> dict[bytes, chess.Move]:
    """A position that the game repeats counts once. Chess960 has openings of its own."""
    board = game.board.root()
    choices: dict[bytes, chess.Move] = {}
    for ply in () if board.chess960 else game.plies[:_MAX_PLIES]:
        choices.setdefault(board.pack(ignore_counters=True), ply.move)
        board.push(ply.move)
    return choices
