"""What both kinds of game with a friend show when the game is over, or is not there."""

from app.browser.dom import Element, el, fill
from app.game.game import Game
from app.ui.context import App
from app.ui.kit.controls import empty_state
from app.ui.kit.icons import icon
from app.ui.train.rating import rating_lines


class Afterwards:
    def __init__(self, app: App, game: Game, *actions: Element | None) -> None:
        self._app = app
        self._game = game
        self._rating = el("div.rating-note")
        review = el("a.button.primary", icon("chart"), "Review game", href=f"#review/{game.id}")
        self.element = el("div.afterwards", self._rating, review if game.local_colors else None, *actions)

    def draw(self) -> None:
        self.element.hidden = self._game.result is None
        fill(self._rating, *rating_lines(self._app, self._game))


def missing_game(cause: str) -> Element:
    back = el("a.button.primary", "Play a friend", href="#friend")
    return el("div.page", el("section.card", empty_state("link", "This game cannot be opened", cause, back)))
