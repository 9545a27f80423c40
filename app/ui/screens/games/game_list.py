"""A searchable list of games that draws only its first rows, however many it holds."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from app.browser.dom import Element, document, el, fill, find, release, set_text
from app.core.signals import Signal
from app.core.text_search import search
from app.game.result import Fate
from app.ui.kit.controls import button
from app.ui.kit.words import counted, score_text
from app.wording.status import FATES

T = TypeVar("T")

PAGE = 30


def game_row(
    players: str,
    score: str,
    about: Element,
    *actions: Element | None,
    picture: Element | None = None,
    outcome: Fate | None = None,
    unfinished: str = "Unfinished",
) -> Element:
    """`score` is as PGN writes it. `outcome` is the reader's own, if they played."""
    result = f"{FATES.get(outcome, '')} {score_text(score)}".strip() or unfinished
    heading = el(
        "div.game-heading",
        el("p.game-players", players),
        el("span.game-score", result, data_outcome=outcome or "") if result else None,
    )
    return el(
        "li.game-row.pictured" if picture else "li.game-row",
        picture,
        el("div.game-text", heading, about),
        el("div.game-actions", *actions, role="group", aria_label=players),
    )


def _brought_up_to_date(row: Element, new: Element) -> bool:
    """Give a row all of the new one but its buttons, if those say the same."""
    (*parts, actions), (*new_parts, new_actions) = row.children, new.children
    if actions.textContent != new_actions.textContent:
        return False
    for part in parts:
        part.remove()
    actions.before(*new_parts)
    actions.setAttribute("aria-label", new_actions.getAttribute("aria-label") or "")
    return True


class GameList(Generic[T]):
    """`found` holds the items that match the search. `key` tells an item that has changed from another."""

    def __init__(
        self,
        draw_row: Callable[[T], Element],
        key: Callable[[T], Hashable],
        *beside_search: Element,
        filters: Element | None = None,
    ) -> None:
        self._draw_row, self._key = draw_row, key
        self._drawn: dict[Hashable, Element] = {}
        self._items: list[T] = []
        self._texts: list[str] = []
        self._wanted = PAGE
        self._total, self._is_whole = 0, True
        self.found: list[T] = []
        self.drawn: Signal[[]] = Signal()
        self.box = el(
            "input",
            type="search",
            aria_label="Search games",
            placeholder="Search games",
            on_input=lambda _: self._draw(PAGE),
        )
        self._count = el("p.muted.game-count", aria_live="polite")
        self._rows = el("ul.game-rows", aria_label="Games", tabindex=-1)
        self._more = button("Show more", self._show_more)
        self._more.hidden = True
        top = el("div.game-search", self.box, *beside_search)
        self.element = el("section.card.game-list", top, filters, self._count, self._rows, self._more)

    @property
    def shown(self) -> list[T]:
        return self.found[: self._wanted]

    def show(
        self, items: list[T], texts: list[str], total: int | None = None, *, is_whole: bool = True
    ) -> None:
        """`texts` holds the `searchable` text of each item. `total` counts those too that a filter hides."""
        self._items, self._texts, self._is_whole = items, texts, is_whole
        self._total = len(items) if total is None else total
        self._draw(self._wanted)

    def _draw(self, wanted: int) -> None:
        self._wanted, query = wanted, self.box.value.strip()
        self.found = [self._items[place] for place in search(query, self._texts)] if query else self._items
        total = counted(self._total, "game")
        if not self._is_whole:
            set_text(self._count, "Reading the rest of your games…")
        elif not query and len(self.found) == self._total:
            set_text(self._count, total)
        else:
            advice = "" if self.found else ". Try fewer words." if query else ". Try fewer filters."
            set_text(self._count, f"{len(self.found):,} of {total}{advice}")
        self._draw_rows()
        self._more.hidden = len(self.found) <= wanted
        self.drawn.emit()

    def _draw_rows(self) -> None:
        """The list is redrawn as news comes, so a row keeps its buttons: a press may have begun on one."""
        old, focused = self._drawn, document.activeElement
        self._drawn = {self._key(item): self._draw_row(item) for item in self.shown}
        for key in old.keys() & self._drawn.keys():
            if _brought_up_to_date(old[key], self._drawn[key]):
                old[key], self._drawn[key] = self._drawn[key], old[key]
        for spare in old.values():
            release(spare)
        if list(self._rows.children) != list(self._drawn.values()):
            fill(self._rows, *self._drawn.values())
            if self._rows.contains(focused):
                focused.focus()

    def _show_more(self) -> None:
        first = self._wanted
        self._draw(first + PAGE)
        find(list(self._rows.children)[first], "a, button").focus()

    def focus_on(self, is_wanted: Callable[[T], bool]) -> None:
        """Give the keyboard back to a row after a redraw, or to the list if there is no such row."""
        places = [place for place, item in enumerate(self.found[: self._wanted]) if is_wanted(item)]
        control = find(list(self._rows.children)[places[0]], "a, button") if places else self._rows
        control.focus()
