"""Engine scores as people read them."""

import math

import chess
from chess.engine import Cp, Mate, PovScore, Score

_CEILING = 1000


def centipawns(score: Score) -> int:
    """Clamped: past ten pawns, and with any mate, the game is equally over."""
    return max(-_CEILING, min(_CEILING, score.score(mate_score=100_000)))


def win_percent(score: Score) -> float:
    """Lichess's published curve."""
    return 100 / (1 + math.exp(-0.00368208 * centipawns(score)))


def format_score(score: PovScore) -> str:
    """From White's side: "+1.3", "−0.4", "M3", "−M2", and "1-0" once mate is given."""
    white = score.white()
    sign = "−" if white < Cp(0) else ""
    if (moves := white.mate()) is not None:
        return f"{sign}M{abs(moves)}" if moves else "0-1" if sign else "1-0"
    pawns = abs(white.score() or 0) / 100
    if pawns < 0.05:
        return "0.0"
    return f"{sign or '+'}{pawns:.{1 if pawns < 9.95 else 0}f}"


def final_score(board: chess.Board) -> PovScore | None:
    """The score of a position with no legal move, which an engine gives no line for."""
    if any(board.legal_moves):
        return None
    return PovScore(Mate(0) if board.is_check() else Cp(0), board.turn)
