"""A player's name, captured pieces and clock, above or below the board."""

import chess

from app.browser.dom import el, fill, set_attribute, set_text
from app.core.material import balance
from app.core.positions import side_name
from app.drawing.sprite import icon, piece_image
from app.game.clock import format_time
from app.game.game import Game
from app.library.identity import Identity


def low_time(game: Game, color: chess.Color, now: float) -> bool:
    """The last eighth of the time allowed, held between 10 and 30 seconds; or the countdown's last five."""
    control, left = game.time_control, game.time_left(color, now)
    if control.per_move and color == game.board.turn and control.per_move - game.move_timer.read(now) <= 5:
        return game.in_progress
    return left is not None and left <= min(30, max(10, control.initial / 8))


class PlayerStrip:
    def __init__(self, game: Game, color: chess.Color, identity: Identity) -> None:
        self._game = game
        self._identity = identity
        self._color = color
        self._shown: object = None
        self._name = el("span.player-name")
        self._rating = el("span.player-rating")
        self._captured = el("span.captured", role="img")
        self.figure = el("span.player-figure")  # for a screen to fill, as Review does with the accuracy
        self._timer = el("span.move-timer", title="Time on this move")
        self._clock = el("span.clock", role="timer", aria_label=f"{side_name(color)}'s clock")
        self.element = el(
            "div.player",
            el("span.avatar", icon("computer" if game.player(color).level else "person")),
            el("div.player-text", el("div.player-title", self._name, self._rating), self._captured),
            self.figure,
            self._timer,
            self._clock,
            data_color=chess.COLOR_NAMES[color],
        )

    def show(self, position: chess.Board, ply: int) -> None:
        player = self._game.player(self._color)
        set_text(self._name, self._identity.name_of(player))
        set_text(
            self._rating, "" if player.rating is None else f"{'≈' if player.level else ''}{player.rating}"
        )
        taken = [p.captured for p in self._game.plies[:ply] if p.captured and p.captured.color != self._color]
        taken.sort(key=lambda piece: piece.piece_type)
        lead = balance(position) * (1 if self._color else -1)
        if (taken, lead) == self._shown:
            return
        self._shown = taken, lead
        fill(self._captured, *map(piece_image, taken), el("span.lead", f"+{lead}") if lead > 0 else None)
        names = ", ".join(chess.piece_name(piece.piece_type) for piece in taken) or "nothing"
        ahead = f"; {lead} ahead" if lead > 0 else ""
        set_attribute(self._captured, "aria-label", f"{side_name(self._color)} has captured {names}{ahead}")

    def show_time(self, now: float, ply: int) -> None:
        """A finished game shows the clock as it stood at `ply`."""
        game = self._game
        looking_back = game.result is not None and ply < len(game.plies)
        left = game.clock_after(self._color, ply) if looking_back else game.time_left(self._color, now)
        to_move = game.result is None and game.board.turn == self._color
        is_low = not looking_back and low_time(game, self._color, now)
        set_text(self._clock, "" if left is None else format_time(left, tenths=left < 10))
        set_text(self._timer, self._timer_text(now) if to_move else "")
        set_attribute(self.element, "data-to-move", to_move)
        set_attribute(self.element, "data-low-time", is_low)

    def _timer_text(self, now: float) -> str:
        game = self._game
        spent = game.move_timer.read(now)
        if game.time_control.per_move:
            return f"{format_time(game.time_control.per_move - spent)} left"
        return format_time(spent) if game.plies and game.time_control else ""
