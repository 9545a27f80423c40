"""The screen of a live game, for a player or a spectator."""

import chess

from app.browser.address import replace_address
from app.browser.dom import Element, el, set_text
from app.online.actions import Verb
from app.online.fields import RefusedError
from app.online.invites import Purpose
from app.online.terms import Seat
from app.ui.friend.endings import ending, missing_game
from app.ui.friend.handshake import Invitation
from app.ui.friend.live_actions import LiveActions
from app.ui.friend.live_match import LiveMatch, match_of
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.openings.label import opening_of
from app.ui.screen import Screen


class LiveScreen(Screen):
    """`#live/ID`, where the game is the latest of its match. It offers no hint and no evaluation."""

    def build(self) -> Element:
        try:
            match = match_of(self.app, self.argument)
        except RefusedError as refusal:
            return missing_game(str(refusal))
        if match is None:
            return missing_game("It is not in this profile's library. A spectator needs a new invite.")
        self._match: LiveMatch = match
        session, game = match.session, match.game
        self._view = view = GameView(self, game, self._play if session.seat else None)
        self._actions = LiveActions(match)
        self._about = el("p.muted")
        self._trouble = el("p")
        self._reconnect = el(
            "div.row",
            button("New invite", lambda: self.run(self._invite_again()), style="primary"),
            el("a.button", "Paste an invite", href="#friend/paste"),
        )
        self._alert = el("div.connection", self._trouble, self._reconnect, role="alert")
        afterwards = ending(self.app, view, self._actions.rematch)
        match.is_on_screen = True
        self.on_leave(self._left)
        self.on_leave(match.changed.connect(self._draw))
        self._draw()
        return view.lay_out(
            el("header.panel-head", el("div", view.status, self._about), button("Leave", self._hang_up)),
            self._alert,
            self._actions.questions,
            afterwards,
            opening_of(self, view, linked=False),
            view.moves.element,
            view.stepper.element,
            self._actions.toolbar if session.seat else None,
        )

    def _play(self, move: chess.Move) -> None:
        self._match.act(Verb.MOVE, move.uci())

    def _draw(self) -> None:
        match, view = self._match, self._view
        game, session = match.game, match.session
        if game is not view.game:
            replace_address(f"live/{game.id}")
            self.app.go(f"live/{game.id}")
            return
        view.accepts_moves = session.seat is not None and match.is_connected
        view.refresh()
        self._actions.draw()
        about = [str(game.time_control), "Rated" if session.match.terms.rated else "Casual"]
        about += ["You are watching"] if session.seat is None else []
        about += [f"{match.spectators} watching"] if match.spectators else []
        set_text(self._about, " · ".join(about))
        trouble = self._trouble_text()
        set_text(self._trouble, trouble)
        self._alert.hidden = not trouble
        differs = session.partner is not None and session.partner.differs
        self._reconnect.hidden = match.is_connected or session.seat is None or differs or match.is_connecting
        if (
            view.accepts_moves
            and game.board.turn in game.local_colors
            and (premove := view.board.take_premove())
        ):
            self._play(premove)

    def _trouble_text(self) -> str:
        match = self._match
        session, partner = match.session, match.session.partner
        other = session.match.terms.person(session.seat.other if session.seat else Seat.HOST).name
        if partner and partner.differs:
            return (
                f"Your copy of this game differs from {other}'s, so it cannot go on. "
                "Neither copy was changed. An older backup can cause this."
            )
        if match.is_connected:
            return f"{other}'s clock counts less time than has passed here." if session.doubts_clock else ""
        if match.is_connecting:
            return "Connecting…"
        if session.seat is None:
            if partner and partner.paused:
                return "The players have lost their connection. The game is paused."
            return f"The connection to {other} is lost. If it does not come back, ask for a new invite."
        if match.game.result:
            return f"You are no longer connected to {other}. For a rematch, one of you sends a new invite."
        paused = "The clocks are paused" if match.game.time_control else "The game is paused"
        if partner:
            return f"The connection to {other} is lost. {paused}. A short break heals by itself."
        return f"Not connected to {other}. {paused}. To go on, one of you sends a new invite."

    async def _invite_again(self) -> None:
        session = self._match.session
        assert session.seat
        if connected := await Invitation(
            self.app, Purpose.RESUME, session.seat, session.match.terms
        ).complete():
            self._match.open(connected.connection)

    async def _hang_up(self) -> None:
        if await self._actions.confirm_leaving():
            self._match.hang_up()
            self.app.go("friend")

    def _left(self) -> None:
        match = self._match
        match.is_on_screen = False
        if (
            match.is_connected
            and match.session.seat
            and match.game is self._view.game
            and not match.game.result
        ):
            match.remind("Your live game goes on, and so does its clock.")
