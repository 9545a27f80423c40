"""Help during a game: hints, the coach and the evaluation bar.

A hint and the coach's hold are kept with the game, so they outlast the screen and a reload. The review's
modules are imported on first use, to keep start-up short.
"""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import chess
from chess.engine import PovScore
from chess.pgn import Arrow

from app.controllers.board.board_state import BoardState
from app.controllers.services import Services
from app.core.scores import final_score
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Game
from app.store.envelope import MALFORMED
from app.store.settings import HINT_LIMITS
from app.uci.interface import EngineError, Limit

if TYPE_CHECKING:
    from app.review import ReviewedMove
    from app.review.hints import Hint

GrantHelp = Callable[[], bool]

# In the game's extras.
_HINTS_USED = "hints"
_HINT = "hint"
_COACH = "coach"

_HINT_STEPS = 3
_EVALUATION_LIMIT = Limit(nodes=150_000, time=1)


class Hints:
    """In three steps: the idea, the piece, the move. It never plays."""

    def __init__(
        self,
        services: Services,
        scope: Scope,
        game: Game,
        board: BoardState,
        grant_help: GrantHelp,
        save: Callable[[], None],
    ) -> None:
        self._services = services
        self._game = game
        self._board = board
        self._grant_help = grant_help
        self._save = save
        self._search = Slot(scope)
        self._searched = ""
        self.limit = services.settings.hints
        board.refreshing.connect(self._drop_stale_search)

    @property
    def is_searching(self) -> bool:
        return self._search.is_busy

    @property
    def shown(self) -> "tuple[Hint, int] | None":
        """The hint for the game's position, and how many of its steps are told."""
        if (kept := self._game.extras.get(_HINT)) is None or self._game.result:
            return None
        from app.review.hints import Hint, Idea

        with contextlib.suppress(*MALFORMED):
            fen, move, idea, mate_in, step = kept
            if fen == self._game.board.fen():
                return Hint(self._game.board.parse_uci(move), Idea(idea), int(mate_in)), int(step)
        return None

    @property
    def left(self) -> int | None:
        """None: as many as wanted."""
        return (
            max(0, int(self.limit) - self._used)
            if self.limit in HINT_LIMITS and self.limit.isdecimal()
            else None
        )

    @property
    def can_say_more(self) -> bool:
        game, shown = self._game, self.shown
        is_own_turn = not game.result and game.board.turn in game.local_colors
        return is_own_turn and (shown[1] < _HINT_STEPS if shown else self.left != 0) and not self.is_searching

    @property
    def arrows(self) -> list[Arrow]:
        if (shown := self.shown) is None or shown[1] < 2 or not self._board.cursor.at_end:
            return []
        move = shown[0].move
        return [Arrow(move.from_square, move.to_square if shown[1] == _HINT_STEPS else move.from_square)]

    def more(self) -> None:
        if not self.can_say_more:
            return
        if shown := self.shown:
            self._keep(shown[0], shown[1] + 1)
        else:
            self._searched = self._game.board.fen()
            self._search.start(self._find())
        self._board.seek(len(self._game.plies))

    @property
    def _used(self) -> int:
        used = self._game.extras.get(_HINTS_USED)
        return used if isinstance(used, int) else 0

    async def _find(self) -> None:
        from app.review.hints import find_hint

        try:
            hint = await find_hint(self._services.analyst, self._game.board.copy())
        except EngineError as error:
            self._services.say(f"No hint could be found. {error}")
        else:
            self._grant_help()
            self._game.extras[_HINTS_USED] = self._used + 1
            self._keep(hint, 1)
        self._search.clear()
        self._board.refresh()

    def _keep(self, hint: "Hint", step: int) -> None:
        self._game.extras[_HINT] = [
            self._game.board.fen(),
            hint.move.uci(),
            hint.idea.value,
            hint.mate_in,
            step,
        ]
        self._save()

    def _drop_stale_search(self) -> None:
        if self.is_searching and (self._searched != self._game.board.fen() or self._game.result):
            self._search.clear()


class Coach:
    """It holds the computer and both clocks while it judges a move, and after a blunder until answered."""

    def __init__(
        self,
        services: Services,
        scope: Scope,
        game: Game,
        grant_help: GrantHelp,
        commit: Callable[[], None],
        refresh: Callable[[], None],
    ) -> None:
        self._services = services
        self._game = game
        self._grant_help = grant_help
        self._commit = commit
        self._refresh = refresh
        self._judging = Slot(scope)
        self.is_on = services.settings.coach
        self.warning: ReviewedMove | None = None

    @property
    def is_holding(self) -> bool:
        game = self._game
        return (
            self.is_on
            and _COACH in game.extras
            and game.extras[_COACH] == game.board.fen()
            and not game.result
        )

    def toggle(self) -> None:
        was_holding, self.is_on = self.is_holding, not self.is_on
        self._services.change_setting("coach", self.is_on)
        if self.is_on:
            self._services.say("The coach will stop you after a blunder. Games with the coach are unrated.")
        if was_holding:
            self.play_on()
        self._refresh()

    def watch_move(self) -> None:
        """The person has just moved."""
        if self.is_on:
            self._grant_help()  # even its silence is advice
            self._game.extras[_COACH] = self._game.board.fen()
            self._game.pause(self._services.now())

    def play_on(self) -> None:
        self._game.extras.pop(_COACH, None)
        self._game.resume(self._services.now())
        self._commit()

    def follow(self) -> None:
        """Let go of a move that is no longer the last."""
        if not self.is_holding:
            self._game.extras.pop(_COACH, None)
            self._judging.clear()
            self.warning = None

    def carry_on(self) -> None:
        if self.is_holding and self.warning is None and not self._judging.is_busy:
            self._game.pause(self._services.now())
            self._judging.start(self._judge(self._game.board.copy()))

    async def _judge(self, board: chess.Board) -> None:
        from app.review import Grade
        from app.review.one_move import judge

        move = board.pop()
        with contextlib.suppress(EngineError):  # the game goes on without a coach
            verdict = await judge(self._services.analyst, board, move, explains=[Grade.BLUNDER])
            if verdict.grade is Grade.BLUNDER:
                self.warning = verdict
                self._refresh()
                return
        self.play_on()


class Evaluation:
    """The analyst's score of the position shown, while the bar is on."""

    def __init__(self, services: Services, scope: Scope, board: BoardState, grant_help: GrantHelp) -> None:
        self._services = services
        self._board = board
        self._grant_help = grant_help
        self._search = Slot(scope)
        self._evaluated: chess.Board | None = None
        self.is_on = services.settings.evaluation_in_play
        self.score: PovScore | None = None
        self.changed: Signal[[]] = Signal()
        board.refreshing.connect(self._follow)
        if self.is_on:
            grant_help()

    def toggle(self) -> None:
        self.is_on = not self.is_on
        self._services.change_setting("evaluation_in_play", self.is_on)
        if self.is_on and (self._grant_help() or not self._board.cursor.line):
            self._services.say("The evaluation counts as a hint, so games played with it are unrated.")
        self._board.refresh()

    def _follow(self) -> None:
        position = self._board.position if self.is_on else None
        if position != self._evaluated:
            self._evaluated = position
            self._search.clear()
            if position:
                self._search.start(self._evaluate(position))

    async def _evaluate(self, position: chess.Board) -> None:
        score = final_score(position)
        if score is None:
            with contextlib.suppress(EngineError):  # the page has said that the analyst is missing
                lines = (await self._services.analyst.search(position, _EVALUATION_LIMIT)).lines
                score = lines[0].score if lines else None
        self.score = score
        self.changed.emit()
