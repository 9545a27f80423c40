"""Each kind of reason, on what Stockfish really answered."""

import random

import chess
import pytest

from app.core.positions import after
from app.motifs.endings import exact_winner, has_opposition
from app.reasons.captures import captures_in, difference, kinds
from app.reasons.reason import Fact
from app.review.endings import lone_pawn_fact
from tests.review.lines import board_after, line_of
from tests.review.recorded import CASES, recorded


@pytest.mark.parametrize("name", CASES)
def test_each_kind_is_told(name):
    move = recorded(name)
    assert move.question is None, "Record this case again."
    assert move.explanation(move.color).text == CASES[name]["says"]


@pytest.mark.parametrize(
    ("played", "better", "lost"),
    [
        ("Bxc6 dxc6 Nxe5 Qd4 O-O Qxe5", "Ba4", (chess.KNIGHT,)),
        ("d3 axb5", "Bxc6 dxc6", (chess.BISHOP,)),
        ("d3 axb5", "O-O axb5", ()),
        ("Bxc6 dxc6", "Ba4", ()),
    ],
    ids=["beside a trade", "a man that the better line trades", "lost in both", "an even trade"],
)
def test_only_what_differs_between_two_lines_counts(played, better, lost):
    board = board_after(sans="e4 e5 Nf3 Nc6 Bb5 a6")
    one, other = (captures_in(board, line_of(board, each.split())) for each in (played, better))
    assert kinds(difference(one, other)[0], chess.BLACK) == lost


def lone_pawn_positions(count):
    rng = random.Random(0)
    while count:
        board = chess.Board(None)
        board.set_piece_map(
            dict(
                zip(
                    rng.sample(chess.SQUARES, 3),
                    map(chess.Piece.from_symbol, "Kk" + rng.choice("Pp")),
                    strict=True,
                )
            )
        )
        board.turn = rng.random() < 0.5
        if board.is_valid():
            count -= 1
            yield board


def test_the_pawn_table_agrees_with_itself_a_move_later():
    for board in lone_pawn_positions(400):
        results = {exact_winner(after(board, [move])) for move in board.legal_moves} or {None}
        assert exact_winner(board) == next(
            each for each in (board.turn, None, not board.turn) if each in results
        )


def test_every_move_that_changes_the_result_of_a_lone_pawn_has_one_true_fact():
    seen = set()
    for board in lone_pawn_positions(1500):
        for move in (move for move in board.legal_moves if not move.promotion):
            position = after(board, [move])
            result = exact_winner(position)
            keeping = [
                each for each in position.legal_moves if exact_winner(after(position, [each])) == result
            ]
            if not position.pawns or not keeping:
                continue
            fact, later = lone_pawn_fact(board, move, keeping[0]), after(position, keeping[:1])
            assert (fact is None) == (result == exact_winner(board))
            assert fact is not Fact.OPPOSITION or has_opposition(later, position.turn)
            assert fact is not Fact.PAWN_TAKEN or later.occupied == later.kings
            seen.add(fact)
    assert len(seen - {None}) == 8
