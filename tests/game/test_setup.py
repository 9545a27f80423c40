import chess
import pytest

from app.controllers.analyse.position_setup import PositionSetup
from app.pgn import FenError


def test_placing_a_king_moves_him():
    setup = PositionSetup(chess.Board("4k3/8/8/8/8/8/8/4K3 w"))
    setup.put(chess.A1, chess.Piece.from_symbol("K"))
    assert setup.fen() == "4k3/8/8/8/8/8/8/K7 w - - 0 1"


def test_a_castling_right_waits_for_its_rook():
    setup = PositionSetup(chess.Board())
    setup.move(chess.H1, chess.H4)
    assert (setup.can_castle("K"), setup.fen().split()[2]) == (False, "Qkq")
    setup.move(chess.H4, chess.H1)
    assert setup.fen() == chess.STARTING_FEN


def test_chess960_keeps_its_castling():
    board = chess.Board.from_chess960_pos(0)
    assert PositionSetup(board).position().castling_rights == board.castling_rights


def test_en_passant_is_offered_only_where_it_is_possible():
    setup = PositionSetup(chess.Board("4k3/5n2/8/3pPp2/8/8/8/4K3 w - d6"))
    assert setup.en_passant_squares() == [chess.D6]
    assert setup.position().ep_square == chess.D6
    setup.board.turn = chess.BLACK
    assert setup.position().ep_square is None


def test_an_illegal_position_says_why():
    setup = PositionSetup(chess.Board())
    setup.put(chess.E8, None)
    with pytest.raises(FenError, match="Black has no king"):
        setup.position()


def test_an_illegal_fen_can_be_edited_and_other_text_is_refused():
    assert PositionSetup.from_fen("8/8/8/8/8/8/8/KK6_b").fen() == "8/8/8/8/8/8/8/KK6 b - - 0 1"
    with pytest.raises(FenError, match="8 ranks"):
        PositionSetup.from_fen("8/8")
