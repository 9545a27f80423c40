import random
import re
from dataclasses import replace

import chess
import pytest
from chess.engine import Cp

from app.core.positions import after
from app.review import ReviewedMove
from app.review.claims import Kind
from app.review.evaluation import DEEP, Evaluation, Instinct
from app.review.hints import hint_from
from app.review.phases import phase_of
from app.wording.explanations import explain, findability, refutation
from app.wording.hints import hint_steps
from tests.review.lines import BACK_RANK, FORK, board_after, reviewed


def fork(played, best="100 Kd8 Kf2 Ra2+ Kf3", **options):
    return reviewed(board_after(FORK), played, best, **options)


def test_a_fork_is_drawn_and_its_owner_is_named_for_other_readers():
    explanation = fork("-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4").explanation()
    assert "forks Black's king and rook" in explanation.text
    assert {arrow.pgn() for arrow in explanation.arrows} == {"Ge8d8", "Rd5c7", "Rc7a8", "Rc7e8"}


def test_a_motif_that_the_line_does_not_cash_in_is_not_named():
    assert not fork("-400 h6 Nc7+ Kd7 Nb5 Kc6 Nc3").claim.kind.is_concrete


def test_a_loss_that_the_better_move_suffers_too_is_not_the_cause():
    assert not fork("-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4", "-100 h5 Nc7+ Kd7 Nxa8 Kc6 h4").claim.kind.is_concrete


def test_material_that_the_score_does_not_miss_is_not_called_lost():
    assert not fork("30 h6 Nc7+ Kd7 Nxa8 Kc6 h4").claim.kind.is_concrete


def test_a_line_cut_off_in_the_middle_of_a_trade_wins_nothing():
    move = reviewed(board_after(sans="e4 e5 Nf3 Nc6 Bb5"), "-300 a6 Bxc6", "0 Nf6 O-O")
    assert not move.claim.kind.is_concrete


def test_a_pawn_that_is_given_away_later_is_not_a_pawn_won():
    move = reviewed(board_after(sans="e4 e5"), "-100 h3 d6 d4 exd4 Nf3 c5", "30 d3 d6 Nf3")
    assert not move.claim.kind.is_concrete


def test_a_pawn_that_steps_into_the_way_is_not_a_pawn_won():
    move = reviewed(board_after(sans="e4 e5 Nf3 Nc6"), "-100 h3 h6 d3", "30 Bb5 d5 exd5 Bd6 d3")
    assert not move.claim.kind.is_concrete


def test_a_recapture_that_a_lost_side_spurns_is_no_loss():
    board = board_after("8/5k2/6r1/8/1R3PP1/6K1/8/8 b - - 0 1")
    move = reviewed(
        board,
        "-900 Kf6 Rb6+ Kg7 Rxg6+ Kf8 Kh4",
        "-250 Ra6 Rb7+ Kg6",
        after={"Rb6+": ["-900 Kg7 Rxg6+ Kxg6 Kh4"]},
    )
    assert move.claim.kind is not Kind.LOSES_MATERIAL


def test_an_even_trade_that_both_lines_make_does_not_hide_a_loss():
    board = board_after("r3k3/8/8/8/6n1/4b3/6P1/2BQ1R1K w - - 0 1")
    move = reviewed(board, "200 Bxe3 Nxe3 Qd3 Nxf1 Qxf1 Kd7 Kg1", "450 Qe1 Kd7 Bxe3 Nxe3 Kg1")
    assert move.explanation().text.startswith(
        "This allows Nxe3, which forks White's queen and rook to win the exchange."
    )


def test_a_perpetual_check_may_start_with_a_sacrifice():
    board = board_after("6rk/7p/8/8/1q6/8/Q4PPP/5RK1 w - - 0 1")
    move = reviewed(board, "0 Kh1 Rxg2 Kxg2 Qg4+ Kh1 Qf3+ Kg1 Qg4+ Kh1 Qf3+", "300 g3 Qe4")
    assert move.claim.kind is Kind.ALLOWS_PERPETUAL


