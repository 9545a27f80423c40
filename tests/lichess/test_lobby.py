import pytest

from app.controllers.lichess.lobby import LobbyController
from app.sites.addresses import game_id_in
from app.sites.lichess_play.game_requests import PACES, Pace, Wish
from tests.lichess.site import BY_DAYS, Site, sit_at
from tests.tab import wait

RAPID, BLITZ, DAILY = Wish(Pace(10, 5), is_rated=True), Wish(Pace(3, 2), color="black"), Wish(Pace(days=3))


async def lobby_of(site, name):
    tab = await site.signed_in(name)
    lobby = LobbyController(tab, tab.enter())
    lobby.tab, lobby.found = tab, []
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


async def test_a_seek_waits_for_a_first_byte_that_takes_ten_seconds():
    _, ada, bob = await two_lobbies()
    ada.seek(RAPID)
    await wait(100)
    bob.seek(RAPID)
    await wait()
    assert ada.found == ["Game0001"]


async def test_a_limit_on_seeks_does_not_hold_back_a_game():
    site, ada, _ = await two_lobbies()
    for _ in range(6):
        ada.cancel()
        await wait(0.2)
        ada.seek(RAPID)
        await wait(0.5)
    assert "pause" in ada.message and not ada.waiting
    game, before = site.start_game("Ada", "Bob", {"clock.limit": "600"}), ada.tab.now()
    seat = await sit_at(ada.tab, game)
    assert ada.tab.now() - before < 1 and seat.first_move_in == pytest.approx(30, abs=1)


@pytest.mark.parametrize("lost", [["/stream/event"], ["/stream/event", "/playing"]])
async def test_a_match_is_found_though_the_event_stream_has_dropped(lost):
    site, ada, bob = await two_lobbies()
    ada.seek(RAPID)
    await wait()
    site.out_of_reach = lost
    site.streams["Ada", "event"].cut()
    bob.seek(RAPID)
    await wait(10)
    assert "Nobody" not in ada.message and (ada.found or ada.waiting)
    site.out_of_reach = lost[:1]
    await wait(5)
    assert ada.found == ["Game0001"] and ada.tab.fair_play.live_game


async def test_an_expired_seek_says_that_nobody_was_found():
    site, ada, _ = await two_lobbies()
    ada.seek(RAPID)
    await wait()
    site.streams["Ada", "seek"].close()
    await wait(10)
    assert "Nobody was found" in ada.message and not ada.waiting


async def test_a_seek_that_is_matched_as_the_lobby_is_left_calls_the_person_back():
    site, ada, _ = await two_lobbies()
    calls = []
    ada.tab.game_calls.connect(lambda origin, id, news: calls.append(id))
    ada.seek(RAPID)
    await wait(1)
    ada.tab.enter()
    game = site.start_game("Ada", "Bob", {"clock.limit": "600"})
    await wait(5)
    assert calls == [game.id]


async def test_whose_move_it_is_stays_current():
    site, ada, _ = await two_lobbies()
    game = site.start_game("Bob", "Ada", BY_DAYS)
    await wait(5)
    site.move(game, "e4")
    await wait(31)
    assert [each.is_own_turn for each in ada.games] == [True]


@pytest.mark.parametrize("end", ["withdrawn", "declined", "accepted", "declined unseen", "expired"])
async def test_a_sent_challenge_outlasts_a_reload_until_it_ends(end):
    site, ada, bob = await two_lobbies()
    ada.challenge("Bob", DAILY)
    await wait(5)
    tab = site.reloaded(ada.tab)
    if end == "declined unseen":
        bob.answer(bob.challenges[0], accept=False)
        await wait(1)
    if end == "expired":
        bob.tab.enter()
        await wait(15 * 86400)
    ada = LobbyController(tab, tab.enter())
    await wait(5)
    assert [each.other for each in ada.challenges] == ["Bob"] * (end != "expired")
    if end != "expired":
        who = bob if end in ("declined", "accepted") else ada
        who.answer(who.challenges[0], accept=end == "accepted")
    await wait(5)
    assert not ada.challenges


async def test_a_bullet_challenge_cannot_be_accepted_here():
    site = Site()
    site.challenge("Bob", "Ada", {"clock.limit": "120", "clock.increment": "1"})
    ada = await lobby_of(site, "Ada")
    await wait(1)
    assert [each.is_playable for each in ada.challenges] == [False]
