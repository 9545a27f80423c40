"""What follows from "New to chess", and from the answer of a club player."""

import pytest

from app.controllers.play.welcome import IN_A_CLUB, welcome_beginner, welcome_player
from app.controllers.train.today import make_planner
from app.habits.workout import Item, Kind
from app.learn.catalogue import Catalogue
from app.reasons.figurines import short_move
from tests.learn.test_lessons import lesson_in, next_up
from tests.tab import Tab


async def test_a_beginner_has_the_coach_words_and_the_lesson_first_and_scores_once_they_are_learnt():
    welcome_beginner(tab := Tab())
    assert (tab.settings.coach, tab.settings.notation, tab.settings.scores) == (True, "words", False)
    plan = (await make_planner(tab, None)).daily(10)
    assert plan[0] == Item(Kind.LESSON) and len(plan) <= 5
    lesson = await lesson_in(tab, "notation", "scores-and-opening-names")
    while not lesson.is_finished:
        assert not tab.settings.scores
        lesson.read_on()
    assert (tab.settings.notation, tab.settings.scores) == ("letters", True)


async def test_a_club_player_meets_an_equal_and_is_sent_to_the_improvers_lessons():
    beginner, club = Tab(), Tab()
    welcome_beginner(beginner)
    assert welcome_player(club, IN_A_CLUB).black.rating >= 1600
    assert (await next_up(club))[0] == "before-you-move"
    for tab, course in ((beginner, "habits"), (club, "before-you-move")):
        assert (await Catalogue.load(tab.profile, tab.platform.load_asset)).teaching("threats")[
            0
        ].id == course


@pytest.mark.parametrize(
    ("san", "words"),
    [
        ("3. Qxf7+", "3. ♛ takes f7"),
        ("Nbd2", "♞ to d2"),
        ("exd8=Q", "♟\ufe0e takes d8"),
        ("O-O-O+", "castles"),
        ("Qh4#", "checkmate"),
    ],
)
def test_a_list_of_moves_in_words(san, words):
    assert short_move(san, "words") == words
