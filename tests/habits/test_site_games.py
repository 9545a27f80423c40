"""Fetching games, from stand-ins for both sites."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from app.controllers.games.site_games import SiteGamesController, Stop
from app.controllers.games.site_links import is_site_link, pgn_behind
from app.controllers.play.starting import game_to_play, is_first_visit
from app.game.result import Reason
from app.library.importing import Importer
from app.library.ratings import game_rating
from app.library.site_ratings import start_from_own_games
from app.sites.client import Trouble
from app.sites.games.accounts import SITES
from app.sites.http import no_network
from app.train.exercise import Outcome
from app.train.history import History
from app.train.repeats import Card
from app.train.results import record_outcome
from tests.habits.examples import NAME, SOUND, pgn_of, time_of
from tests.tab import Tab, wait
from tests.train.examples import FORK
from tools.stand_in.game_archives import Archived, Archives
from tools.stand_in.server import in_memory

both_sites = pytest.mark.parametrize("site", SITES)


def archived(numbers):
    return [Archived(time_of(each), pgn_of(SOUND, number=each, WhiteElo=1760)) for each in numbers]


def online(archives, tab=None):
    tab = tab or Tab()
    tab.platform = replace(tab.platform, http=in_memory(archives))
    return tab, SiteGamesController(tab, tab.enter())


async def fetched(fetching, site, name=NAME, older=0):
    fetching.fetch(site, name, older)
    await wait(45)
    return fetching.end, fetching.added


@both_sites
async def test_a_name_brings_games_settles_the_side_and_the_levels_and_later_only_new_ones_come(site):
    archives = Archives(NAME, [*archived(range(3, 28)), Archived(time_of(4) + 5, "1. P@e4", is_variant=True)])
    tab, fetching = online(archives)
    assert archives.requests == []
    assert await fetched(fetching, site, f" @{NAME.lower()} ", 21) == (Stop.COMPLETE, 20)
    assert fetching.variants == 1 and not is_first_visit(tab)
    assert all(tab.library.identity.side(game) for game in await tab.library.index())
    assert game_rating(tab.profile).value == History(tab.profile).rating.value == 1760
    assert abs((await game_to_play(tab)).black.rating - 1760) < 150

    archives.games += archived(range(3))
    tab, fetching = online(archives, tab.reloaded())
    assert await fetched(fetching, site) == (Stop.COMPLETE, 3) and fetching.received == 3
    assert await fetched(fetching, site) == (Stop.COMPLETE, 0)
    assert await fetched(fetching, site, older=200) == (Stop.COMPLETE, 5)


@both_sites
@pytest.mark.parametrize("stalls", [False, True])
async def test_a_cut_answer_keeps_what_came_and_the_next_press_gets_the_rest(site, stalls):
    archives = Archives(NAME, archived(range(25)), cut_after=13, stalls=stalls)
    _, fetching = online(archives)
    end, first = await fetched(fetching, site)
    assert end is Trouble.CUT_OFF and 0 < first <= 13
    archives.cut_after = None
    assert await fetched(fetching, site) == (Stop.COMPLETE, 25 - first) and fetching.received == 25 - first


async def test_cancelling_and_a_double_press_lose_nothing_and_add_nothing_twice():
    archives = Archives(NAME, archived(range(25)), seconds_per_game=1)
    tab, fetching = online(archives)
    fetching.fetch("lichess", NAME)
    fetching.fetch("lichess", NAME)
    await wait(15)
    fetching.cancel()
    await wait()
    assert (fetching.end, len(await tab.library.index()), len(archives.requests)) == (Stop.CANCELLED, 10, 2)
    assert await fetched(fetching, "lichess") == (Stop.COMPLETE, 15)


@both_sites
async def test_each_trouble_is_told_apart_and_leaves_no_trace(site):
    archives = Archives(NAME, archived(range(2)))
    tab, fetching = online(archives)
    for name in ("", "two words", "../account", "a?b=c"):
        assert await fetched(fetching, site, name) == (Trouble.BAD_NAME, 0)
    assert archives.requests == []
    assert await fetched(fetching, site, "Nobody") == (Trouble.NO_SUCH_NAME, 0)
    archives.status = 403
    assert await fetched(fetching, site) == (Trouble.FORBIDDEN, 0)
    tab.platform = replace(tab.platform, http=no_network)
    assert await fetched(fetching, site) == (Trouble.NO_ANSWER, 0)
    assert fetching.accounts.all() == [] and not tab.library.identity.is_own_name("Nobody")


async def test_a_404_for_a_name_that_lichess_knows_is_a_refusal():
    _, fetching = online(Archives(NAME, [], status=404))
    assert await fetched(fetching, "lichess") == (Trouble.REFUSED, 0)


@both_sites
async def test_after_a_rate_limit_nothing_is_asked_for_a_minute(site):
    archives = Archives(NAME, archived(range(2)), status=429)
    _, fetching = online(archives)
    assert await fetched(fetching, site) == (Trouble.RATE_LIMIT, 0)
    archives.status = None
    assert await fetched(fetching, site) == (Trouble.RATE_LIMIT, 0) and len(archives.requests) == 1
    assert await fetched(fetching, site) == (Stop.COMPLETE, 2)


async def test_a_second_rate_limit_brings_a_longer_rest_in_every_tab():
    archives = Archives(NAME, archived(range(2)), status=429)
    tab, fetching = online(archives)
    for _ in range(2):
        await fetched(fetching, "lichess")
        await wait(20)
    _, fetching = online(archives, Tab(beside=tab))
    assert await fetched(fetching, "lichess") == (Trouble.RATE_LIMIT, 0) and len(archives.requests) == 2


async def test_a_month_that_chess_com_lacks_is_named_and_tried_again_and_older_ones_come():
    games = archived(range(0, 100, 10))
    lost = datetime.fromtimestamp(games[4].time, UTC)
    count = sum(f"{datetime.fromtimestamp(game.time, UTC):%Y/%m}" == f"{lost:%Y/%m}" for game in games)
    archives = Archives(NAME, games, lost_months={f"{lost:%Y/%m}"})
    tab, fetching = online(archives)
    assert await fetched(fetching, "chess-com") == (Stop.COMPLETE, 10 - count)
    assert f"{lost:%B %Y}" in fetching.still_to_come
    assert await fetched(fetching, "chess-com") == (Stop.COMPLETE, 0) and fetching.still_to_come
    archives.lost_months.clear()
    _, fetching = online(archives, tab.reloaded())
    assert await fetched(fetching, "chess-com") == (Stop.COMPLETE, count) and not fetching.still_to_come


@pytest.mark.parametrize("age", [2, 20], ids=["among those fetched", "older than them"])
async def test_a_game_that_was_running_at_the_last_fetch_comes_when_it_has_ended(age):
    others, [slow] = archived({*range(25)} - {age}), archived([age])
    archives = Archives(NAME, [*others, replace(slow, status="started")])
    tab, fetching = online(archives)
    first = (await fetched(fetching, "lichess", older=10))[1]
    assert await fetched(fetching, "lichess") == (Stop.COMPLETE, 0) and "1 game" in fetching.still_to_come
    archives.games[-1] = slow
    _, fetching = online(archives, tab.reloaded())
    assert await fetched(fetching, "lichess") == (Stop.COMPLETE, 1) and not fetching.still_to_come
    assert await fetched(fetching, "lichess", older=200) == (Stop.COMPLETE, 24 - first)


async def test_correspondence_games_that_an_earlier_release_passed_over_come_once():
    games = archived(range(3))
    games[1] = replace(games[1], speed="correspondence")
    tab, fetching = online(Archives(NAME, games))
    stored = [NAME, games[2].time * 1000, games[0].time * 1000, 0]
    tab.profile.document("site-accounts").set(f"lichess/{NAME.casefold()}", stored)
    assert await fetched(fetching, "lichess") == (Stop.COMPLETE, 1)
    assert await fetched(fetching, "lichess") == (Stop.COMPLETE, 0) and fetching.received == 0


@pytest.mark.parametrize(
    ("status", "termination", "reason"),
    [
        ("resign", "Normal", Reason.RESIGNATION),
        ("timeout", "Time forfeit", Reason.ABANDONMENT),
        ("outoftime", "Time forfeit", Reason.TIMEOUT),
    ],
)
async def test_a_fetched_game_has_its_reason(status, termination, reason):
    pgn = f'[White "{NAME}"]\n[Result "1-0"]\n[Termination "{termination}"]\n\n1. e4 e5 1-0'
    tab, fetching = online(Archives(NAME, [Archived(time_of(1), pgn, status=status)]))
    await fetched(fetching, "lichess")
    assert [game.result.reason for game in await tab.library.index()] == [reason]


async def test_links_to_games_and_studies_open_and_others_send_nothing():
    archives = Archives(NAME, [], {"abcd1234": "game", "Study123": "study", "Study123/Chapter1": "chapter"})
    archives.private_studies.add("Private1")
    tab, _ = online(archives)
    for link, pgn in {
        "https://lichess.org/abcd1234": "game",
        " lichess.org/abcd1234WXYZ/black#12\n": "game",
        "https://lichess.org/study/Study123": "study",
        "https://lichess.org/study/Study123/Chapter1#3": "chapter",
    }.items():
        assert is_site_link(link) and await pgn_behind(tab, link) == pgn
    assert "private" in str(await pgn_behind(tab, "https://lichess.org/study/Private1"))
    assert "has no study" in str(await pgn_behind(tab, "https://lichess.org/study/Unknown1"))
    assert "has no game" in str(await pgn_behind(tab, "https://lichess.org/Unknown1"))
    archives.requests.clear()
    for link in ("https://lichess.org/training", "https://www.chess.com/game/live/1"):
        assert "Copy the PGN" in str(await pgn_behind(tab, link))
    assert archives.requests == [] and not is_site_link("https://lichess.org.example/abcd1234")
    tab.platform = replace(tab.platform, http=no_network)
    assert "could not be reached" in str(await pgn_behind(tab, "https://lichess.org/abcd1234"))


@pytest.mark.parametrize(("before", "after"), [("Player", NAME), ("Anna", "Anna")])
async def test_a_nameless_profile_takes_the_name_as_the_site_spells_it(before, after):
    tab, fetching = online(Archives(NAME, archived(range(3))))
    tab.store.rename_profile(tab.profile.id, before)
    await fetched(fetching, "lichess", NAME.swapcase())
    assert tab.profile.name == after


async def test_own_games_from_a_file_set_the_starting_rating_once_by_the_newest():
    tab = Tab()
    job = Importer(tab.library)
    await job.add_text("\n\n".join(pgn_of(SOUND, number=age, WhiteElo=1800 - age) for age in (2, 0, 1)))
    assert await start_from_own_games(tab.library, job.ids) == ""  # nobody has said whose they are
    tab.library.identity.answer_names({NAME: True})
    assert await start_from_own_games(tab.library, job.ids) == "Opponents and puzzles now start near 1800."
    assert game_rating(tab.profile).value == 1800
    assert await start_from_own_games(tab.library, job.ids[:1]) == ""


async def test_a_first_fetch_leaves_an_earned_rating_as_it_is():
    tab, fetching = online(Archives(NAME, archived(range(3))))
    record_outcome(tab.profile, Card(FORK), Outcome.SOLVED, tab.now())
    earned = History(tab.profile).rating
    await fetched(fetching, "lichess")
    assert (History(tab.profile).rating, game_rating(tab.profile).value) == (earned, 1760)
    assert fetching.new_start == "Opponents now start near 1760."


@pytest.mark.parametrize("own_name", ["Player", "Anna"])
async def test_forgetting_a_mistyped_name_undoes_all_that_followed_from_it(own_name):
    tab, fetching = online(Archives(NAME, archived(range(3))))
    tab.store.rename_profile(tab.profile.id, own_name)
    await fetched(fetching, "lichess")
    fetching.forget(*fetching.accounts.all())
    assert set(tab.library.identity.sides_of(await tab.library.index()).values()) == {None}
    assert (tab.profile.name, game_rating(tab.profile).value, History(tab.profile).rating.value) == (
        own_name,
        1000,
        1000,
    )
