"""Errors that lose nothing by force: what the reply or the better move does, and which is to blame."""

import asyncio

import chess
import pytest

from app.review.claims import Kind
from app.review.coach import judge
from app.review.ledger import balances, secured
from app.review.points import quiet_point, sharp_point
from app.wording.purposes import deed
from app.wording.voice import Voice
from tests.review.lines import board_after, line_of, reviewed
from tools.engines import stockfish

# name: position, moves to it, line, what its first move is said to do
POINTS = {
    "double attack": (
        "",
        "e4 e5 Bc4 Nf6 Nc3 Nxe4 Nxe4",
        "d5 Bd3 dxe4 Bxe4",
        "attacks White's bishop on c4 and knight on e4 at once",
    ),
    "double attack after a forced answer": (
        "",
        "e4 e5 Bc4 Nf6 Nc3",
        "Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4",
        "can meet Nxe4 with d5, which attacks White's bishop on c4 and knight on e4 at once",
    ),
    "double attack after a quiet step": (
        "4k2r/4q3/8/8/8/5N2/8/6K1 w - - 0 1",
        "",
        "Nh4 Kd8 Ng6 Qe8 Nxh8",
        "can meet Kd8 with Ng6, which attacks Black's queen on e7 and rook on h8 at once",
    ),
    "check and attack": (
        "6r1/8/8/4k3/8/8/4K2P/R7 b - - 0 1",
        "",
        "Rg2+ Kd3 Rxh2 Ra5+",
        "gives check and attacks White's pawn on h2",
    ),
    "king driven": (
        "",
        "e4 e5 f4 exf4 Bc4",
        "Qh4+ Kf1 d6 Nf3",
        "drives White's king to f1, so that it cannot castle",
    ),
    "king opened": (
        "r4rk1/ppq2ppp/5n2/6B1/8/8/PP2QPPP/R4RK1 w - - 0 1",
        "",
        "Bxf6 gxf6 Qf3 Kg7",
        "breaks up the pawns in front of Black's king",
    ),
    "chase": ("", "e4 c5 Nf3 Nc6 d4 d6", "d5 Nb8 Nc3 g6", "gains time by driving Black's knight from c6"),
    "chase after a trade": (
        "",
        "d4 d5 c4 Nc6",
        "cxd5 Qxd5 Nc3 Qa5 Bd2",
        "can meet Qxd5 with Nc3, which gains time by driving Black's queen from d5",
    ),
    "break": (
        "",
        "e4 e6 d4 d5 e5",
        "c5 c3 Nc6 Nf3 cxd4 cxd4",
        "opens the position by striking at White's pawn on d4",
    ),
    "prepared break": (
        "",
        "e4 e5 Nf3 Nc6 Bc4 Bc5",
        "c3 Nf6 d4 exd4 cxd4",
        "prepares d4, which opens the position by striking at Black's pawn on e5",
    ),
    "bishop hunted": (
        "",
        "d4 d5 Bf4 Nf6 Bg3 e6 e3",
        "Nh5 Nf3 Nxg3 hxg3",
        "goes after White's bishop on g3, to trade it for the knight",
    ),
    "rook let in": (
        "4r1k1/5ppp/8/8/8/8/PP3PPP/2R3K1 b - - 0 1",
        "",
        "Re2 Rb1 g6 Kf1",
        "gets a rook in among White's pawns",
    ),
}


def point_of(board, sans):
    line = line_of(board, sans.split())
    point = sharp_point(board, line) or quiet_point(board, line)
    return point and deed(board, line[0], point, Voice())


@pytest.mark.parametrize(("start", "sans", "line", "said"), POINTS.values(), ids=POINTS)
def test_a_point_is_what_the_line_follows_up(start, sans, line, said):
    assert point_of(board_after(start, sans), line) == said


@pytest.mark.parametrize("line", ["Bxc6 Nxc6 O-O", "d3 d6 O-O"], ids=["a trade", "a quiet move"])
def test_a_move_that_the_line_makes_nothing_of_has_no_blow(line):
    board = board_after(sans="e4 e5 Nf3 Nc6 Bb5 Nge7")
    assert sharp_point(board, line_of(board, line.split())) is None


@pytest.mark.parametrize(
    ("second", "said"), [(-35, "it brings a knight into play."), (30, "Nc3 was better.")]
)
def test_a_plain_purpose_is_the_reason_only_if_the_better_move_stands_out(second, said):
    move = reviewed(board_after(sans="e4 d6"), "-40 h3 h6 a3", "35 Nc3 h6 a3", second=second)
    assert move.explanation().text.endswith(said)


@pytest.mark.parametrize(("second", "is_blamed"), [(30, True), (-35, False)])
def test_a_trade_is_blamed_only_if_other_moves_do_better(second, is_blamed):
    board = board_after(sans="d4 d5 c4 e6 Nc3 c5 e3 a6")
    move = reviewed(board, "-40 dxc5 Bxc5 h3 h6", "35 h3 h6 a3", second=second)
    assert (
        move.explanation().harm == "This trade helps Black: Bxc5 makes Black's bishop more active."
    ) == is_blamed


