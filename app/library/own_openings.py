"""What a player's own games went on with in a position.

Each game's first moves are kept as one string, in which a move follows a hash of its position. The strings
of all games with one side and result are joined, so that a position is looked up by a single search.
"""

import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Sequence
from functools import partial

import chess

from app.library.library import Library
from app.library.per_game import PerGame
from app.openings.steps import steps, tree_key
from app.openings.table import Continuation, most_played_first
from app.store.game_record import Summary, first_moves

_MAX_PLIES = 40
_AT_ONCE = 200
_OWNERS_SHARE = 0.1  # of a file's games

_Lines = dict[tuple[chess.Color | None, str], list[str]]  # by side and score


def _kept(library: Library) -> PerGame:
    return PerGame(library, "own-openings", 2, lambda game: (game.saved, game.plies))


class ArrivingLines:
    """The lines of a large import, worked out while its moves are at hand, so that no game is read again.

    The person says only afterwards who they are. But their games share a name, and a database's do not.
    """

    def __init__(self, library: Library) -> None:
        self._kept = _kept(library)
        self._games = 0
        self._names: Counter[str] = Counter()
        self._waiting: list[tuple[Summary, str]] = []

    def note(self, game: Summary, sans: Sequence[str]) -> None:
        names = game.white.name, game.black.name
        self._games += 1
        self._names.update(names)
        if max(self._names[name] for name in names) >= _OWNERS_SHARE * self._games:
            self._waiting.append((game, _line(chess.Board(), sans[:_MAX_PLIES])))

    async def store(self) -> None:
        if waiting := self._waiting:
            self._waiting = []
            await self._kept.keep(waiting)


class OwnTable:
    """Like `OpeningTable`, for the person's own games. An unfinished one counts, with no result."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._kept = _kept(library)
        self._lines: _Lines = {}

    @property
    def size(self) -> int:
        """How many games are counted so far."""
        return sum(map(len, self._lines.values()))

    async def refresh(self) -> AsyncIterator[float]:
        """Count the games, newest first, yielding the share done now and then. It can be broken off."""
        lines: _Lines = defaultdict(list)
        self._lines = lines
        newest = await self._library.newest()
        async for _ in self._count(newest, lines):
            yield 0
        counted = {game.id for game in newest}
        rest = [game for game in await self._library.index() if game.id not in counted]
        for start in range(0, len(rest), _AT_ONCE):
            async for _ in self._count(rest[start : start + _AT_ONCE], lines):
                yield start / len(rest)
        yield 1

    async def _count(self, games: list[Summary], lines: _Lines) -> AsyncIterator[None]:
        """Yields after each game that had to be read, and at the end."""
        identity = self._library.identity
        sides = identity.sides_of(games)
        own = [game for game in games if sides[game.id] is not None or identity.may_be_either(game)]
        async for _ in self._kept.refresh(own, self._read, _AT_ONCE):
            yield
        known = self._kept.at_hand(own)
        for game in own:
            if game.id in known:
                lines[sides[game.id], game.result.score if game.result else "*"].append(known[game.id])
        yield

    async def _read(self, ids: list[str]) -> AsyncIterator[tuple[str, str]]:
        async for id, moves in self._library.parts(ids, partial(first_moves, count=_MAX_PLIES)):
            yield id, _line(*moves)

    def continuations(self, board: chess.Board, side: chess.Color | None = None) -> list[Continuation]:
        """With a `side`, only the games in which the profile had that colour."""
        following = re.compile(re.escape(f" {tree_key(board)}") + r"(\S+)")
        scores: dict[str, Counter[str]] = defaultdict(Counter)
        for (own, score), lines in self._lines.items():
            if side in (None, own):
                for move, games in Counter(following.findall("".join(lines))).items():
                    scores[move][score] += games
        return most_played_first(
            Continuation(
                chess.Move.from_uci(move), counts.total(), counts["1-0"], counts["1/2-1/2"], counts["0-1"]
            )
            for move, counts in scores.items()
            if board.is_legal(chess.Move.from_uci(move))
        )


def _line(board: chess.Board, moves: Sequence[str]) -> str:
    """A position that the game repeats counts once. Chess960 has openings of its own."""
    first_choices = dict([*steps(board, () if board.chess960 else moves)][::-1])
    return " " + " ".join(map("".join, first_choices.items()))
