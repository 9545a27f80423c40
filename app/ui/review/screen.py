"""Puts the Review screen together. What the first grades do not need is loaded after them."""

from functools import partial

import chess

from app.browser.dom import Element, el, fill, release, set_attribute
from app.game.game import Game
from app.review import Review, ReviewedMove, ReviewError, load_review
from app.ui.kit.controls import button, empty_state
from app.ui.kit.notices import announce, toast
from app.ui.kit.stage import aside
from app.ui.openings.label import OpeningLabel
from app.ui.review.card import MoveCard, verdict
from app.ui.review.graph import Graph
from app.ui.review.report import accuracy_table, grade_counts, overview, show_grade_counts
from app.ui.review.retry import Retry
from app.ui.review.running import Running
from app.ui.review.view import ReviewView
from app.ui.screen import Screen
from app.ui.viewpoint import viewpoint


class ReviewScreen(Screen):
    """`#review/ID` reviews a game of the library, and `#review/ID/PLY` opens it on a move."""

    def build(self) -> Element:
        id, _, ply = self.argument.partition("/")
        game = self.app.profile.library.load(id)
        if game is None:
            return _nothing_to_review("That game is not in this profile's library.")
        if not game.plies:
            return _nothing_to_review("This game has no moves yet.")
        try:
            review = load_review(game)
        except ReviewError as error:
            return _nothing_to_review(str(error))
        if not review.is_complete:
            self.app.engines.analyst.start()  # it loads while the screen is being built
        if game.result is None:
            game.assisted = True  # it could be resumed with the engine's advice
        return self._lay_out(game, review, int(ply) if ply.isdecimal() else 0)

    def _lay_out(self, game: Game, review: Review, ply: int) -> Element:
        self._game, self._review = game, review
        self._reader = viewpoint(game, self.app.profile)
        self._view = view = ReviewView(self, game, self._try)
        self._graph = Graph(game, view.go_to)
        self._accuracy = el("div.panel-section.review-accuracy")
        self._counts = el("div.panel-section.review-counts")
        self._card = el("div.review-card", tabindex=-1)
        self._content: MoveCard | Retry | None = None
        self._card_is_of: object = None
        self._drills = el("div")
        self._opening = opening = OpeningLabel(self)
        running = Running(self, game, review, self._draw_progress)
        head = el("header.panel-head", el("div", view.status, opening.element))
        view.stepper.element.prepend(button("Next mark", self._next_mark, style="soft"))
        self._stage = view.lay_out(
            aside(head, running.element, self._accuracy, self._graph.element, self._counts),
            self._card,
            view.moves.element,
            view.stepper.element,
            el(
                "div.toolbar",
                button("Retry all", partial(self._retry_after, 0), icon="undo", style="tool"),
                button("Grades", partial(show_grade_counts, review), icon="chart", style="tool"),
                button("Analyse", self._analyse, icon="analyse", style="tool"),
                button("Export", self._export, icon="download", style="tool"),
            ),
        )
        self._stage.classList.add("review")
        self.keys.update(
            ArrowLeft=partial(self._step, -1), ArrowRight=partial(self._step, 1), j=self._next_mark
        )
        view.evaluation.element.hidden = False
        view.orient(self._reader is not chess.BLACK)
        view.shown.connect(self._draw_position)
        view.go_to(ply)
        self._draw_progress()
        return self._stage

    def _draw_progress(self) -> None:
        self._view.show_grades(self._review)
        self._view.show_accuracies(self._review)
        self._graph.show(self._review)
        if self._opening.element.hidden and self._review.moves():
            self._opening.show(self._game.board)
        if self._review.is_complete and not self._drills.hasChildNodes():
            self._offer_drills()
        fill(self._accuracy, accuracy_table(self._review))
        if self._review.is_complete:
            fill(self._counts, grade_counts(self._review))
        if not self._view.is_aside and self._card_is_of != self._subject():
            self._draw_position()

    def _offer_drills(self) -> None:
        from app.ui.train.harvest import DrillLink

        link = DrillLink(self, self._game)
        link.show(self._review)
        self._drills.append(link.element)

    def _subject(self) -> object:
        """What the card is about. A deeper search makes a new move, and so a new card."""
        return self._review.move(self._view.ply) if self._view.ply else self._review.is_complete

    def _draw_position(self) -> None:
        view, review = self._view, self._review
        move, self._card_is_of = review.move(view.ply), self._subject()
        view.evaluation.show(review.score(view.ply))
        self._graph.point_at(view.ply, verdict(move) if move else f"After {view.ply} half-moves")
        if move:
            card = MoveCard(view, move, self._reader, partial(self._retry, move))
            self._show(card, card.parts)
            announce(card.spoken)
            return
        view.decorate()
        if view.ply:
            self._show(None, [el("p.muted", "This move is not graded yet.")])
        else:
            result = self._game.result.score if self._game.result else "*"
            self._show(None, [*overview(review, result, view.go_to), self._drills])

    def _show(self, content: MoveCard | Retry | None, parts: list[Element]) -> None:
        if isinstance(self._content, Retry):
            self._content.close()
        self._content = content
        had_focus = self._card.matches(":focus-within")
        release(self._card)
        fill(self._card, *parts)
        set_attribute(self._stage, "data-retrying", isinstance(content, Retry))
        if had_focus:
            self._card.focus()

    def _step(self, plies: int) -> None:
        if self._view.is_aside and isinstance(self._content, MoveCard):
            self._content.step(plies)
        else:
            self._view.go_to(self._view.ply + plies)

    def _next_mark(self) -> None:
        """After the last one comes the summary again."""
        marked = (move.ply for move in self._review.moves() if move.grade.is_error or move.grade.is_praise)
        self._view.go_to(next((ply for ply in marked if ply > self._view.ply), 0))

    def _mistake_after(self, ply: int) -> ReviewedMove | None:
        return next((move for move in self._review.mistakes(self._reader) if move.ply > ply), None)

    def _retry_after(self, ply: int) -> None:
        if mistake := self._mistake_after(ply):
            self._retry(mistake)
        else:
            toast(
                "There is no mistake to retry." if self._review.is_complete else "No mistake is found so far."
            )

    def _retry(self, mistake: ReviewedMove) -> None:
        self._view.go_to(mistake.ply - 1)
        go_on = partial(self._retry_after, mistake.ply) if self._mistake_after(mistake.ply) else None
        retry = Retry(self, self._view, mistake, go_on)
        self._show(retry, retry.parts)
        announce(f"Find a better move than {mistake.label}")

    def _try(self, move: chess.Move) -> None:
        if isinstance(self._content, Retry):
            self._content.play(move)

    def _analyse(self) -> None:
        self.app.go(f"analyse/{self._game.id}/{self._view.ply}")

    def _export(self) -> None:
        from app.pgn.convert import to_pgn
        from app.review.annotate import annotate
        from app.ui.exporting import open_export

        tree = to_pgn(self._game)
        annotate(tree, self._review)
        open_export(tree, self._view.position)


def _nothing_to_review(reason: str) -> Element:
    games = el("a.button.primary", "Choose a game", href="#games")
    return el("div.page", el("section.card", empty_state("chart", "Nothing to review", reason, games)))
