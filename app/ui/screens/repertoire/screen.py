"""The Repertoire screen: the moves prepared in a position, and what the repertoire leaves open."""

from functools import partial

import chess
from chess.pgn import Arrow

from app.browser.address import replace_address
from app.browser.dom import Element, el, fill, release, set_text
from app.browser.files import download
from app.controllers.repertoire import Choice, RepertoireController
from app.learn.repertoire.trees import tree_of
from app.pgn import safe_file_name, write_pgn
from app.uci.interface import EngineError
from app.ui import routes
from app.ui.dialogs.repertoire import import_repertoire
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.controls import button, icon_button
from app.ui.kit.long_work import with_progress
from app.ui.kit.notices import toast
from app.ui.kit.stage import aside
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.repertoire.overview import Overview
from app.wording.repertoire import doubt_text, prompt
from app.wording.status import side_name


class RepertoireScreen(Screen[routes.Repertoire]):
    async def build(self) -> Element:
        app, side = self.app, self.route.side
        self._repertoire = repertoire = RepertoireController(app, self.scope, side, self.route.line)
        self._panel = panel = BoardPanel(self, repertoire.board)
        self._status = el("p.status", id="status", role="status")
        self._add = button("Add this line", repertoire.add_line, icon="plus", style="primary")
        self._choices = el("ul.prepared")
        self.scope.watch(repertoire.board.changed, self._draw)
        self._draw()
        sides = (
            el(
                "a",
                f"As {side_name(color)}",
                href=routes.Repertoire(color).link,
                aria_current="page" if color == side else None,
            )
            for color in chess.COLORS
        )
        tools = el(
            "div.toolbar",
            button("From my games", self._build, icon="games", style="tool"),
            button("Import", partial(import_repertoire, app, side), icon="upload", style="tool"),
            button("Export", self._export, icon="download", style="tool"),
            button(
                "Explorer", lambda: app.go(routes.Openings(repertoire.line)), icon="openings", style="tool"
            ),
        )
        return panel.lay_out(
            el("div.repertoire-here", el("div.repertoire-prompt", self._status, self._add), self._choices),
            aside(Overview(self.scope, repertoire).element),
            panel.moves.element,
            panel.stepper,
            tools,
            top=el("nav.puzzle-tabs", *sides, aria_label="Colour"),
            kind="repertoire",
        )

    def _draw(self) -> None:
        repertoire, board = self._repertoire, self._repertoire.board.position
        choices = repertoire.choices
        prepared = [choice.move for choice in choices if choice.step]
        replace_address(routes.Repertoire(repertoire.side, repertoire.line).address)
        is_own = board.turn == repertoire.side
        set_text(self._status, prompt(is_own=is_own, is_prepared=bool(prepared), is_new=repertoire.can_add))
        self._add.hidden = not repertoire.can_add
        release(self._choices)
        fill(self._choices, *(self._choice(board, choice) for choice in choices))
        color = "green" if is_own else "blue"
        arrows = [Arrow(move.from_square, move.to_square, color=color) for move in prepared]
        self._panel.board.show_shapes("repertoire", arrows)

    def _choice(self, board: chess.Board, choice: Choice) -> Element:
        repertoire, move, step = self._repertoire, choice.move, choice.step
        whose = "of masters" if board.turn == repertoire.side else "at your level"
        go = el(
            "button",
            el("strong", board.san(move)),
            None
            if choice.share is None
            else el("span.odds-bar", el("span", style=f"width: {choice.share:.0%}")),
            el("span.muted", f"{choice.share:.0%} {whose}" if choice.share is not None else ""),
            el("span.tag.prepared-tag", "Prepared") if step else None,
            type="button",
            on_click=lambda _: repertoire.play(move),
        )
        if step is None:
            return el("li", go)
        remove = icon_button(f"Remove {board.san(move)}", partial(repertoire.remove, move), "trash")
        doubt = None
        if step.better and board.is_legal(better := chess.Move.from_uci(step.better)):
            swap = button(f"Play {board.san(better)} instead", partial(repertoire.replace, move, better))
            keep = button("Keep it", partial(repertoire.keep, move), style="quiet")
            doubt = el("div.note", el("p", doubt_text(board, move, better)), el("div.row", swap, keep))
        return el("li", go, remove, el("p.muted", step.note) if step.note else None, doubt)

    async def _build(self) -> None:
        repertoire = self._repertoire
        if not (lines := await repertoire.lines_from_games()):
            return
        try:
            doubts = sum(await with_progress("Checking your moves", repertoire.check(lines), len(lines)))
        except EngineError as error:
            toast(f"The moves could not be checked. {error}")
            return
        if doubts:
            toast(f"The engine dislikes {counted(doubts, 'move')} of yours, and offers better.")

    def _export(self) -> None:
        book, title = self._repertoire.book, f"{side_name(self._repertoire.side)} repertoire"
        if book.steps:
            download(safe_file_name(title), write_pgn(tree_of(book, title)), "application/x-chess-pgn")
        else:
            toast("There is nothing to export yet. Add a line first.")
