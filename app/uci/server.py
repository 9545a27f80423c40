"""The Kibitz engine behind UCI, on anything that carries lines of text."""

import asyncio
import random
from collections import deque
from collections.abc import Awaitable, Callable

import chess

from app import ai
from app.engine.budget import Budget
from app.engine.notation import moves_to_mate, to_move
from app.engine.thinking import Thinking
from app.openings.table import OpeningTable
from app.uci import requests

_PAUSE_INTERVAL = 0.025  # seconds of search between looks at the input
_QUIET_START = 0.02  # the first depths pass too quickly to be worth reporting
_MAX_LINES = 256

# "max" is a keyword in the line that declares an option, so GUIs are offered it as "full".
_LEVELS = {"full" if name == "max" else name: style for name, style in ai.STYLES.items()}
_ACCEPTED_LEVELS = _LEVELS | ai.STYLES

_IDENTITY = (
    "id name Kibitz",
    "id author the Kibitz project",
    f"option name Hash type spin default {ai.DEFAULT_TABLE_MEGABYTES} min 1 max {ai.MAX_TABLE_MEGABYTES}",
    f"option name MultiPV type spin default 1 min 1 max {_MAX_LINES}",
    "option name UCI_Chess960 type check default false",
    "option name OwnBook type check default false",
    f"option name Level type combo default full {' '.join(f'var {name}' for name in _LEVELS)}",
    "uciok",
)


class UciServer:
    """Every `go` gets exactly one `bestmove`. Commands that arrive during a search wait for its end.

    `pause` must let the event loop deliver input, and `book` gives the opening table's file.
    """

    def __init__(
        self,
        send: Callable[[str], None],
        *,
        now: Callable[[], float],
        rng: random.Random,
        book: Callable[[], bytes | None],
        pause: Callable[[], Awaitable[None]],
    ) -> None:
        self._send = send
        self._now = now
        self._rng = rng
        self._book = book
        self._pause = pause
        self._opponent = ai.Opponent(now, rng)
        self._board: chess.Board | None = chess.Board()
        self._style = ai.FULL_STRENGTH
        self._own_book = False
        self._lines = 1
        self._chess960 = False
        self._task: asyncio.Task[None] | None = None
        self._stopped = asyncio.Event()
        self._endless = False
        self._waiting: deque[str] = deque()

    def receive(self, line: str) -> None:
        """Take one line of input. Call it inside a running event loop."""
        match line.split():
            case []:
                pass
            case ["stop" | "quit" | "ponderhit", *_]:
                self._stopped.set()
                if self._waiting:
                    self._waiting.append(line)  # it is meant for a waiting `go` as well
            case ["isready", *_]:
                self._opponent.wake()
                self._send("readyok")
            case _ if self._task is not None:
                self._waiting.append(line)
            case [command, *words]:
                try:
                    self._obey(command, words)
                except ValueError as error:
                    self._send(f"info string {command}: {error}")

    async def finish(self) -> None:
        """For the end of the input: answer what was asked, and stop any search that has no limit."""
        while self._task is not None:
            if self._endless:
                self._stopped.set()
            await self._task

    def _obey(self, command: str, words: list[str]) -> None:
        match command:
            case "uci":
                for line in _IDENTITY:
                    self._send(line)
            case "ucinewgame":
                self._opponent.forget()
                self._opponent.wake()
            case "setoption":
                self._set_option(*requests.parse_option(words))
            case "position":
                self._board = None  # after a refusal, a move for the last position would mislead
                self._board = requests.parse_position(words, chess960=self._chess960)
            case "go":
                self._go(words)
            case "debug" | "register":
                pass
            case _:
                raise ValueError("no such command")

    def _set_option(self, name: str, value: str) -> None:
        match name:
            case "hash":
                self._opponent.forget(requests.parse_number(value, 1, ai.MAX_TABLE_MEGABYTES))
            case "multipv":
                self._lines = requests.parse_number(value, 1, _MAX_LINES)
            case "uci_chess960":
                self._chess960 = requests.parse_switch(value)
            case "ownbook":
                self._own_book = requests.parse_switch(value)
            case "level" if value.lower() in _ACCEPTED_LEVELS:
                self._style = _ACCEPTED_LEVELS[value.lower()]
            case "level":
                raise ValueError(f"no level {value!r}; there are {', '.join(_LEVELS)}")
            case _:
                raise ValueError(f"no option {name!r}")

    def _go(self, words: list[str]) -> None:
        if self._board is None:
            self._send("info string go: the last position was refused")
            self._send("bestmove 0000")
            return
        go = requests.parse_go(words, self._board)
        if go.problems:
            self._send(f"info string go: ignored {' '.join(go.problems)}")
        self._stopped.clear()
        self._endless = go.waits or go.budget == Budget()
        self._task = asyncio.get_running_loop().create_task(self._answer(self._board, go))

    async def _answer(self, board: chess.Board, go: requests.Go) -> None:
        move = chess.Move.null()
        try:
            if board.legal_moves:
                move = self._book_move(board, go) or await self._search(board, go)
            else:
                self._send(f"info depth 0 score {'mate' if board.is_check() else 'cp'} 0")
            if go.waits:
                await self._stopped.wait()
        finally:
            self._send(f"bestmove {move.uci()}")
            self._task = None
            waiting, self._waiting = self._waiting, deque()
            for line in waiting:
                self.receive(line)

    def _book_move(self, board: chess.Board, go: requests.Go) -> chess.Move | None:
        if not self._own_book or self._lines > 1 or go.root_moves or self._endless:
            return None
        data = self._book()
        try:
            return ai.book_move(OpeningTable(data), board, self._style, self._rng) if data else None
        except ValueError as error:
            self._send(f"info string book: {error}")
            return None

    async def _search(self, board: chess.Board, go: requests.Go) -> chess.Move:
        thinking = self._opponent.think(
            board, self._style, go.budget, lines=self._lines, root_moves=go.root_moves
        )
        reported_depth = 0
        next_pause = _PAUSE_INTERVAL
        for _ in thinking.slices():
            seconds = thinking.seconds
            if thinking.depth > reported_depth and seconds >= _QUIET_START:
                reported_depth = thinking.depth
                self._report(thinking, board)
            if seconds >= next_pause:
                await self._pause()
                next_pause = thinking.seconds + _PAUSE_INTERVAL
                if self._stopped.is_set():
                    break
        self._report(thinking, board)
        return to_move(thinking.candidates[0].move, chess960=board.chess960)

    def _report(self, thinking: Thinking, board: chess.Board) -> None:
        seconds = thinking.seconds
        effort = f"nodes {thinking.nodes} nps {round(thinking.nodes / max(seconds, 0.001))}"
        for rank, candidate in enumerate(thinking.best_lines, start=1):
            mate = moves_to_mate(candidate.score)
            score = f"cp {candidate.score}" if mate is None else f"mate {mate}"
            line = " ".join(to_move(move, chess960=board.chess960).uci() for move in candidate.line)
            self._send(
                f"info depth {candidate.depth} multipv {rank} score {score} {effort} "
                f"time {round(seconds * 1000)} pv {line}"
            )
