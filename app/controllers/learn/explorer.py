"""The opening explorer: what masters, amateurs or the person played in a position."""

import enum
from collections.abc import Sequence

import chess

from app.controllers.board.board_state import BoardState
from app.controllers.services import Services
from app.core.assets import AssetError
from app.core.positions import Moves
from app.core.signals import Signal
from app.core.slices import in_slices
from app.core.tasks import Scope, Slot
from app.game.cursor import Cursor
from app.library.ratings import game_rating
from app.openings.names import Opening, OpeningNames
from app.openings.table import Continuation, OpeningTable
from app.store.settings import Settings
from app.uci.interface import EngineError

_RATINGS = 600, 2200
_LEAST_ODDS = 0.02


class Source(enum.StrEnum):
    MASTERS = "masters"
    AMATEURS = "amateurs"
    OWN = "own"


class Explorer:
    """It follows any board, until `scope` closes."""

    def __init__(self, services: Services, scope: Scope, board: BoardState) -> None:
        self._services = services
        self._tables: dict[Source, OpeningTable] = {}
        self._estimating = Slot(scope)
        self._estimated: chess.Board | None = None  # the position that `odds` are for
        self._reading = Slot(scope)
        self.names: OpeningNames | None = None
        self.problem = ""
        self.source = Source.MASTERS
        self.odds: dict[chess.Move, float] = {}  # the model's, where the games have run out
        self.rating = max(_RATINGS[0], min(round(game_rating(services.profile).value, -2), _RATINGS[1]))
        self.side: chess.Color | None = None
        self.share_read: float | None = None  # while the person's games are being read
        self.board = board
        self.progressed: Signal[[]] = Signal()
        scope.watch(board.refreshing, self._estimate)
        scope.run(self._load())

    @property
    def opening(self) -> Opening | None:
        return None if self.names is None else self.names.of_game(self.board.position)

    @property
    def shown_source(self) -> Source:
        """Where the masters' games run out, the amateurs' take over."""
        masters = self._tables.get(Source.MASTERS)
        is_dry = masters is not None and not masters.continuations(self.board.position)
        return Source.AMATEURS if self.source is Source.MASTERS and is_dry else self.source

    @property
    def continuations(self) -> list[Continuation]:
        if self.source is Source.OWN:
            return self._services.opened.own_openings.continuations(self.board.position, self.side)
        table = self._tables.get(self.shown_source)
        return [] if table is None else table.continuations(self.board.position)

    def name_after(self, move: chess.Move, opening: Opening | None) -> str:
        return self.names.after(self.board.position, move, opening) if self.names else ""

    def choose_side(self, side: chess.Color | None) -> None:
        self.side = side
        self.board.refresh()

    def choose_source(self, source: Source) -> None:
        self.source, self.share_read = source, 0 if source is Source.OWN else None
        self._reading.clear()
        if source is Source.OWN:
            self._reading.start(self._read_library())
        self.board.refresh()

    async def _load(self) -> None:
        openings = self._services.openings
        try:
            self._tables = {
                Source.MASTERS: await openings.table(),
                Source.AMATEURS: await openings.amateurs(),
            }
            self.names = await openings.names()
        except AssetError as error:
            self.problem = str(error)
        self.board.refresh()

    def _estimate(self) -> None:
        position = self.board.position
        is_dry = self._tables and self.source is not Source.OWN and not self.continuations
        wanted = position.copy() if is_dry else None
        if wanted != self._estimated:
            self._estimated, self.odds = wanted, {}
            self._estimating.clear()
            if wanted is not None:
                self._estimating.start(self._ask_model(wanted))

    async def _ask_model(self, position: chess.Board) -> None:
        try:
            odds = await self._services.opponent.move_odds(position, self.rating)
            self.odds = {move: share for move, share in odds.items() if share >= _LEAST_ODDS}
        except EngineError as error:
            self.problem = str(error)
        self.board.refresh()

    async def _read_library(self) -> None:
        table, shown = self._services.opened.own_openings, 0
        async with self._services.library.awaited_reading:
            async for share, is_time_to_draw in in_slices(table.refresh()):
                self.share_read = share
                if table.size > 2 * shown:  # seldom, so that the rows hold still under the pointer
                    shown = table.size
                    self.board.refresh()
                elif is_time_to_draw:
                    self.progressed.emit()
        self.share_read = None
        self.board.refresh()


class LineBoard:
    """A board that holds one line of moves from the usual start."""

    def __init__(self, settings: Settings, line: Sequence[chess.Move], bottom: chess.Color) -> None:
        self.board = BoardState(Cursor(chess.Board()), settings, self.play, lambda: chess.COLORS, bottom)
        self.follow(line)

    @property
    def line(self) -> Moves:
        """Up to the position that is shown."""
        return tuple(self.board.position.move_stack)

    def play(self, move: chess.Move) -> None:
        """The line that was stepped back from stays, for as long as it is followed."""
        cursor = self.board.cursor
        is_on_line = cursor.line[cursor.ply : cursor.ply + 1] == [move]
        cursor.set_line(cursor.line if is_on_line else [*cursor.line[: cursor.ply], move], cursor.ply + 1)
        self.board.note_move(cursor.board)
        self.board.refresh()

    def follow(self, moves: Sequence[chess.Move]) -> None:
        self.board.cursor.set_line(moves)
        self.board.refresh()


class ExplorerController(Explorer, LineBoard):
    """An explorer with a board of its own."""

    def __init__(
        self, services: Services, scope: Scope, line: Sequence[chess.Move], bottom: chess.Color = chess.WHITE
    ) -> None:
        LineBoard.__init__(self, services.settings, line, bottom)
        Explorer.__init__(self, services, scope, self.board)
