"""The links between the kinds of puzzle."""

from app.browser.dom import Element, el
from app.train.modes import Mode
from app.train.repeats import Repeats
from app.ui import routes
from app.ui.context import App

_TABS: dict[routes.Route, str] = {
    routes.Puzzles(Mode.RATED): "Rated",
    routes.Puzzles(Mode.DUE): "Your mistakes",
    routes.Puzzles(Mode.DAILY): "Daily",
    routes.TimedRun(): "Timed",
}


def tab_links(app: App, current: routes.Route) -> list[Element]:
    due = Repeats(app.profile).count_due(app.now())
    count = el("span.count", str(due), el("span.unseen", " due")) if due else None
    return [
        el(
            "a",
            label,
            count if route == routes.Puzzles(Mode.DUE) else None,
            href=route.link,
            aria_current="page" if route == current else None,
        )
        for route, label in _TABS.items()
    ]
