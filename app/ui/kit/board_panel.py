"""The board with all that goes with it on any screen: its moves, the buttons and keys that step through them,
a field to type into, and the evaluation bar. It draws a `BoardState`."""

from collections.abc import Callable
from functools import partial

import chess
from chess.pgn import Arrow

from app.board import Board
from app.browser.dom import Element, Event, el, listen, set_attribute, window
from app.controllers.board.board_state import BoardState
from app.core.positions import numbered_san
from app.ui.kit.controls import icon_button
from app.ui.kit.evaluation_bar import EvaluationBar
from app.ui.kit.move_list import MoveList
from app.ui.kit.notices import announce, toast
from app.ui.kit.refusal import Refusal
from app.ui.kit.stage import stage
from app.ui.screen import AnyScreen
from app.wording.status import spoken_move


class BoardPanel:
    """Place `moves.element` and `stepper` in the panel. Without `lists_moves`, the screen shows its own."""

    def __init__(
        self,
        screen: AnyScreen,
        state: BoardState,
        *,
        takes_moves: bool = True,
        lists_moves: bool = True,
        on_draw: Callable[[list[Arrow]], object] | None = None,
    ) -> None:
        self._app = screen.app
        self._lists_moves = lists_moves
        self._stage: Element | None = None
        self._marks: dict[str, bool] = {}
        self.state = state
        self.printed_game: Callable[[], chess.pgn.Game] | None = None  # by default, the moves shown
        self.board = Board(state.input, on_draw=on_draw)
        self._refusal = Refusal(screen.scope, self.board)
        self.evaluation = EvaluationBar()
        self.evaluation.element.hidden = True
        self.moves = MoveList(state.seek, screen.app.settings.notation)
        first, previous, following = partial(state.seek, 0), partial(state.step, -1), partial(state.step, 1)

        def last() -> None:
            state.seek(len(state.cursor.line))

        self._backward = (
            icon_button("First move", first, "first"),
            icon_button("Previous move", previous, "previous"),
        )
        self._forward = icon_button("Next move", following, "next"), icon_button("Last move", last, "last")
        self.stepper = el(
            "div.stepper",
            self._move_entry() if takes_moves else None,
            icon_button("Flip board", state.flip, "flip"),
            *self._backward,
            *self._forward,
        )
        screen.keys.update(ArrowLeft=previous, ArrowRight=following, f=state.flip)
        screen.keys.update(Home=first, ArrowUp=first, End=last, ArrowDown=last)
        screen.scope.watch(state.changed, self._draw)
        screen.scope.watch(state.input.refused, self._refusal.show)
        screen.scope.watch(state.input.changed, self._clear_the_way)
        screen.scope.watch(state.moved, self._tell_move)
        screen.scope.watch(state.stepped, self._tell_step)
        screen.scope.on_close(listen(window, "beforeprint", lambda _: self._print()))
        screen.on_entering(self.moves.scroll_to_current)
        self._draw()

    def lay_out(
        self,
        *panel: Element | None,
        top: Element | None = None,
        bottom: Element | None = None,
        kind: str = "plain",
    ) -> Element:
        self._stage = stage(
            self.board.element, *panel, top=top, bottom=bottom, beside=self.evaluation.element, kind=kind
        )
        for name, holds in self._marks.items():
            set_attribute(self._stage, f"data-{name}", holds)
        return self._stage

    def mark_stage(self, name: str, holds: bool) -> None:
        """Tell the style sheets of a state that changes the layout, before or after `lay_out`."""
        if self._stage and self._marks.get(name) != holds:
            set_attribute(self._stage, f"data-{name}", holds)
        self._marks[name] = holds

    def show_evaluation(self, is_shown: bool) -> None:
        self.evaluation.element.hidden = not is_shown
        self.mark_stage("evaluated", is_shown)

    def _draw(self) -> None:
        state, cursor = self.state, self.state.cursor
        self.board.orient(state.bottom)
        self.board.draw()
        self._refusal.follow(state.position)
        set_attribute(self.evaluation.element, "data-bottom", chess.COLOR_NAMES[state.bottom])
        if self._lists_moves:
            self.moves.show(cursor)
        for buttons, disabled in ((self._backward, cursor.at_start), (self._forward, cursor.at_end)):
            for button in buttons:
                button.disabled = disabled

    def _clear_the_way(self) -> None:
        """The words of a refusal may lie on the very square that the next try is for."""
        if self.state.input.selected is not None:
            self._refusal.hide()

    def _print(self) -> None:
        """The browser's own Print gives the game, not the buttons around it."""
        from app.ui.kit.paper import put_board_on_paper  # it brings the PGN writer with it

        put_board_on_paper(self.state, self.printed_game() if self.printed_game else None)

    def _tell_move(self, before: chess.Board, move: chess.Move) -> None:
        announce(spoken_move(before, move))
        self._app.play_move_sound(before, move)

    def _tell_step(self) -> None:
        before = self.state.cursor.board.copy(stack=1)
        announce(numbered_san(before, before.pop()) if before.move_stack else "Starting position")

    def _move_entry(self) -> Element:
        return el(
            "input.move-entry",
            type="text",
            aria_label="Type a move",
            placeholder="Type a move",
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            enterkeyhint="go",
            on_keydown=self._typed,
        )

    def _typed(self, event: Event) -> None:
        box = event.target
        if event.key == "Escape":
            box.blur()
        if event.key != "Enter" or not box.value.strip():
            return
        if not self.state.input.can_move:
            toast("No move can be made now.")
            return
        from app.controllers.board.typed_moves import type_moves  # it brings the PGN reader with it

        box.value, stopped = type_moves(self._app.profile, self.state, box.value.strip())
        if stopped:
            toast(stopped.problem)
            if stopped.fault:
                self._refusal.show(self.state.position, stopped.fault)
            box.selectionStart, box.selectionEnd = 0, len(stopped.tokens[len(stopped.moves)].text)
