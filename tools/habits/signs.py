"""Blunt signs that a game shows a habit. They share no rule with the coach, whose benchmark they feed."""

import chess

from app.coach.course import Course
from app.coach.habit import Habit
from app.core.material import POINTS
from app.core.scores import centipawns
from app.game.game import Game

_BLUNDER = 20  # points of win%
_WINNING = 300  # centipawns
_BAD_AT_MOVE_TEN = -150


def signs(game: Game, color: chess.Color, course: Course) -> set[Habit]:
    assert game.result
    scores, chances, plies = course.of(color), course.chances(color), game.plies
    board, found = game.board.root(), set()
    for index, ply in enumerate(plies):
        if board.turn == color and chances[index] - chances[index + 1] >= _BLUNDER:
            found |= _of_the_clock(game, index) | _of_the_reply(game, index, board)
            if chess.popcount(board.occupied & ~board.pawns & ~board.kings) <= 4:
                found.add(Habit.ENDGAME)
            if -3 <= (scores[index + 1].mate() or 0) < 0:
                found.add(Habit.KING_SAFETY)
            was_offered = index and chances[index] - chances[index - 1] >= _BLUNDER
            if was_offered and chances[index] >= 70 and chances[index + 1] >= 40:
                found.add(Habit.MISSED_TACTICS)
        board.push(ply.move)
    if game.result.winner != color and sum(centipawns(score) >= _WINNING for score in scores) >= 4:
        found.add(Habit.CONVERSION)
    if len(plies) > 20 and max(map(centipawns, scores[20:22])) <= _BAD_AT_MOVE_TEN:
        found.add(Habit.OPENING)
    return found


def _of_the_clock(game: Game, index: int) -> set[Habit]:
    ply = game.plies[index]
    if ply.clock is None or ply.spent is None:
        return set()
    if ply.clock < 20:
        return {Habit.CLOCK}
    return {Habit.HASTE} if ply.spent <= 2 and ply.clock > game.time_control.initial / 2 else set()


def _of_the_reply(game: Game, index: int, board: chess.Board) -> set[Habit]:
    """A piece is taken for nothing: one that the move before had attacked, or any other."""
    ply, (reply, *rest) = game.plies[index], game.plies[index + 1 : index + 3] or [game.plies[index]]
    if reply is ply or ply.captured or not reply.captured or POINTS[reply.captured.piece_type] < 3:
        return set()
    square = reply.move.to_square
    if rest and rest[0].move.to_square == square:
        return set()
    was_attacked = index and game.plies[index - 1].move.to_square == reply.move.from_square
    stood_there = board.piece_at(square) and square in board.attacks(reply.move.from_square)
    return {Habit.THREATS if was_attacked and stood_there else Habit.HANGING}
