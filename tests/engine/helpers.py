import random
import time

import chess

from app.ai import FULL_STRENGTH, Opponent
from app.engine.budget import Budget
from app.engine.core import Position
from app.engine.notation import set_up, to_move

TANGLED = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def loaded(board):
    position = Position()
    set_up(position, chess.Board(board) if isinstance(board, str) else board)
    return position


def opponent(seed=0, now=time.perf_counter):
    engine = Opponent(now, random.Random(seed))
    engine.forget(1)
    return engine


def best(board, depth):
    """The engine's move in UCI, and its score."""
    board = chess.Board(board) if isinstance(board, str) else board
    candidate = opponent().think(board, FULL_STRENGTH, Budget(depth)).finish()
    return to_move(candidate.move, chess960=board.chess960).uci(), candidate.score


def random_positions(seed, plies=120):
    """One board, yielded before each move of a random game. Odd seeds play Chess960 and like to castle."""
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    while board.legal_moves and board.ply() < plies:
        yield board
        special = [*board.generate_castling_moves(), *board.generate_legal_ep()]
        others = [move for move in board.legal_moves if not board.castling_rights & 1 << move.from_square]
        pool = special if special and rng.random() < 0.5 else others if rng.random() < 0.9 else []
        board.push(rng.choice(pool or list(board.legal_moves)))
