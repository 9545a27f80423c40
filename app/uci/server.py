"""The Kibitz engine behind UCI, on anything that carries lines of text."""

import asyncio
import math
import random
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace

import chess

from app import ai
from app.engine.budget import DEFAULT_OVERHEAD, Budget
from app.engine.notation import moves_to_mate, to_move
from app.engine.thinking import Thinking
from app.human import move_odds
from app.levels import level_by_id
from app.openings.table import Continuation, OpeningTable
from app.uci import requests

_PAUSE_INTERVAL = 0.025  # seconds of search between looks at the input
_QUIET_START = 0.02  # the first depths pass too quickly to be worth reporting

# Each option's default, lowest and highest value.
_NUMBERS = {
    "Hash": (ai.DEFAULT_TABLE_MEGABYTES, 1, ai.MAX_TABLE_MEGABYTES),
    "Threads": (1, 1, 1),
    "MultiPV": (1, 1, 256),
    "Move Overhead": (round(DEFAULT_OVERHEAD * 1000), 0, 5000),
    "UCI_Elo": (1500, min(ai.STYLES_BY_RATING), max(ai.STYLES_BY_RATING)),
}
_SWITCHES = ("UCI_Chess960", "OwnBook", "UCI_LimitStrength")
_OPTION_NAMES = {name.lower(): name for name in (*_NUMBERS, *_SWITCHES, "Level")}

# "max" is a keyword in the line that declares an option, so GUIs are offered it as "full".
_LEVELS = {"full" if name == "max" else name: style for name, style in ai.STYLES.items()}
_ACCEPTED_LEVELS = _LEVELS | ai.STYLES

_IDENTITY = (
    "id name Kibitz",
    "id author the Kibitz project",
    *(
        f"option name {name} type spin default {default} min {lowest} max {highest}"
        for name, (default, lowest, highest) in _NUMBERS.items()
    ),
    *(f"option name {name} type check default false" for name in _SWITCHES),
    f"option name Level type combo default full {' '.join(f'var {name}' for name in _LEVELS)}",
    "uciok",
)


