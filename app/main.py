"""Wiring: PyScript runs this file once Python has started."""

import random
import time

from app.browser import tasks
from app.browser.dom import document, window
from app.browser.offline import keep_offline
from app.browser.storage import open_records
from app.browser.workers import Engines
from app.store.profiles import Store
from app.ui.arrivals import accept_arrivals
from app.ui.context import App
from app.ui.crash import show_crash
from app.ui.kit.notices import toast
from app.ui.shell import Shell
from app.ui.storage_problems import report_storage_problems
from app.ui.train.due import watch_due


def start() -> None:
    rng = random.Random()
    records = open_records()
    app = App(Store(records, time.time, rng), Engines(), time.time, rng)
    shell = Shell(app)
    tasks.failed.connect(show_crash)
    report_storage_problems(app)
    accept_arrivals(app)
    tasks.call(shell.open)
    watch_due(app)
    document.documentElement.toggleAttribute("data-ready", True)
    tasks.spawn(keep_offline(lambda: toast("A new version of Kibitz is ready. It shows at the next start.")))


if __name__ == "__main__":
    try:
        start()
    except Exception as error:
        window.kibitz.failToStart(repr(error))
        raise
