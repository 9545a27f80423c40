"""A repertoire from what a player already plays, and the analyst's doubts about it."""

import heapq
from collections.abc import Callable, Sequence

import chess

from app.core.positions import continued
from app.core.scores import final_score, win_percent
from app.learn.repertoire.book import Book, key_of
from app.openings.table import Continuation
from app.review.grades import INACCURACY_LOSS
from app.uci.interface import Engine, Limit

_MOST_LINES = 80
_MOST_PLIES = 20
_PLIES_PLAYED_ONCE = 8  # deeper than this, a move must have been played twice to count as a habit
_LIMITS = (Limit(depth=12, nodes=40_000), Limit(depth=18, nodes=250_000))


def habitual_lines(book: Book, played: Callable[[chess.Board], Sequence[Continuation]]) -> list[chess.Board]:
    """The commonest first, each ending with the player's usual move. A move in `book` is left as it is."""
    lines: list[chess.Board] = []
    seen: set[str] = set()
    waiting = [(0, 0, chess.Board())]
    while waiting and len(lines) < _MOST_LINES:
        *_, board = heapq.heappop(waiting)
        least = 1 if board.ply() < _PLIES_PLAYED_ONCE else 2
        choices = [each for each in played(board) if each.games >= least]
        if board.turn == book.side:
            prepared = book.steps_at(board)
            choices = [each for each in choices if each.move in prepared] if prepared else choices[:1]
        for choice in choices:
            later = continued(board, [choice.move])
            if board.turn == book.side and not book.has_line(later.move_stack):
                lines.append(later)
            if (key := key_of(later)) not in seen and later.ply() < _MOST_PLIES:
                seen.add(key)
                heapq.heappush(waiting, (-choice.games, len(seen), later))
    return lines


async def better_move(analyst: Engine, board: chess.Board, move: chess.Move) -> chess.Move | None:
    """The analyst's choice, if `move` is at least an inaccuracy on a quick look and on a long one."""
    later = continued(board, [move])
    for limit in _LIMITS:
        best = (await analyst.search(board, limit)).lines[0]
        if best.moves[0] == move:
            return None
        score = final_score(later) or (await analyst.search(later, limit)).lines[0].score
        if win_percent(best.score.pov(board.turn)) - win_percent(score.pov(board.turn)) < INACCURACY_LOSS:
            return None
    return best.moves[0]
