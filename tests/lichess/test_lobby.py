import pytest

from app.controllers.lichess.lobby import LobbyController
from app.sites.lichess_play.game_requests import PACES, Pace, Wish, game_id_in
from tests.lichess.site import BY_DAYS, Site
from tests.tab import wait

RAPID, BLITZ, DAILY = Wish(Pace(10, 5), is_rated=True), Wish(Pace(3, 2), color="black"), Wish(Pace(days=3))


async def lobby_of(site, name):
    tab = await site.signed_in(name)
    lobby = LobbyController(tab, tab.enter())
    lobby.found = []
    lobby.game_found.connect(lobby.found.append)
    return lobby


async def two_lobbies():
    site = Site()
    return site, await lobby_of(site, "Ada"), await lobby_of(site, "Bob")


async def test_two_seeks_make_one_game_even_with_a_double_tap():
    site, ada, bob = await two_lobbies()
    for lobby in (ada, ada, bob):
        lobby.seek(RAPID)
    await wait()
    assert ada.found == bob.found == list(site.games) == ["Game0001"]
    assert (ada.waiting, ada.message) == (None, "")
    assert sum(request.url.endswith("/seek") for request in site.requests) == 2


async def test_a_cancelled_seek_finds_nobody():
    site, ada, bob = await two_lobbies()
    ada.seek(RAPID)
    await wait()
    assert ada.waiting
    ada.cancel()
    bob.seek(RAPID)
    await wait()
    assert not site.games and not ada.waiting


@pytest.mark.parametrize("pace", PACES, ids=str)
async def test_exactly_the_offered_paces_can_be_sought(pace):
    ada = await lobby_of(Site(), "Ada")
    ada.seek(Wish(pace))
    await wait()
    assert ("Invalid time control" not in ada.message) == pace.can_be_sought


def test_a_rating_range_lies_around_ones_own():
    assert Wish(Pace(10, 0), spread=200).seek_form(1432)["ratingRange"] == "1232-1632"


async def test_a_challenge_is_accepted():
    site, ada, bob = await two_lobbies()
    ada.challenge(" @bob ", BLITZ)
    await wait()
    [challenge] = bob.challenges
    assert (challenge.other, challenge.pace, challenge.is_own) == ("Ada", BLITZ.pace, False)
    bob.answer(challenge, accept=True)
    await wait()
    assert ada.found == bob.found == [challenge.id] and not bob.challenges
    assert site.games[challenge.id].names[False] == "Ada"


async def test_a_challenge_is_declined_or_withdrawn():
    _, ada, bob = await two_lobbies()
    ada.challenge("Bob", BLITZ)
    await wait()
    bob.answer(bob.challenges[0], accept=False)
    await wait()
    assert (ada.message, ada.waiting) == ("Bob declined.", None)
    ada.challenge("Bob", BLITZ)
    await wait()
    ada.cancel()
    await wait()
    assert not bob.challenges and not ada.challenges


@pytest.mark.parametrize(("name", "cause"), [("Nobody", "No such user"), ("../token", "2 to 30 letters")])
async def test_a_wrong_name_is_explained(name, cause):
    ada = await lobby_of(Site(), "Ada")
    ada.challenge(name, RAPID)
    await wait()
    assert cause in ada.message and not ada.waiting


async def test_correspondence_games_are_listed_with_ones_own_move_first():
    site, ada, bob = await two_lobbies()
    bob.seek(DAILY)
    await wait()
    ada.seek(DAILY)
    await wait()
    site.start_game("Ada", "Bob", BY_DAYS)
    await wait()
    assert [(game.id, game.is_own_turn) for game in ada.games] == [("Game0002", True), ("Game0001", False)]


@pytest.mark.parametrize(
    "typed", ["AbCd1234", "https://lichess.org/AbCd1234/black#12", " lichess.org/AbCd1234wXyZ?x=1"]
)
def test_a_game_is_found_in_its_link(typed):
    assert game_id_in(typed) == "AbCd1234"
