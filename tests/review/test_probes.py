"""Each question to the engine, and what its answer lets the review say or stops it from saying."""

import asyncio
import json
from dataclasses import replace

import chess
import pytest

from app.core.positions import continued
from app.review import Grade, Review, analyse, encoding
from app.review.claims import Kind, Lapse
from app.review.gains import threat_of
from app.review.haste import Haste
from app.wording.explanations import explain, remark, verdict
from tests.review.lines import FORK, board_after, reviewed
from tools.engines import stockfish

LOOSE_PAWN = "6k1/p4ppp/8/8/8/8/5PPP/2R3K1 b - - 0 1"
LOSES_THE_PAWN = "-600 h6 Rc8+ Kh7 Ra8 g5 Rxa7 Kg6 g3", "-400 g6 Kf1 Kg7"
TAKEN, KEPT = "-600 Kh7 Rc7 Kg6 Rxa7 h5", "-590 Kh7 Ra8 a5 g3 a4"
ALLOWS_THE_FORK = "-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4", "100 Kd8 Kf2 Ra2+ Kf3"


@pytest.mark.parametrize(
    ("defences", "is_told"), [([TAKEN], True), ([TAKEN, KEPT], False), (["#-9 Kh7 g3"], True), ([], False)]
)
def test_a_gain_is_told_only_if_it_comes_against_every_defence(defences, is_told):
    move = reviewed(board_after(LOOSE_PAWN), *LOSES_THE_PAWN, after={"Rc8+": defences})
    assert (move.claim.kind is Kind.LOSES_MATERIAL) == is_told


@pytest.mark.parametrize(("defence", "is_told"), [(TAKEN, True), (KEPT, False)])
def test_a_missed_gain_is_tested_likewise(defence, is_told):
    lines = "400 g3 a5 Kg2", "650 Rc8+ Kh7 Ra8 g5 Rxa7 Kg6 g3"
    move = reviewed(board_after(LOOSE_PAWN, "h6"), *lines, before={"Rc8+": [defence]})
    assert (move.claim.kind is Kind.MISSES_MATERIAL) == is_told


def test_where_the_defences_lose_different_things_the_least_is_told():
    board = board_after("r3k3/1b5p/8/3N4/8/8/6PP/6K1 b - - 0 1")
    move = reviewed(board, *ALLOWS_THE_FORK, after={"Nc7+": ["-200 Kd7 Nxa8 Bxa8 h4"]})
    assert move.explanation().harm.endswith("to win the exchange.")


@pytest.mark.parametrize(("answer", "is_ignored"), [("-400 Kd7 Nxa8 Kc6", True), ("100 Kd7 Nb5", False)])
def test_a_threat_is_ignored_if_it_works_after_a_pass_too(answer, is_ignored):
    move = reviewed(board_after(FORK), *ALLOWS_THE_FORK, before={"-- Nc7+": [answer]})
    assert move.claim.ignores_threat == is_ignored
    assert ("You were already threatening" in move.explanation(chess.WHITE).cause) == is_ignored


def test_a_pass_after_the_reply_shows_its_threat():
    board = board_after(sans="e4 e5 Bc4")
    move = reviewed(board, "-200 a6 Qh5 Qe7 Nf3", "-20 Nf6 d3 c6", after={"Qh5 --": ["#1 Qxf7#"]})
    assert move.explanation(chess.BLACK).harm.endswith("your king: Qh5 threatens mate with Qxf7#.")
    assert move.claim.endangers_king


@pytest.mark.parametrize(("score", "is_told"), [("140", False), ("400", True)])
def test_a_threat_that_needs_the_victims_help_must_show_in_the_score(score, is_told):
    board = board_after("r1bqkb1r/pppp1ppp/2n2n2/1B6/3NP3/8/PPP2PPP/RNBQK2R b KQkq - 0 5")
    lines = "-13 Nxd4 Qxd4 c6 e5 Nd5 Bc4 Nb6", "53 Nxe4 O-O Nxd4 Qxd4 Nc5"
    move = reviewed(board, *lines, second=40, after={"Qxd4 --": [f"{score} e5 Nd5 Qxd5 c6"]})
    assert bool(threat_of(continued(board, [move.move]), move.reply)) == is_told


def test_a_man_that_was_owed_is_not_named_among_those_that_a_line_gives():
    board = board_after("r4rk1/pp1qbppp/8/3NP3/5Pb1/P4R2/1P4PP/R1BQ2K1 b - - 0 16", "Bxf3")
    move = reviewed(board, "-231 Qxf3 Rfd8 Nxe7+ Qxe7 Be3", "-95 Nf6+ gxf6 Qxd7 Bc6 Qh3 Kh8")
    assert move.explanation().remedy.endswith("to win the queen for a knight.")


def test_a_pass_after_the_better_move_shows_its_point():
    board = board_after(sans="d4 Nc6")
    move = reviewed(board, "20 h3 d5 Nf3", "100 d5 e6 e4", before={"d5 --": ["400 dxc6 bxc6 e4"]})
    assert move.explanation().remedy == "d5 was better: it threatens Black's knight on c6."


