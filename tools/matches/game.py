"""One game between two players."""

import chess

from tools.matches.players import Player

_LONGEST_GAME = 400  # plies
_WINNING_SCORE, _WINNING_PLIES = 600, 6
_LEVEL_SCORE, _LEVEL_PLIES, _EARLIEST_DRAW = 15, 16, 80

ADJUDICATION = (
    f"A game is won once both have agreed on {_WINNING_SCORE} centipawns for {_WINNING_PLIES} plies.\n"
    f"It is drawn once, after {_EARLIEST_DRAW} plies, both have stayed within {_LEVEL_SCORE} "
    f"for {_LEVEL_PLIES}."
)


async def play_game(white: Player, black: Player, board: chess.Board, *, adjudicate: bool) -> float:
    """White's points. The moves are made on `board`. Threefold repetition and 50 moves draw at once."""
    scores: list[int] = []
    while len(scores) < _LONGEST_GAME:
        if outcome := board.outcome():
            return 0.5 if outcome.winner is None else float(outcome.winner == chess.WHITE)
        if board.is_fifty_moves() or board.is_repetition(3):
            break
        if adjudicate and (points := verdict(scores)) is not None:
            return points
        reply = await (white if board.turn == chess.WHITE else black).reply(board)
        scores.append(reply.score if board.turn == chess.WHITE else -reply.score)
        board.push(reply.move)
    return 0.5


def verdict(scores: list[int]) -> float | None:
    """White's points, if the scores so far, all from White's side, settle the game."""
    if len(scores) >= _WINNING_PLIES:
        if min(scores[-_WINNING_PLIES:]) >= _WINNING_SCORE:
            return 1.0
        if max(scores[-_WINNING_PLIES:]) <= -_WINNING_SCORE:
            return 0.0
    if len(scores) >= _EARLIEST_DRAW and max(map(abs, scores[-_LEVEL_PLIES:])) <= _LEVEL_SCORE:
        return 0.5
    return None
