"""The buttons that act on a live game, and the offers that wait for an answer."""

from functools import partial

from app.browser.dom import Element, el, set_text
from app.online.actions import Offer, Verb
from app.online.terms import Seat
from app.ui.friend.live_match import LiveMatch
from app.ui.kit.controls import button
from app.ui.kit.dialogs import confirm
from app.ui.kit.notices import toast

_WISHES = {
    Offer.DRAW: "offers a draw",
    Offer.TAKEBACK: "asks to take a move back",
    Offer.REMATCH: "offers a rematch",
}
_OWN_WISHES = {
    Offer.DRAW: "You have offered a draw.",
    Offer.TAKEBACK: "You have asked to take your move back.",
    Offer.REMATCH: "You have offered a rematch.",
}


class LiveActions:
    def __init__(self, match: LiveMatch) -> None:
        self._match = match
        self._heard = len(match.session.match.actions)

        def offer(label: str, what: Offer, icon: str, style: str) -> Element:
            return button(label, partial(match.act, Verb.OFFER, what), icon=icon, style=style)

        self._offers = {
            Offer.TAKEBACK: offer("Take back", Offer.TAKEBACK, "undo", "tool"),
            Offer.DRAW: offer("Offer draw", Offer.DRAW, "draw", "tool"),
            Offer.REMATCH: offer("Rematch", Offer.REMATCH, "flip", "plain"),
        }
        self.rematch = self._offers[Offer.REMATCH] if match.session.seat else None
        self._resign = button("Resign", self._confirm_resignation, icon="flag", style="tool")
        watch = button("Invite spectator", match.invite_spectator, icon="eye", style="tool")
        self.toolbar = el(
            "div.toolbar",
            self._offers[Offer.TAKEBACK],
            self._offers[Offer.DRAW],
            self._resign,
            watch if match.session.seat is Seat.HOST else None,
        )
        self._questions = {what: self._question(what) for what in Offer}
        self._claim = button("Claim draw", partial(match.act, Verb.CLAIM), icon="draw", style="primary")
        self.questions = el("div.questions", *self._questions.values(), self._claim)

    def _question(self, offer: Offer) -> Element:
        accept = button("Accept", partial(self._match.act, Verb.ACCEPT, offer), style="primary")
        decline = button("Decline", partial(self._match.act, Verb.DECLINE, offer))
        return el("div.question", el("p"), accept, decline, role="alert")

    def draw(self) -> None:
        session = self._match.session
        game, seat = session.shown.round, session.seat
        can_act = seat is not None and self._match.is_connected
        for offer, control in self._offers.items():
            control.disabled = not (can_act and seat and game.can_offer(seat, offer))
        self._resign.disabled = not can_act or game.result is not None
        self._claim.hidden = not (can_act and self._match.game.claimable_draw())
        for offer, question in self._questions.items():
            standing = game.offers.get(offer)
            question.hidden = standing is None
            if standing:
                theirs = f"{game.terms.person(standing.seat).name} {_WISHES[offer]}."
                set_text(question.firstChild, _OWN_WISHES[offer] if standing.seat is seat else theirs)
                for answer in question.querySelectorAll("button"):
                    answer.hidden = not can_act or standing.seat is seat
        self._report_answers()

    def _report_answers(self) -> None:
        session = self._match.session
        news, self._heard = session.match.actions[self._heard :], len(session.match.actions)
        for action in news:
            if session.seat and action.seat is not session.seat and action.verb is Verb.DECLINE:
                toast(f"{session.match.terms.person(action.seat).name} declines the {action.subject}.")

    async def confirm_leaving(self) -> bool:
        match = self._match
        if match.session.seat is None or match.game.result or not match.is_connected:
            return True
        text = "The clocks will pause. The game stays in Games, and a new invite resumes it."
        return await confirm("Leave this game?", text, "Leave")

    async def _confirm_resignation(self) -> None:
        if await confirm("Resign this game?", "Your friend will win.", "Resign", danger=True):
            self._match.act(Verb.RESIGN)
