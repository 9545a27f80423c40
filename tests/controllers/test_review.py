import chess
import pytest

from app.controllers.review import open_review
from app.game.game import Player
from app.review import ReviewError, load_review
from app.wording.exercises import Event, advice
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
    again.next_mark()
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
        ("a6", Event.NOT_ENOUGH, "This allows mate with Qxf7#."),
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
    assert review.retry is None and not review.board.input.can_move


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
