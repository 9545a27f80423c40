import chess
import pytest

from app.engine.core import legal_moves, perft, wins_at_least
from app.engine.notation import from_move, to_move
from tests.engine.helpers import TANGLED, loaded, random_positions


def reference_perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += reference_perft(board, depth - 1)
        board.pop()
    return total


def state(position):
    fields = ("key", "pawn_key", "occupied", "turn", "castling_rooks", "en_passant", "checkers", "pinned")
    return [getattr(position, name) for name in fields], list(position.squares)


@pytest.mark.parametrize(
    ("fen", "depth"),
    [
        (chess.STARTING_FEN, 3),
        (TANGLED, 2),
        ("8/8/8/K2pP2r/8/8/8/7k w - d6 0 2", 3),  # en passant would bare the king along the rank
        ("8/8/8/3pP3/2K5/8/8/7k w - d6 0 2", 3),  # en passant takes the checker
        ("r1n1k3/1P6/8/8/8/8/6p1/4KN1R w K - 0 1", 3),  # promotions, with and without capture
        ("4k3/8/8/b7/8/8/3P4/4K2r w - - 0 1", 3),  # in check, with a pinned pawn
        ("4k3/8/8/8/8/8/8/rR2K3 w B - 0 1", 3),  # the castling rook shields its king's target
        ("1rk3r1/8/8/8/8/8/8/R4KR1 w GAgb - 0 1", 3),  # king and rook swap, or the king stays put
    ],
)
def test_perft_agrees_with_python_chess(fen, depth):
    board = chess.Board(fen, chess960=True)
    assert perft(loaded(board), depth) == reference_perft(board, depth)


@pytest.mark.parametrize("seed", range(16))
def test_random_games_agree_move_for_move(seed):
    position = None
    for board in random_positions(seed):
        if position is None:
            position = loaded(board)
        else:
            move = from_move(position, board.peek(), chess960=board.chess960)
            before = state(position)
            position.make(move)
            position.unmake(move)
            assert state(position) == before
            position.make(move)
        moves = [to_move(move, chess960=board.chess960).uci() for move in legal_moves(position)]
        assert sorted(moves) == sorted(move.uci() for move in board.legal_moves)
        assert position.checkers == board.checkers_mask()
        assert position.halfmove_clock == board.halfmove_clock
        if not position.en_passant:
            assert state(position) == state(loaded(board.copy(stack=False)))


@pytest.mark.parametrize(
    ("fen", "uci", "gain"),
    [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),  # the second rook backs up the first
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", -400),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),  # a king cannot take a defended piece
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", 100),
        ("7r/P7/4k3/8/8/8/8/4K3 w - - 0 1", "a7a8q", -100),
        ("4k3/8/4p3/8/8/2N5/8/4K3 w - - 0 1", "c3d5", -325),
    ],
)
def test_exchange_values(fen, uci, gain):
    position = loaded(fen)
    move = from_move(position, chess.Move.from_uci(uci), chess960=False)
    assert wins_at_least(position, move, gain)
    assert not wins_at_least(position, move, gain + 1)
