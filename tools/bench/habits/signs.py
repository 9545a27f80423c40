"""Blunt signs that a game shows a habit. They share no rule with the diagnosis."""

import chess
from chess.engine import Cp, Mate, Score

from app.core.material import POINTS
from app.core.scores import centipawns, win_percent
from app.game.game import Game
from app.pgn.convert import to_pgn
from app.review.habits import Habit

_BLUNDER = 20  # points of win%
_WINNING = 300  # centipawns
_BAD_AT_MOVE_TEN = -150


def _scores(game: Game, color: chess.Color) -> list[Score]:
    """From the game's own `%eval`, after each number of moves."""
    scores: list[Score] = [Cp(0)]
    for node in to_pgn(game).mainline():
        scores.append(score.pov(color) if (score := node.eval()) else scores[-1])
    if game.board.is_checkmate():
        scores[-1] = Mate(-1 if game.board.turn == color else 1)
    return scores


def signs(game: Game, color: chess.Color) -> set[Habit]:
    assert game.result
    scores, plies = _scores(game, color), game.plies
    chances = list(map(win_percent, scores))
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
