"""What a game or a puzzle did to a rating."""

from app.browser.dom import Element, el
from app.game.game import Game
from app.train.elo import signed
from app.train.rating import rated_profiles, rating_after, why_unrated
from app.ui.context import App


def rating_lines(app: App, game: Game) -> list[Element]:
    """What a finished game did to the ratings here."""
    profiles = rated_profiles(game, app.store) if game.result else {}
    lines = []
    for profile in profiles.values():
        if rating := rating_after(game, profile):
            whose = f"{profile.name}’s" if len(profiles) > 1 else "Your"
            figures = el("strong", str(rating)), " ", rating_change(rating.change)
            caveat = el("span.muted", " provisional") if rating.is_provisional else None
            lines.append(el("p", f"{whose} rating: ", *figures, caveat))
    if profiles and not lines and (reason := why_unrated(game)):
        lines.append(el("p.muted", f"This game is not rated: {reason}."))
    return lines


def rating_change(change: int) -> Element:
    return el("span.change", signed(change), data_falls=change < 0)
