"""The repertoire on the Openings screen: the moves prepared in a position, and what is left open."""

from functools import partial

import chess
from chess.pgn import Arrow

from app.board import Board
from app.browser.dom import Element, el, fill, release, set_text
from app.browser.files import download
from app.controllers.learn.repertoire import Choice, RepertoireController
from app.core.positions import side_name
from app.learn.repertoire.trees import tree_of
from app.pgn import safe_file_name, write_pgn
from app.uci.interface import EngineError
from app.ui import routes
from app.ui.dialogs.repertoire import import_repertoire
from app.ui.kit.controls import button, choices, icon_button
from app.ui.kit.long_work import with_progress
from app.ui.kit.menu import Item, Items
from app.ui.kit.notices import toast
from app.ui.kit.stage import aside
from app.ui.kit.words import counted
from app.ui.screen import AnyScreen
from app.ui.screens.openings.overview import Overview
from app.wording.repertoire import doubt_text, prompt


class RepertoireView:
    def __init__(self, screen: AnyScreen, repertoire: RepertoireController, board: Board) -> None:
        self._app, self._repertoire, self._board = screen.app, repertoire, board
        self._status = el("p.status", id="status", role="status")
        self._add = button("Add this line", repertoire.add_line, icon="plus", style="primary")
        self._choices = el("ul.prepared")
        sides = choices(
            "Repertoire",
            {chess.COLOR_NAMES[color]: f"As {side_name(color)}" for color in chess.COLORS},
            chess.COLOR_NAMES[repertoire.side],
            lambda side: screen.app.go(routes.Repertoire(side == "white", repertoire.explorer.line)),
        )
        self.parts = (
            el(
                "div.repertoire-here",
                sides,
                el("div.repertoire-prompt", self._status, self._add),
                self._choices,
            ),
            aside(Overview(screen.app, screen.scope, repertoire).element),
        )
        self.fill_up = button("From my games", self._build, icon="games", style="tool")
        screen.scope.watch(repertoire.board.changed, self._draw)
        self._draw()

    def items(self) -> Items:
        return (
            Item("From my games", self._build, "games"),
            Item("Learn afresh from here", self._repertoire.start_afresh, "first"),
            Item("Import", partial(import_repertoire, self._app, self._repertoire.side), "upload"),
            Item("Export", self._export, "download"),
        )

    def _draw(self) -> None:
        repertoire, board = self._repertoire, self._repertoire.board.position
        moves = repertoire.choices
        prepared = [choice.move for choice in moves if choice.step and not choice.step.is_aside]
        is_own = board.turn == repertoire.side
        set_text(self._status, prompt(is_own=is_own, is_prepared=bool(prepared), is_new=repertoire.can_add))
        self._add.hidden = not repertoire.can_add
        release(self._choices)
        fill(self._choices, *(self._choice(board, choice) for choice in moves))
        color = "green" if is_own else "blue"
        arrows = [Arrow(move.from_square, move.to_square, color=color) for move in prepared]
        self._board.show_shapes("repertoire", arrows)

    def _choice(self, board: chess.Board, choice: Choice) -> Element:
        repertoire, move, step = self._repertoire, choice.move, choice.step
        whose = "of masters" if board.turn == repertoire.side else "at your level"
        go = el(
            "button",
            el("strong", board.san(move)),
            None
            if choice.share is None or step
            else el("span.odds-bar", el("span", style=f"width: {choice.share:.0%}")),
            el("span.muted", f"{choice.share:.0%} {whose}" if choice.share is not None else ""),
            el("span.tag.prepared-tag", "Set aside" if step.is_aside else "Prepared") if step else None,
            type="button",
            on_click=lambda _: repertoire.board.play(move),
        )
        if step is None:
            return el("li", go)
        remove = icon_button(f"Remove {board.san(move)}", partial(repertoire.remove, move), "trash")
        pause = icon_button(
            f"Take {board.san(move)} up again" if step.is_aside else f"Set {board.san(move)} aside",
            partial(repertoire.set_aside, move, is_aside=not step.is_aside),
            "resume" if step.is_aside else "pause",
        )
        doubt = None
        if step.better and board.is_legal(better := chess.Move.from_uci(step.better)):
            swap = button(f"Play {board.san(better)} instead", partial(repertoire.replace, move, better))
            keep = button("Keep it", partial(repertoire.keep, move), style="quiet")
            doubt = el("div.note", el("p", doubt_text(board, move, better)), el("div.row", swap, keep))
        return el(
            "li",
            go,
            pause,
            remove,
            el("p.muted", step.note) if step.note else None,
            doubt,
            data_aside=step.is_aside,
        )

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
        book, title = self._repertoire.whole, f"{side_name(self._repertoire.side)} repertoire"
        if book.steps:
            download(safe_file_name(title), write_pgn(tree_of(book, title)), "application/x-chess-pgn")
        else:
            toast("There is nothing to export yet. Add a line first.")
