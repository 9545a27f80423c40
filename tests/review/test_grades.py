from dataclasses import replace

import chess
import pytest
from chess.engine import Cp

from app.review import Grade, Phase, Review, ReviewError
from app.review.accuracy import game_accuracy, move_accuracy, move_weights
from app.review.evaluation import DEEP, QUICK, Evaluation
from app.review.grades import error_between
from app.review.phases import phases_of
from app.wording.summary import summarize
from tests.review.lines import board_after, review_of, reviewed, score_of
from tests.review.recorded import recorded

GREEK_GIFT = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 0 7"


@pytest.mark.parametrize(
    ("before", "after", "grade"),
    [
        ("0", "-54", None),
        ("0", "-55", Grade.INACCURACY),
        ("0", "-111", Grade.MISTAKE),
        ("0", "-169", Grade.BLUNDER),
        ("2500", "1100", None),
        ("-700", "#-3", Grade.BLUNDER),
        ("-701", "#-3", Grade.MISTAKE),
        ("-1000", "#-3", Grade.INACCURACY),
        ("#3", "700", Grade.BLUNDER),
        ("#3", "701", Grade.MISTAKE),
        ("#3", "1000", Grade.INACCURACY),
        ("#3", "#-1", Grade.BLUNDER),
        ("#2", "#9", None),
        ("#-9", "#-1", None),
    ],
)
def test_errors_follow_the_published_thresholds(before, after, grade):
    assert error_between(score_of(before), score_of(after)) is grade


def test_accuracy_follows_the_published_formulas():
    assert [round(move_accuracy(loss), 2) for loss in (0, 5, 15, 100)] == [100, 80.82, 51.52, 0]
    assert game_accuracy([100, 50], [1, 3]) == pytest.approx((62.5 + 200 / 3) / 2)
    assert game_accuracy([0], [1]) == 0.5
    assert move_weights([50, 50, 56, 10]) == [0.5, 3, 12]


def test_the_engines_own_choice_is_never_marked():
    move = reviewed(board_after(), "-400 e4 e5", "30 e4 e5")
    assert (move.grade, move.accuracy) == (Grade.BEST, 100)


@pytest.mark.parametrize(
    ("score", "in_book", "grade"),
    [
        (30, True, Grade.BOOK),
        (-40, True, Grade.BOOK),
        (-40, False, Grade.INACCURACY),
        (-90, True, Grade.MISTAKE),
    ],
)
def test_a_book_move_is_marked_only_from_a_mistake_up(score, in_book, grade):
    move = reviewed(board_after(), f"{score} b3 e5", "40 e4 e5")
    assert replace(move, in_book=in_book).grade is grade


def test_an_only_legal_move_is_forced():
    assert reviewed(board_after(sans="e4 f5 Qh5+"), "-50 g6", "-50 g6").grade is Grade.FORCED


def test_letting_an_offered_win_go_is_a_miss_and_losing_on_top_is_a_blunder():
    assert review_of("e4 e5 Nf3", "20 20 400 30").move(3).grade is Grade.MISS
    assert review_of("e4 e5 Nf3", "20 20 400 -300").move(3).grade is Grade.BLUNDER
    assert review_of("e4 e5 Nf3", "20 400 400 30").move(3).grade is Grade.BLUNDER


def test_a_great_move_must_stand_alone_in_a_careful_search():
    board = board_after("r3k3/8/8/3N4/8/8/6PP/6K1 w - - 0 1")
    fork = "500 Nc7+ Kd7 Nxa8 Kc6 h4"
    assert reviewed(board, fork, fork, second=-100).grade is Grade.GREAT
    assert reviewed(board, fork, fork, second=450).grade is Grade.BEST
    assert reviewed(board, fork, fork, second=-100, effort=QUICK).grade is Grade.BEST
    great = recorded("missed fork")
    great = replace(
        great, move=great.best_line[0], before=replace(great.before, runner_up=Evaluation(Cp(-400), (), DEEP))
    )
    great = replace(great, reply=Evaluation(-great.before.score, great.best_line[1:], DEEP))
    assert (
        great.explanation().text
        == "This forks Black's king and rook and wins the rook. No other move comes close."
    )


