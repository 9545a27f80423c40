"""The running game: every change goes through here, to be saved and to give the computer its turn."""

import asyncio
from typing import Any

import chess

from app.browser.dom import document, listen, window
from app.events import Signal
from app.game.game import Game
from app.game.opponent import Opponent
from app.uci.search import EngineError
from app.ui.kit.notices import toast
from app.ui.screen import Screen


class Session:
    def __init__(self, screen: Screen, game: Game) -> None:
        self._screen = screen
        self._app = app = screen.app
        self._profile = app.profile
        self.game = game
        self.changed: Signal[[]] = Signal()
        self.moved: Signal[[]] = Signal()  # before `changed`, so that a listener can `hold` the computer
        self.ended: Signal[[]] = Signal()  # before the result is saved; again if undo reopens the game
        self._opponent = Opponent(app.engines.opponent, app.engines.analyst, app.now, app.rng)
        self._thinking: asyncio.Task[Any] | None = None
        self._held = False
        self._was_over = game.result is not None
        if not game.time_control:
            game.resume(app.now())
        screen.on_leave(self._put_away)
        screen.on_leave(listen(window, "pagehide", lambda _: self._put_away()))
        screen.on_leave(listen(window, "pageshow", lambda _: self.changed.emit()))  # back, and paused
        screen.on_leave(listen(document, "visibilitychange", lambda _: self._save_running_clock()))
        screen.on_leave(listen(window, "focus", lambda _: self.let_computer_move()))
        screen.on_leave(app.store.records.changed_elsewhere.connect(self._changed_elsewhere))

    @property
    def computer(self) -> chess.Color | None:
        return next((color for color in chess.COLORS if self.game.player(color).level), None)

    @property
    def acting_side(self) -> chess.Color:
        """Who resigns or offers a draw: the person, or with two people the one to move."""
        return self.game.board.turn if self.computer is None else not self.computer

    def play(self, move: chess.Move) -> None:
        count = len(self.game.plies)
        self.game.play(move, self._app.now())
        if len(self.game.plies) > count:
            self.moved.emit()
        self.commit()

    def undo(self) -> None:
        if self.game.undo_length:
            self._held = False
            self.game.undo(self._app.now())
            self.commit()

    def resign(self, color: chess.Color) -> None:
        if not self.game.result:
            self.game.resign(color, self._app.now())
            self.commit()

    def claim_draw(self) -> None:
        if self.game.claimable_draw():
            self.game.claim_draw(self._app.now())
            self.commit()

    def offer_draw(self) -> None:
        self.game.offer_draw(self.acting_side)
        self.commit()

    def answer_draw(self, *, accept: bool) -> None:
        if self.game.draw_offer is not None:
            self.game.answer_draw(accept=accept, now=self._app.now())
            self.commit()

    def toggle_pause(self) -> None:
        (self.game.resume if self.game.is_paused else self.game.pause)(self._app.now())
        self.commit()

    def check_flag(self) -> None:
        if self.game.check_flag(self._app.now()):
            self.commit()

    def hold(self, held: bool) -> None:
        """Keep the computer from moving, or let it go on. Undo lets it go too."""
        self._held = held
        self._stop_thinking()
        self.let_computer_move()

    def commit(self) -> None:
        """The game has changed: whatever the computer was thinking about is out of date."""
        self._stop_thinking()
        was_over, self._was_over = self._was_over, self.game.result is not None
        if self._was_over and not was_over:
            self.ended.emit()
        self.save()
        self.changed.emit()
        self.let_computer_move()

    def save(self) -> None:
        self._profile.library.save(self.game)
        session = self._profile.document("session")
        if session.get("game") != self.game.id:
            session.set("game", self.game.id)

    def let_computer_move(self) -> None:
        game = self.game
        if self._thinking or self.computer is None or game.result:
            return
        its_turn = game.board.turn == self.computer and not (game.is_paused or self._held)
        if its_turn or game.draw_offer is not None:
            self._thinking = self._screen.run(self._think(self.computer))

    async def _think(self, color: chess.Color) -> None:
        try:
            if self.game.draw_offer is not None:
                accept = await self._opponent.accepts_draw(self.game, color)
                self._thinking = None
                if not accept:
                    toast("The computer declines the draw.")
                self.answer_draw(accept=accept)
            else:
                move = await self._opponent.choose_move(self.game)
                self._thinking = None
                self.play(move)
        except EngineError as error:
            self._thinking = None
            toast(
                f"The computer could not move. {error}",
                action=("Try again", self.let_computer_move),
                seconds=30,
            )

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
            self._thinking = None

    def _save_running_clock(self) -> None:
        # A phone may end a hidden page without warning.
        if self.game.time_control and self.game.move_timer.running_since is not None:
            self.save()

    def _put_away(self) -> None:
        self._stop_thinking()
        self._save_running_clock()
        self.game.pause(self._app.now())

    def _changed_elsewhere(self, key: str) -> None:
        """Follow the other tab, and leave the computer's move to it."""
        library = self._profile.library
        if key == library.key(self.game.id) and library.load(self.game.id):
            self._stop_thinking()
            self._was_over = self.game.result is not None
            self.changed.emit()
