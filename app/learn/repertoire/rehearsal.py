"""One line of a repertoire, as an exercise."""

import random
from collections.abc import Collection, Sequence

import chess

from app.core.positions import continued
from app.learn.repertoire.book import Book, Key, key_of
from app.learn.repertoire.coverage import Odds
from app.train.exercise import Judgement

_LEAST_WEIGHT = 0.001  # so that a reply which nobody plays still gets its turn


class Rehearsal:
    """It starts just before the first position that is `wanted`. Any move of the repertoire is right."""

    has_alternatives = False
    mistake = None

    def __init__(self, book: Book, line: Sequence[chess.Move], first_question: int) -> None:
        self.book = book
        self._line = tuple(line)
        skipped = max(0, first_question - 1)
        self.start = continued(chess.Board(), line[:skipped])
        self.lead_in = self._line[skipped:first_question]
        self.solver = book.side

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        expected, *rest = self.solution(board)
        if move == expected:
            return Judgement(True, tuple(rest[:1]), is_finished=not rest)
        is_prepared = move in self.book.steps_at(board)
        return Judgement(is_prepared, is_finished=is_prepared)

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        return self._line[len(board.move_stack) :]


async def plan_rehearsal(
    book: Book, wanted: Collection[Key], odds: Odds, rng: random.Random
) -> Rehearsal | None:
    """Among the replies that lead to a wanted position, each comes as often as people play it."""
    leading, board = book.leading_to(wanted), chess.Board()
    visited: set[Key] = set()
    asked: list[int] = []
    while True:
        visited.add(key := key_of(board))
        steps = book.steps_at(board)
        onward = [move for move, step in steps.items() if step.to in leading and step.to not in visited]
        if key in wanted and steps:
            asked.append(board.ply())
            onward = onward or list(steps)
        if not onward:
            break
        chances = await odds(board) if board.turn != book.side and len(onward) > 1 else {}
        move = rng.choices(onward, [chances.get(move, 0) + _LEAST_WEIGHT for move in onward])[0]
        board.push(move)
        if steps[move].to in visited:
            break
    if asked:
        return Rehearsal(book, board.move_stack[: asked[-1] + 1], asked[0])
    # The walk ran into a repetition. The shortest way has none.
    for key in wanted:
        line = book.line_to(key)
        if steps := book.steps_at(continued(chess.Board(), line)):
            return Rehearsal(book, [*line, next(iter(steps))], len(line))
    return None