def test_checks_without_end_in_a_level_line_are_perpetual():
    board = board_after("6k1/8/8/8/8/8/qr6/4Q1K1 b - - 0 1")
    move = reviewed(board, "0 Rc2 Qe8+ Kg7 Qe7+ Kg6 Qe4+ Kg5 Qe5+ Kg4", "600 Qf7 Qe3")
    assert move.claim.kind is Kind.ALLOWS_PERPETUAL
    assert reviewed(board, "0 Rc2 Qe8+ Kg7 Qe7+", "600 Qf7").claim.kind is not Kind.ALLOWS_PERPETUAL


def test_the_exchange_stays_won_though_a_pawn_goes_later():
    board = board_after("r3k3/1b5p/8/3N4/8/8/6PP/6K1 b - - 0 1")
    move = reviewed(board, "-150 h6 Nc7+ Kd7 Nxa8 Bxa8 h4 Kd6 g3 Ke5 g4 Kf4 Kh2 Kxg4", "100 Kd8 Kf2")
    assert move.theme == "fork"
    assert move.claim.tactic.worth == 2


def test_a_trap_is_named_by_the_move_that_sets_it():
    board = board_after("rn2kb1r/pp3ppp/8/8/8/5Q2/5PPP/6K1 b - - 0 1")
    move = reviewed(board, "-700 h6 Qxb7 h5 h3 h4 Qxa8 Be7 Kh2", "0 Nc6 h3")
    assert move.explanation(chess.BLACK).text.startswith("This allows Qxb7, which traps your rook")


def test_a_piece_that_is_thrown_away_is_not_a_piece_won():
    board = board_after("6k1/5ppp/8/8/4n3/7P/5PP1/5RK1 b - - 0 1")
    move = reviewed(board, "-600 Nd2 Re1 h6 Re3 Nf3+ gxf3 Kh7 Kg2", "-300 Nf6 Kh2")
    assert not move.claim.kind.is_concrete


def test_a_long_line_counts_if_the_best_defence_bears_it_out():
    board = board_after("2k1r3/8/6n1/5p2/4nP2/3R1K2/8/5B2 w - - 0 1")
    move = reviewed(board, "-500 Re3 Nh4+ Ke2 Ng3+ Kf2 Rxe3 Kxe3 Nxf1+ Kf2 Nd2 Ke2", "-200 Ra3 Kb8")
    assert "goes on to win a bishop" in move.explanation().text


def test_a_rook_given_away_is_told_before_the_distant_mate_that_follows():
    board = board_after("7r/7p/8/6k1/8/8/1R6/5K2 w - - 0 1")
    line = "Rb8 Rxb8 Ke2 h5 Kf3 h4"
    assert (
        reviewed(board, f"#-11 {line}", "-300 Kg2 h5").explanation().text.startswith("This puts White's rook")
    )
    assert reviewed(board, f"#-4 {line}", "-300 Kg2 h5").claim.kind is Kind.ALLOWS_MATE


def test_a_third_repetition_is_named():
    move = reviewed(
        board_after("7k/8/8/8/8/8/8/R3K3 w - - 0 1", "Ra2 Kg8 Ra1 Kh8 Ra2 Kg8 Ra1 Kh8"), "0 Ra2", "600 Ra7"
    )
    assert move.explanation().text.startswith("This repeats the position a third time")


def test_en_passant_in_a_starting_position_is_understood():
    board = board_after("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2")
    text = reviewed(board, "0 Kd2 Ke7 Kd3", "300 exd6 Kd7 Ke2").explanation().text
    assert text == "This misses a chance to win material. A won ending is now a draw. exd6 wins a pawn."


@pytest.mark.parametrize(
    ("fen", "played", "best"),
    [
        (
            "4k3/p2n4/5n2/1B6/3p4/2N5/P7/6K1 w - - 0 1",
            "-400 Bxd7+ Nxd7 Kf2 dxc3 Ke2 Ke7",
            "0 Ne2 Ke7 Kf2 Kd6",
        ),
        (
            "6k1/7p/8/2p5/1n6/P7/3B4/6K1 w - - 0 1",
            "0 Bxb4 cxb4 axb4 Kf7 Kf2",
            "400 axb4 c4 Kf2 Kf7 Ke3",
        ),
        (
            "2r3k1/1R3p2/6p1/8/2Q5/8/6PK/q7 w - - 0 1",
            "-300 Qxc8+ Kg7 Rxf7+ Kxf7 Qd7+ Kf6 g3 g5",
            "50 Rb3 Kg7 Qxc8 Kh6 g3",
        ),
    ],
    ids=["an even trade", "a trade that gains", "a rook thrown in after a forced reply"],
)
def test_a_line_that_forces_no_loss_is_not_said_to(fen, played, best):
    assert reviewed(board_after(fen), played, best).claim.kind is not Kind.LOSES_MATERIAL


