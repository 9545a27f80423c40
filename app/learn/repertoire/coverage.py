"""How much of what a player will meet the repertoire answers."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

import chess

from app.core.positions import Moves, continued
from app.learn.repertoire.book import START, Book, Key, key_of

Odds = Callable[[chess.Board], Awaitable[Mapping[chess.Move, float]]]

_RARE = 0.002  # of all games: a gap rarer than this is counted, but not listed
_NEGLIGIBLE = 0.0002  # a prepared position rarer than this is left out of the reckoning


@dataclass(frozen=True)
class Gap:
    """After `line` the player has no move prepared. It comes up in `share` of their games."""

    line: Moves
    share: float


@dataclass(frozen=True)
class Coverage:
    share: float
    gaps: list[Gap]  # likeliest first


async def coverage_of(book: Book, odds: Odds, moves: int) -> Coverage:
    """The share of games in which each of the player's first `moves` moves is a prepared one.

    Of several moves prepared in one position, each is taken to be played equally often.
    """
    level: dict[Key, tuple[chess.Board, float]] = {START: (chess.Board(), 1.0)}
    gaps: dict[Key, Gap] = {}
    missed = 0.0
    for _ in range(2 * moves - (book.side == chess.WHITE)):
        following: dict[Key, tuple[chess.Board, float]] = {}
        for key, (board, share) in level.items():
            prepared = book.steps_at(board)
            if board.turn == book.side and not prepared:
                missed += share
                known = gaps.get(key, Gap(tuple(board.move_stack), 0))
                gaps[key] = Gap(known.line, known.share + share)
                continue
            if share < _NEGLIGIBLE:
                continue
            if board.is_game_over():
                following[key] = board, share
                continue
            is_own = board.turn == book.side
            chances = dict.fromkeys(prepared, 1 / len(prepared)) if is_own else await odds(board)
            for move, chance in chances.items():
                if move not in prepared and share * chance < _RARE:
                    missed += share * chance
                    continue
                later = continued(board, [move])
                first, earlier = following.get(reached := key_of(later), (later, 0.0))
                following[reached] = first, earlier + share * chance
        level = following
    covered = sum(share for _, share in level.values())
    listed = sorted((gap for gap in gaps.values() if gap.share >= _RARE), key=lambda gap: -gap.share)
    return Coverage(covered / (covered + missed) if covered else 0, listed)
