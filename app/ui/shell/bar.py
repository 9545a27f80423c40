"""The bar that leads to every screen, with the number of repeats that are due."""

import asyncio

from app.browser.dom import document, el, fill, set_attribute, set_text
from app.core import tasks
from app.drawing.sprite import icon
from app.train.repeats import Repeats
from app.ui.context import App
from app.ui.routes import GOALS, ROUTES

_FIRST_COUNT_DELAY, _LOADING_DELAY = 0.2, 3  # seconds: the board comes first
_RECOUNT_SECONDS = 30
_ICONS = {"train": "puzzles"}
_LABELS = {"learn": "Lessons"}


class Bar:
    """The goals, and the sections of the present goal."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._recounting = tasks.Slot(tasks.Scope())
        self._profile_name = el("span")
        self._sections = {goal: [ROUTES[name] for name in names] for goal, names in GOALS.items()}
        self._links = {
            goal: el("a.tab", icon(_ICONS.get(goal, goal)), el("span", goal.capitalize()), href=first().link)
            for goal, (first, *_) in self._sections.items()
        }
        self._links["profile"] = el("a.tab.profile-tab", icon("person"), self._profile_name, href="#profile")
        self._section_links = el("nav.sections", aria_label="Sections")
        goals = el("nav.goals", *self._links.values(), aria_label="Main")
        document.getElementById("bar").append(goals, self._section_links)
        app.profile_changed.connect(self._show_profile)
        app.profile_changed.connect(lambda: tasks.spawn(self._count_when_loaded()))
        app.store.records.changed.connect(self._record_changed)
        tasks.spawn(self._keep_counting())
        self._show_profile()

    def mark(self, section: str) -> None:
        current = next(goal for goal, names in GOALS.items() if section in names)
        for goal, link in self._links.items():
            set_attribute(link, "aria-current", goal == current)
        links = [
            el(
                "a",
                _LABELS.get(route.name, route.title),
                href=route().link,
                aria_current=route.name == section and "page",
            )
            for route in self._sections[current]
        ]
        fill(self._section_links, *links)
        self._section_links.hidden = len(links) < 2
        set_attribute(document.documentElement, "data-sections", len(links) > 1)

    def _show_profile(self) -> None:
        name = self._app.profile.name
        set_text(self._profile_name, name)
        set_attribute(self._links["profile"], "aria-label", f"Profile: {name}")

    def _record_changed(self, key: str) -> None:
        if key == self._app.store.document("profiles").key:
            self._show_profile()
        if key in Repeats(self._app.profile).keys and not self._recounting.is_busy:
            self._recounting.start(self._count_soon())

    async def _count_soon(self) -> None:
        await asyncio.sleep(_FIRST_COUNT_DELAY)  # changes come in runs
        self._show_due()

    async def _keep_counting(self) -> None:
        await asyncio.sleep(_FIRST_COUNT_DELAY)
        if not Repeats(self._app.profile).is_ready:
            await asyncio.sleep(_LOADING_DELAY)
        while True:
            await self._count_when_loaded()
            await asyncio.sleep(_RECOUNT_SECONDS)

    async def _count_when_loaded(self) -> None:
        if not Repeats(self._app.profile).is_ready:
            await self._app.profile.load()
        self._show_due()

    def _show_due(self) -> None:
        link, repeats = self._links["train"], Repeats(self._app.profile)
        count = repeats.count_due(self._app.now()) if repeats.is_ready else 0
        if old := link.querySelector(".count"):
            old.remove()
        if count:
            link.append(el("span.count", str(count), el("span.unseen", " due")))
