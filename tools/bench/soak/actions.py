"""Seeded random actions across all screens."""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, Error

from app.ui.routes import ROUTES
from tools.bench.soak.careless_user import CarelessUser
from tools.bench.soak.journeys import (
    REVIEWED_GAME,
    end_lichess_games,
    import_several_games,
    open_review,
    start_lichess_game,
    start_live_game,
    start_workout,
)
from tools.driver import NO_MDNS, Driver, Saves
from tools.samples import random_game
from tools.stand_in.lichess_board import LichessBoard
from tools.stand_in.server import HOSTS, Loopback

# In each round of actions, the user is sent on journeys and stays with each a while. Last, a friend joins.
_ROUND = 200
_JOURNEY_LENGTH = 15
_FRIEND_FROM = 160


def _storage_faults(driver: Driver) -> list[str]:
    store, faults = driver.saves().store, []
    for id in store.profile_names():
        library = store.profile(id).games
        faults += [f"game {game} does not open" for game in library.ids() if library.load(game) is None]
    return faults + [f"{key} was set aside" for key in store.records.keys("damaged:")]


def _newcomer(browser: Browser, rng: random.Random, saves: Saves | None = None) -> CarelessUser:
    """The browser maps the sites' names to the stand-ins, so no request leaves this machine."""
    driver = Driver.in_new_context(browser, saves=saves, ignore_https_errors=True, **NO_MDNS)
    driver.allowed_hosts = HOSTS
    return CarelessUser(driver.open(), rng)


def _send(name: str, journey: Callable[[], None], *users: CarelessUser) -> None:
    try:
        journey()
    except (AssertionError, Error) as error:
        for user in users:
            user.driver.faults.append(f"could not {name}: {str(error)[:200]}")
    for user in users:
        user.note(name)
        user.keep_returning(True)


def run(browser: Browser, sites: Loopback, count: int, seed: int) -> list[str]:
    rng = random.Random(seed)
    games = [random_game(plies, plies) for plies in (12, 6, 20, 2)]
    games[0].id = REVIEWED_GAME
    saves = Saves(*games)
    sites.stand_ins.append(lichess := LichessBoard("Ada", "Bob"))
    user, friend = _newcomer(browser, rng, saves), _newcomer(browser, rng)
    journeys: dict[int, tuple[str, Callable[[], None]]] = {
        0: ("open a review", partial(open_review, user.driver)),
        30: ("start a workout", partial(start_workout, user.driver)),
        80: ("import a file", partial(import_several_games, user.driver, rng)),
        120: ("start a Lichess game", partial(start_lichess_game, user.driver, sites, lichess)),
    }
    faults: list[str] = []
    screens: Counter[str] = Counter()
    reloads = 0
    for number in range(count):
        step = number % _ROUND
        if step in journeys:
            _send(*journeys[step], user)
        elif step - _JOURNEY_LENGTH in journeys:
            end_lichess_games(sites, lichess)
            user.keep_returning(False)
        elif step == _FRIEND_FROM:
            _send("start a live game", partial(start_live_game, user.driver, friend.driver), user, friend)
        actor = rng.choice((user, friend)) if step >= _FRIEND_FROM else user
        screens[actor.screen] += 1
        actor.act()
        reloads += actor.recent[-1] == "reload"
        for each in (user, friend):
            faults += [f"action {number}, after {list(each.recent)}: {fault}" for fault in each.driver.faults]
            each.driver.faults.clear()
    for each in (user, friend):
        faults += _storage_faults(each.driver)
        each.driver.page.context.close()
    print(
        f"{count:,} random actions with {reloads} reloads, seed {seed}: {len(faults)} errors or lost games."
    )
    print("  By screen: " + ", ".join(f"{name} {actions}" for name, actions in screens.most_common()))
    if unseen := {route.title for route in ROUTES.values()} - set(screens):
        print(f"  Not reached: {', '.join(sorted(unseen))}")
    print("  Method: real clicks, drags, keys and text; the library is compared after each action.")
    print(f"  In every {_ROUND} actions come a review, a workout, an import, a Lichess game and a live game.")
    return faults
