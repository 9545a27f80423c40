"""Puts the analysis board together."""

from collections.abc import Callable
from functools import partial

import chess
import chess.pgn

from app.board import Board
from app.browser.address import replace_address
from app.browser.dom import Element, Event, el, fill, listen, release, set_attribute, set_text, window
from app.game.result import automatic_result
from app.game.status import result_text, side_name, spoken_move
from app.store.drafts import Drafts, players
from app.ui.analyse.autosave import Autosave
from app.ui.analyse.engine_lines import EngineLines
from app.ui.analyse.game_tools import GameTools
from app.ui.analyse.marks import mark_badges
from app.ui.analyse.move_tools import MoveTools
from app.ui.analyse.recent import show_recent
from app.ui.analyse.sources import find_draft
from app.ui.analyse.tree_view import TreeView
from app.ui.insights import Insights
from app.ui.kit.controls import Action, button
from app.ui.kit.move_entry import move_entry
from app.ui.kit.notices import announce
from app.ui.kit.stage import aside, stage
from app.ui.kit.stepper import Stepper
from app.ui.openings.label import OpeningLabel
from app.ui.screen import Screen


class AnalyseScreen(Screen):
    """`#analyse` is the last analysis. `#analyse/ID` is an earlier one or a library game, the latter
    also as `#analyse/ID/PLY`. Carry a `chess.Board`, with or without moves, or a `chess.pgn.Game`.
    """

    def build(self) -> Element:
        app = self.app
        self._drafts = Drafts(app.profile, app.now, app.store.new_id)
        self._draft = find_draft(app, self._drafts, self.argument, self.carried)
        self._tree = tree = self._draft.tree
        self._board = Board(self._play, app.settings, on_draw=lambda arrows: self._tools.keep_drawing(arrows))
        self._engine = EngineLines(self, self._board, self._play)
        self._insights = Insights(self._board, self._engine.hide_arrow)
        self._moves = TreeView(self._go_to, lambda event: self._tools.open_menu(event))
        self._tools = MoveTools(self, tree, self._moves.name, self._edited)
        self._stepper = Stepper(
            first=self._step(tree.to_start),
            previous=self._step(tree.back),
            next=self._step(tree.forward),
            last=self._step(tree.to_end),
            flip=lambda: self._orient(not self._board.bottom),
        )
        self._stepper.element.prepend(move_entry(lambda: tree.board, self._play))
        self._status = el("p.muted", id="status", role="status")
        self._opening = OpeningLabel(self)
        self._has_left = False
        self._choices = el("div.continuations-bar", role="group", aria_label="Next moves")
        self._insights_toggle = button("Insights", self._toggle_insights, icon="eye", style="tool")
        self._game_tools = GameTools(app, tree)
        self._bind_keys()

        self._autosave = Autosave(self, self._drafts, self._draft)
        replace_address("analyse")  # a reload finds the changes, not the link or game they began with
        self._orient(self._draft.bottom)
        self._redraw_moves()
        self.run(self._scroll_once_in_page())
        return self._lay_out()

    def leave(self) -> None:
        self._has_left = True
        super().leave()

    def _lay_out(self) -> Element:
        title = players(self._tree.game) or "Analysis board"
        top = el(
            "div.analyse-strip",
            el(
                "div.analyse-title",
                el("h1", title, title=title),
                el("div", self._status, self._opening.element),
            ),
            button("Recent", self._show_recent, icon="history", style="quiet"),
            button("New", lambda: self.app.go("analyse", chess.Board()), icon="plus", style="quiet"),
        )
        content = stage(
            self._board.element,
            self._engine.element,
            self._moves.element,
            self._choices,
            aside(self._insights.element),
            self._stepper.element,
            el("div.toolbar", self._insights_toggle, *self._tools.buttons),
            self._game_tools.toolbar,
            self._tools.menu,
            top=top,
            bottom=self._game_tools.strip,
            beside=self._engine.bar.element,
        )
        content.classList.add("analyse")
        return content

    def _bind_keys(self) -> None:
        def space(event: Event) -> None:
            # On any other control, the space bar belongs to that control.
            if event.key == " " and event.target.matches("body, .move-tree, .move"):
                event.preventDefault()
                self._engine.play_best()

        def switch_line(step: int, otherwise: Action) -> None:
            if not tree.switch_line(step):
                otherwise()

        tree = self._tree
        self.on_leave(listen(window, "keydown", space))
        self.keys.update(
            self._stepper.keys,
            ArrowUp=self._step(partial(switch_line, -1, tree.to_start)),
            ArrowDown=self._step(partial(switch_line, 1, tree.to_end)),
            Delete=self._tools.delete,
            c=self._tools.comment,
            i=self._toggle_insights,
            l=self._engine.toggle,
        )

    # Events

    def _step(self, change: Callable[[], object]) -> Action:
        def step() -> None:
            change()
            self._draw()
            announce(self._moves.name(self._tree.node))

        return step

    def _go_to(self, node: chess.pgn.GameNode) -> None:
        self._step(partial(self._tree.go_to, node))()

    def _play(self, *moves: chess.Move) -> None:
        if self._tree.play(*moves):
            self._edited()
        else:
            self._draw()
        before = self._tree.board.copy(stack=1)
        move = before.pop()
        self.app.play_move_sound(before, move)
        announce(spoken_move(before, move))

    def _edited(self) -> None:
        if self._has_left:  # a toast's Undo outlives the screen
            self._drafts.save_edit(self._draft)
            self.app.go(f"analyse/{self._draft.id}")
            return
        self._autosave.after_edit()
        self._redraw_moves()

    def _show_recent(self) -> None:
        self._autosave.now()
        show_recent(self._drafts, self._draft.id)

    def _orient(self, bottom: chess.Color) -> None:
        self._draft.bottom = bottom
        self._board.orient(bottom)
        set_attribute(self._engine.bar.element, "data-bottom", chess.COLOR_NAMES[bottom])

    def _toggle_insights(self) -> None:
        self.app.change_setting("insights_in_analysis", not self.app.settings.insights_in_analysis)
        self._draw()

    # Drawing

    def _redraw_moves(self) -> None:
        self._moves.show(self._tree.game)
        self._draw()

    def _draw(self) -> None:
        node, position = self._tree.node, self._tree.board
        result = automatic_result(position)
        self._board.show(position, movable=chess.COLORS)
        self._board.show_drawing(node.arrows())
        self._board.show_badges(mark_badges(node))
        self._engine.show(position)
        self._opening.show(position)
        wants_insights = self.app.settings.insights_in_analysis
        self._insights.show(position if wants_insights else None)
        self._insights_toggle.ariaPressed = str(wants_insights).lower()
        self._stepper.show(at_start=node.parent is None, at_end=node.is_end())
        self._tools.draw()
        self._draw_choices()
        self._moves.mark(node)
        self._game_tools.draw()
        to_move = f"{'Check! ' if position.is_check() else ''}{side_name(position.turn)} to move"
        set_text(self._status, result_text(result, position.turn) if result else to_move)

    def _draw_choices(self) -> None:
        nodes = self._tree.node.variations
        for old in self._choices.children:
            release(old)
        buttons = (button(self._moves.name(node), partial(self._go_to, node)) for node in nodes)
        fill(self._choices, *(buttons if len(nodes) > 1 else ()))

    async def _scroll_once_in_page(self) -> None:
        self._moves.scroll_to_current()
