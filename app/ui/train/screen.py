"""Puts the Puzzles screen together."""

from dataclasses import replace
from functools import partial

import chess

from app.board import Board
from app.browser.address import replace_address
from app.browser.assets import AssetError
from app.browser.dom import Element, el, fill, release, window
from app.train.attempt import Outcome
from app.train.choice import DIFFICULTIES
from app.train.history import History
from app.train.repeats import Card, Repeats, wait_in_words
from app.train.results import Consequence, record_outcome
from app.train.themes import THEMES
from app.ui.kit.controls import button, empty_state, field, select
from app.ui.kit.notices import toast
from app.ui.kit.stage import stage
from app.ui.screen import Screen
from app.ui.train.due import show_due
from app.ui.train.harvest import harvest
from app.ui.train.history import show_history
from app.ui.train.solver import Solver
from app.ui.train.stock import imported_puzzles, shipped_puzzles
from app.ui.train.strips import puzzle_strip, solver_strip
from app.ui.train.supply import Filters, Supply

_TABS = {"rated": "Rated", "due": "Your mistakes", "daily": "Daily"}
_TAB_OF_MODE = {"id": "rated", "game": "due", "practice": "due"}
_SOURCES = {"": "All", "kibitz": "Kibitz’s own", "imported": "Imported"}


