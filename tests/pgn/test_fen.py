import chess
import pytest

from app.pgn import FenError, read_fen


@pytest.mark.parametrize(
    "text",
    [
        "4k3/8/8/8/8/8/8/4K2R w - - 0 1",
        "4k3/8/8/8/8/8/8/4K2R",
        " 4k3/8/8/8/8/8/8/4K2R\tW – –\n",
        '[FEN "4k3/8/8/8/8/8/8/4K2R w - - 0 1"]',
        "FEN: 4k3/8/8/8/8/8/8/4K2R_w_-_-_0_1",
        '4k3/8/8/8/8/8/8/4K2R w - - bm Rh8+; id "1";',
        "4k3/8/8/8/8/8/8/4K2R w Qkq e6 0 0",
    ],
)
def test_spellings_and_stale_fields(text):
    assert read_fen(text).fen(en_passant="fen") == "4k3/8/8/8/8/8/8/4K2R w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "castling", "chess960"),
    [
        (chess.STARTING_FEN, "KQkq", False),
        ("rk5r/8/8/8/8/8/8/RK5R w KQkq", "KQkq", True),
        ("4k3/8/8/8/8/8/8/RK5R w H", "K", True),
        ("r3k2r/8/8/8/8/8/8/R4K1R w KQkq", "kq", False),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq", "-", False),
    ],
)
def test_chess960_is_told_from_stale_rights(fen, castling, chess960):
    board = read_fen(fen)
    assert (board.castling_xfen(), board.chess960) == (castling, chess960)


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("", "needs 8 ranks"),
        ("4k3/8/8/8/8/8/8/4K4", "rank 1 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4KX2", "“X” on rank 1 is no piece"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 +0+0", "should end"),
        ("8/8/8/8/8/8/8/8", "the board is empty"),
        ("8/8/8/8/8/8/8/4K3", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3", "White has 2 kings"),
        ("4k2P/8/8/8/8/8/8/4K3", r"first or last rank \(h8\)"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3", "White has more than 8 pawns"),
        ("qq2k3/pppppppp/8/8/8/8/8/4K3", "Black has more pieces than promotions"),
        ("4k2R/8/8/8/8/8/8/4K3 w", "Black is in check, but it is White's move"),
        ("R3k2R/8/8/8/8/8/8/4K3 b", "no move could have given this check to Black"),
    ],
)
def test_a_refusal_says_why(fen, reason):
    with pytest.raises(FenError, match=reason):
        read_fen(fen)
