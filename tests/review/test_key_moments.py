import asyncio

import chess

from app.review import Review, analyse
from app.review.key_moments import key_moments, oversights
from tests.review.lines import board_after, review_of
from tools.engines import stockfish

QUIET = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Bb7 d4 Re8 Nbd2 Bf8 a4 h6 Bc2 exd4"


def plies(moves):
    return [move.ply for move in moves]


def white_falls(scores):
    """A review in which White's moves of these plies lead from a level game to these scores."""
    return review_of(QUIET, " ".join(str(scores.get(ply, 0)) for ply in range(len(QUIET.split()) + 1)))


def test_the_three_dearest_come_dearest_first():
    review = white_falls({1: -150, 7: -400, 13: -70, 19: -250, 25: -300})
    assert plies(key_moments(review, chess.WHITE)) == [7, 25, 19]


def test_inaccuracies_count_only_where_there_is_nothing_worse():
    assert plies(key_moments(white_falls({1: -70, 7: -400}), chess.WHITE)) == [7]
    assert plies(key_moments(white_falls({1: -70}), chess.WHITE)) == [1]


def test_an_error_in_a_decided_game_keeps_its_grade_and_is_no_moment():
    review = review_of("e4 e5 Nf3", "-500 -500 -500 -990")
    assert review.move(3).grade.is_error
    assert key_moments(review, chess.WHITE) == []


def test_a_piece_that_is_left_hanging_move_after_move_is_one_moment():
    async def reviewed():
        with stockfish() as engine:
            await analyse(review := Review(board_after(sans="e4 e5 Nf3 Nc6 Bb5 a6 d3 d6 h3 h6 a3")), engine)
        return review

    review = asyncio.run(reviewed())
    assert [7, 8, 9, 10, 11] in [plies(each) for each in oversights(review, None)]
    assert plies(key_moments(review, chess.WHITE)) == [7]


def test_the_error_that_turned_the_game_is_among_them_though_it_is_not_the_dearest():
    review = white_falls({1: -400, 7: -500, 13: -450, 24: -150, 25: -350, 26: -350})
    assert plies(key_moments(review, chess.WHITE)) == [7, 13, 25]
