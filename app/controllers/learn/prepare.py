"""Looking through an opponent's games with one colour."""

from collections.abc import Sequence

import chess

from app.controllers.learn.explorer import LineBoard
from app.controllers.services import Services
from app.core.positions import continued
from app.core.signals import Signal
from app.core.tasks import Scope
from app.learn.prepare.findings import Line, meetings, points_of, repeated_moves
from app.learn.prepare.opponents import Opponent
from app.learn.repertoire.book import key_of
from app.learn.repertoire.from_games import better_move
from app.learn.repertoire.repertoire import Repertoire
from app.openings.names import OpeningNames
from app.openings.table import Continuation
from app.uci.interface import EngineError

_MOST_CHECKED = 60  # moves
_FIRST_PLIES = 8  # after these, the meetings with the repertoire are worth a first look
_USUAL_GAMES = 100  # a move that masters played so often is no error, and needs no search


class PrepareController:
    """`errors` has each repeated error with the better move. They come one by one, while `is_checking`."""

    def __init__(
        self,
        services: Services,
        scope: Scope,
        opponent: Opponent,
        color: chess.Color,
        line: Sequence[chess.Move],
    ) -> None:
        self._services = services
        self.opponent, self.color = opponent, color
        self.tree = services.opened.opponent_tree(opponent, color)
        self.book = Repertoire(services.profile, not color).book()
        self.walk = LineBoard(services.settings, line, not color)
        self.board = self.walk.board
        self.names: OpeningNames | None = None
        self.met: list[Line] = []
        self.unanswered: list[Line] = []
        self.errors: list[tuple[Line, chess.Move]] = []
        self.is_checking = True
        self.problem = ""
        self.changed: Signal[[]] = Signal()  # the findings
        scope.run(self._work())

    @property
    def continuations(self) -> list[Continuation]:
        return self.tree.continuations(self.board.position)

    @property
    def is_counted(self) -> bool:
        """Whether the tree has got as far as the shown position."""
        return self.tree.is_whole or self.board.position.ply() < self.tree.plies

    @property
    def standing(self) -> tuple[int, float | None]:
        """The games that went on from the shown position, and the opponent's share of their points."""
        sums = (
            sum(getattr(each, name) for each in self.continuations)
            for name in ("games", "white", "draws", "black")
        )
        total = Continuation(chess.Move.null(), *sums)
        return total.games, points_of(total, self.color)

    async def _work(self) -> None:
        self.names = await self._services.openings.names_if_there()
        while not self.tree.is_whole:
            was_counted = self.is_counted
            await self.tree.grow_past(self.tree.plies)
            if not was_counted:
                self.board.refresh()
            if self.tree.plies == _FIRST_PLIES:
                self._compare()
        self.board.refresh()
        self._compare()
        try:
            await self._check()
        except EngineError as error:
            self.problem = str(error)
        self.is_checking = False
        self.changed.emit()

    def _compare(self) -> None:
        if self.book.questions:
            self.met, self.unanswered = meetings(self.tree, self.book)
        self.changed.emit()

    async def _check(self) -> None:
        kept, masters = self._services.profile.derived("opening-errors"), await self._services.openings.book()
        checked = 0
        for line in repeated_moves(self.tree):
            board, move = continued(chess.Board(), line.moves[:-1]), line.moves[-1]
            usual = masters.continuations(board) if masters else []
            if any(each.move == move and each.games >= _USUAL_GAMES for each in usual):
                continue
            if (name := f"{key_of(board)} {move.uci()}") not in await kept.all():
                better = await better_move(self._services.analyst, board, move)
                await kept.update({name: better.uci() if better else ""})
            if uci := kept.loaded[name]:
                self.errors.append((line, chess.Move.from_uci(uci)))
                self.changed.emit()
            if (checked := checked + 1) == _MOST_CHECKED:
                return
