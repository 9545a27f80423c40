"""Puts the Openings screen together."""

import asyncio
import functools
from collections.abc import Sequence
from typing import Any

import chess
from chess.pgn import Arrow

from app.board import Board
from app.browser.address import replace_address
from app.browser.assets import AssetError
from app.browser.dom import Element, el, set_text
from app.game.status import spoken_move
from app.openings.line import line_address, read_line
from app.openings.names import Opening, OpeningNames
from app.openings.own import OwnTable
from app.openings.table import OpeningTable
from app.ui.kit.controls import button, choices
from app.ui.kit.long_work import in_slices
from app.ui.kit.move_entry import move_entry
from app.ui.kit.move_list import MoveList
from app.ui.kit.notices import announce, toast
from app.ui.kit.stage import stage
from app.ui.kit.stepper import Stepper
from app.ui.openings.continuations import ContinuationTable
from app.ui.openings.data import opening_names, opening_table
from app.ui.openings.search import Search
from app.ui.screen import Screen

_SOURCES = {"masters": "Masters", "own": "Your games"}
_SIDES = {"both": "All", "white": "As White", "black": "As Black"}
_NOTHING = {
    "masters": "Too few master games reached this position. Step back, or play on from here.",
    "own": "None of your games went on from this position. Play some, or import them under Games.",
}

# Reading a large library takes a while, so its table outlives the screen.
_own_table = functools.lru_cache(maxsize=1)(OwnTable)


class OpeningsScreen(Screen):
    """`#openings/e2e4,e7e5` opens at the end of that line."""

    def build(self) -> Element:
        line, refused = read_line(self.argument)
        if refused:
            toast(f"The line in this link stops early: “{refused[:12]}” is not a legal move there.")
        self._position = chess.Board()
        self._line: list[tuple[chess.Move, str]] = []  # with SAN; it may go on beyond the position
        self._source, self._side = "masters", "both"
        self._data: tuple[OpeningNames, OpeningTable] | None = None
        self._reading: asyncio.Task[Any] | None = None

        self._board = board = Board(self._play, self.app.settings)
        self._name = el("p.status", id="status", role="status")
        self._moves = MoveList(self._position, self._go_to)
        self._stepper = Stepper(
            first=lambda: self._go_to(0),
            previous=lambda: self._go_to(self._position.ply() - 1),
            next=lambda: self._go_to(self._position.ply() + 1),
            last=lambda: self._go_to(len(self._line)),
            flip=lambda: board.orient(not board.bottom),
        )
        self._stepper.element.prepend(move_entry(lambda: self._position, self._play))
        self._search = Search(self._open)
        self._table = ContinuationTable(self._play, self._point)
        self._table.element.hidden = True
        self._message = el("p.muted", "Loading the openings…")
        self._scroller = el("div.explorer-table", self._table.element, self._message)
        self._progress = el("progress", aria_label="Reading your games", hidden=True)
        self._sides = choices("Your side", _SIDES, self._side, self._choose_side)
        self._sides.hidden = True
        self._play_on = button("Play from here", self._carry_to_play, icon="computer", style="tool")
        self.keys.update(self._stepper.keys, **{"/": self._search.box.focus})
        self._follow(line)
        self.run(self._load())
        return stage(
            board.element,
            el("header.panel-head.explorer-head", self._name),
            el("div.explorer-search", self._search.box),
            self._search.results,
            el(
                "div.explorer",
                choices("Games", _SOURCES, self._source, self._choose_source),
                self._sides,
                self._progress,
                self._scroller,
            ),
            el("div.explorer-line", self._moves.element),
            self._stepper.element,
            el("div.toolbar", self._play_on, button("Analyse", self._analyse, icon="analyse", style="tool")),
        )

    async def _load(self) -> None:
        try:
            self._data = await asyncio.gather(opening_names(), opening_table())
        except AssetError as error:
            set_text(self._message, str(error))
            return
        self._search.use(self._data[0])
        self._go_to(self._position.ply())

    def _play(self, move: chess.Move) -> None:
        ply = self._position.ply()
        if ply == len(self._line) or self._line[ply][0] != move:
            self._line[ply:] = [(move, self._position.san(move))]
        self.app.play_move_sound(self._position, move)
        announce(spoken_move(self._position, move))
        self._go_to(ply + 1)

    def _open(self, opening: Opening) -> None:
        self._follow(opening.moves)
        self._board.focus()

    def _follow(self, moves: Sequence[chess.Move]) -> None:
        self._position = chess.Board()
        self._line = [(move, self._position.san_and_push(move)) for move in moves]
        self._go_to(len(moves))

    def _go_to(self, ply: int) -> None:
        ply = max(0, min(ply, len(self._line)))
        position = self._position
        for move, _ in self._line[position.ply() : ply]:
            position.push(move)
        while position.ply() > ply:
            position.pop()
        self._scroller.scrollTop = 0
        self._point(None)
        self._board.show(position, movable=chess.COLORS)
        self._moves.show([san for _, san in self._line], ply)
        self._stepper.show(at_start=ply == 0, at_end=ply == len(self._line))
        self._play_on.disabled = position.is_game_over()
        opening = self._data[0].of_game(position) if self._data else None
        set_text(self._name, str(opening or ("Starting position" if ply == 0 else "Openings")))
        replace_address(line_address(position.move_stack))
        self._draw_table()

    def _draw_table(self) -> None:
        if self._data is None:
            return
        _, masters = self._data
        if self._source == "masters":
            entries = masters.continuations(self._position)
        else:
            side = None if self._side == "both" else self._side == "white"
            entries = _own_table(self.app.profile).continuations(self._position, side)
        self._table.show(self._position, entries)
        set_text(self._message, "" if entries or not self._progress.hidden else _NOTHING[self._source])

    def _point(self, move: chess.Move | None) -> None:
        arrows = [Arrow(move.from_square, move.to_square, color="blue")] if move else []
        self._board.show_shapes("explorer", arrows)

    def _choose_side(self, side: str) -> None:
        self._side = side
        self._draw_table()

    def _choose_source(self, source: str) -> None:
        self._source = source
        self._sides.hidden = self._progress.hidden = source == "masters"
        if self._reading:
            self._reading.cancel()
        self._reading = self.run(self._read_library()) if source == "own" else None
        self._draw_table()

    async def _read_library(self) -> None:
        async for share, is_time_to_draw in in_slices(_own_table(self.app.profile).refresh()):
            if is_time_to_draw:
                self._progress.value = share
        self._progress.hidden = True
        self._draw_table()

    def _carry_to_play(self) -> None:
        self.app.go("play", self._position.copy())

    def _analyse(self) -> None:
        self.app.go("analyse", self._position.copy())
