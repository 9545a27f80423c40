"""Seeded games for benchmarks and browser tests."""

import random
import time

import chess

from app.game.game import Game


def random_game(plies: int, seed: int, id: str = "") -> Game:
    """An unfinished game of just this length. It avoids captures, so that it lasts."""
    rng = random.Random(seed)
    game = Game(id or f"sample{seed}", time.time())
    board = game.board

    def goes_on(move: chess.Move) -> bool:
        board.push(move)
        is_over = board.is_game_over() or board.is_repetition(2)
        board.pop()
        return not is_over

    while len(game.plies) < plies:
        moves = list(board.legal_moves)
        rng.shuffle(moves)
        needs_progress = board.halfmove_clock > 40
        moves.sort(key=lambda move: board.is_zeroing(move) != needs_progress)
        game.record(next(filter(goes_on, moves)), spent=1)
    return game
