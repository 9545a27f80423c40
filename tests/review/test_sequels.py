"""A win of material is told only if a search for the loser's best defence bears it out."""

import asyncio
import json
from dataclasses import replace

import pytest
from chess.engine import PovScore

from app.core.positions import after
from app.review import Grade, Review, analyse, encoding
from app.review.claims import Kind
from app.review.coach import judge
from app.review.evaluation import DEEP, Evaluation
from app.review.sequels import sure_gain
from app.uci.interface import Line, SearchResult
from tests.review.lines import board_after, line_of, reviewed, score_of

LOOSE_PAWN = "6k1/p4ppp/8/8/8/8/5PPP/2R3K1 b - - 0 1"
LOSES_THE_PAWN = "-700 h6 Rc8+ Kh7 Ra8 g5 Rxa7 Kg6 g3", "-400 g6 Kf1 Kg7"
KEEPS_THE_PAWN = "-650 Kh7 Ra8 a5 g3 a4 Kg2"


def evaluation_of(board, text):
    score, *sans = text.split()
    return Evaluation(score_of(score), line_of(board, sans), DEEP)


def defended(move, text):
    """The move, with this answer to the first move of its refutation."""
    sequel = evaluation_of(after(move.board, move.claim.played[:2]), text)
    return replace(move, reply=replace(move.reply, sequel=sequel))


@pytest.mark.parametrize(
    ("defence", "is_told"),
    [(KEEPS_THE_PAWN, False), ("-700 Kh7 Rc7 Kg6 Rxa7 h5 g3", True), ("#-9 Kh7 g3 g6", True)],
)
def test_a_pawn_is_not_won_if_another_defence_keeps_it(defence, is_told):
    move = defended(reviewed(board_after(LOOSE_PAWN), *LOSES_THE_PAWN), defence)
    assert (move.claim.kind is Kind.LOSES_MATERIAL) == is_told


def test_a_missed_win_is_tested_likewise():
    move = reviewed(board_after(LOOSE_PAWN, "h6"), "400 g3 a5 Kg2", "700 Rc8+ Kh7 Ra8 g5 Rxa7 Kg6 g3")
    assert move.claim.kind is Kind.MISSES_MATERIAL
    sequel = evaluation_of(after(move.board, move.best_line[:1]), KEEPS_THE_PAWN)
    assert not replace(move, before=replace(move.before, sequel=sequel)).claim.kind.is_concrete


@pytest.mark.parametrize(
    ("defence", "is_told"),
    [("-300 Rxa2 g3 Rxb2 Kg2 h6", True), ("-300 Rd8 g3 Rxd4 Kg2 h6", False)],
    ids=["two pawns for it", "it is won back"],
)
def test_a_piece_simply_taken_stays_taken_though_pawns_are_had_for_it(defence, is_told):
    board = board_after("r5k1/5ppp/2n5/8/8/5N2/PP3PPP/6K1 b - - 0 1")
    move = defended(reviewed(board, "-400 Nd4 Nxd4 h6 a3", "100 h6 a3"), defence)
    assert (move.claim.kind is Kind.LOSES_MATERIAL) == is_told


def test_a_defence_that_is_all_checks_and_captures_disproves_nothing():
    board = board_after(LOOSE_PAWN)
    move = reviewed(board, *LOSES_THE_PAWN)
    assert defended(move, "-700 Kh7 Rh8+ Kg6 Rxh6+").claim.kind is Kind.LOSES_MATERIAL


def test_a_gain_counts_though_the_captures_go_on_past_the_horizon():
    board = board_after("8/Rpppppp1/8/7k/K7/8/1NPPPPPr/8 w - - 0 1")
    start = line_of(board, ["Rxb7", "Rxg2"])
    sequel = evaluation_of(after(board, start), "-300 Rxc7 Rxf2 Rxd7 Rxe2 Rxe7 Rxd2 Rxf7 Rxc2 Rxg7 Rxb2 Rg1")
    assert sure_gain(board, start, sequel, ()).net == 2


class Scripted:
    """Says that h6 loses a pawn, until it is asked for Black's answer to the check."""

    name = "Scripted"

    async def search(self, board, limit, *, root_moves=()):
        answers = {
            0: "-300 a5 Kf1 g6 Ke2 Kg7 Kd3" if root_moves else "-100 g6 Kf1 Kg7 Ke2 Kf6 Kd3",
            1: "400 Rc8+ Kh7 Ra8 g5 Rxa7 Kg6 g3",
            2: KEEPS_THE_PAWN,
        }
        found = evaluation_of(board, answers[board.ply() - 1])
        return SearchResult(found.line[0], (Line(PovScore(found.score, board.turn), found.line, 1),))


def test_the_review_looks_for_the_defence_and_saves_it():
    board = board_after(LOOSE_PAWN, "h6")
    review = Review(board)
    asyncio.run(analyse(review, Scripted()))
    move = review.move(1)
    assert move.grade is Grade.BLUNDER
    assert replace(move, reply=replace(move.reply, sequel=None)).claim.kind is Kind.LOSES_MATERIAL
    assert not move.claim.kind.is_concrete
    assert encoding.decode(board, json.loads(json.dumps(encoding.encode(review)))).move(1).reply == move.reply


def test_the_coach_looks_for_the_defence():
    board = board_after(LOOSE_PAWN)
    verdict = asyncio.run(judge(Scripted(), board, board.parse_san("h6")))
    assert verdict.grade is Grade.BLUNDER
    assert verdict.reply.sequel
    assert not verdict.claim.kind.is_concrete
