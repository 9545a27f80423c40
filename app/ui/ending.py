"""The end of a game, on any screen where one is played: the score, the ratings and what to do next."""

import chess

from app.board import Badge
from app.browser.dom import Element, el, fill, set_attribute, set_text
from app.game.game import Game
from app.ui.context import App
from app.ui.kit.game_view import GameView
from app.ui.kit.words import outcome_for, score_text
from app.ui.ratings import rating_lines

_HEADLINES = {"won": "You won", "lost": "You lost", "drawn": "A draw", "": "Game over"}
_POINTS = {"won": "1", "lost": "0", "drawn": "½"}


class Ending:
    """It follows the view, and is hidden while the game goes on."""

    def __init__(self, app: App, view: GameView, *actions: Element | None) -> None:
        self._app = app
        self._view = view
        self._score, self._headline = el("span.final-score"), el("h2")
        self._ratings = el("div.rating-note", role="status")
        summary = el("div.ending-summary", self._score, el("div", self._headline, self._ratings))
        self.element = el("div.ending", summary, *actions, hidden=True)
        view.shown.connect(self._draw)

    def _draw(self) -> None:
        game = self._view.game
        if game.result is None and self.element.hidden:
            return  # every move of a game comes this way
        self._view.board.show_badges(_king_badges(game) if self._view.is_live else ())
        self.element.hidden = game.result is None
        outcome = outcome_for(game.result, game.local_colors[0]) if len(game.local_colors) == 1 else ""
        set_attribute(self._score, "data-outcome", outcome)
        set_text(self._score, score_text(game.result.score if game.result else "*"))
        set_text(self._headline, _HEADLINES[outcome])
        lines = rating_lines(self._app, game)
        if "".join(line.textContent for line in lines) != self._ratings.textContent:  # it is a live region
            fill(self._ratings, *lines)


def _king_badges(game: Game) -> list[Badge]:
    kings = ((game.board.king(color), outcome_for(game.result, color)) for color in chess.COLORS)
    return [Badge(king, _POINTS[outcome], outcome) for king, outcome in kings if outcome and king is not None]
