"""The summary tells what happened, and ends with a lesson."""

import chess
import pytest

from app.game.clock import TimeControl
from app.game.game import Game
from app.game.pace import Haste, hasty_moves
from app.game.result import Reason
from app.wording.summary import lesson, summarize
from tests.review.lines import review_of, reviewed


def with_a_hanging_queen(sequel):
    review = review_of(f"e4 e5 Nf3 Qh4 {sequel}", "20 20 20 20 900 900 900")
    blunder = reviewed(review.positions[3], "-900 Qh4 Nxh4 d6 Nf3", "-20 Nc6 Bb5 a6")
    review.record(3, blunder.before)
    review.record(4, blunder.reply)
    return review


@pytest.mark.parametrize(
    ("sequel", "told"),
    [("Nxh4 d6", "which lost the queen."), ("d3 Qd8", "which allowed Nxh4, a chance to win the queen.")],
)
def test_allowed_is_not_lost(sequel, told):
    assert summarize(with_a_hanging_queen(sequel), "1-0", reader=chess.BLACK) == (
        f"The game turned on your 2… Qh4, {told}"
    )


def test_a_loss_on_time_is_named_and_is_the_lesson():
    review, ending = with_a_hanging_queen("Nxh4 d6"), ("0-1", Reason.TIMEOUT, chess.WHITE)
    assert summarize(review, *ending).endswith(
        "You lost on time although you were still winning on the board."
    )
    assert lesson(review, *ending).startswith("The lesson: time trouble.")


def test_without_a_reader_the_lesson_is_the_losers():
    said = lesson(with_a_hanging_queen("Nxh4 d6"), "1-0")
    assert said.startswith("The lesson for Black, from 2… Qh4: hanging pieces.")


@pytest.mark.parametrize(
    ("control", "spent", "clock", "haste"),
    [
        (TimeControl(600, 0), 0.5, 500, Haste(False, 1)),
        (TimeControl(600, 0), 8, 500, None),
        (TimeControl(60, 0), 0.5, 50, None),
        (TimeControl(600, 5), 8, 9, Haste(True, 4)),
    ],
)
def test_what_counts_as_haste(control, spent, clock, haste):
    game = Game("one", 0, time_control=control)
    for san in ("e4", "e5", "Nf3"):
        game.record(game.board.parse_san(san), spent=spent, clock=clock)
    assert hasty_moves(game).get(3) == haste
