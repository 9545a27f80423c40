"""What happens on Lichess while Kibitz is closed, or shows another screen."""

import chess
import pytest

from app.controllers.lichess.lobby import LobbyController
from app.controllers.profile.profiles import delete_profile
from app.game.result import Reason, Result
from tests.lichess.site import BY_DAYS, RAPID, Site, sit_at
from tests.tab import Tab, wait


async def started_again(site, tab):
    tab = site.reloaded(tab)
    tab.news = []
    tab.games_ended.connect(lambda ids, words: tab.news.append(words))
    tab.opened.ask_lichess()
    await wait()
    return tab


@pytest.mark.parametrize(
    ("status", "reason", "words"),
    [
        ("resign", Reason.RESIGNATION, "Bob resigned. You win!"),
        ("timeout", Reason.ABANDONMENT, "Bob left the game. You win!"),
        ("outoftime", Reason.TIMEOUT, "Bob ran out of time. You win!"),
    ],
)
@pytest.mark.parametrize("terms", [RAPID, BY_DAYS], ids=["rapid", "correspondence"])
async def test_a_game_that_ends_while_kibitz_is_closed_is_saved_and_told_once(terms, status, reason, words):
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", terms)
    await sit_at(tab, game)
    tab = site.reloaded(tab)
    site.move(game, "e4 e5 Nf3")
    game.finish(status, chess.WHITE)
    tab = await started_again(site, tab)
    [saved] = await tab.library.index()
    assert (saved.plies, saved.result) == (3, Result(chess.WHITE, reason))
    assert tab.news == [f"Your Lichess game against Bob has ended. {words}"] and not tab.fair_play.ids
    assert (await started_again(site, tab)).news == []


async def test_a_game_whose_board_was_never_opened_is_saved_from_the_lobby():
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Bob", "Ada", BY_DAYS)
    lobby = LobbyController(tab, tab.enter())
    await wait(5)
    site.move(game, "e4 e5")
    game.finish("resign", chess.WHITE)
    await wait(5)
    assert len(await tab.library.index()) == 1 and lobby.games == []


async def test_a_game_that_cannot_be_fetched_now_comes_later_and_an_aborted_one_is_not_kept():
    site = Site()
    tab, games = await site.signed_in(), [site.start_game("Ada", "Bob", BY_DAYS) for _ in range(3)]
    tab = await started_again(site, tab)
    site.move(games[0], "e4 e5")
    games[0].finish("draw")
    games[1].finish("aborted")
    del site.games[games[2].id]  # Lichess deletes unplayed games
    site.out_of_reach = ["/game/export"]
    tab = await started_again(site, tab)
    assert not await tab.library.index() and not tab.fair_play.ids
    site.out_of_reach = []
    tab = await started_again(site, tab)
    assert len(await tab.library.index()) == 1 and "aborted" in tab.news[0]
    for _ in range(10):
        site.requests.clear()
        tab = await started_again(site, tab)
    assert len(site.requests) == 1


async def test_a_game_begun_elsewhere_closes_the_help_at_the_start_and_on_coming_back():
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", {"clock.limit": "60"})
    tab = await started_again(site, tab)
    assert tab.fair_play.live_game == game.id
    game.finish("aborted")
    another = site.start_game("Ada", "Bob", RAPID)
    tab.page_returned.emit()
    await wait(1)
    assert tab.fair_play.ids == [another.id]


async def test_without_a_sign_in_nothing_is_asked():
    site = Site()
    tab = await started_again(site, site.connect(Tab()))
    assert tab.opened.lichess.account is None
    tab.page_returned.emit()
    await wait()
    assert not site.requests


@pytest.mark.parametrize(("is_open", "keep"), [(True, True), (True, False), (False, True)])
async def test_deleting_a_profile_revokes_its_token(is_open, keep):
    site = Site()
    tab = site.connect(Tab())
    await tab.opened.lichess.sign_in.use_token("lip_Ada", keep=keep)
    sister = tab.store.create_profile("Sister")
    if not is_open:
        tab.switch_profile(sister.id)
    await delete_profile(tab, "main")
    await wait()
    assert "lip_Ada" not in site.tokens and "lip_Ada" not in str(tab.backend.items)


async def test_a_token_that_could_not_be_revoked_is_forgotten_and_reported():
    site = Site()
    tab = await site.signed_in()
    tab.store.create_profile("Sister")
    site.out_of_reach = ["/"]
    await delete_profile(tab, "main")
    await wait()
    assert "could not be revoked" in tab.said and "lip_Ada" not in str(tab.backend.items)
