"""The end of a game, on any screen where one is played: the score, the ratings and what to do next."""

import chess

from app.board import Badge
from app.browser.dom import Element, el, fill, set_attribute, set_text
from app.drawing.sprite import icon
from app.game.game import Game
from app.game.result import Fate
from app.library.ratings import are_ratings_loaded, rated_profiles, rating_after, why_unrated
from app.store.profiles import Store
from app.ui.kit.game_panel import GamePanel
from app.ui.kit.words import rating_change, score_text
from app.ui.screen import AnyScreen
from app.wording.rules import ending_explained
from app.wording.status import HEADLINES, UNRATED

_POINTS = {Fate.WON: "1", Fate.LOST: "0", Fate.DRAWN: "½"}


class Ending:
    """It follows the panel, and is hidden while the game goes on."""

    def __init__(self, screen: AnyScreen, panel: GamePanel, *actions: Element | None) -> None:
        self._app = screen.app
        self._panel = panel
        self._score, self._headline = el("span.final-score"), el("h2")
        self._ratings = el("div.rating-note", role="status")
        self._why = el("p.ending-why")
        summary = el("div.ending-summary", self._score, el("div", self._headline, self._why, self._ratings))
        self.element = el("div.ending", summary, *actions, hidden=True)
        self._was_over = panel.game.result is not None
        screen.scope.watch(panel.state.changed, self._draw)
        self._draw()

    def _draw(self) -> None:
        game, result = self._panel.game, self._panel.game.result
        self.element.hidden = result is None
        self._panel.board.show_badges(_king_badges(game) if self._panel.state.cursor.at_end else ())
        is_news, self._was_over = not self._was_over, result is not None
        if result is None:
            return
        side = self._app.library.identity.reader(game)
        fate = None if side is None else result.fate_of(side)
        set_attribute(self._score, "data-outcome", fate or "")
        set_attribute(self.element, "data-outcome", fate or "")
        if is_news or not self._score.textContent:
            fill(self._score, icon("trophy") if fate is Fate.WON else None, score_text(result.score))
        if is_news and fate is Fate.WON:
            from app.ui.kit.celebration import celebrate  # it stays out of start-up

            celebrate(self._app, self._panel.board.element)
        elif is_news:
            self._app.play_sound("end")
        set_text(self._headline, HEADLINES[fate])
        set_text(self._why, ending_explained(result, game.board.turn, side))
        lines = _rating_lines(self._app.store, game)
        if "".join(line.textContent for line in lines) != self._ratings.textContent:  # it is a live region
            fill(self._ratings, *lines)


def _king_badges(game: Game) -> list[Badge]:
    if (result := game.result) is None:
        return []
    kings = ((game.board.king(color), result.fate_of(color)) for color in chess.COLORS)
    return [Badge(king, _POINTS[fate], fate) for king, fate in kings if king is not None]


def _rating_lines(store: Store, game: Game) -> list[Element]:
    profiles, lines = rated_profiles(game, store) if are_ratings_loaded(store) else {}, []
    for profile in profiles.values():
        if rating := rating_after(game, profile):
            whose = f"{profile.name}’s" if len(profiles) > 1 else "Your"
            lines.append(
                el(
                    "p",
                    f"{whose} rating: ",
                    el("strong", str(rating)),
                    " ",
                    rating_change(rating.shown_change),
                )
            )
    if profiles and (reason := why_unrated(game)):
        lines.append(el("p.muted", UNRATED[reason]))
    return lines
