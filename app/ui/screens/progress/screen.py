"""The Progress screen: what to work on, whether it is getting better, and how the person is doing."""

from functools import partial

from app.browser.dom import Element, el, fill, find, release, set_progress, set_text, to_js
from app.controllers.train.progress import ProgressController
from app.game.pace import Speed
from app.sites.games.accounts import Accounts
from app.ui import routes
from app.ui.dialogs.own_names import ask_for_names, ask_once
from app.ui.dialogs.review_all import ReviewAllControl
from app.ui.dialogs.site_games import bring_games
from app.ui.kit.controls import button, field, relabel, select
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.progress.evidence import Evidence
from app.ui.screens.progress.leaks import leak_cards, repair_card
from app.ui.screens.progress.standing import standing_cards
from app.ui.screens.progress.trends import trend_cards

_FILTERS = {
    "period": (
        "Period",
        {
            "latest": "Recent",
            "30": "30 days",
            "90": "90 days",
            "365": "A year",
            "all": "All time",
        },
    ),
    "speed": ("Speed", {"": "Any", **{speed.value: speed.title() for speed in Speed}}),
    "color": ("Colour", {"": "Both", "white": "White", "black": "Black"}),
}


class ProgressScreen(Screen[routes.Progress]):
    async def build(self) -> Element:
        app, identity = self.app, self.app.library.identity
        newest = await app.library.newest()
        self._progress = progress = ProgressController(
            app, self.scope, starts_reviews=self.route.starts_reviews
        )
        self._evidence = Evidence(self, progress)
        self._leaks, self._repairs, self._trends = el("div.stack"), el("div.progress-cards"), el("div.stack")
        self._standing = el("div.progress-cards")
        self._basis = el("p.muted", role="status")
        self._reading = el("progress", aria_label="Reading your games")
        self._pause = button(
            "Pause", lambda: progress.skimmer.pause(not progress.skimmer.is_paused), style="quiet"
        )
        self._parts = (
            _part("What should I work on?", self._leaks, self._repairs),
            _part("Is it getting better?", self._trends),
            _part("How am I doing?", self._standing),
        )
        self.scope.watch(progress.diagnosed, self._draw_diagnosis)
        self.scope.watch(progress.repairs_changed, self._draw_repairs)
        self.scope.watch(progress.listed, self._draw_standing)
        self.scope.watch(progress.progressed, self._draw_reading)
        self._draw_reading()
        if not any(side is not None for side in identity.sides_of(newest).values()):
            self.on_entering(partial(ask_once, identity, newest))
        accounts = Accounts(app.profile).all()
        fetch = partial(bring_games, app, accounts[0] if len(accounts) == 1 else None)
        names = button("Your names", self._ask_for_names, icon="person")
        actions = el(
            "div.row",
            names if identity.candidates(newest) else None,
            button("Get new games" if accounts else "Bring games", fetch, icon="download"),
        )
        filters = (
            field(label, select(options, getattr(progress.selection, name), partial(progress.select, name)))
            for name, (label, options) in _FILTERS.items()
        )
        return el(
            "div.page.wide.progress",
            el("header.page-head", el("h1", "Progress"), actions),
            el(
                "div.progress-filters",
                *filters,
                el("div.progress-basis", el("div", self._basis, self._reading), self._pause),
                hidden=not newest,
            ),
            *self._parts,
            ReviewAllControl(self).element,
        )

    async def _ask_for_names(self) -> None:
        await ask_for_names(self.app.library.identity, await self.app.library.index())

    def _draw_reading(self) -> None:
        progress, skimmer = self._progress, self._progress.skimmer
        count, left = len(progress.diagnosis.games), progress.left
        self._reading.hidden = self._pause.hidden = not left
        set_progress(self._reading, 1 - left / max(1, len(progress.games)))
        relabel(self._pause, "Go on" if skimmer.is_paused else "Pause")
        basis = [f"From {counted(count, 'game')}." * bool(count), f"{left:,} still to read." * bool(left)]
        set_text(self._basis, " ".join(filter(None, (*basis, skimmer.problem))))

    def _draw_diagnosis(self) -> None:
        had_focus = self._leaks.matches(":has(.leaks > li > :first-child:focus)")
        _redraw(self._leaks, *leak_cards(self.app, self._progress, self._evidence))
        _redraw(self._trends, *trend_cards(self._progress))
        self._parts[0].hidden, self._parts[1].hidden = False, not self._progress.diagnosis.has_enough_games
        if had_focus and (chosen := self._leaks.querySelector(".leaks [aria-current]")):
            chosen.focus()
            find(self._leaks, ".habit").scrollIntoView(to_js({"block": "nearest"}))

    def _draw_repairs(self) -> None:
        cards = (
            repair_card(self.app, self._progress, self._evidence, each) for each in self._progress.repairs
        )
        _redraw(self._repairs, *cards)

    def _draw_standing(self) -> None:
        if results := self._progress.results:
            _redraw(self._standing, *standing_cards(self.app.profile, results, self._evidence))
            self._parts[2].hidden = not self._standing.childElementCount


def _part(question: str, *answers: Element) -> Element:
    return el("section.progress-part", el("h2", question), *answers, aria_label=question, hidden=True)


def _redraw(place: Element, *cards: Element | None) -> None:
    release(place)
    fill(place, *cards)
