"""The bar that leads to every screen, with the number of repeats that are due."""

import asyncio

from app.browser.dom import document, el, set_attribute, set_text
from app.core import tasks
from app.drawing.sprite import icon
from app.train.repeats import Repeats
from app.ui.context import App
from app.ui.routes import TABS

_FIRST_COUNT_DELAY = 0.2  # seconds: the board comes first
_RECOUNT_SECONDS = 30


class Bar:
    def __init__(self, app: App) -> None:
        self._app = app
        self._profile_name = el("span")
        self._links = {
            tab: el("a.tab", icon(tab), el("span", tab.capitalize()), href=f"#{tab}") for tab in TABS
        }
        self._links["profile"] = el("a.tab.profile-tab", icon("person"), self._profile_name, href="#profile")
        document.getElementById("bar").append(el("nav", *self._links.values(), aria_label="Main"))
        app.profile_changed.connect(self._show_profile)
        app.profile_changed.connect(self._show_due)
        app.store.records.changed.connect(self._record_changed)
        tasks.spawn(self._keep_counting())
        self._show_profile()

    def mark(self, current: str) -> None:
        for tab, link in self._links.items():
            set_attribute(link, "aria-current", "page" if tab == current else None)

    def _show_profile(self) -> None:
        name = self._app.profile.name
        set_text(self._profile_name, name)
        set_attribute(self._links["profile"], "aria-label", f"Profile: {name}")

    def _record_changed(self, key: str) -> None:
        if key in Repeats(self._app.profile).keys:
            self._show_due()

    async def _keep_counting(self) -> None:
        await asyncio.sleep(_FIRST_COUNT_DELAY)
        while True:
            self._show_due()
            await asyncio.sleep(_RECOUNT_SECONDS)

    def _show_due(self) -> None:
        link, count = self._links["puzzles"], Repeats(self._app.profile).count_due(self._app.now())
        if old := link.querySelector(".count"):
            old.remove()
        if count:
            link.append(el("span.count", str(count), el("span.unseen", " due")))
