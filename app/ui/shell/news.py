"""Tells the person what happened outside the screen: notices, storage problems and unexpected exceptions."""

import traceback
from collections.abc import Callable
from functools import partial

from app.browser.dom import Event, document, el, listen, window
from app.browser.files import copy_text
from app.controllers.profile.profiles import revoke_token
from app.core import tasks
from app.game.game import Origin
from app.store.records import DAMAGED
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.kit.dialogs import Dialog
from app.ui.kit.notices import toast
from app.ui.kit.words import counted

_COPIED = "Another tab changed this game at the same time. Both versions are kept in Games."


def report_news(app: App) -> None:
    tasks.failed.connect(_show_crash)
    app.noticed.connect(lambda notice: toast(notice.text, action=notice.action, seconds=notice.seconds))
    app.game_calls.connect(partial(_call_back, app))
    app.games_ended.connect(partial(_report_ended, app))
    app.batch_reviewed.connect(partial(_report_batch, app))
    for problem in app.store.records.problems:
        _report_storage(app, problem)
    app.store.records.problem_found.connect(partial(_report_storage, app))
    app.store.archive.copied.connect(
        lambda _: toast(_COPIED, action=("Show", partial(app.go, routes.Games())), seconds=20)
    )
    app.store.records.changed_elsewhere.connect(lambda _: _leave_deleted_profile(app))
    _warn_of_unsaved(app)


def _call_back(app: App, origin: Origin, id: str, news: str) -> None:
    """The frame withdraws it when that screen is entered."""
    route = routes.Live(id) if origin is Origin.LIVE else routes.LichessGame(id)
    toast(news, action=("Return to it", partial(app.go, route)), seconds=15, topic=route.name)


def _report_ended(app: App, ids: list[str], news: str) -> None:
    label, route = ("Review", routes.Review(ids[0])) if len(ids) == 1 else ("Show", routes.Games())
    toast(news, action=(label, partial(app.go, route)) if ids else None, seconds=None)


def _leave_deleted_profile(app: App) -> None:
    if not app.profile.exists:
        name = app.profile.name
        revoke_token(app, app.profile.id)
        app.switch_profile(app.store.last_profile().id)
        app.go(routes.Profile())
        toast(f"“{name}” was deleted in another tab. This is “{app.profile.name}” now.", seconds=None)


def _warn_of_unsaved(app: App) -> None:
    """A strip that cannot be dismissed, and the browser's question before the page is left."""
    records = app.store.records
    strip = el(
        "div.unsaved-strip",
        el("p", "Not saved: your latest changes last only while this page is open."),
        button("Keep them", partial(_rescue, app), style="quiet"),
        role="alert",
    )
    stops: list[Callable[[], None]] = []

    def leaving(event: Event) -> None:
        event.preventDefault()

    def draw() -> None:
        if records.unsaved and not stops:
            document.body.append(strip)
            # Only while it is needed: with this listener, Firefox keeps no page for Back.
            stops.append(listen(window, "beforeunload", leaving))
        elif stops and not records.unsaved:
            strip.remove()
            stops.pop()()

    records.unsaved_changed.connect(draw)
    draw()


def _rescue(app: App) -> None:
    from app.ui.dialogs.backups import open_rescue  # not needed at start-up

    open_rescue(app)


def _report_batch(app: App, total: int, refusals: list[str]) -> None:
    text = f"Reviewed {counted(total - len(refusals), 'game')}."
    if refusals:
        text += f" Passed over {len(refusals)}, such as {refusals[0]}"
    toast(text, action=("See progress", partial(app.go, routes.Progress())), seconds=15)


def _report_storage(app: App, problem: str) -> None:
    """Each time with a way to keep what the person has."""
    records = app.store.records
    if records.unsaved:
        toast(problem, action=("Export", partial(_rescue, app)), seconds=20)
    elif records.keys(DAMAGED):
        toast(problem, action=("Show", partial(app.go, routes.Games())), seconds=None)
    else:
        toast(problem, seconds=None)


def _show_crash(error: BaseException) -> None:
    trace = "".join(traceback.format_exception(error))
    window.console.error(trace)
    if document.querySelector(".crash-details"):
        return
    details = f"{trace}\n{window.navigator.userAgent}"
    box = el("textarea.crash-details", details, readonly=True, rows=8, aria_label="Details")
    outcome = el("p.muted", role="status")

    async def copy() -> None:
        box.select()
        outcome.textContent = "Copied." if await copy_text(details) else "Selected: copy it with Ctrl+C."

    advice = "Your game is saved. If something no longer works, reload the page."
    dialog = Dialog("Something went wrong", el("p", advice), box, outcome)
    dialog.footer.append(button("Copy details", copy, icon="copy"))
    dialog.add_button("Continue", style="primary")
