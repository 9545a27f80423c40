"""The buttons that act on a running game of any kind, and the questions that it asks."""

from collections.abc import Collection
from functools import partial

import chess

from app.browser.dom import Element, el, fill, release
from app.controllers.board.game import Action, GameController, StandingOffer
from app.ui.kit.controls import button
from app.ui.kit.dialogs import choose, confirm
from app.ui.kit.game_panel import GamePanel
from app.ui.kit.menu import Item
from app.ui.screen import AnyScreen
from app.wording.status import name_of

# Label, icon and style. Tools go in the toolbar, and primary buttons show only when they can be used.
_BUTTONS = {
    Action.UNDO: ("Undo", "undo", "tool"),
    Action.ASK_TAKEBACK: ("Take back", "undo", "tool"),
    Action.OFFER_DRAW: ("Offer draw", "draw", "tool"),
    Action.ABORT: ("Abort", "close", "tool"),
    Action.RESIGN: ("Resign", "flag", "tool"),
    Action.PAUSE: ("Pause", "pause", "tool"),
    Action.CLAIM_VICTORY: ("Claim victory", "flag", "primary"),
    Action.CLAIM_DRAW: ("Claim draw", "draw", "primary"),
    Action.RESUME: ("Resume", "resume", "primary"),
    Action.OFFER_REMATCH: ("Rematch", "flip", "plain"),
}
_THEIR_OFFERS = {
    Action.OFFER_DRAW: "{name} offers a draw.",
    Action.ASK_TAKEBACK: "{name} asks to take a move back.",
    Action.OFFER_REMATCH: "{name} offers a rematch.",
}
_OWN_OFFERS = {
    Action.OFFER_DRAW: "You have offered a draw.",
    Action.ASK_TAKEBACK: "You have asked to take your move back.",
    Action.OFFER_REMATCH: "You have offered a rematch.",
}
_PLAYING_ON = "The finished game keeps its result. You play on in a copy of it, which is unrated."


class GameControls:
    """Its `panel` draws the game. Place `toolbar` and `questions`."""

    def __init__(
        self, screen: AnyScreen, controller: GameController, *, rare: Collection[Action] = ()
    ) -> None:
        """The `rare` actions get no button: the screen puts their `menu_item` in its menu."""
        self._controller = controller
        self._shown_offers: list[StandingOffer] = []
        game = controller.game
        self.panel = GamePanel(
            screen,
            controller.board,
            game,
            takes_moves=bool(game.local_colors),
            status=lambda: controller.status,
        )
        self.buttons = {
            action: button(label, partial(self.ask, action), icon=icon, style=style)
            for action, (label, icon, style) in _BUTTONS.items()
            if action in controller.actions and action not in rare
        }
        self._offers = el("div.offers")
        self.toolbar = el("div.toolbar.game-buttons", *self._styled("tool"))
        self.questions = el("div.questions", self._offers, *self._styled("primary"))
        screen.scope.watch(controller.board.changed, self._draw)
        self._draw()

    def menu_item(self, action: Action) -> Item | None:
        label, icon, _ = _BUTTONS[action]
        item = Item(label, partial(self.ask, action), icon, self._controller.can(action))
        return item if action in self._controller.actions else None

    def ask(self, action: Action) -> object:
        """Take an action, after any question that it needs."""
        game = self._controller.game
        if not self._controller.can(action):
            return None
        if action is Action.UNDO and game.result:
            return self._confirm(action, "Take back the last move?", _PLAYING_ON, "Play on")
        if action in (Action.RESIGN, Action.OFFER_DRAW) and len(game.local_colors) > 1:
            return self._ask_who(action)
        if action is Action.RESIGN:
            winner = game.player(not game.local_colors[0]).name
            return self._confirm(action, "Resign this game?", f"{winner} will win.", "Resign")
        self._controller.act(action, game.local_colors[0])
        return None

    async def _confirm(self, action: Action, title: str, text: str, yes: str) -> None:
        if await confirm(title, text, yes, danger=action is Action.RESIGN):
            self._controller.act(action, self._controller.game.local_colors[0])

    async def _ask_who(self, action: Action) -> None:
        game, resigns = self._controller.game, action is Action.RESIGN
        template = "{name} resigns" if resigns else "{name} offers a draw"
        options: dict[str, str] = {
            chess.COLOR_NAMES[color]: template.format(name=name_of(game, color)) for color in chess.COLORS
        }
        if resigns:
            side = await choose("Who resigns?", "The other player wins.", options, style="danger")
        else:
            side = await choose("Who offers a draw?", "The other player may accept or decline.", options)
        if side:
            self._controller.act(action, side == chess.COLOR_NAMES[chess.WHITE])

    def _styled(self, style: str) -> list[Element]:
        return [control for action, control in self.buttons.items() if _BUTTONS[action][2] == style]

    def _draw(self) -> None:
        controller = self._controller
        for action, control in self.buttons.items():
            if _BUTTONS[action][2] == "primary":
                control.hidden = not controller.can(action)
            else:
                control.disabled = not controller.can(action)
        offers = list(controller.offers)
        self._offers.hidden = not offers
        self.questions.hidden = all(part.hidden for part in self.questions.children)
        if offers != self._shown_offers:
            self._shown_offers = offers
            release(self._offers)
            fill(self._offers, *map(self._question, offers))

    def _question(self, offer: StandingOffer) -> Element:
        game, answer = self._controller.game, partial(self._controller.answer, offer.action)
        is_own = game.local_colors == (offer.by,)
        text = (_OWN_OFFERS if is_own else _THEIR_OFFERS)[offer.action].format(name=name_of(game, offer.by))
        return el(
            "div.question",
            el("p", text if offer.can_decline else f"{text} A move declines it."),
            button("Accept", partial(answer, accept=True), style="primary") if offer.answerable else None,
            button("Decline", partial(answer, accept=False))
            if offer.answerable and offer.can_decline
            else None,
            role="alert",
        )
