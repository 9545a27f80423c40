"""Puts the Review screen together."""

import asyncio
from functools import partial

import chess.pgn
from chess.engine import PovScore

from app.browser.address import replace_address
from app.browser.dom import Element, el, fill, release, set_attribute, set_progress, set_text
from app.controllers.games.review import Onward, open_review
from app.core.tasks import Slot
from app.drawing.sprite import icon
from app.review import Grade, ReviewError, progress
from app.train.modes import Mode
from app.ui import routes
from app.ui.dialogs.own_names import ask_for_side
from app.ui.kit.controls import button, empty_state, relabel
from app.ui.kit.game_panel import GamePanel
from app.ui.kit.menu import Item, Items, menu_button
from app.ui.kit.notices import announce
from app.ui.kit.opening_label import OpeningLabel
from app.ui.kit.repertoire_note import repertoire_note
from app.ui.kit.stage import aside, dock
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.review.card import MoveCard, RetryCard, TrialCard
from app.ui.screens.review.graph import Graph
from app.ui.screens.review.report import accuracy_table, grade_counts, overview, show_report
from app.ui.screens.review.symbols import grade_symbol
from app.wording.verdicts import verdict

_SETTLE_SECONDS = 0.35


class ReviewScreen(Screen[routes.Review]):
    async def build(self) -> Element:
        try:
            self._controller = controller = await open_review(
                self.app, self.scope, self.route.id, self.route.ply or 0
            )
        except ReviewError as error:
            games = el("a.button.primary", "Choose a game", href=routes.Games().link)
            return el(
                "div.page", el("section.card", empty_state("chart", "Nothing to review", str(error), games))
            )
        game, board = controller.game, controller.board
        self._panel = panel = GamePanel(self, board, game)
        panel.printed_game = self._annotated
        self._graph = Graph(game, board.seek)
        self._report = el("div.review-report")
        self._card = el("div.review-card", tabindex=-1)
        self._content: MoveCard | RetryCard | TrialCard | None = None
        self._card_is_of: object = None
        self._grades: dict[int, Grade] = {}
        self._opening = OpeningLabel(self)
        self._state, self._bar = el("p.muted"), el("progress", max=1, aria_label="Review progress")
        self._toggle = button(
            "Cancel", lambda: controller.pause() if controller.is_running else controller.resume()
        )
        self._progress = el(
            "div.review-progress", el("div", self._state, self._bar), self._toggle, hidden=True
        )
        head = el("header.panel-head", el("div", panel.status, self._opening.element))
        self._onward = button("", controller.go_on, style="primary")
        report = button("Report", self._show_report, icon="chart", style="tool")
        analyse = button("Analyse", self._analyse, icon="analyse", style="tool")
        panel.show_evaluation(True)
        content = panel.with_players(
            aside(head, self._report),
            self._progress,
            self._card,
            panel.moves.element,
            self._graph.element,
            dock(
                panel.stepper, self._onward, report, analyse, menu_button(self._menu), spare=(report, analyse)
            ),
            kind="review",
        )
        self.keys.update(
            ArrowLeft=partial(controller.step, -1),
            ArrowRight=partial(controller.step, 1),
            j=controller.next_error,
        )
        self.scope.watch(board.changed, self._draw_position)
        noting = Slot(self.scope)
        self.scope.watch(board.changed, lambda: noting.start(self._note_move_in_address()))
        self.scope.watch(controller.progressed, self._draw_progress)
        if controller.identity.should_ask([game]):
            self.on_entering(self._ask_for_side)
        self._draw_progress()
        return content

    async def _note_move_in_address(self) -> None:
        """For a reload and for Back. It waits, since Safari refuses as many changes as a held key makes."""
        await asyncio.sleep(_SETTLE_SECONDS)
        controller = self._controller
        replace_address(routes.Review(controller.game.id, controller.board.cursor.ply or None).address)

    def _menu(self) -> Items:
        controller = self._controller
        return (
            Item("Next mistake", controller.next_error, "next"),
            Item("Try another move", controller.ask_why_not, "bulb"),
            Item("Retry all mistakes", partial(controller.retry_after, 0), "undo"),
            Item("Report", self._show_report, "chart"),
            Item("Analyse", self._analyse, "analyse"),
            Item("Export", self._export, "download"),
        )

    def _show_report(self) -> None:
        show_report(self._controller.review)

    def _analyse(self) -> None:
        self.app.go(routes.Analyse(self._controller.game.id, self._controller.board.cursor.ply))

    async def _ask_for_side(self) -> None:
        await ask_for_side(self._controller.identity, self._controller.game)

    def _draw_progress(self) -> None:
        controller, review = self._controller, self._controller.review
        if review.is_complete and not self._progress.hidden:
            announce("The review is complete.")
        self._progress.hidden = review.is_complete
        set_progress(self._bar, progress(review))
        set_text(self._state, "Reviewing…" if controller.is_running else "The review is paused.")
        relabel(self._toggle, "Cancel" if controller.is_running else "Resume")
        self._draw_grades()
        for color, strip in self._panel.strips.items():
            accuracy = review.accuracy(color)
            fill(strip.figure, *(() if accuracy is None else (el("b", f"{accuracy:.0f}%"), " accuracy")))
        self._graph.show(review)
        if self._opening.element.hidden and review.moves():  # the first grades need not wait for the names
            self._opening.show(controller.game.board)
        fill(self._report, accuracy_table(review), grade_counts(review) if review.is_complete else None)
        self._draw_position()

    def _draw_grades(self) -> None:
        for move in self._controller.review.moves():
            if self._grades.get(move.ply) is move.grade:
                continue
            cell = self._panel.moves.cell(move.ply)
            if move.ply in self._grades:
                cell.lastElementChild.remove()
            cell.append(grade_symbol(move.grade))
            set_attribute(cell, "data-grade", move.grade)
            self._grades[move.ply] = move.grade

    def _draw_position(self) -> None:
        controller, move, ply = self._controller, self._controller.move, self._controller.board.cursor.ply
        tried = move if controller.trial else None
        score = PovScore(tried.reply.score, not tried.color) if tried else controller.review.score(ply)
        self._panel.evaluation.show(score)
        played = controller.review.move(ply)
        self._graph.point_at(ply, verdict(played) if played else f"After {ply} half-moves")
        relabel(self._onward, controller.onward)
        self._onward.disabled = controller.onward is Onward.NOWHERE
        self._panel.mark_stage("summary", not (ply or controller.is_trying))
        had_focus = self._card.matches(":focus-within")
        # A deeper search makes a new move, and so a new card.
        about = (
            controller.retry
            or controller.trial
            or controller.is_asking
            or move
            or (ply, controller.review.is_complete, not ply and controller.drill_count)
        )
        if (about, controller.reader) != self._card_is_of:
            self._card_is_of = about, controller.reader
            self._draw_card()
        self._panel.board.show_shapes("review", controller.arrows)
        self._panel.board.show_badges(self._content.draw() if self._content else ())
        if had_focus and not self._card.querySelector(":focus:not([hidden])"):
            self._card.focus()

    def _draw_card(self) -> None:
        controller, retry, move = self._controller, self._controller.retry, self._controller.move
        if retry:
            self._content = RetryCard(controller, retry)
        elif controller.is_asking or (controller.trial and move is None):
            self._content = TrialCard(controller)
        else:
            self._content = MoveCard(controller, move) if move else None
        release(self._card)
        self._panel.mark_stage("trying", controller.is_trying)
        self._card.className = (
            f"review-card grade-{move.grade}"
            if move and not (retry or controller.is_asking)
            else "review-card"
        )
        if self._content:
            fill(self._card, *self._content.parts)
            announce(self._content.spoken)
        elif controller.board.cursor.ply:
            fill(self._card, el("p.muted", "This move is not graded yet."))
        else:
            note = repertoire_note(self.app, controller.game, controller.board.seek)
            fill(self._card, *overview(controller), note, self._way_to_drills())

    def _way_to_drills(self) -> Element:
        controller, row = self._controller, el("div.drill-link")
        if count := controller.drill_count:
            link = routes.Puzzles(Mode.GAME, controller.game.id).link
            row.append(el("a.button", icon("puzzles"), f"Drill {counted(count, 'mistake')}", href=link))
        if topic := controller.lesson_topic:
            row.append(el("a.button", "Take the lesson", href=routes.Lesson.about(topic).link))
        if controller.identity.is_open_question(controller.game):
            label = "Which side was yours?" if controller.reader is None else "Not your side?"
            row.append(button(label, self._ask_for_side, style="quiet"))
        return row

    def _export(self) -> None:
        from app.ui.dialogs.exporting import open_export

        open_export(self.app, self._annotated(), self._controller.board.position)

    def _annotated(self) -> chess.pgn.Game:
        from app.pgn.convert import to_pgn
        from app.wording.annotate import annotate

        tree = to_pgn(self._controller.game)
        annotate(tree, self._controller.review)
        return tree
