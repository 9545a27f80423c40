"""Invented scores, for the tests of grades. Reasons are tested on real answers: see recorded.py."""

import chess
from chess.engine import Cp, Mate

from app.review import Review, ReviewedMove
from app.review.evaluation import DEEP, Evaluation
from app.review.phases import phase_of

FORK = "r3k3/7p/8/3N4/8/8/6PP/6K1 b - - 0 1"
BACK_RANK = "3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1"


def board_after(start="", sans=""):
    board = chess.Board(start or chess.STARTING_FEN)
    for san in sans.split():
        board.push_san(san)
    return board


def score_of(text):
    return Mate(int(text[1:])) if text.startswith("#") else Cp(int(text))


def line_of(board, sans):
    position = board.copy(stack=False)
    return tuple(position.push_san(san) for san in sans)


def reviewed(board, played, best, *, second=None, effort=DEEP):
    """`played` and `best` are a score for the mover and a line, as in "-300 Nd4 exd4"."""
    (played_score, *played_line), (best_score, *best_line) = played.split(), best.split()
    move, *reply = line_of(board, played_line)
    runner_up = None if second is None else Evaluation(Cp(second), (move,), effort)
    known = Evaluation(score_of(best_score), line_of(board, best_line), effort, runner_up)
    answer = Evaluation(-score_of(played_score), tuple(reply), effort)
    return ReviewedMove(1, board, move, phase_of(board), known, answer)


def review_of(sans, white_scores):
    """A complete review with these scores, in which the engine never chose the move played."""
    review = Review(board_after(sans=sans))
    for ply, (board, text) in enumerate(zip(review.positions, white_scores.split(), strict=True)):
        other = [move for move in board.legal_moves if move not in review.played[ply : ply + 1]]
        review.record(
            ply, Evaluation(score_of(text) if board.turn else -score_of(text), tuple(other[:1]), DEEP)
        )
    review.is_complete = True
    return review
