"""An `Engine` on anything that carries UCI text: a worker in the page, a process in the tools."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

import chess

from app.uci import messages
from app.uci.interface import EngineError, Limit, Line, Options, SearchResult

_CHECK_SECONDS = 1
_SILENT_CHECKS = 7
_SILENT_CHECKS_AT_START = 60  # it may have to be downloaded first


class Connection(Protocol):
    def send(self, line: str) -> None: ...

    def close(self) -> None: ...


# Starts an engine, given where its lines go and whom to tell, with the cause, if it dies.
# The connection holds back what is sent until the engine can take it.
Connect = Callable[[Callable[[str], None], Callable[[str], None]], Connection]


class _Request:
    """One `go` or `odds`, and what the engine has said about it so far."""

    def __init__(self, board: chess.Board, on_progress: Callable[[SearchResult], None] | None) -> None:
        self.board = board
        self.on_progress = on_progress
        self.answer: asyncio.Future[SearchResult] = asyncio.get_running_loop().create_future()
        self.odds: dict[chess.Move, float] = {}
        self._lines: dict[int, list[str]] = {}
        self._nodes = 0
        self._milliseconds = 0

    def take_info(self, words: list[str]) -> None:
        self._nodes = messages.number_after(words, "nodes", self._nodes)
        self._milliseconds = messages.number_after(words, "time", self._milliseconds)
        if "pv" not in words or "score" not in words:
            return
        rank = messages.number_after(words, "multipv", 1)
        if ("lowerbound" in words or "upperbound" in words) and rank in self._lines:
            words = _bounded(self._lines[rank], words)
        self._lines[rank] = words
        if self.on_progress and rank == max(self._lines) and not self.answer.done():
            self.on_progress(self.result(None))

    def result(self, move: chess.Move | None) -> SearchResult:
        parsed = (messages.parse_line(self.board, words) for _, words in sorted(self._lines.items()))
        by_move: dict[chess.Move, Line] = {}
        for line in filter(None, parsed):
            by_move.setdefault(line.moves[0], line)  # a cut-off iteration can name a move twice
        ranked = sorted(by_move.values(), key=lambda line: line.score.relative, reverse=True)
        move = move or (ranked[0].moves[0] if ranked else None)
        return SearchResult(move, tuple(ranked), self._nodes, self._milliseconds / 1000)


def _bounded(known: list[str], bound: list[str]) -> list[str]:
    """A search that is cut off ends on a bound: its best guess at the score, but only a stub of a line."""
    line, stub = known[known.index("pv") :], bound[bound.index("pv") :]
    if line[:2] != stub[:2] or ("mate" in bound and "mate" not in known):
        return bound
    return known if "mate" in known else bound[: -len(stub)] + line


class UciEngine:
    """Starts the engine on first use, and once more for a search during which it crashes.

    UCI answers carry no id, so only one request is ever with the engine: the next is sent after the
    `bestmove` of the last, even a cancelled one. A stale answer thus cannot reach a later request.
    """

    def __init__(
        self,
        name: str,
        connect: Connect,
        options: Options | None = None,
        *,
        watched: bool = False,
        idle_seconds: float | None = None,
    ) -> None:
        """A worker can die without a word. If `watched`, silence during a search counts as a crash.

        After `idle_seconds` with no request, the engine is closed to give back its memory.
        """
        self._idle_seconds = idle_seconds
        self._closing: asyncio.TimerHandle | None = None
        self._watched = watched
        self._has_spoken = False
        self._silent_checks = 0
        self.name = name
        self._connect = connect
        self._standing_options = dict(options or {})
        self._connection: Connection | None = None
        self._sent_options: dict[str, str | int | bool] = {}
        self._request: _Request | None = None
        self._turn = asyncio.Lock()

    def start(self) -> Connection:
        """Start the engine now, so that the first search need not wait for it."""
        if self._connection is None:
            self._sent_options, self._has_spoken = {}, False
            self._connection = self._connect(self._receive, self._crashed)
            self._connection.send("uci")
        self._restart_idle_time()
        return self._connection

    def _restart_idle_time(self) -> None:
        if self._closing:
            self._closing.cancel()
        if self._idle_seconds is not None:
            self._closing = asyncio.get_running_loop().call_later(self._idle_seconds, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self._request is None:
            self.close()

    def close(self) -> None:
        """End the engine. A later search starts it again."""
        self._crashed("it was closed")

    async def new_game(self) -> None:
        """Make the engine forget its earlier searches."""
        async with self._turn:
            self.start().send("ucinewgame")

    async def search(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        lines: int = 1,
        root_moves: Sequence[chess.Move] = (),
        options: Options | None = None,
        on_progress: Callable[[SearchResult], None] | None = None,
    ) -> SearchResult:
        if not board.legal_moves:
            return SearchResult(None, ())
        position = board.copy(stack=False)
        commands = [messages.position_command(board), messages.go_command(limit, root_moves)]
        wanted = {"MultiPV": lines, "UCI_Chess960": board.chess960, **self._standing_options}
        wanted.update(options or {})
        try:
            return await self._ask(_Request(position, on_progress), wanted, commands)
        except EngineError:
            return await self._ask(_Request(position, on_progress), wanted, commands)

    async def move_odds(self, board: chess.Board, rating: int) -> dict[chess.Move, float]:
        """`app.human.move_odds`, which only our own engine knows. Empty for an impossible position."""
        options = {"UCI_Chess960": board.chess960}
        commands = [messages.position_command(board), f"odds {rating:.0f}"]
        try:
            await self._ask(request := _Request(board, None), options, commands)
        except EngineError:
            await self._ask(request := _Request(board, None), options, commands)
        return request.odds

    async def _ask(self, request: _Request, options: Options, commands: list[str]) -> SearchResult:
        await self._turn.acquire()
        try:
            connection = self.start()
        except BaseException:
            self._turn.release()
            raise
        self._request, self._silent_checks = request, 0
        if self._watched:
            self._check_later(request)
        for name, value in options.items():
            if self._sent_options.get(name) != value:
                self._sent_options[name] = value
                connection.send(messages.option_command(name, value))
        for command in commands:
            connection.send(command)
        try:
            return await request.answer
        except asyncio.CancelledError:
            if self._request is request:
                connection.send("stop")
            raise

    def _check_later(self, request: _Request) -> None:
        asyncio.get_running_loop().call_later(_CHECK_SECONDS, self._check_for_life, request)

    def _check_for_life(self, request: _Request) -> None:
        """It counts checks, not seconds, so that a device that slept is not taken for a dead engine."""
        if self._request is not request or self._connection is None:
            return
        self._silent_checks += 1
        if self._silent_checks > (_SILENT_CHECKS if self._has_spoken else _SILENT_CHECKS_AT_START):
            self._crashed("it no longer answers")
            return
        if self._silent_checks == 2:
            self._connection.send("isready")
        self._check_later(request)

    def _receive(self, line: str) -> None:
        self._has_spoken, self._silent_checks = True, 0
        request = self._request
        if request is None:
            return
        match line.split():
            case ["info", "string", *_]:
                pass
            case ["info", *words]:
                request.take_info(words)
            case ["odds", *words]:
                self._end_turn()
                request.odds = dict(
                    zip(map(chess.Move.from_uci, words[::2]), map(float, words[1::2]), strict=True)
                )
                if not request.answer.done():
                    request.answer.set_result(request.result(None))
            case ["bestmove", *words]:
                self._end_turn()
                if not request.answer.done():
                    moves = messages.legal_prefix(request.board, words[:1])
                    request.answer.set_result(request.result(moves[0] if moves else None))

    def _crashed(self, cause: str) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()
        request = self._request
        if request is not None:
            self._end_turn()
            if not request.answer.done():
                request.answer.set_exception(EngineError(f"{self.name} stopped: {cause}"))

    def _end_turn(self) -> None:
        self._request = None
        self._restart_idle_time()
        self._turn.release()
