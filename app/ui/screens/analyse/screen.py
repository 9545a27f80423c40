"""Puts the analysis board together."""

from functools import partial

import chess

from app.browser.address import replace_address
from app.browser.dom import Element, Event, el, fill, listen, release, set_pressed, set_text, window
from app.controllers.analyse.analysis import AnalysisController
from app.controllers.analyse.analysis_sources import find_draft
from app.controllers.learn.explorer import Explorer
from app.library.chapters import find_chapter
from app.library.drafts import Drafts, heading
from app.pgn import parse_link
from app.ui import routes
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.controls import button
from app.ui.kit.explorer import ExplorerView
from app.ui.kit.insights import Insights
from app.ui.kit.long_work import late_progress
from app.ui.kit.menu import menu_button
from app.ui.kit.opening_label import opening_of
from app.ui.kit.stage import aside, dock
from app.ui.screen import Screen
from app.ui.screens.analyse.chapter_bar import chapter_bar
from app.ui.screens.analyse.engine_lines import EngineView
from app.ui.screens.analyse.game_tools import GameTools
from app.ui.screens.analyse.marks import mark_badges
from app.ui.screens.analyse.move_tools import MoveTools
from app.ui.screens.analyse.recent import show_recent
from app.ui.screens.analyse.tree_view import TreeView
from app.wording.status import position_text


class AnalyseScreen(Screen[routes.Analyse]):
    async def build(self) -> Element:
        app, route = self.app, self.route
        drafts = Drafts(app.profile, app.now, app.store.new_id)
        source = parse_link(f"#{route.fragment}") or route.id if route.shown is None else route.shown
        with late_progress("Reading the game") as show_progress:
            draft = await find_draft(app, drafts, source, route.ply, show_progress)
        self._chapter = await find_chapter(app.library, draft.game_id, app.opened.finder.filter.collection)
        self._analysis = analysis = AnalysisController(app, self.scope, drafts, draft)
        self._tree = draft.tree
        self._panel = BoardPanel(self, analysis.board, lists_moves=False, on_draw=analysis.keep_drawing)
        self._engine = EngineView(self, analysis, self._panel)
        self._insights = Insights(self._panel.board, self._engine.hide_arrow)
        self._moves = TreeView(analysis.go_to, lambda event: self._tools.open_menu(event))
        self._tools = MoveTools(analysis, self._moves.name, app.profile)
        self._title = el("h1")
        self._status = el("p.muted", id="status", role="status")
        self._choices = el("div.continuations-bar", role="group", aria_label="Next moves")
        self._insights_toggle = button("Insights", self._toggle_insights, icon="eye", style="tool")
        self._explorer_toggle = button("Explorer", analysis.toggle_explorer, icon="openings", style="tool")
        self._explorer = el("div.notes")
        self._explored: Explorer | None = None
        self._comment = el("p.shown-comment", aria_hidden=True)  # the move list has it too
        self._game_tools = GameTools(app, analysis)
        self._panel.mark_stage("annotated", bool(self._chapter or draft.tree.game.comments))
        self._bind_keys()
        self.scope.watch(analysis.edited, lambda: self._moves.show(draft.tree))
        self.scope.watch(analysis.board.changed, self._draw)
        analysis.edited_after_leaving.connect(lambda: app.go(routes.Analyse(draft.id)))
        replace_address(
            routes.Analyse().address
        )  # a reload finds the changes, not the link or game they began with
        self._moves.show(draft.tree)
        self._draw()
        self.on_entering(self._moves.scroll_to_current)
        return self._lay_out()

    def _lay_out(self) -> Element:
        top = el(
            "div.analyse-strip",
            el(
                "div.analyse-title",
                self._title,
                el("div", self._status, opening_of(self, self._analysis.board)),
            ),
            None if self._chapter else self._game_tools.review_button(),
            button("Recent", self._show_recent, icon="history", style="quiet"),
            button(
                "New", lambda: self.app.go(routes.Analyse(shown=chess.Board())), icon="plus", style="quiet"
            ),
        )
        spare = self._game_tools.buttons
        menu = menu_button(lambda: (*self._tools.items(), *self._game_tools.items()))
        return self._panel.lay_out(
            chapter_bar(self.app, self._chapter) if self._chapter else None,
            self._comment,
            self._engine.element,
            self._moves.element,
            self._choices,
            aside(self._insights.element, self._explorer),
            dock(
                self._panel.stepper, self._explorer_toggle, self._insights_toggle, *spare, menu, spare=spare
            ),
            top=top,
            bottom=self._game_tools.strip,
            kind="analyse",
        )

    def _bind_keys(self) -> None:
        analysis = self._analysis

        def space(event: Event) -> None:
            # On any other control, the space bar belongs to that control.
            if event.key == " " and event.target.matches("body, .move-tree, .move"):
                event.preventDefault()
                analysis.play_best()

        self.scope.on_close(listen(window, "keydown", space))
        self.keys.update(
            ArrowUp=partial(analysis.switch_line, -1),
            ArrowDown=partial(analysis.switch_line, 1),
            Delete=analysis.delete,
            c=self._tools.comment,
            e=analysis.toggle_explorer,
            i=analysis.toggle_insights,
            l=lambda: analysis.engine.turn(not analysis.engine.is_on),
        )

    def _toggle_insights(self) -> None:
        self._analysis.toggle_insights()
        self._insights.element.scrollIntoView(False)  # on a phone they lie below the moves

    def _show_recent(self) -> None:
        self._analysis.save_draft()
        show_recent(self._analysis.drafts, self._analysis.draft.id)

    def _draw(self) -> None:
        node, position, wants_insights = self._tree.node, self._tree.board, self._analysis.shows_insights
        self._title.textContent = self._title.title = heading(self._tree.game) or "Analysis board"
        self._panel.board.show_drawing(node.arrows())
        self._panel.board.show_badges(mark_badges(node))
        self._insights.show(position if wants_insights else None)
        set_pressed(self._insights_toggle, wants_insights)
        self._draw_explorer()
        self._panel.mark_stage("aside", wants_insights or self._explored is not None)
        set_text(self._comment, self._tree.comment)
        self._draw_choices()
        if self._tree.is_large:
            self._moves.show(self._tree)
        self._moves.mark(node)
        self._game_tools.draw()
        set_text(self._status, position_text(position))

    def _draw_explorer(self) -> None:
        analysis, explorer = self._analysis, self._analysis.explorer
        set_pressed(self._explorer_toggle, explorer is not None)
        if explorer is not self._explored:
            self._explored = explorer
            release(self._explorer)
            fill(self._explorer)
            if explorer:
                self._explorer.append(ExplorerView(analysis.exploring, explorer, self._panel.board).element)

    def _draw_choices(self) -> None:
        nodes = self._tree.node.variations
        for old in self._choices.children:
            release(old)
        buttons = (button(self._moves.name(node), partial(self._analysis.go_to, node)) for node in nodes)
        fill(self._choices, *(buttons if len(nodes) > 1 else ()))
