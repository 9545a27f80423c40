"""The opening explorer: a line of moves, and what masters or the person played at its end."""

import enum
from collections.abc import Sequence

import chess

from app.controllers.board_state import BoardState
from app.controllers.services import Services
from app.core.assets import AssetError
from app.core.signals import Signal
from app.core.slices import in_slices
from app.core.tasks import Scope, Slot
from app.game.cursor import Cursor
from app.openings.names import Opening, OpeningNames
from app.openings.table import Continuation, OpeningTable


class Source(enum.StrEnum):
    MASTERS = "masters"
    OWN = "own"


class ExplorerController:
    def __init__(self, services: Services, scope: Scope, line: Sequence[chess.Move]) -> None:
        self._services = services
        self._masters: OpeningTable | None = None
        self._reading = Slot(scope)
        self.names: OpeningNames | None = None
        self.problem = ""
        self.source = Source.MASTERS
        self.side: chess.Color | None = None
        self.share_read: float | None = None  # while the person's games are being read
        self.board = BoardState(Cursor(chess.Board()), services.settings, self.play, lambda: chess.COLORS)
        self.progressed: Signal[[]] = Signal()
        self.follow(line)
        scope.run(self._load())

    @property
    def opening(self) -> Opening | None:
        return None if self.names is None else self.names.of_game(self.board.position)

    @property
    def continuations(self) -> list[Continuation]:
        if self.source is Source.OWN:
            return self._services.own_openings.continuations(self.board.position, self.side)
        return [] if self._masters is None else self._masters.continuations(self.board.position)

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
            self.names, self._masters = await openings.names(), await openings.table()
        except AssetError as error:
            self.problem = str(error)
        self.board.refresh()

    async def _read_library(self) -> None:
        async for share, is_time_to_draw in in_slices(self._services.own_openings.refresh()):
            if is_time_to_draw:
                self.share_read = share
                self.progressed.emit()
        self.share_read = None
        self.board.refresh()