class PuzzlesScreen(Screen):
    """`#puzzles` opens on what is due, if anything is. The other addresses are `#puzzles/` and `rated`,
    `due`, `practice`, `daily`, `imported`, `theme/NAME`, `id/ID`, or `game/ID` for the drills of one game."""

    def build(self) -> Element:
        self._mode, _, self._subject = self.argument.partition("/")
        self._solver: Solver | None = None
        self._top, self._bottom, self._board = el("div"), el("div"), el("div")
        self._tabs = el("nav.puzzle-tabs", aria_label="Kind of puzzle")
        self._filters = el("div.puzzle-filters.panel-section")
        self._work = el("div.puzzle-work")
        self._show_instead(el("div.empty", el("progress", aria_label="Loading puzzles")))
        self.run(self._load())
        tools = el(
            "div.toolbar",
            button("History", partial(show_history, self.app), icon="history", style="tool"),
            button("Progress", partial(self.app.go, "progress"), icon="chart", style="tool"),
            button("Import", self._import, icon="upload", style="tool"),
        )
        return stage(
            self._board, self._tabs, self._filters, self._work, tools, top=self._top, bottom=self._bottom
        )

    async def _load(self) -> None:
        try:
            self._supply = Supply(self.app, await shipped_puzzles(), await imported_puzzles())
        except AssetError as error:
            retry = button("Try again", partial(self.app.go, f"puzzles/{self.argument}"))
            self._show_instead(empty_state("puzzles", "No puzzles", str(error), retry))
            return
        await harvest(self.app, reviewed_only=True)
        if self._mode in ("theme", "imported"):
            theme = self._subject if self._subject in THEMES else ""
            self._supply.set_filters(Filters(theme, source="imported" if self._mode == "imported" else ""))
            self._switch("rated")
        elif self._mode not in (*_TABS, *_TAB_OF_MODE):
            self._switch("due" if self._supply.due() else "rated")
        self._draw_filters()
        self._serve()

    def _switch(self, mode: str) -> None:
        self._mode = mode
        replace_address(f"puzzles/{mode}")

    def _serve(self) -> None:
        card = self._next_card()
        self._draw_tabs()
        self._filters.hidden = self._mode != "rated"
        fill(self._bottom, solver_strip(History(self.app.profile), None))
        if card is None:
            self._show_instead(self._nothing_due() if self._mode == "due" else self._nothing_fits())
            return
        try:
            self._present(card)
        except (ValueError, IndexError):  # saves can be edited by hand
            Repeats(self.app.profile).retire(card.puzzle.id)
            self._supply.set_filters(Filters(source="kibitz"))
            self._show_instead(
                empty_state("puzzles", "A damaged puzzle", "It was passed over.", button("Go on", self._next))
            )

    def _next_card(self) -> Card | None:
        supply = self._supply
        if self._mode in ("game", "practice"):
            if card := supply.ahead_of_time(self._subject):
                return card
            self._switch("due")
        if self._mode == "id":
            if card := supply.by_id(self._subject):
                return card
            toast("That puzzle is not on this device.")
            self._switch("rated")
        return {"due": supply.due, "daily": supply.daily}.get(self._mode, supply.rated)()

    def _next(self) -> None:
        if self._mode in ("id", "daily"):
            self._switch("rated")
        had_focus = self._work.matches(":focus-within") or self._board.matches(":focus-within")
        self._serve()
        if had_focus and self._solver and window.matchMedia("(hover)").matches:
            self._solver.board.focus()

    def _present(self, card: Card) -> None:
        app, id = self.app, card.puzzle.id
        is_repeat = id in History(app.profile).tries or Repeats(app.profile).has_seen(id)
        strip = partial(puzzle_strip, card, is_daily=self._mode == "daily", is_repeat=is_repeat)
        consequence = Consequence(None, None)

        def record(outcome: Outcome) -> None:
            nonlocal consequence
            consequence = record_outcome(app.profile, card, outcome, app.now())
            fill(self._bottom, solver_strip(History(app.profile), consequence.rating_change))
            self._draw_tabs()

        def finish() -> None:
            fill(self._top, strip(is_over=True))
            solver.notes.append(self._afterword(card, consequence))

        solver = Solver(self, card, on_outcome=record, on_finish=finish, on_next=self._next)
        self._replace(
            solver, solver.board, solver.feedback, solver.notes, solver.moves.element, solver.stepper.element
        )
        fill(self._top, strip(is_over=False))

    def _afterword(self, card: Card, consequence: Consequence) -> Element:
        app, origin = self.app, card.origin
        words = el("div.afterword")
        if origin and app.profile.library.summary(origin.game_id):
            words.append(el("a", "See it in the game", href=f"#review/{origin.game_id}/{origin.ply}"))
        if consequence.returns_at is not None:

            def retire() -> None:
                Repeats(app.profile).retire(card.puzzle.id)
                fill(schedule, "It will not return.")

            wait = wait_in_words(consequence.returns_at - app.now())
            schedule = el("p.muted", f"It returns in {wait}. ", button("Don’t repeat", retire, style="quiet"))
            words.append(schedule)
        return words

    def _show_instead(self, message: Element) -> None:
        board = Board(lambda _: None, self.app.settings)
        board.show(chess.Board(None))
        self._replace(None, board, message)
        fill(self._top)

    def _replace(self, solver: Solver | None, board: Board, *panel: Element) -> None:
        if self._solver:
            self._solver.close()
        if solver is None:
            self.keys.clear()
        self._solver = solver
        for holder, content in ((self._board, [board.element]), (self._work, panel)):
            release(holder)
            fill(holder, *content)

    def _nothing_due(self) -> Element:
        rated = el("a.button.primary", "Rated puzzles", href="#puzzles/rated")
        if queue := Repeats(self.app.profile).queue():
            advice = f"The next repeat is due in {wait_in_words(queue[0][0] - self.app.now())}."
            practise = el("a.button", "Practise anyway", href="#puzzles/practice")
            return empty_state("tick", "All caught up", advice, rated, practise)
        advice = "Review a game, and its mistakes come back here as drills. So do the puzzles that you fail."
        return empty_state(
            "puzzles", "No mistakes yet", advice, el("a.button", "Your games", href="#games"), rated
        )

    def _nothing_fits(self) -> Element:
        return empty_state("search", "No puzzle fits", "Choose another theme or difficulty.")

    def _draw_tabs(self) -> None:
        due, current = show_due(self.app), _TAB_OF_MODE.get(self._mode, self._mode)
        count = el("span.count", str(due), el("span.unseen", " due")) if due else None
        links = (
            el(
                "a",
                label,
                count if mode == "due" else None,
                href=f"#puzzles/{mode}",
                aria_current="page" if mode == current else None,
            )
            for mode, label in _TABS.items()
        )
        fill(self._tabs, *links)

    def _draw_filters(self) -> None:
        def chooser(label: str, options: dict[str, str]) -> Element:
            def choose(value: str) -> None:
                self._supply.set_filters(replace(self._supply.filters, **{label.lower(): value}))
                self._serve()

            return field(label, select(options, getattr(self._supply.filters, label.lower()), choose))

        difficulties = {"": "Your rating", **{id: band.name for id, band in DIFFICULTIES.items()}}
        fill(
            self._filters,
            chooser("Theme", {"": "Any theme", **THEMES}),
            chooser("Difficulty", difficulties),
            chooser("Source", _SOURCES) if self._supply.imported else None,
        )

    def _import(self) -> None:
        from app.ui.train.importing import import_puzzles  # it brings the PGN reader's checks with it

        self.run(import_puzzles(self.app))
