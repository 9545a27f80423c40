"""What a player's own games went on with in a position.

Each game's first moves are kept as one string, in which a move follows a hash of its position. The strings
of all games with one side and result are joined, so that a position is looked up by a single search.
"""

import base64
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from functools import partial

import chess

from app.library.library import Library
from app.library.opening_names import parse_move
from app.openings.table import Continuation, most_played_first
from app.store.game_record import Summary, first_moves

_DERIVED = "own-openings"
_MAX_PLIES = 40
_AT_ONCE = 200


class OwnTable:
    """Like `OpeningTable`, for the person's own games. An unfinished one counts, with no result."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._derived = library.profile.derived(_DERIVED)
        self._lines: dict[tuple[chess.Color | None, str], list[str]] = {}  # by side and score

    async def refresh(self) -> AsyncIterator[float]:
        """Read the new and changed games, yielding the share done after each. It can be broken off."""
        identity, index = self._library.identity, await self._library.index()
        sides, stored = identity.sides_of(index), await self._derived.all()
        lines: dict[tuple[chess.Color | None, str], list[str]] = defaultdict(list)
        self._lines, stale = lines, {}

        def count(game: Summary, line: str) -> None:
            lines[sides[game.id], game.result.score if game.result else "*"].append(line)

        for game in index:
            if sides[game.id] is not None or identity.may_be_either(game):
                saved, plies, line = stored.get(game.id) or (None, None, "")
                if (saved, plies) == (game.saved, game.plies):
                    count(game, line)
                else:
                    stale[game.id] = game
        ids = list(stale)
        for start in range(0, len(ids), _AT_ONCE):
            found = {}
            async for id, moves in self._library.skim(
                ids[start : start + _AT_ONCE], partial(first_moves, count=_MAX_PLIES)
            ):
                found[id] = [stale[id].saved, stale[id].plies, line := _line(*moves)]
                count(stale[id], line)
                yield (start + len(found)) / len(ids)
            await self._derived.update(found)
        yield 1

    def continuations(self, board: chess.Board, side: chess.Color | None = None) -> list[Continuation]:
        """With a `side`, only the games in which the profile had that colour."""
        following = re.compile(re.escape(f" {_position(board)}") + r"(\S+)")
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


def _position(board: chess.Board) -> str:
    digest = hashlib.blake2s(board.pack(ignore_counters=True), digest_size=6).digest()
    return base64.b64encode(digest).decode()


def _line(board: chess.Board, moves: list[str]) -> str:
    """A position that the game repeats counts once. Chess960 has openings of its own."""
    choices: dict[str, str] = {}
    for text in () if board.chess960 else moves:
        try:
            move = parse_move(board, text)
        except ValueError:
            break
        choices.setdefault(_position(board), move.uci())
        board.push(move)
    return "".join(f" {position}{move}" for position, move in choices.items())