class UciServer:
    """Every `go` gets exactly one `bestmove`. Commands that arrive during a search wait for its end.

    `pause` must let the event loop deliver input. `book` and `amateur_book` give the opening tables' files.
    """

    def __init__(
        self,
        send: Callable[[str], None],
        *,
        now: Callable[[], float],
        rng: random.Random,
        book: Callable[[], bytes | None],
        pause: Callable[[], Awaitable[None]],
        amateur_book: Callable[[], bytes | None] = lambda: None,
    ) -> None:
        self._send = send
        self._now = now
        self._rng = rng
        self._book = book
        self._amateur_book = amateur_book
        self._pause = pause
        self._opponent = ai.Opponent(now, rng)
        self._board: chess.Board | None = chess.Board()
        self._level = ai.FULL_STRENGTH
        self._numbers = {name: default for name, (default, _, _) in _NUMBERS.items()}
        self._switches = dict.fromkeys(_SWITCHES, False)
        self._task: asyncio.Task[None] | None = None
        self._stopped = asyncio.Event()
        self._endless = False
        self._pondering = False
        self._was_hit = False  # by `ponderhit`, and not stopped since
        self._waiting: deque[str] = deque()

    def receive(self, line: str) -> None:
        """Take one line of input. Call it inside a running event loop."""
        match line.split():
            case []:
                pass
            case ["ponderhit", *_] if not self._waiting:
                if self._pondering and not self._stopped.is_set():
                    self._was_hit = True
                    self._stopped.set()
            case ["stop" | "quit", *_]:
                self._was_hit = False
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
            if self._endless or (self._pondering and not self._was_hit):
                self._was_hit = False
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
                self._board = requests.parse_position(words, chess960=self._switches["UCI_Chess960"])
            case "go":
                self._go(words)
            case "odds":
                self._tell_odds(words)
            case "debug" | "register":
                pass
            case _:
                raise ValueError("no such command")

    def _set_option(self, given: str, value: str) -> None:
        name = _OPTION_NAMES.get(given)
        if name is None:
            raise ValueError(f"no option {given!r}")
        if name in _SWITCHES:
            self._switches[name] = requests.parse_switch(value)
        elif name in _NUMBERS:
            self._set_number(name, requests.parse_number(value))
        elif value.lower() in _ACCEPTED_LEVELS:
            self._level = _ACCEPTED_LEVELS[value.lower()]
        elif value.lower().startswith("rated-"):
            self._level = ai.style_for(level_by_id(value.lower()).rating)
        else:
            raise ValueError(f"no level {value!r}; there are {', '.join(_LEVELS)}")

    def _set_number(self, name: str, wanted: int) -> None:
        """GUIs send one setting to all their engines, so a value out of range is clamped, not refused."""
        _, lowest, highest = _NUMBERS[name]
        number = self._numbers[name] = max(lowest, min(wanted, highest))
        if number != wanted:
            self._send(f"info string setoption: {name} runs from {lowest} to {highest}, and is now {number}")
        if name == "Hash":
            self._opponent.forget(number)

    @property
    def _style(self) -> ai.Style:
        return ai.style_for(self._numbers["UCI_Elo"]) if self._switches["UCI_LimitStrength"] else self._level

    def _tell_odds(self, words: list[str]) -> None:
        """Our own command. Like `go`, it is always answered."""
        odds = {}
        try:
            if self._board is None:
                raise ValueError("the last position was refused")
            odds = move_odds(self._board, requests.parse_number(" ".join(words)))
        finally:
            self._send(" ".join(["odds", *(f"{move.uci()} {share:.5g}" for move, share in odds.items())]))

    def _go(self, words: list[str]) -> None:
        if self._board is None:
            self._send("info string go: the last position was refused")
            self._send("bestmove 0000")
            return
        go = requests.parse_go(words, self._board, self._numbers["Move Overhead"] / 1000)
        if go.problems:
            self._send(f"info string go: ignored {' '.join(go.problems)}")
        self._stopped.clear()
        self._endless = go.waits or go.budget == Budget()
        self._pondering, self._was_hit = go.ponders, False
        self._task = asyncio.get_running_loop().create_task(self._answer(self._board, go))

    async def _answer(self, board: chess.Board, go: requests.Go) -> None:
        move = chess.Move.null()
        try:
            if go.ponders:
                untimed = replace(go.budget, seconds=math.inf, share=math.inf)
                move = await self._choose(board, replace(go, budget=untimed))
                await self._stopped.wait()
                self._pondering = False
                if not self._was_hit:
                    return
                self._stopped.clear()  # it begins again, on the clock, and the table holds what was found
            move = await self._choose(board, go)
            if go.waits:
                await self._stopped.wait()
        finally:
            self._send(f"bestmove {move.uci()}")
            self._task = None
            waiting, self._waiting = self._waiting, deque()
            for line in waiting:
                self.receive(line)

    async def _choose(self, board: chess.Board, go: requests.Go) -> chess.Move:
        if board.legal_moves:
            return self._book_move(board, go) or await self._search(board, go)
        self._send(f"info depth 0 score {'mate' if board.is_check() else 'cp'} 0")
        return chess.Move.null()

    def _book_move(self, board: chess.Board, go: requests.Go) -> chess.Move | None:
        if not self._switches["OwnBook"] or self._numbers["MultiPV"] > 1 or go.root_moves or self._endless:
            return None
        data = self._book()
        try:
            return ai.book_move(OpeningTable(data), board, self._style, self._rng) if data else None
        except ValueError as error:
            self._send(f"info string book: {error}")
            return None

    def _usual(self, board: chess.Board) -> list[Continuation]:
        """What amateurs play here, for a level that leaves the masters' book alone."""
        style = self._style
        data = self._amateur_book() if self._switches["OwnBook"] and not style.book_plies else None
        return OpeningTable(data).continuations(board) if data and not board.chess960 else []

    async def _search(self, board: chess.Board, go: requests.Go) -> chess.Move:
        thinking = self._opponent.think(
            board,
            self._style,
            go.budget,
            lines=self._numbers["MultiPV"],
            root_moves=go.root_moves,
            usual=self._usual(board),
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
        return to_move(thinking.choice.move, chess960=board.chess960)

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
