"""What a player's own games went on with in a position."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass

import chess

from app.game.game import Game
from app.library.library import Library
from app.openings.table import Continuation, most_played_first
from app.store.game_record import Summary

_MAX_PLIES = 40


@dataclass(frozen=True)
class _Entry:
    summary: Summary
    choices: dict[bytes, chess.Move]  # by packed position


class OwnTable:
    """Like `OpeningTable`, for the person's own games. An unfinished one counts, with no result."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._sides: dict[str, chess.Color | None] = {}
        self._entries: dict[str, _Entry] = {}

    async def refresh(self) -> AsyncIterator[float]:
        """Read the new and changed games, yielding the share done after each. It can be broken off."""
        index = await self._library.index()
        self._sides = self._library.identity.sides_of(index)
        own = [
            game
            for game in index
            if self._sides[game.id] is not None or self._library.identity.may_be_either(game)
        ]
        self._entries = {game.id: self._entries[game.id] for game in own if game.id in self._entries}
        for done, summary in enumerate(own, 1):
            known = self._entries.get(summary.id)
            if not (known and known.summary == summary) and (game := await self._library.load(summary.id)):
                self._entries[game.id] = _Entry(summary, _choices(game))
            yield done / len(own)

    def continuations(self, board: chess.Board, side: chess.Color | None = None) -> list[Continuation]:
        """With a `side`, only the games in which the profile had that colour."""
        position = board.pack(ignore_counters=True)
        scores: dict[chess.Move, Counter[str]] = defaultdict(Counter)
        for entry in self._entries.values():
            move, game = entry.choices.get(position), entry.summary
            if move and side in (None, self._sides[game.id]):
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
