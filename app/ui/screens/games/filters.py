"""The filters of the Games screen, and what can be done with the collection that is chosen."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from app.browser.dom import Element, el, fill, release
from app.controllers.lasting.game_finder import Filter, GameFinder
from app.library.collections import Collection
from app.ui.context import App
from app.ui.dialogs.naming import ask_for_name
from app.ui.kit.controls import button, field, icon_button, relabel, select
from app.ui.kit.dialogs import choose
from app.ui.kit.words import counted

_COLORS = {"": "Either", "white": "White", "black": "Black"}
_RESULTS = {"": "Any", "won": "Won", "drawn": "Drawn", "lost": "Lost", "unfinished": "Unfinished"}
_SPEEDS = {"": "Any", "bullet": "Bullet", "blitz": "Blitz", "rapid": "Rapid", "slow": "Slow, or no clock"}
_ORDERS = {"newest": "Newest", "saved": "Last changed", "started": "Date played"}


class Filters:
    def __init__(self, app: App, finder: GameFinder, on_change: Callable[[], None]) -> None:
        self._app = app
        self._finder = finder
        self._on_change = on_change
        self._offered: object = None
        self._fields = el("div.game-filters", hidden=replace(finder.filter, collection="") == Filter())
        self._collections = el("div.collection-bar")
        self._tools = el("div.row")
        self.toggle = button("Filters", self._toggle)
        self.element = el("div.game-filtering", self._fields, self._collections)

    def _toggle(self) -> None:
        self._fields.hidden = not self._fields.hidden
        self.draw()

    def draw(self) -> None:
        finder, wanted = self._finder, self._finder.filter
        count = sum(
            bool(value) for name, value in vars(wanted).items() if name not in ("order", "collection")
        )
        relabel(self.toggle, f"Filters ({count})" if count else "Filters")
        self.toggle.setAttribute("aria-expanded", str(not self._fields.hidden).lower())
        # Building the controls again would take the keyboard from the one in use.
        offered = finder.families, [(each.id, each.name) for each in finder.collections], self._fields.hidden
        if offered != self._offered:
            self._offered = offered
            self._build()
        for tool in self._tools.children:
            release(tool)
        fill(self._tools, *(self._tools_for(finder.collection) if finder.collection else ()))

    def _build(self) -> None:
        finder = self._finder
        openings = {"": "Any"} | {
            name: name for name in filter(None, [*finder.families, finder.filter.opening])
        }
        collections = {"": "All games"} | {each.id: each.name for each in finder.collections}
        release(self._fields)
        fill(self._fields)
        if not self._fields.hidden:
            self._fields.append(
                self._choice("Your colour", "color", _COLORS),
                self._choice("Result", "result", _RESULTS),
                self._choice("Speed", "speed", _SPEEDS),
                self._choice("Opening", "opening", openings),
                self._day("From", "since"),
                self._day("To", "until"),
                self._choice("Sort by", "order", _ORDERS),
                button("Clear filters", self._clear, style="quiet"),
            )
        release(self._collections)
        fill(self._collections, self._choice("Collection", "collection", collections), self._tools)
        self._collections.hidden = not finder.collections

    def _choice(self, label: str, name: str, options: Mapping[str, str]) -> Element:
        return field(label, select(options, getattr(self._finder.filter, name), partial(self._set, name)))

    def _day(self, label: str, name: str) -> Element:
        value = getattr(self._finder.filter, name)
        box = el(
            "input", type="date", value=value, on_change=lambda event: self._set(name, event.target.value)
        )
        return field(label, box)

    def _set(self, name: str, value: str) -> None:
        self._finder.filter = replace(self._finder.filter, **{name: str(value)})
        self._on_change()

    def _clear(self) -> None:
        self._finder.filter, self._offered = Filter(collection=self._finder.filter.collection), None
        self._on_change()
        self.toggle.focus()

    def _tools_for(self, collection: Collection) -> list[Element]:
        return [
            button("Study as a course", partial(self._study, collection)),
            icon_button("Rename collection", partial(self._rename, collection), "edit"),
            icon_button("Export collection", partial(self._export, collection), "download"),
            icon_button("Delete collection", partial(self._delete, collection), "trash"),
        ]

    async def _study(self, collection: Collection) -> None:
        from app.ui.dialogs.courses import study_games

        await study_games(self._app, collection.name, collection.games)

    async def _export(self, collection: Collection) -> None:
        from app.ui.dialogs.exporting import export_games

        await export_games(self._app, collection.games, collection.name)

    async def _rename(self, collection: Collection) -> None:
        if name := await ask_for_name("Rename collection", "Save", collection.name):
            await self._app.library.collections.rename(collection.id, name)

    async def _delete(self, collection: Collection) -> None:
        library = self._app.library
        games = await library.only_in(collection.id)
        options = {"list": "Delete the collection, and keep its games"}
        if games:
            options["games"] = f"Delete it with {counted(len(games), 'game')}"
        text = "Games that you played here, or that another collection holds, stay. This cannot be undone."
        if answer := await choose(f"Delete “{collection.name}”?", text, options):
            await library.delete_many(games if answer == "games" else [])
            await library.collections.remove(collection.id)
