import pytest

from app.controllers.lichess.lobby import LobbyController
from app.library.importing import Importer
from app.pgn import read_pgn
from app.ui import routes
from tests.lichess.site import BY_DAYS, RAPID, Site, sit_at
from tests.tab import Tab, wait

WITHOUT_HELP = {"lichess", "lichess-game", "watch", "no-help", "friend", "live", "link", "profile", "about"}


async def is_closed(tab, route):
    return route.has_help and bool(await tab.fair_play.barring(tab.library, *route.shows))


def test_only_these_screens_stay_open_during_a_game():
    assert {name for name, route in routes.ROUTES.items() if not route.has_help} == WITHOUT_HELP


async def test_help_is_off_in_every_tab_and_profile_and_after_a_reload_until_the_game_ends():
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", RAPID)
    beside = Tab(beside=tab)
    beside.switch_profile(beside.store.create_profile("Sister").id)
    told = []
    beside.fair_play.changed.connect(lambda: told.append(beside.fair_play.live_game))
    await sit_at(tab, game)
    tab = site.reloaded(tab)
    for name in routes.ROUTES.keys() - WITHOUT_HELP:
        assert await is_closed(tab, routes.ROUTES[name]()) and await is_closed(beside, routes.ROUTES[name]())
    tab.switch_profile("main")
    await sit_at(tab, game)
    game.finish("resign", True)
    await wait(1)
    assert told == [game.id, None] and not await is_closed(beside, routes.Analyse())


async def test_a_review_in_the_background_stops():
    site = Site()
    tab = await site.signed_in()
    tab.opened.reviews.review_now(
        (await tab.add_pgn("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7")).id
    )
    await wait(0.15)
    await sit_at(tab, site.start_game("Ada", "Bob", RAPID))
    await wait(0.3)
    searched = len(tab.engines[0].searched)
    await wait()
    assert 0 < searched == len(tab.engines[0].searched) < 10


async def test_a_game_that_ended_unseen_frees_the_help():
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", RAPID)
    await sit_at(tab, game)
    tab = site.reloaded(tab)
    await tab.opened.lichess.check_whether_over(game.id)
    assert tab.fair_play.live_game == game.id
    game.finish("outoftime", False)
    await tab.opened.lichess.check_whether_over(game.id)
    assert tab.fair_play.live_game is None


async def test_offline_the_help_returns_once_the_clocks_must_have_run_out():
    site = Site()
    tab = await site.signed_in()
    await sit_at(tab, site.start_game("Ada", "Bob", RAPID))
    tab = site.reloaded(tab)
    await wait(1200)
    assert tab.fair_play.live_game
    await wait(600)
    assert tab.fair_play.live_game is None


@pytest.mark.parametrize("route", [routes.Play, routes.Review, routes.Analyse])
async def test_a_correspondence_game_cannot_be_opened_with_help_though_others_can(route):
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", BY_DAYS)
    LobbyController(tab, tab.enter())
    await wait(1)
    tree = read_pgn(f'[Site "https://lichess.org/{game.id}"]\n\n1. e4 e5 *').games[0]
    (running, _), other = await Importer(tab.library).add_tree(tree), await tab.add_pgn("1. d4 d5")
    assert await is_closed(tab, route(running.id)) and await is_closed(tab, routes.Analyse(shown=tree))
    assert not await is_closed(tab, route(other.id))
