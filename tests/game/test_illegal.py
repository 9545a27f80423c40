import random

import chess
import pytest

from app.controllers.board.board_input import BoardInput
from app.game.illegal import Rule, why_illegal
from app.game.move_input import moves_from
from app.game.result import Reason, Result
from app.pgn.typed import read_typed
from app.store.settings import Settings
from app.wording.rules import ending_explained, illegality_text

START = chess.STARTING_FEN


@pytest.mark.parametrize(
    ("fen", "squares", "rule", "says"),
    [
        (START, "g1 g3", Rule.GAIT, "jumps in an L"),
        (START, "f1 c4", Rule.BLOCKED, "pawn is in the way"),
        (START, "g1 e2", Rule.OWN_MAN, "own pawn"),
        (START, "e2 d3", Rule.PAWN_NEEDS_VICTIM, "only when it takes"),
        (START, "e7 e5", Rule.NOT_YOURS, "White’s move"),
        (START, "e1 g1", Rule.CASTLING_BLOCKED, "bishop is in the way"),
        ("4k3/8/8/8/8/4P3/8/4K3 w - -", "e3 e5", Rule.PAWN_HAS_MOVED, "first move"),
        ("4k3/8/8/4p3/4P3/8/8/4K3 b - -", "e5 e4", Rule.PAWN_BLOCKED, "straight ahead"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - -", "e5 d6", Rule.EN_PASSANT_OVER, "straight after"),
        ("7k/8/8/K2pP2r/8/8/8/8 w - d6", "e5 d6", Rule.PINNED, "rook attack your king"),
        ("4k3/8/8/b7/8/2N5/8/4K3 w - -", "c3 e4", Rule.PINNED, "knight is pinned"),
        ("4k3/8/8/b7/8/8/7P/4K3 w - -", "h2 h3", Rule.IN_CHECK, "check from the bishop"),
        ("4k3/4r3/8/b7/8/8/8/1N2K3 w - -", "b1 c3", Rule.IN_DOUBLE_CHECK, "two pieces"),
        ("4k3/4r3/8/8/8/8/4K3/8 w - -", "e2 e1", Rule.INTO_CHECK, "rook would attack"),
        ("8/8/8/8/8/4k3/8/4K3 w - -", "e1 e2", Rule.KINGS_APART, "next to each other"),
        ("8/8/8/8/8/4k3/4p3/4K3 w - -", "e1 e2", Rule.GUARDED, "king guards"),
        ("4k3/8/8/8/8/8/8/4K2R w - -", "e1 h1", Rule.CASTLING_RIGHT_LOST, "already moved"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K -", "e1 g1", Rule.CASTLING_IN_CHECK, "in check"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "e1 g1", Rule.CASTLING_THROUGH_CHECK, "king’s way"),
        ("r3k3/8/8/8/8/8/8/2R1K3 b q -", "e8 c8", Rule.CASTLING_INTO_CHECK, "end up in check"),
    ],
)
def test_each_rule_is_named(fen, squares, rule, says):
    board = chess.Board(fen)
    fault = why_illegal(board, *map(chess.parse_square, squares.split()))
    assert fault.rule is rule
    assert says in illegality_text(board, fault)


@pytest.mark.parametrize("seed", range(4))
def test_a_reason_is_true_of_the_position(seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    while board.ply() < 100 and not board.is_game_over():
        origin = rng.choice(list(chess.SquareSet(board.occupied_co[board.turn])))
        for target in set(chess.SQUARES) - {origin, *moves_from(board, origin)}:
            fault = why_illegal(board, origin, target)
            assert illegality_text(board, fault)
            is_pseudo_legal = any(
                move.to_square == target and not board.is_castling(move)
                for move in board.generate_pseudo_legal_moves(chess.BB_SQUARES[origin])
            )
            if not fault.rule.name.startswith("CASTLING"):
                assert is_pseudo_legal == (fault.attacked is not None)
        board.push(rng.choice(list(board.legal_moves)))


def test_a_tap_and_a_drag_are_explained_and_a_change_of_mind_or_a_premove_is_not():
    input, heard = BoardInput(lambda _: None, Settings()), []
    input.refused.connect(lambda _, fault: heard.append(fault.rule))
    input.follow(chess.Board(), [chess.WHITE])
    for square in (chess.B1, chess.G1, chess.G3, chess.F1):
        input.press(square)
    input.release(chess.C4)
    assert heard == [Rule.GAIT, Rule.BLOCKED]
    input.follow(chess.Board(), [chess.BLACK])
    input.press(chess.G8)
    input.press(chess.G5)
    assert len(heard) == 2


@pytest.mark.parametrize(
    ("typed", "rule"), [("Bc4", Rule.BLOCKED), ("O-O", Rule.CASTLING_BLOCKED), ("e5", Rule.GAIT)]
)
def test_a_typed_move_is_explained(typed, rule):
    assert read_typed(chess.Board(), typed).fault.rule is rule


def test_every_stated_ending_is_explained():
    assert all(ending_explained(Result(None, each), chess.BLACK) for each in set(Reason) - {Reason.UNSTATED})
    assert ending_explained(Result(None, Reason.STALEMATE), chess.BLACK).startswith("Black has no legal move")


def test_an_ending_speaks_to_the_one_who_lost():
    mate, resigned = Result(chess.BLACK, Reason.CHECKMATE), Result(chess.BLACK, Reason.RESIGNATION)
    assert ending_explained(mate, chess.WHITE, chess.WHITE).startswith("Your king is attacked")
    assert ending_explained(mate, chess.WHITE, chess.BLACK).startswith("White’s king is attacked")
    assert ending_explained(resigned, chess.WHITE, chess.WHITE) == "You gave up the game."
    assert ending_explained(resigned, chess.WHITE) == "White gave up the game."