@pytest.mark.parametrize(("score", "kind"), [("40", Kind.ALLOWS_REPLY), ("-50", Kind.UNEXPLAINED)])
def test_a_reply_is_blamed_only_if_it_does_less_against_the_better_move(score, kind):
    lines = "-100 a6 e5 Nd5 c4", "-20 h6 c3 a6"
    move = reviewed(board_after(sans="d4 Nf6 Nd2 e6 e4"), *lines, before={"h6 e5": [f"{score} Nd5"]})
    assert move.claim.kind is kind


def test_the_natural_answer_is_shown_to_fail():
    board = board_after("3r2k1/5ppp/8/3p4/8/2N5/5PPP/4R1K1 b - - 0 1")
    move = reviewed(board, "-300 Kh8 Nxd5 g6 g3", "-100 d4 Ne4 Kf8", after={"Nxd5 Rxd5": ["#1 Re8#"]})
    assert "Answering with Rxd5 runs into a back-rank mate with Re8#." in move.explanation().cause


def test_a_piece_given_away_in_a_lost_game_is_mentioned():
    board = board_after("rr2k3/8/5n2/8/8/8/8/3QK3 w - - 0 1")
    move = reviewed(board, "-2000 Qd7+ Nxd7 Ke2 Ra2+", "-1100 Qd4 Kf7 Ke2")
    assert (move.grade, verdict(move)) == (Grade.GOOD, "1. Qd7+ gives material away")
    assert move.claim.lapse is Lapse.OFFERED and "queen" in move.explanation().harm


@pytest.mark.parametrize(
    ("sans", "is_missed"), [("Ra2 Kg8 Ra1", False), ("Ra2 Kg8 Ra1 Kh8 Ra2 Kg8 Ra1", True)]
)
def test_a_repetition_is_missed_only_when_it_could_be_claimed(sans, is_missed):
    move = reviewed(board_after("7k/8/8/8/8/8/8/R3K3 w - - 0 1", sans), "-600 Kg7 Ra7+", "0 Kh8")
    assert (move.claim.kind is Kind.MISSES_REPETITION) == is_missed


def test_a_repetition_that_is_allowed_is_named():
    board = board_after("7k/8/8/8/8/8/8/R3K3 w - - 0 1", "Ra2 Kg8 Ra1 Kh8 Ra2 Kg8")
    assert "draw by repetition" in reviewed(board, "0 Ra1 Kh8", "600 Ra7 Kf8").explanation().harm


@pytest.mark.parametrize(
    ("haste", "said"), [(Haste(), "made in an instant."), (Haste(4), "You had 4 seconds left.")]
)
def test_haste_is_part_of_the_cause(haste, said):
    move = replace(reviewed(board_after(FORK), *ALLOWS_THE_FORK), haste=haste)
    assert move.explanation(chess.BLACK).cause.endswith(said)


@pytest.mark.parametrize(
    ("notation", "said"),
    [
        ("figurines", "This allows ♞c7+, which forks"),
        ("words", "This allows knight to c7 with check, which forks"),
        ("from a later release", "This allows Nc7+, which forks"),
    ],
)
def test_moves_are_written_as_the_setting_says(notation, said):
    assert explain(reviewed(board_after(FORK), *ALLOWS_THE_FORK), chess.BLACK, notation).text.startswith(said)


def test_a_sound_move_gets_a_few_words():
    move = reviewed(board_after(sans="e4 e5 Nf3"), "-30 d6 d4", "-20 Nc6 Bb5")
    assert remark(move, chess.BLACK) == "This protects your pawn on e5. The engine slightly prefers Nc6."


def test_stockfish_answers_the_probes_and_they_are_saved():
    board = board_after(sans="e4 e5 Nf3 Nc6 Bb5 a6 d3")

    async def review():
        with stockfish() as engine:
            await analyse(found := Review(board), engine)
        return found

    found = asyncio.run(review())
    kept = encoding.decode(board, json.loads(json.dumps(encoding.encode(found))))
    said = kept.move(7).explanation(chess.WHITE)
    assert kept.is_probed and kept.move(7).before.probes == found.move(7).before.probes != {}
    assert said.harm.startswith("This leaves your bishop on b5 to be taken")
    assert said.cause.startswith("Black was already threatening that")
    assert said == found.move(7).explanation(chess.WHITE)


def test_defences_that_each_shed_something_else_lose_material():
    board = board_after("4k3/1p1n4/p7/1Bp5/8/3N4/1PP5/4K3 w - - 0 1")
    defences = ["-300 Nxc5 Nxc5 Bb3", "-320 Kd2 bxa4 Kc3"]
    move = reviewed(board, "-300 Ba4 b5 Nxc5 Nxc5 Bb3 Ke7", "0 Bxd7+ Kxd7 Kd2", after={"b5": defences})
    assert move.explanation().harm.startswith(
        "This allows b5, which attacks White's bishop on a4, and goes on to win material."
    )


def test_an_even_trade_thrown_in_does_not_hide_a_hanging_piece():
    board = board_after("6k1/3q1p1p/4b3/1p4N1/2B5/8/5PPP/R5K1 w - - 0 1")
    move = reviewed(board, "-800 Ra5 bxc4 Nxe6 Qxe6 h3 h6", "-400 Bxe6 fxe6 h3 h6")
    assert move.explanation().harm.startswith("This leaves White's bishop on c4 to be taken")
