import re

import chess
import pytest

from app.controllers.board.game import Action
from app.controllers.games.review import Onward, open_review
from app.controllers.play.play import PlayController
from app.game.game import Player
from app.review import ReviewError, load_review
from app.wording.exercises import Event, advice
from app.wording.verdicts import findability
from tests.games import EASY, game_after
from tests.tab import Tab, play, wait

SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"


def with_lost_game():
    return Tab(game_after(SCHOLAR, white=EASY, black=Player("Me", profile="main")))


async def reviewed(tab, id="one", ply=0):
    review = await open_review(tab, tab.enter(), id, ply)
    await wait()
    return review


async def test_a_review_is_kept_and_brings_drills():
    tab = with_lost_game()
    review = await reviewed(tab)
    assert (review.review.is_complete, review.drill_count, review.board.bottom) == (True, 1, chess.BLACK)
    again = await reviewed(tab := tab.reloaded())
    again.next_error()
    assert again.move.label == "3… Nf6" and tab.engines[0].searched == []


async def test_a_review_is_paused_resumed_and_goes_on_when_its_screen_is_left():
    tab = with_lost_game()
    review = await open_review(tab, tab.enter(), "one")
    await wait(0.75)
    review.pause()
    await wait()
    kept = load_review(Tab(beside=tab).profile.games.load("one"))
    assert kept.moves() and not kept.is_complete and not review.is_running
    review.resume()
    tab.enter()
    await wait()
    assert (await tab.library.summary("one")).is_reviewed


async def test_a_side_line_is_stepped_through_and_left():
    review = await reviewed(with_lost_game(), ply=6)
    review.show_line(review.explanation.played, 0)
    review.step(1)
    assert review.board.position.is_checkmate() and review.board.cursor.ply == 6
    review.step(-1)
    review.step(-1)
    assert (review.side_line, review.board.position) == (None, review.game.position(6))


async def test_retry_refuses_a_bad_move_and_accepts_any_good_one():
    review = await reviewed(with_lost_game())
    review.retry_after(0)
    attempt = review.retry.attempt
    assert [arrow.color for arrow in review.arrows] == ["red"]
    for san, event, said in (
        ("Nf6", Event.SAME_AGAIN, "Look for another."),
        (
            "a6",
            Event.NOT_ENOUGH,
            "This allows checkmate with Qxf7#. White was already threatening that.",
        ),
    ):
        play(review.board, san)
        await wait()
        assert (attempt.feedback.event, advice(attempt.feedback)) == (event, said)
        assert not review.board.input.can_move
        attempt.try_again()
    play(review.board, "Qe7")
    await wait()
    assert attempt.is_finished
    review.board.seek(6)
    assert review.retry is None and review.board.position == review.game.position(6)


async def test_naming_ones_side_of_a_single_imported_game_brings_its_drills():
    tab = Tab()
    game = await tab.add_pgn("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#", "Ann", "maria_88")
    review = await reviewed(tab, game.id)
    assert review.identity.should_ask([game]) and (review.reader, review.drill_count) == (None, 0)
    review.identity.answer_side(game, chess.BLACK)
    await wait()
    assert (review.reader, review.drill_count, review.board.bottom) == (chess.BLACK, 1, chess.BLACK)


@pytest.mark.parametrize(
    ("id", "cause"), [("gone", "not in this profile's library"), ("one", "no moves yet")]
)
async def test_a_game_that_is_missing_or_empty_says_so(id, cause):
    with pytest.raises(ReviewError, match=cause):
        await reviewed(Tab(game_after()), id)


async def test_next_error_passes_over_the_opponents():
    game = game_after("e4 e5 Bc4 Nc6 Qh5 Nf6 d3 Nxh5", white=Player("Me", profile="main"), black=EASY)
    review = await reviewed(Tab(game))
    assert review.onward is Onward.FIRST
    review.next_error()
    assert (review.move.label, review.onward) == ("4. d3", Onward.SUMMARY)
    review.next_error()
    assert review.board.cursor.at_start


async def test_any_move_on_the_board_gets_a_grade_and_a_reason():
    review = await reviewed(with_lost_game(), ply=6)
    review.ask_why_not()
    assert (review.is_asking, review.board.cursor.ply, review.arrows) == (True, 5, [])
    play(review.board, "a6")
    assert review.trial and review.move is None
    await wait()
    assert review.move.grade == "blunder" and "Qxf7#" in review.explanation.harm
    review.step(1)
    assert review.board.position.is_checkmate()
    review.board.step(0)
    play(review.board, "Nf6")
    assert (review.trial, review.board.cursor.ply) == (None, 6)
    assert len(review.game.plies) == 7


