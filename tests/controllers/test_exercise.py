import chess
import pytest

from app.controllers.board.exercise import ExerciseController
from app.core.tasks import Scope
from app.train.exercise import LineExercise, Outcome
from app.wording.exercises import Event, advice
from tests.tab import MateSeer, wait
from tests.train.examples import FORK, TWO_MATES, puzzle


async def begun(example):
    attempt = ExerciseController(Scope(), LineExercise(example))
    attempt.begin()
    assert not attempt.awaits_move
    await wait()
    return attempt


async def play(attempt, san):
    attempt.play(attempt.played.parse_san(san))
    await wait()


async def test_the_mistake_comes_first_and_replies_follow():
    attempt = await begun(FORK)
    assert attempt.exercise.solver == chess.WHITE
    await play(attempt, "Nc7+")
    assert (attempt.awaits_move, attempt.outcome, len(attempt.played.move_stack)) == (True, None, 3)
    await play(attempt, "Nxa8")
    assert (attempt.is_finished, attempt.outcome) == (True, Outcome.SOLVED)


@pytest.mark.parametrize(
    ("example", "san"),
    [
        (TWO_MATES, "Ra8#"),
        (TWO_MATES, "Rb8#"),
        (puzzle(TWO_MATES.fen, "g8h8 a1a7 h8g8 b1b8"), "Rb8#"),
        (puzzle("1k6/8/8/8/8/8/8/5KR1 b G - 0 1", "b8a8 f1g1"), "O-O"),
    ],
    ids=["the line's mate", "another mate", "a sooner mate", "Chess960 castling"],
)
async def test_what_solves_a_puzzle(example, san):
    attempt = await begun(example)
    await play(attempt, san)
    assert (attempt.is_finished, attempt.outcome) == (True, Outcome.SOLVED)


async def test_a_wrong_move_fails_at_once_but_solving_goes_on():
    attempt, decided = await begun(TWO_MATES), []
    attempt.decided.connect(decided.append)
    await play(attempt, "Ra7")
    assert (decided, attempt.awaits_move, len(attempt.position.move_stack)) == ([Outcome.FAILED], True, 1)
    await play(attempt, "Ra8#")
    assert (decided, attempt.feedback.event) == ([Outcome.FAILED], Event.SOLVED_AFTER_ERROR)


async def test_a_hint_is_remembered_after_its_move():
    attempt = await begun(FORK)
    attempt.hint()
    await play(attempt, "Nc7+")
    assert attempt.arrows == []
    await play(attempt, "Nxa8")
    assert attempt.outcome is Outcome.HINTED


async def test_the_promotion_piece_matters():
    attempt = await begun(puzzle("8/2q1P1k1/8/8/8/8/P7/K7 b - - 0 1", "g7f6 e7e8n f6e7 e8c7"))
    await play(attempt, "e8=Q")
    assert attempt.feedback.event is Event.WRONG
    await play(attempt, "e8=N+")
    assert attempt.feedback.event is Event.RIGHT


async def test_a_drill_on_the_first_move_has_no_lead_in():
    attempt = ExerciseController(
        Scope(), LineExercise(puzzle("7k/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", "0000 a1a8"))
    )
    attempt.begin()
    assert (attempt.exercise.solver, attempt.awaits_move) == (chess.WHITE, True)


@pytest.mark.parametrize("after", [0, 0.6, 30])
async def test_giving_up_at_any_moment_shows_the_whole_line(after):
    attempt = ExerciseController(Scope(), LineExercise(FORK))
    attempt.begin()
    await wait(after)
    attempt.give_up()
    await wait()
    assert (attempt.played.move_stack, attempt.outcome, attempt.is_finished) == (
        FORK.line(),
        Outcome.FAILED,
        True,
    )


async def test_a_wrong_move_is_refuted_by_the_analyst():
    example = puzzle("3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1", "g8h8 d1d8")
    attempt = ExerciseController(Scope(), LineExercise(example), analyst=MateSeer())
    attempt.begin()
    await wait()
    await play(attempt, "Kh1")
    assert attempt.awaits_move and "back-rank mate with Rxd1#" in advice(attempt.feedback)