@pytest.mark.parametrize(
    ("start", "sans", "line"),
    [
        ("", "e4 e5 Nf3 Qh4", "900 Nxh4 d6"),
        ("", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "0 dxc6 O-O"),
        ("", "e4 d5 exd5 Qxd5 Nc3", "-40 Qa5 d4"),
        ("r5k1/2P2pp1/7p/8/8/8/5PPP/2R3K1 w - - 0 1", "", "600 c8=Q+ Rxc8 Rxc8+ Kh7"),
    ],
    ids=["loose piece", "recapture", "flight", "promotion"],
)
def test_an_obvious_move_is_merely_best(start, sans, line):
    assert reviewed(board_after(start, sans), line, line, second=-400).grade is Grade.BEST


def test_a_sacrifice_is_brilliant_only_if_it_is_sound_and_needed():
    def grade(score, second):
        line = f"{score} Bxh7+ Kxh7 Ng5+ Kg6 h4"
        return reviewed(board_after(GREEK_GIFT), line, line, second=second).grade

    assert grade(300, 100) is Grade.BRILLIANT
    assert grade(900, 800) is Grade.BEST
    assert grade(-150, -160) is Grade.BEST


def test_a_piece_that_is_won_straight_back_is_no_sacrifice():
    board = board_after("6k1/5ppp/8/3q4/8/3B4/5PPP/3R2K1 w - - 0 1")
    line = "600 Bxh7+ Kxh7 Rxd5 g6"
    assert reviewed(board, line, line, second=590).grade is Grade.BEST


def test_a_fork_trick_is_no_sacrifice():
    line = "30 Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4"
    assert reviewed(board_after(sans="e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3"), line, line, second=0).grade is Grade.BEST


def test_a_game_never_returns_to_an_earlier_phase():
    ending = chess.Board("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    assert phases_of([chess.Board(), ending, chess.Board()]) == [Phase.OPENING, Phase.ENDGAME, Phase.ENDGAME]


def test_accuracy_is_by_side_and_phase():
    review = review_of("e4 e5 Nf3 Nc6", "20 20 20 20 400")
    assert review.accuracy(chess.WHITE) == pytest.approx(100)
    assert review.accuracy(chess.BLACK, Phase.OPENING) < 50
    assert review.accuracy(chess.BLACK, Phase.ENDGAME) is None
    assert Review(board_after(sans="e4")).accuracy(chess.WHITE) is None


@pytest.mark.parametrize(
    ("scores", "result", "told"),
    [
        ("20 20 20 20 400", "1-0", "The game turned on Black's 2… Nc6"),
        ("20 20 20 20 400", "0-1", "Black won although White was still winning"),
        ("20 20 20 20 20", "1/2-1/2", "Neither side made a serious mistake."),
        ("20 20 20 20 20", "0-1", "Black won in a position that was still undecided."),
        ("20 20 400 0 0", "1/2-1/2", "White was winning until 2. Nf3"),
        ("150 150 200 200 260", "*", "White built up a winning advantage step by step"),
        ("500 500 500 500 500", "1-0", "White was winning from the start"),
    ],
)
def test_the_summary_tells_what_decided_the_game(scores, result, told):
    assert told in summarize(review_of("e4 e5 Nf3 Nc6", scores), result)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (board_after(sans="e4 --"), "Move 1 is a pass"),
        (chess.Board("8/8/8/8/8/8/8/K7 w - - 0 1"), "impossible"),
    ],
)
def test_a_game_that_would_crash_the_engine_is_refused(board, cause):
    with pytest.raises(ReviewError, match=cause):
        Review(board)
