"""Choosing the computer's strength: a level of the ladder, or any rating."""

from collections.abc import Collection

from app.browser.dom import Element, Event, el
from app.drawing.sprite import icon
from app.game.new_game import GameChoices, level_or_default
from app.levels import FREE_RATINGS, LEVELS, Level, level_rated
from app.library.elo import Rating
from app.library.ratings import matching_level
from app.ui.kit.controls import button, field

_NEAR = 2  # rungs on either side of the person's own


class LadderChoice:
    """Writes into `setup`. Its number field takes part in its form's validation."""

    def __init__(self, setup: GameChoices, own: Rating, beaten: Collection[str]) -> None:
        self._setup = setup
        self._rung = matching_level(own)  # in force while no rating is typed
        self._radios = {
            level: el("input", type="radio", name="level", value=level.id, aria_label=level.name)
            for level in LEVELS
        }
        self._rungs = el("div", *(_rung(*entry, entry[0].id in beaten) for entry in self._radios.items()))
        lowest, highest = FREE_RATINGS[0], FREE_RATINGS[-1]
        self._rating = el(
            "input",
            type="number",
            min=lowest,
            max=highest,
            placeholder=f"{lowest}–{highest}",
            on_input=self._typed,
        )
        match_me = button("Match me", lambda: self._choose(matching_level(own), scroll=True), icon="gauge")
        self._all = button("Show all levels", self._show_all, style="quiet")
        self.element = el(
            "div.explained",
            el(
                "fieldset.ladder",
                el("legend", "Level", el("span", f"Your rating: {own}")),
                self._rungs,
                self._all,
                on_change=lambda event: self._choose(level_or_default(str(event.target.value))),
            ),
            el("div.with-button", field("Or any rating", self._rating), match_me),
        )
        self._choose(level_or_default(setup.level))
        first = max(0, LEVELS.index(matching_level(own)) - _NEAR)
        for level, radio in self._radios.items():
            radio.parentElement.hidden = level not in (*LEVELS[first : first + 2 * _NEAR + 1], self._rung)

    def _show_all(self) -> None:
        for radio in self._radios.values():
            radio.parentElement.hidden = False
        self._all.hidden = True
        self._radios[self._rung].focus()
        self.show_chosen()

    def show_chosen(self) -> None:
        """Scroll the list, and nothing around it. It must be in the page."""
        row = self._radios[self._rung].parentElement
        self._rungs.scrollTop = row.offsetTop - (self._rungs.clientHeight - row.offsetHeight) / 2

    def set_hidden(self, hidden: bool) -> None:
        self._rating.disabled = hidden  # or a bad number would hold the form up unseen
        if not hidden:
            self.show_chosen()

    def _choose(self, level: Level, *, scroll: bool = False) -> None:
        self._rating.value = "" if level in self._radios else str(level.rating)
        self._mark(level)
        if scroll:
            self.show_chosen()

    def _mark(self, chosen: Level) -> None:
        self._setup.level = chosen.id
        if chosen in self._radios:
            self._rung = chosen
        for level, radio in self._radios.items():
            radio.checked = level == chosen

    def _typed(self, event: Event) -> None:
        box = event.target
        self._mark(level_rated(int(float(box.value))) if box.value and box.checkValidity() else self._rung)


def _rung(level: Level, radio: Element, is_beaten: bool) -> Element:
    radio.setAttribute("aria-describedby", f"about-{level.id} rating-{level.id}")
    return el(
        "label.rung",
        radio,
        el("span", el("strong", level.name), el("span.muted", level.description, id=f"about-{level.id}")),
        el(
            "span",
            el("span.beaten", icon("tick"), "Beaten") if is_beaten else None,
            el("span", str(level.rating)),
            id=f"rating-{level.id}",
        ),
    )
