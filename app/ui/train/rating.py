"""Ratings on the Play screen: the change at the end of a game, and "Match me"."""

from collections.abc import Callable

from app.browser.dom import Element, el, fill
from app.game.game import Game
from app.train.elo import signed
from app.train.rating import game_rating, matching_level, rate_game, rated_profiles, rating_after, why_unrated
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.play.session import Session


def rating_note(app: App, session: Session) -> Element:
    """Rates the game when it ends, and says what that did."""
    note = el("div.rating-note", role="status")

    def draw() -> None:
        fill(note, *rating_lines(app, session.game))

    session.ended.connect(lambda: rate_game(session.game, app.store))
    session.changed.connect(draw)
    draw()
    return note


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


def match_me(app: App, choose_level: Callable[[str], None]) -> Element:
    rating = game_rating(app.profile)
    return el(
        "div.row.match-me",
        button("Match me", lambda: choose_level(matching_level(rating).id), icon="gauge"),
        el("span.muted", f"Your rating: {rating}"),
    )


def profile_suggestions(app: App) -> list[Element]:
    """For the name fields of a game between two people, which refer to the list by its id."""
    names = app.store.profile_names().values()
    advice = "Give the names of two profiles to play a rated game."
    options = el("datalist", *(el("option", value=name) for name in names), id="profile-names")
    return [options, el("p.muted", advice)] if len(names) > 1 else []


def rating_change(change: int) -> Element:
    return el("span.change", signed(change), data_falls=change < 0)
