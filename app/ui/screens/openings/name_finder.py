"""Finding an opening by its name or ECO code."""

from collections.abc import Callable

import chess

from app.browser.dom import Element, Event, el, fill
from app.openings.names import Opening, OpeningNames


class NameFinder:
    """`results` is hidden while the box is empty."""

    def __init__(self, on_choose: Callable[[Opening], None]) -> None:
        self._on_choose = on_choose
        self._names: OpeningNames | None = None
        self._found: list[Opening] = []
        self.box = el(
            "input",
            type="search",
            aria_label="Search openings",
            placeholder="Search",
            autocomplete="off",
            spellcheck="false",
            on_input=lambda _: self._search(),
            on_keydown=self._key,
        )
        self.results = el(
            "div.opening-results",
            role="group",
            aria_label="Openings found",
            hidden=True,
            on_click=self._clicked,
        )

    def use(self, names: OpeningNames | None) -> None:
        if names is not self._names:
            self._names = names
            self._search()

    def _search(self) -> None:
        query = self.box.value.strip()
        self.results.hidden = not query or self._names is None
        self._found = self._names.search(query) if self._names else []
        nothing = el("p.muted", f"No opening is called “{query}”. Try fewer words, or a code such as B90.")
        fill(self.results, *([_result(*each) for each in enumerate(self._found)] or [nothing]))

    def _key(self, event: Event) -> None:
        if event.key == "Enter" and self._found:
            self._choose(0)

    def _clicked(self, event: Event) -> None:
        if result := event.target.closest("button"):
            self._choose(int(result.value))

    def _choose(self, index: int) -> None:
        opening = self._found[index]
        self.box.value = ""
        self._search()
        self._on_choose(opening)


def _result(index: int, opening: Opening) -> Element:
    line = chess.Board().variation_san(opening.moves)
    name = el("span", el("b", opening.eco), f" {opening.name}")
    return el("button", name, el("span.muted", line), type="button", value=index)
