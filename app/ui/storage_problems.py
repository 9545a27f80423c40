"""Telling people when storage is full, blocked or damaged, each time with a way to keep what they have."""

from functools import partial

from app.store.records import DAMAGED
from app.ui.context import App
from app.ui.kit.notices import toast


def report_storage_problems(app: App) -> None:
    for problem in app.store.records.problems:
        _report(app, problem)
    app.store.records.problem_found.connect(partial(_report, app))


def _report(app: App, problem: str) -> None:
    records = app.store.records
    if records.unsaved:
        toast(problem, action=("Export", partial(_rescue, app)), seconds=None)
    elif records.keys(DAMAGED):
        toast(problem, action=("Show", partial(app.go, "games")), seconds=None)
    else:
        toast(problem, seconds=None)


def _rescue(app: App) -> None:
    from app.ui.backups import open_rescue  # not needed at start-up

    open_rescue(app)
