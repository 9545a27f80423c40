"""Which mistakes become drills, and in what order."""

from dataclasses import replace

import chess

from app.review.evaluation import PeoplesChoice
from app.train.drills_from_reviews import drills_of
from tests.games import game_after
from tests.review.lines import review_of

MOVES = "e4 e5 Nf3 Nc6 Bc4"


def drilled(scores, percents=()):
    review = review_of(MOVES, scores)
    for ply, percent in percents:
        known = review.evaluations[ply - 1]
        review.record(ply - 1, replace(known, peoples_choice=PeoplesChoice(1200, percent, known.line[0])))
    return [card.origin.ply for card in drills_of(game_after(MOVES), review, chess.WHITE)]


def test_no_drill_comes_from_a_position_that_was_lost_anyway():
    assert drilled("0 -500 -500 #-3 #-3 #-2") == [1]


def test_the_most_findable_is_added_last_and_so_asked_first():
    assert drilled("0 -200 0 -200 0 -200", [(1, 60), (3, 5), (5, 30)]) == [3, 5, 1]