def test_a_capture_that_is_passed_up_is_told_without_a_promise():
    board = board_after(sans="e4 e5 Nf3 a6")
    move = reviewed(
        board, "20 h3 d6 d3", "120 Nxe5 Qe7 d4 d6 Nf3", before={"Nxe5": ["-120 Qe7 d4 d6 Nf3 Qxe4+ Be2 h6"]}
    )
    assert move.explanation().text == "This misses that Black's pawn on e5 can be taken. Nxe5 takes it."


def test_a_piece_that_goes_back_is_passive():
    move = reviewed(board_after(sans="e4 e5 Nf3 Nc6 Be2 Nf6"), "-40 Ng1 h6 a3", "40 d3 h6 a3")
    assert (
        move.explanation().harm == "This puts White's knight on a passive square: it does far less from g1."
    )


def test_a_pawn_that_falls_long_after_a_quiet_move_is_not_promised():
    board = board_after("6k1/p4ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1")
    move = reviewed(board, "400 h3 a5 Kh2", "650 Ra1 h6 h3 Kh7 Rxa7 Kg6 g3")
    assert move.claim.kind is not Kind.MISSES_MATERIAL


def test_a_piece_that_the_move_played_takes_too_is_not_missed():
    board = board_after("6k1/5p1p/6pB/8/3b3q/8/5PPP/3R2K1 b - - 0 1")
    move = reviewed(board, "300 Qxh6 Rxd4 Kg7 h3", "800 Bxf2+ Kh1 Qxh6 g3 Kg7")
    assert move.claim.kind is not Kind.MISSES_MATERIAL


def test_an_even_trade_with_a_check_in_between_loses_nothing():
    board = board_after("4k3/p7/1b6/8/2Np4/5N2/P7/3Q2K1 w - - 0 1", "Nxd4")
    move = reviewed(board, "-1000 Bxd4+ Kh1 a6 Qxd4 Kf7", "-600 Ke7 Kh1 Kf6")
    assert move.claim.kind is not Kind.LOSES_MATERIAL


def test_a_recapture_that_is_put_off_does_not_end_the_trade():
    board = board_after("6k1/1p3ppp/2n5/1B6/8/8/r4PPP/4R1K1 w - - 0 1")
    assert {point.net for point in balances(board, line_of(board, ["Bxc6", "g6", "h3", "bxc6", "Kh2"]))} == {
        0
    }


@pytest.mark.parametrize(
    ("fen", "kept"), [("6k1/8/8/3n3p/8/8/8/3R2K1 w", 3), ("6k1/8/2p5/3n4/8/8/8/3R2K1 w", -2)]
)
def test_a_line_that_breaks_off_keeps_what_cannot_be_taken_back(fen, kept):
    board = board_after(f"{fen} - - 0 1")
    assert secured(board, line_of(board, ["Rxd5"]), (), chess.WHITE) == kept


def test_a_hung_piece_is_told_though_the_better_line_ends_badly():
    board = board_after(sans="e4 e5 Nf3 Nc6")
    move = reviewed(board, "-400 Nxe5 Nxe5 d3 d6", "30 Bc4 Bc5 d3 d6 a3 a6 Bxf7+ Kxf7 h3 h6")
    assert move.explanation().harm == "This gives up a knight for a pawn after Nxe5."


def test_a_piece_whose_last_square_a_pawn_can_reach_has_no_retreat():
    board = board_after("1n2k3/2p1pp2/3p2p1/5b2/3P4/4PP2/3N2P1/4K3 b - - 0 1")
    move = reviewed(board, "-500 Nd7 e4 g5 Kf2", "-300 Nc6 Kf2 Kd7", before={"Nc6 e4": ["-300 Bd7"]})
    said = move.explanation(chess.BLACK)
    assert said.harm == "This allows e4, which attacks your bishop on f5 and leaves it no lasting retreat."
    assert said.cause == "The knight on d7 takes away your bishop's retreat."


@pytest.mark.parametrize(
    ("fen", "san", "said"),
    [
        ("4k3/pp6/2p5/4q3/8/2N5/PPP1B3/R3K3 w - - 0 1", "Nb5", "knight"),
        ("6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1", "h3", "mate"),
        ("r3k3/pp3ppp/2n5/8/8/8/PP3PPP/3Q2K1 w - - 0 1", "Qd8+", "queen"),
    ],
    ids=["a piece put where it is taken", "a mate that outranks all", "a queen given away"],
)
def test_stockfish_leads_to_the_plain_cause(fen, san, said):
    async def verdict():
        with stockfish() as engine:
            return await judge(engine, board, board.parse_san(san))

    board = board_after(fen)
    assert said in asyncio.run(verdict()).explanation().harm
