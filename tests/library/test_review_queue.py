import chess

from app.library.importing import Importer
from app.review import is_reviewed
from app.uci.interface import EngineError, Limit
from tests.tab import Tab, wait

MOVES = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5"


async def tab_with(count, **options):
    tab = Tab(**options)
    return tab, [await tab.add_pgn(MOVES, "Ann", f"Opponent {number}") for number in range(count)]


async def test_own_games_go_first_and_a_game_on_screen_before_them():
    tab, games = await tab_with(3)
    tab.library.identity.answer_names({"Opponent 1": True})
    order = []
    tab.opened.reviews.reviewed.connect(order.append)
    await tab.opened.reviews.review_all()
    await wait(0.5)
    tab.opened.reviews.review_now(games[2].id)
    await wait()
    assert order == [games[index].id for index in (2, 1, 0)]
    assert (tab.opened.reviews.batch, await tab.opened.reviews.backlog()) == (None, [])


async def test_a_stopped_run_resumes_after_a_reload_without_repeating_a_search():
    whole, _ = await tab_with(1)
    await whole.opened.reviews.review_all()
    await wait()
    first, (game,) = await tab_with(1)
    await first.opened.reviews.review_all()
    await wait(0.55)
    first.opened.reviews.pause()
    second = first.reloaded()
    assert second.opened.reviews.was_interrupted
    await second.opened.reviews.review_all()
    await wait()
    assert first.engines[0].searched + second.engines[0].searched == whole.engines[0].searched
    assert is_reviewed(await second.library.load(game.id)) and not second.opened.reviews.was_interrupted


async def test_a_game_deleted_during_its_review_stays_deleted():
    tab, (game,) = await tab_with(1)
    tab.engines[0].before_search = lambda: tab.screen.run(tab.library.delete(game.id))
    await tab.opened.reviews.review_all()
    await wait()
    assert await tab.library.index() == []


async def test_a_game_that_cannot_be_reviewed_is_named_and_the_rest_go_on():
    tab, (good,) = await tab_with(1)
    await tab.add_pgn("1. e4 -- 2. d4", "Me", "Ann")
    done = []
    tab.batch_reviewed.connect(lambda *batch: done.append(batch))
    await tab.opened.reviews.review_all()
    await wait()
    assert done[0][1] == ["Me – Ann: Move 1 is a pass, which the engine cannot grade."]
    assert is_reviewed(good)


async def test_a_failed_engine_stops_the_run_and_says_so():
    def fail():
        raise EngineError("No memory.")

    tab, games = await tab_with(2)
    tab.engines[0].before_search = fail
    await tab.opened.reviews.review_all()
    await wait()
    assert tab.said == "Reviewing stopped. No memory." and not any(
        game.id in tab.opened.reviews for game in games
    )


async def test_an_urgent_search_goes_before_the_background_which_loses_nothing():
    tab, (game,) = await tab_with(1)
    tab.engines[0].seconds = 10
    await tab.opened.reviews.review_all()
    await wait(1)
    asked = tab.now()
    await tab.analyst.search(chess.Board(), Limit())
    assert tab.now() - asked == 10 and tab.engines[0].searched == [chess.STARTING_FEN]
    await wait(1000)
    assert is_reviewed(game)


async def test_each_engine_of_the_pool_takes_a_game():
    tab, games = await tab_with(2, analysts=2)
    await tab.opened.reviews.review_all()
    await wait()
    assert tab.engines[0].searched == tab.engines[1].searched and all(map(is_reviewed, games))


async def test_a_chapter_that_ends_in_mate_is_no_game_to_review():
    tab, mate = Tab(), "1. f3 e5 2. g4 Qh4# *"
    await Importer(tab.library).add_text(
        f'[ChapterName "A trap"] {mate}\n\n[Event "Club"] [White "Bo"] {mate}'
    )
    assert {game.title: game.is_chapter for game in await tab.library.index()} == {
        "A trap": True,
        "Club": False,
    }
    assert [game.title for game in await tab.opened.reviews.backlog()] == ["Club"]
