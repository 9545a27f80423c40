"""The analyst's three best lines for the position on a board, as they deepen."""

import asyncio
import enum

import chess
from chess.engine import PovScore

from app.controllers.board.board_state import BoardState
from app.controllers.services import Services
from app.core.scores import final_score
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.uci.interface import EngineError, Limit, Line, SearchResult

LINES = 3
_USUAL = Limit(depth=20, time=15)  # then it rests, and spares the battery
_DEEPER = Limit(depth=60, time=120)
_SETTLE_SECONDS = 0.08  # stepping quickly through a game starts no search
_REPORT_SECONDS = 0.15
_MOST_REMEMBERED = 500


class Activity(enum.Enum):
    OFF = enum.auto()
    NO_MOVES = enum.auto()
    THINKING = enum.auto()
    RESTING = enum.auto()  # it could go deeper
    DONE = enum.auto()
    FAILED = enum.auto()


class EngineLines:
    def __init__(self, services: Services, scope: Scope, board: BoardState) -> None:
        self._services = services
        self._board = board
        self._search = Slot(scope)
        self._known: dict[str, tuple[tuple[Line, ...], bool]] = {}  # by FEN, with whether the search ended
        self.position = chess.Board(None)
        self.lines: tuple[Line, ...] = ()
        self.is_on = services.settings.evaluation_in_analysis
        self.activity = Activity.OFF
        self.changed: Signal[[]] = Signal()
        board.refreshing.connect(self._follow)

    @property
    def score(self) -> PovScore | None:
        if self.lines:
            return self.lines[0].score
        return final_score(self.position) if self.activity is Activity.NO_MOVES else None

    def turn(self, on: bool) -> None:
        self.is_on = on
        self._services.change_setting("evaluation_in_analysis", on)
        self._start(_USUAL)

    def go_deeper(self) -> None:
        self._start(_DEEPER)

    def _follow(self) -> None:
        if self._board.position != self.position:
            self.position = self._board.position
            self._start(_USUAL)

    def _start(self, limit: Limit) -> None:
        self._search.clear()
        known = self._known.get(self.position.fen()) if self.is_on else None
        self.lines, is_done = known or ((), False)
        if not self.is_on:
            self._report(Activity.OFF)
        elif final_score(self.position):
            self._report(Activity.NO_MOVES)
        elif is_done and limit is _USUAL:
            self._report(Activity.RESTING)
        else:
            self._search.start(self._think(self.position, limit))
            self._report(Activity.THINKING)

    async def _think(self, position: chess.Board, limit: Limit) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        # Reports wait here to be taken, so one that comes after a cancel never meets the next position.
        news: list[SearchResult] = []
        search = asyncio.ensure_future(
            self._services.analyst.search(position, limit, lines=LINES, on_progress=news.append)
        )
        try:
            while not search.done():
                await asyncio.wait([search], timeout=_REPORT_SECONDS)
                if news:
                    self._take(news[-1])
                    news.clear()
                    self.changed.emit()
            self._take(search.result(), is_done=True)
            self._report(Activity.RESTING if limit is _USUAL else Activity.DONE)
        except EngineError:
            self._report(Activity.FAILED)
        finally:
            search.cancel()

    def _take(self, result: SearchResult, *, is_done: bool = False) -> None:
        if result.lines and (not self.lines or result.lines[0].depth >= self.lines[0].depth):
            self.lines = result.lines
        if len(self._known) > _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]
        self._known[self.position.fen()] = self.lines, is_done

    def _report(self, activity: Activity) -> None:
        self.activity = activity
        self.changed.emit()
