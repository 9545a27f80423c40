"""Gives the browser's adapters to the services, and opens the first screen."""

import random
import time

from app.browser import database, workers
from app.browser.assets import load_asset
from app.browser.dom import document, window
from app.browser.http import fetch
from app.browser.offline import keep_offline
from app.browser.page import watch_page
from app.browser.storage import LocalStorage, open_records
from app.browser.tabs import BrowserTabs
from app.controllers.device import Platform
from app.core import tasks
from app.store.profiles import Store
from app.uci.pool import EnginePool, analyst_count
from app.ui.context import App
from app.ui.shell.frame import Shell


def start() -> None:
    count = analyst_count(
        window.navigator.hardwareConcurrency,
        getattr(window.navigator, "deviceMemory", None),
        is_handheld=window.matchMedia("(pointer: coarse)").matches,
    )
    rng, analysts = random.Random(), [workers.analyst() for _ in range(count)]
    store = Store(open_records(), time.time, rng, database.IndexedDb())
    app = App(
        Platform(
            store,
            workers.kibitz_engine(),
            EnginePool(analysts),
            load_asset,
            time.monotonic,
            rng,
            fetch,
            LocalStorage(),
            BrowserTabs(),
        )
    )
    watch_page(hidden=app.page_hidden.emit, closing=app.page_closing.emit, returned=app.page_returned.emit)
    analysts[0].fell_back.connect(
        lambda: app.say("Stockfish could not load, so the Kibitz engine stands in.", seconds=None)
    )
    Shell(app).open_first().add_done_callback(
        lambda _: document.documentElement.toggleAttribute("data-ready", True)
    )
    tasks.spawn(
        keep_offline(lambda: app.say("A new version of Kibitz is ready. It shows at the next start."))
    )