def test_a_refutation_keeps_the_answer_back():
    assert refutation(fork("-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4")).endswith("to win the rook.")
    assert refutation(reviewed(board_after(BACK_RANK, "Rd2"), "0 h3 h6", "#1 Re8#")).startswith(
        "Black answers with h6"
    )
    assert "e8" not in refutation(reviewed(board_after(BACK_RANK, "Rd2"), "0 h3 h6", "#1 Re8#"))


def test_a_check_that_answers_a_try_is_called_one():
    attempt = reviewed(board_after("8/6k1/8/8/3r4/8/1K3P2/4R3 w - - 0 1"), "0 Re3 Rd2+ Kc3", "#9 Kc3")
    assert refutation(attempt).startswith("Black answers with Rd2+, which gives check")


@pytest.mark.parametrize(("percent", "start"), [(51, "Most"), (45, "About half of"), (33, "About one in 3 ")])
def test_how_many_find_the_better_move(percent, start):
    move = fork("-400 h6 Nc7+ Kd7 Nxa8 Kc6 h4")
    before = replace(move.before, instinct=Instinct(1500, percent, move.move))
    assert findability(replace(move, before=before)).startswith(start)


@pytest.mark.parametrize(
    ("start", "sans", "line", "said"),
    [
        (FORK, "h6", "400 Nc7+ Kd7 Nxa8 Kc6 h4", "fork"),
        (BACK_RANK, "Rd2", "#1 Re8#", "mate in one"),
        ("", "e4 e5 Nf3 Qh4", "900 Nxh4 d6 Nf3", "undefended"),
        ("", "e4 e5 Bc4 Nc6 Qh5", "0 g6 Qf3", "threatens mate"),
        ("", "e4 Nf6 e5", "0 Nd5 d4", "in danger"),
        ("", "e4 e5", "30 Nf3 Nc6", "into play"),
    ],
)
def test_a_hint_starts_with_the_idea(start, sans, line, said):
    board = board_after(start, sans)
    assert said in idea(board, reviewed(board, line, line).before)


def greedy_line(board, rng):
    position = board.copy(stack=False)
    while len(position.move_stack) < 12 and (moves := list(position.legal_moves)):
        forcing = [move for move in moves if position.is_capture(move) or move.promotion]
        position.push(rng.choice(forcing if forcing and rng.random() < 0.7 else moves))
    return tuple(position.move_stack)


def material(board, color):
    values = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
    return sum(
        value * (len(board.pieces(kind, color)) - len(board.pieces(kind, not color)))
        for kind, value in values.items()
    )


def with_its_defence(score, line):
    return Evaluation(Cp(score), line, DEEP, probes={line[:1]: Evaluation(Cp(-score), line[1:], DEEP)})


def test_every_claim_on_random_lines_can_be_replayed():
    rng, replayed = random.Random(1), 0
    for game in range(8):
        board = chess.Board.from_chess960_pos(game * 70) if game % 2 else chess.Board()
        while board.legal_moves.count() > 1 and board.ply() < 110:
            best, (move, *reply) = greedy_line(board, rng), greedy_line(board, rng)
            before, answer = with_its_defence(150, best), with_its_defence(rng.choice((0, 300)), tuple(reply))
            graded = ReviewedMove(1, board.copy(stack=1), move, phase_of(board), before, answer)
            assert idea(board, before).endswith(".")
            if claim := graded.claim:
                text = graded.explanation().text
                assert text.endswith(".")
                assert graded.explanation().remedy.count(". ") == 0
                assert not re.search(r"[KQRBN]x?[a-h][1-8]|O-O", explain(graded, None, "words").text)
                assert board.san(best[0]) in text
                if claim.kind is Kind.LOSES_MATERIAL and claim.tactic.worth > 1:
                    start = after(board, [move])
                    assert material(after(start, claim.tactic.moves), board.turn) < material(
                        start, board.turn
                    )
                    replayed += 1
            board.push(move)
    assert replayed > 20


def idea(board, evaluation):
    return hint_steps(board, hint_from(board, evaluation))[0]
