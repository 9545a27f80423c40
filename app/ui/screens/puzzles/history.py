"""The dialog of puzzles tried so far."""

from app.browser.dom import Element, el
from app.drawing.sprite import icon
from app.train.exercise import Outcome
from app.train.history import History, Try
from app.train.modes import Mode
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import empty_state
from app.ui.kit.dialogs import Dialog
from app.ui.kit.words import day_of, rating_change

_MOST_SHOWN = 100
OUTCOMES = {
    Outcome.SOLVED: ("tick", "Solved"),
    Outcome.HINTED: ("bulb", "With a hint"),
    Outcome.FAILED: ("close", "Failed"),
}


def show_history(app: App) -> None:
    history = History(app.profile)
    tries, changes = list(history.tries.values()), history.changes()
    if not tries:
        Dialog(
            "Puzzle history",
            empty_state("history", "No puzzles yet", "Each one that you try is listed here."),
        )
        return
    summary = f"{history.solved:,} solved of {len(tries):,}. Best streak: {history.best_streak}."
    Dialog(
        "Puzzle history",
        el("p", summary),
        el("ul.tries", *(_row(each, changes.get(each.id)) for each in reversed(tries[-_MOST_SHOWN:]))),
        el("p.muted", f"These are the last {_MOST_SHOWN}.") if len(tries) > _MOST_SHOWN else None,
    )


def _row(tried: Try, change: int | None) -> Element:
    picture, words = OUTCOMES[tried.outcome]
    link = el(
        "a",
        icon(picture),
        el("span", el("strong", words), el("span.muted", f"Rating {tried.rating} · {day_of(tried.time)}")),
        rating_change(change),
        href=routes.Puzzles(Mode.ID, tried.id).link,
        data_outcome=tried.outcome.value,
    )
    return el("li", link)
