"""Seeded random actions across all screens."""

import random
from collections import Counter

from playwright.sync_api import Browser

from app.ui.routes import ROUTES
from tools.bench.soak.careless_user import CarelessUser
from tools.bench.soak.errands import import_several_games, start_live_game
from tools.driver import NO_MDNS, Driver, Saves
from tools.samples import random_game

# In each round of actions, a file is imported, and later a friend joins and acts too.
_ROUND = 200
_IMPORT_FROM, _IMPORT_UNTIL = 80, 100
_FRIEND_FROM = 160


def _storage_faults(driver: Driver) -> list[str]:
    store, faults = driver.saves().store, []
    for id in store.profile_names():
        library = store.profile(id).games
        faults += [f"game {game} does not open" for game in library.ids() if library.load(game) is None]
    return faults + [f"{key} was set aside" for key in store.records.keys("damaged:")]


def run(browser: Browser, count: int, seed: int) -> list[str]:
    rng = random.Random(seed)
    saves = Saves(*(random_game(plies, plies) for plies in (6, 12, 20, 2)))
    user = CarelessUser(Driver.in_new_context(browser, saves=saves, **NO_MDNS).open(), rng)
    friend = CarelessUser(Driver.in_new_context(browser, **NO_MDNS).open(), rng)
    faults: list[str] = []
    screens: Counter[str] = Counter()
    reloads = 0
    for number in range(count):
        step = number % _ROUND
        if step in (0, _IMPORT_UNTIL):
            user.keep_returning(False)
        elif step == _IMPORT_FROM:
            import_several_games(user.driver, rng)
            user.note("import a file")
            user.keep_returning(True)
        elif step == _FRIEND_FROM:
            start_live_game(user.driver, friend.driver)
            for each in (user, friend):
                each.note("start a live game")
                each.keep_returning(True)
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
    print(f"  Every {_ROUND} actions, a file is imported and a second tab joins a live game and acts too.")
    return faults
