"""Rehearsing a repertoire."""

import chess

from app.browser.dom import Element, el, set_attribute, set_text
from app.controllers.learn.rehearsal import RehearsalController, books_to_train
from app.habits.workout import Kind
from app.ui import routes
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.celebration import celebrate
from app.ui.kit.controls import button, empty_state, relabel
from app.ui.kit.way_back import way_back_to_workout
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.wording.exercises import WRONG_EVENTS


class RehearseScreen(Screen[routes.Rehearse]):
    async def build(self) -> Element:
        side, part, moves = self.route.side, self.route.part, self.route.moves
        books = await books_to_train(self.app, side, part, moves)
        self._rehearsal = rehearsal = RehearsalController(self.app, self.scope, books)
        home = routes.Repertoire(side is not chess.BLACK).link
        if rehearsal.is_empty:
            build = el("a.button.primary", "Build a repertoire", href=home)
            advice = "Add the lines that you want to play, and train them here."
            return el("div.page", empty_state("openings", "Nothing to train yet", advice, build))
        self._panel = panel = BoardPanel(self, rehearsal.board)
        self._status = el("p.status", id="status", role="status")
        self._note, self._tally = el("p.teacher"), el("p.muted")
        self._hint = button("Hint", rehearsal.hint, icon="bulb")
        self._next = button("Next line", rehearsal.next, icon="next", style="primary")
        self._way_back = way_back_to_workout(self.app, Kind.REPERTOIRE)
        self._more = button("", rehearsal.go_on, icon="plus", style="plain" if self._way_back else "primary")
        self.keys.update(h=rehearsal.hint)
        self.scope.watch(rehearsal.board.changed, self._draw)
        self.scope.watch(rehearsal.completed, lambda: celebrate(self.app, panel.board.element, is_big=False))
        self._draw()
        buttons = el(
            "div.row.lesson-buttons",
            self._next,
            self._way_back,
            self._more,
            self._hint,
            el("a.button", "Done", href=self._way_back.getAttribute("href") if self._way_back else home),
        )
        chosen = " · ".join(filter(None, [part, f"To move {moves}" * bool(moves)]))
        return panel.lay_out(
            el("div.teaching", self._status, self._note, buttons, self._tally),
            panel.moves.element,
            panel.stepper,
            top=el("p.rehearsed", chosen) if chosen else None,
            kind="taught",
        )

    def _draw(self) -> None:
        rehearsal, attempt = self._rehearsal, self._rehearsal.attempt
        set_text(self._status, "Nothing more is due." if rehearsal.is_over else rehearsal.headline)
        is_wrong = attempt is not None and attempt.feedback.event in WRONG_EVENTS and not rehearsal.new_move
        set_attribute(self._status, "data-mood", "wrong" if is_wrong else None)
        set_text(self._note, rehearsal.note)
        left = "" if rehearsal.is_over else f" · {counted(rehearsal.left, 'move')} to go"
        set_text(self._tally, f"{rehearsal.right} right, {rehearsal.wrong} wrong{left}")
        self._hint.hidden = attempt is None or attempt.is_finished or rehearsal.new_move is not None
        self._next.hidden = not (attempt and attempt.is_finished and rehearsal.note)
        self._more.hidden = not rehearsal.is_over
        if self._way_back:
            self._way_back.hidden = not rehearsal.is_over
        relabel(self._more, "Learn more moves" if rehearsal.unseen else "Practise anyway")
        self._panel.board.show_shapes("rehearsal", rehearsal.arrows)