async def test_a_verdict_that_comes_after_stepping_on_is_dropped():
    review = await reviewed(with_lost_game(), ply=5)
    play(review.board, "a6")
    review.board.seek(2)
    await wait()
    assert (review.trial, review.board.position) == (None, review.game.position(2))


async def test_what_people_play_is_kept_with_the_review():
    tab = with_lost_game()

    async def odds(board, rating):
        return {board.parse_san("a6"): 0.6} | dict.fromkeys(
            set(board.legal_moves) - {board.parse_san("a6")}, 0.25
        )

    tab.opponent.move_odds = odds
    await reviewed(tab)
    review = await reviewed(tab.reloaded(), ply=6)
    assert findability(review.move) == "About one in 4 players rated about 1000 finds it."
    review.ask_why_not(review.obvious_move)
    await wait()
    assert review.move.label == "3… a6"


async def test_a_review_whose_reasons_were_never_tested_deepens_when_it_is_opened():
    def untested(game):
        saved = game.extras["review"]
        saved["positions"] = [re.split("[;+]", each)[0] for each in saved["positions"]]
        saved["version"] = 2
        del saved["tested"]

    tab = with_lost_game()
    said = (review := await reviewed(tab, ply=6)).explanation
    tab.library.amend(review.game, untested)
    assert "already" in said.text and "already" not in load_review(review.game).move(6).explanation().text
    again = await reviewed(tab.reloaded(), ply=6)
    assert again.explanation == said and again.review.is_probed


async def test_the_key_moments_are_tried_before_they_are_told():
    review = await reviewed(with_lost_game())
    assert review.onward is Onward.FIRST
    review.go_on()
    assert review.retry.mistake.label == "3… Nf6" and review.board.cursor.ply == 5
    assert review.onward is Onward.ANSWER
    review.go_on()
    assert (review.move.label, review.onward) == ("3… Nf6", Onward.SUMMARY)
    review.go_on()
    assert (review.retry, review.board.cursor.ply, review.onward) == (None, 0, Onward.FIRST)


async def test_both_lines_are_played_out_until_the_reader_moves_on():
    review = await reviewed(with_lost_game(), ply=6)
    played, better = review.explanation.played, review.explanation.better
    review.play_out()
    await wait(1)
    assert (review.side_line.moves, review.side_line.index) == (played, 1)
    await wait(2)
    assert review.side_line.moves == better
    review.board.seek(2)
    await wait(5)
    assert review.side_line is None and review.board.cursor.ply == 2


async def test_a_game_that_brings_its_scores_is_graded_at_once_and_searched_only_for_reasons():
    tab, scores = Tab(), ["0.2", "0.2", "0.1", "0.2", "0.0", "#1"]
    moves = " ".join(
        f"{san} {{[%eval {score}]}}" for san, score in zip(SCHOLAR.split(), scores, strict=False)
    )
    game = await tab.add_pgn(f"{moves} Qxf7#")
    review = await open_review(tab, tab.enter(), game.id, 6)
    assert (review.move.grade, review.explanation, tab.engines[0].searched) == ("blunder", None, [])
    await wait()
    assert "Qxf7#" in review.explanation.text
    assert not {game.position(ply).fen() for ply in (2, 3, 4)} & set(tab.engines[0].searched)
    assert (await reviewed(tab.reloaded(), game.id, 6)).explanation == review.explanation


@pytest.mark.parametrize(("analysts", "is_ahead"), [(1, False), (2, True)])
async def test_a_spare_analyst_reviews_a_game_while_it_is_played(analysts, is_ahead):
    game = game_after("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O", white=Player("Me"), black=EASY)
    tab = Tab(game, analysts=analysts)
    controller = PlayController(tab, tab.enter(), game)
    play(controller.board, "h3")
    await wait()
    assert not game.assisted and "review" not in game.extras
    controller.act(Action.RESIGN, chess.WHITE)
    await wait()
    review = await open_review(tab, tab.enter(), "one")
    await wait(0.05)
    assert review.review.is_complete == is_ahead
