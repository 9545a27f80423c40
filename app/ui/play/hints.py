"""The hint, in three steps: the idea, the piece, the move. It never plays."""

import asyncio
from typing import TYPE_CHECKING, Any

import chess
from chess.pgn import Arrow

from app.browser.dom import el, set_attribute, set_text
from app.store.settings import HINT_LIMITS
from app.uci.search import EngineError
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.kit.icons import icon
from app.ui.kit.notices import toast
from app.ui.play.session import Session
from app.ui.screen import Screen

if TYPE_CHECKING:
    from app.review.coach import Hint

_USED = "hints"  # in the game's extras: how many positions had one
_LABELS = ("Hint", "Show piece", "Show move", "Hint")


class Hints:
    def __init__(self, screen: Screen, session: Session, view: GameView) -> None:
        self._screen = screen
        self._session = session
        self._view = view
        self._position: chess.Board | None = None
        self._search: asyncio.Task[Any] | None = None
        self._hint: Hint | None = None
        self._step = 0
        self.button = button("Hint", self._more, icon="bulb", style="tool")
        self._text = el("p", aria_live="polite")
        self.note = el("div.advice.hint", icon("bulb"), self._text)
        screen.keys["h"] = self._more
        view.shown.connect(self._draw)

    @property
    def _used(self) -> int:
        used = self._session.game.extras.get(_USED)
        return used if isinstance(used, int) else 0

    @property
    def _left(self) -> int | None:
        """None: as many as wanted."""
        limit = self._screen.app.settings.hints
        return max(0, int(limit) - self._used) if limit in HINT_LIMITS and limit.isdecimal() else None

    @property
    def _can_say_more(self) -> bool:
        game = self._session.game
        is_own_turn = not game.result and game.board.turn in game.local_colors
        has_more = self._step < len(self._hint.steps) if self._hint else self._left != 0
        return is_own_turn and has_more and self._search is None

    def _more(self) -> None:
        if not self._can_say_more:
            return
        if not self._view.is_live:
            self._view.go_to(len(self._session.game.plies))
        if self._hint:
            self._step += 1
        else:
            self._position = self._session.game.board.copy()
            self._search = self._screen.run(self._find(self._position))
        self._draw()

    async def _find(self, position: chess.Board) -> None:
        from app.review.coach import find_hint  # on first use, to keep start-up short

        try:
            self._hint, self._step = await find_hint(self._screen.app.engines.analyst, position), 1
        except EngineError as error:
            toast(f"No hint could be found. {error}")
        else:
            game = self._session.game
            game.assisted, game.extras[_USED] = True, self._used + 1
            self._session.save()
        self._search = None
        self._session.changed.emit()

    def _draw(self) -> None:
        game = self._session.game
        if self._position is not None and (self._position != game.board or game.result):
            if self._search:
                self._search.cancel()
            self._position = self._search = self._hint = None
            self._step = 0
        left = "" if self._left is None or self._hint else f" ({self._left})"
        set_text(self.button.lastElementChild, _LABELS[self._step] + left)
        self.button.hidden = self._screen.app.settings.hints == "0"
        # Not `disabled`, which would take the keyboard's focus away between two steps.
        set_attribute(self.button, "aria-disabled", not self._can_say_more)
        said = " ".join(self._hint.steps[: self._step]) if self._hint else ""
        set_text(self._text, "Thinking…" if self._search else said)
        self._view.board.show_shapes("hint", self._shapes())

    def _shapes(self) -> list[Arrow]:
        if self._hint is None or self._step < 2 or not self._view.is_live:
            return []
        move = self._hint.move
        return [Arrow(move.from_square, move.to_square if self._step > 2 else move.from_square)]
