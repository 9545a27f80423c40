"""The buttons that act on the running game, and the questions that it asks."""

from functools import partial

from app.browser.dom import el, set_text
from app.game.status import side_name
from app.ui.kit.controls import button
from app.ui.kit.dialogs import confirm
from app.ui.play.session import Session


class Actions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._undo = button("Undo", session.undo, icon="undo", style="tool")
        self._offer = button("Offer draw", session.offer_draw, icon="draw", style="tool")
        self._resign = button("Resign", self._confirm_resignation, icon="flag", style="tool")
        self._pause = button("Pause", session.toggle_pause, icon="pause", style="tool")
        self.toolbar = el("div.toolbar.game-buttons", self._undo, self._offer, self._resign, self._pause)

        self._claim = button("Claim draw", session.claim_draw, icon="draw", style="primary")
        self._resume = button("Resume", session.toggle_pause, icon="resume", style="primary")
        self._offer_text = el("p")
        self._answer = el(
            "div.question",
            self._offer_text,
            button("Accept", partial(session.answer_draw, accept=True), style="primary"),
            button("Decline", partial(session.answer_draw, accept=False)),
            role="alert",
        )
        self.questions = el("div.questions", self._answer, self._claim, self._resume)

    def draw(self) -> None:
        game = self._session.game
        over, offer = game.result is not None, game.draw_offer
        self._undo.disabled = not game.undo_length
        self._offer.disabled = over or offer is not None
        self._resign.disabled = over
        self._pause.hidden = not game.time_control
        self._pause.disabled = not game.in_progress or game.is_paused
        self._resume.hidden = not game.is_paused
        self._claim.hidden = not game.claimable_draw()
        self._answer.hidden = offer is None or self._session.computer is not None
        if offer is not None:
            set_text(self._offer_text, f"{side_name(offer)} offers a draw.")

    async def _confirm_resignation(self) -> None:
        side = self._session.acting_side
        if await confirm("Resign this game?", f"{side_name(not side)} will win.", "Resign", danger=True):
            self._session.resign(side)
