import random

import chess
import pytest
from chess.engine import Cp, Limit, Mate

from app.levels import (
    DEFAULT_LEVEL,
    LEVELS,
    accepts_draw,
    level_by_id,
    level_rated,
    reply_pause,
    search_limit,
)


def test_the_ladder_rises_and_ends_with_stockfish():
    ratings = [level.rating for level in LEVELS]
    assert ratings == sorted(set(ratings))
    assert [level for level in LEVELS if level.uses_stockfish] == [LEVELS[-1]]
    assert DEFAULT_LEVEL.name == "Easy"


def test_any_rating_from_600_to_2200_is_a_level_that_its_id_brings_back():
    assert all(level_by_id(level_rated(rating).id).rating == rating for rating in (600, 1337, 2200))
    for id in ("rated-599", "rated-2201", "rated-", "rated-1e3", "1500"):
        with pytest.raises(ValueError, match="no level"):
            level_by_id(id)


def test_a_hard_move_takes_longer_than_an_obvious_one():
    level, rng = level_by_id("club"), random.Random(1)
    assert reply_pause(level, rng, None, 0.8) > 2 * reply_pause(level, rng, None, 0.05)


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match="'impossible'"):
        level_by_id("impossible")


@pytest.mark.parametrize(("id", "seconds"), [("easy", 1), ("medium", 2), ("hard", 5)])
def test_search_and_pause_fit_the_promised_time(id, seconds):
    level, rng = level_by_id(id), random.Random(1)
    assert search_limit(level, None).time < seconds
    assert all(0.3 < reply_pause(level, rng, None) < seconds for _ in range(100))


def test_the_clock_is_passed_on_and_shortens_the_pause():
    assert search_limit(DEFAULT_LEVEL, Limit(white_clock=9, black_clock=4)).black_clock == 4
    assert reply_pause(DEFAULT_LEVEL, random.Random(1), 2.0) <= 0.02


@pytest.mark.parametrize(
    ("score", "move", "accepted"),
    [(Cp(0), 5, False), (Cp(0), 40, True), (Cp(-300), 5, True), (Cp(90), 40, False), (Mate(3), 40, False)],
)
def test_draw_offers(score, move, accepted):
    board = chess.Board()
    board.fullmove_number = move
    assert accepts_draw(score, board) is accepted
