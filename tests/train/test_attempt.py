import chess
import pytest

from app.train.attempt import Attempt, Outcome
from app.train.lesson import lesson
from tests.train.examples import FORK, PIN, SKEWER, TWO_MATES, puzzle


def begun(example):
    attempt = Attempt(example)
    assert not attempt.awaits_solver
    attempt.advance()
    return attempt


def play(attempt, san):
    return attempt.play(attempt.board.parse_san(san))


def test_the_mistake_comes_first_and_replies_follow():
    attempt = begun(FORK)
    assert attempt.solver == chess.WHITE
    assert play(attempt, "Nc7+")
    assert (attempt.awaits_solver, attempt.outcome) == (False, None)
    attempt.advance()
    assert play(attempt, "Nxa8")
    assert (attempt.is_finished, attempt.outcome) == (True, Outcome.SOLVED)


@pytest.mark.parametrize("mate", ["Ra8#", "Rb8#"])
def test_any_mate_counts(mate):
    attempt = begun(TWO_MATES)
    assert attempt.board.board_fen() == "7k/5ppp/8/8/8/8/8/RR4K1"
    assert play(attempt, mate)
    assert attempt.outcome is Outcome.SOLVED


def test_a_mate_sooner_than_the_line_ends_it():
    attempt = begun(puzzle(TWO_MATES.fen, "g8h8 a1a7 h8g8 b1b8"))
    assert play(attempt, "Rb8#")
    assert attempt.is_finished


def test_a_wrong_move_fails_at_once_but_solving_goes_on():
    attempt = begun(TWO_MATES)
    assert not play(attempt, "Ra7")
    assert (attempt.outcome, attempt.awaits_solver, len(attempt.board.move_stack)) == (
        Outcome.FAILED,
        True,
        1,
    )
    assert play(attempt, "Ra8#")
    assert attempt.outcome is Outcome.FAILED


def test_a_hint_is_remembered_after_its_move():
    attempt = begun(FORK)
    attempt.hint()
    play(attempt, "Nc7+")
    attempt.advance()
    assert attempt.hints == 0
    play(attempt, "Nxa8")
    assert attempt.outcome is Outcome.HINTED


def test_the_promotion_piece_matters():
    attempt = begun(puzzle("8/2q1P1k1/8/8/8/8/P7/K7 b - - 0 1", "g7f6 e7e8n f6e7 e8c7"))
    assert not play(attempt, "e8=Q")
    assert play(attempt, "e8=N+")


def test_a_drill_on_the_first_move_has_no_lead_in():
    attempt = Attempt(puzzle("7k/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", "0000 a1a8"))
    assert (attempt.solver, attempt.awaits_solver) == (chess.WHITE, True)


def test_chess960_castling():
    attempt = begun(puzzle("1k6/8/8/8/8/8/8/5KR1 b G - 0 1", "b8a8 f1g1"))
    assert play(attempt, "O-O")


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (FORK, ["Nc7+ attacks the king and rook at once.", "White wins a rook."]),
        (
            SKEWER,
            ["After Rh5+ the king must step aside, and the queen behind is taken.", "White wins the queen."],
        ),
        (
            PIN,
            ["After Bb5, the bishop on b5 pins the queen to the king.", "White wins the queen for a bishop."],
        ),
        (TWO_MATES, ["Ra8# mates a king who is shut in on the back rank by his own men."]),
        (
            puzzle(PIN.fen, "d8d7 f1b5 e8d8 b5d7"),
            ["After Bb5, the bishop on b5 pins the queen to the king.", "White wins the queen for a bishop."],
        ),
    ],
)
def test_the_lesson_names_the_motif_and_the_gain(example, expected):
    board = example.board()
    for move in example.line():
        board.push(move)
    assert [point.text for point in lesson(board)] == expected
