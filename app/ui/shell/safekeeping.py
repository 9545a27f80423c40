"""What is done for the person's work in the background, once the first screen is there."""

import asyncio

from app.browser.storage import ask_for_persistence
from app.controllers.profile.interruptions import report_interruptions
from app.core import tasks
from app.store.archive import GAME
from app.store.upkeep import keep_tidy
from app.store.work import is_work, watch_changes
from app.ui import routes
from app.ui.context import App

_QUIET_SECONDS = 3  # the board comes first
_GAMES_WORTH_KEEPING = 3


async def look_after_storage(app: App) -> None:
    store, has_worked = app.store, asyncio.Event()

    def show_loss(words: str) -> None:
        app.profile_changed.emit()
        app.say(words, action=("Backups", lambda: app.go(routes.Profile())), seconds=None)
        if app.route == routes.Profile():
            app.go(routes.Profile())

    store.loss_found.connect(show_loss)
    watch_changes(store, has_worked.set)
    store.records.changed.connect(lambda key: ask_for_persistence() if is_work(key) else None)
    store.archive.changed.connect(lambda _: ask_for_persistence())
    tasks.spawn(keep_tidy(store))
    app.opened.ask_lichess()
    await report_interruptions(app)
    await asyncio.sleep(_QUIET_SECONDS)
    if len(store.records.keys(GAME)) >= _GAMES_WORTH_KEEPING or any(map(is_work, store.records.keys())):
        ask_for_persistence()
    if app.profile.document("session").get("skimming") == "on":
        app.opened.skimmer.wake()
    app.servers.read()  # from a file, it takes a password that was stored unasked out of storage

    from app.ui.dialogs.backup_file import report_obstacles
    from app.ui.dialogs.backups import remind_in_passing

    report_obstacles(app)
    tasks.spawn(app.backup_file.keep_current())
    while True:
        # Games has a reminder of its own, and nobody is disturbed in a game.
        if app.route not in (routes.Games(), routes.Profile()) and app.route.tab != "play":
            await remind_in_passing(app)
        has_worked.clear()
        await has_worked.wait()
        await asyncio.sleep(_QUIET_SECONDS)
