"""Puts the Puzzles screen together."""

from functools import partial

from app.browser.address import replace_address
from app.browser.dom import Element, el, fill, release, window
from app.controllers.train.puzzles import PuzzlesController, Vacancy
from app.train.choice import DIFFICULTIES
from app.train.history import History
from app.train.modes import Mode
from app.train.repeats import Card, wait_in_words
from app.ui import routes
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.celebration import celebrate
from app.ui.kit.controls import button, empty_state, field, select
from app.ui.kit.menu import Item, Items, menu_button
from app.ui.kit.words import rating_change
from app.ui.screen import Screen
from app.ui.screens.puzzles.feedback import FeedbackView
from app.ui.screens.puzzles.history import show_history
from app.ui.screens.puzzles.standing import standing
from app.ui.screens.puzzles.tabs import tab_links
from app.wording.themes import THEMES

_TAB_OF_MODE: dict[Mode | None, Mode] = {Mode.ID: Mode.RATED, Mode.GAME: Mode.DUE, Mode.PRACTICE: Mode.DUE}
_SOURCES = {"": "All", "kibitz": "Kibitz’s own", "imported": "Imported"}


class PuzzlesScreen(Screen[routes.Puzzles]):
    async def build(self) -> Element:
        app, route = self.app, self.route
        self._puzzles = puzzles = PuzzlesController(app, self.scope, route.mode, route.subject, route.done)
        self._panel = BoardPanel(self, puzzles.board)
        self._feedback: FeedbackView | None = None
        self._top, self._standing = el("div"), el("div.standing")
        self._tabs = el("nav.tabs", aria_label="Kind of puzzle")
        self._filters = el("div.puzzle-filters.panel-section")
        self._words = el("div.notes")
        self._work = el("div.puzzle-work", self._words, self._panel.moves.element)
        self.keys.update(
            h=puzzles.hint,
            n=lambda: puzzles.next() if puzzles.attempt else None,
        )
        self.scope.watch(puzzles.served, self._draw_card)
        self.scope.watch(puzzles.progressed, self._draw_standing)
        self.scope.watch(puzzles.board.changed, self._draw_try)
        self.scope.watch(puzzles.solved, lambda: celebrate(app, self._panel.board.element, is_big=False))
        for signal in (puzzles.served, puzzles.progressed):
            self.scope.watch(signal, self._keep_address)
        self._draw_card()
        self._panel.stepper.append(menu_button(self._menu, is_tool=False))
        return self._panel.lay_out(
            self._tabs,
            self._work,
            self._standing,
            self._filters,
            self._panel.stepper,
            top=self._top,
            kind="puzzles",
        )

    def _menu(self) -> Items:
        return Item("History", partial(show_history, self.app), "history"), Item(
            "Import puzzles", self._import, "upload"
        )

    def _keep_address(self) -> None:
        """Back from the analysis board or the review finds the puzzle as it was left."""
        puzzles, card = self._puzzles, self._puzzles.card
        done = card.puzzle.id if card and puzzles.attempt and puzzles.attempt.is_finished else ""
        replace_address(routes.Puzzles(puzzles.mode, puzzles.subject, done).address)

    def _draw_card(self) -> None:
        puzzles, had_focus = self._puzzles, self._words.matches(":focus-within")
        card, attempt = puzzles.card, puzzles.attempt
        self._feedback = feedback = (
            FeedbackView(self.app, puzzles, card, attempt) if card and attempt else None
        )
        release(self._words)
        fill(self._words, *((feedback.element, feedback.lesson) if feedback else (self._vacancy(),)))
        self._panel.moves.element.hidden = feedback is None
        self._filters.hidden = puzzles.mode is not Mode.RATED or puzzles.vacancy is Vacancy.LOADING
        if not (self._filters.hidden or self._filters.childElementCount):
            self._draw_filters()
        self._draw_standing()
        if had_focus and feedback and window.matchMedia("(hover)").matches:
            self._panel.board.focus()

    def _draw_try(self) -> None:
        if self._feedback:
            self._feedback.draw()
        self._panel.board.show_shapes("puzzle", self._puzzles.arrows)
        self._panel.board.show_badges(self._feedback.badges if self._feedback else ())

    def _draw_standing(self) -> None:
        puzzles, card, attempt = self._puzzles, self._puzzles.card, self._puzzles.attempt
        self._draw_tabs()
        history = History(self.app.profile)
        fill(self._standing, *standing(history, puzzles.consequence.rating_change))
        fill(self._top)
        if card and attempt and self._feedback:
            is_daily, change = puzzles.mode is Mode.DAILY, puzzles.consequence.rating_change
            own_rating = el("span.own-rating", f"You {history.rating} ", rating_change(change))
            fill(
                self._top,
                _puzzle_strip(
                    card,
                    own_rating,
                    is_daily=is_daily,
                    is_repeat=puzzles.is_repeat,
                    is_over=attempt.is_finished,
                ),
            )
            self._feedback.draw_lesson()

    def _vacancy(self) -> Element:
        puzzles = self._puzzles
        rated = el("a.button.primary", "Rated puzzles", href=routes.Puzzles(Mode.RATED).link)
        match puzzles.vacancy:
            case Vacancy.NOT_LOADED:
                again = button("Try again", partial(self.app.go, self.route))
                return empty_state("puzzles", "No puzzles", puzzles.problem, again)
            case Vacancy.CAUGHT_UP:
                advice = f"The next repeat is due in {wait_in_words(puzzles.next_repeat_in)}."
                practise = el("a.button", "Practise anyway", href=routes.Puzzles(Mode.PRACTICE).link)
                return empty_state("tick", "All caught up", advice, rated, practise)
            case Vacancy.NO_MISTAKES:
                advice = "The mistakes of a reviewed game come back here, and so do failed puzzles."
                games = el("a.button", "Your games", href=routes.Games().link)
                return empty_state("puzzles", "No mistakes yet", advice, games, rated)
            case Vacancy.NOTHING_FITS:
                return empty_state("search", "No puzzle fits", "Choose another theme or difficulty.")
            case Vacancy.DAMAGED:
                return empty_state(
                    "puzzles", "A damaged puzzle", "It was passed over.", button("Go on", puzzles.next)
                )
        return el("div.empty", el("progress", aria_label="Loading puzzles"))

    def _draw_tabs(self) -> None:
        mode = self._puzzles.mode
        fill(self._tabs, *tab_links(self.app, routes.Puzzles(_TAB_OF_MODE.get(mode, mode))))

    def _draw_filters(self) -> None:
        def chooser(label: str, name: str, options: dict[str, str]) -> Element:
            chosen = getattr(self._puzzles.filters, name)
            return field(label, select(options, chosen, partial(self._puzzles.set_filter, name)))

        difficulties = {"": "Your rating", **{id: band.name for id, band in DIFFICULTIES.items()}}
        fill(
            self._filters,
            chooser("Theme", "theme", {"": "Any theme", **THEMES}),
            chooser("Difficulty", "difficulty", difficulties),
            chooser("Source", "source", _SOURCES) if self._puzzles.has_imported else None,
        )

    async def _import(self) -> None:
        from app.ui.dialogs.puzzle_import import import_puzzles  # it brings the PGN reader's checks with it

        await import_puzzles(self.app)


def _puzzle_strip(
    card: Card, own_rating: Element, *, is_daily: bool, is_repeat: bool, is_over: bool
) -> Element:
    """The rating would give the answer's kind away, so it shows only afterwards."""
    puzzle = card.puzzle
    if card.origin:
        title, detail = "Your mistake", f"against {card.origin.opponent}"
    else:
        title = "Daily puzzle" if is_daily else "Puzzle" if is_repeat or is_over else "Rated puzzle"
        rating = f"Rating {'≈' * puzzle.is_mined}{puzzle.rating}"
        detail = rating if is_over else ""
    return el(
        "div.puzzle-strip",
        el("strong", title),
        el("span.tag", "Repeat") if is_repeat else None,
        el("span.muted", detail),
        own_rating if is_over and not card.origin else None,
        data_puzzle=puzzle.id,
    )
