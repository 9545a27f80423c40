"""The one question of a first visit. The board beside it can be played on all the same."""

from collections.abc import Callable
from functools import partial

from app.browser.dom import Element, document, el
from app.controllers.play.starting import is_first_visit
from app.controllers.play.welcome import IN_A_CLUB, NOW_AND_THEN, welcome_beginner, welcome_player
from app.drawing.sprite import icon
from app.ui import routes
from app.ui.context import App


def welcome_question(app: App) -> Element:
    return el(
        "section.welcome",
        el("h2", "How much chess do you play?"),
        el(
            "div.welcome-answers",
            _answer("bulb", "New to chess", "Start with the first lesson.", partial(_learn, app)),
            _answer("play", "Now and then", "Meet an opponent who fits.", partial(_play, app, NOW_AND_THEN)),
            _answer(
                "trophy",
                "In a club",
                "Meet a strong opponent, and skip the basics.",
                partial(_play, app, IN_A_CLUB),
            ),
            _answer(
                "download", "I play online", "Bring your games, and find your habits.", partial(_bring, app)
            ),
        ),
        el("p.muted", "Or just make a move."),
    )


def _answer(picture: str, title: str, sequel: str, action: Callable[[], object]) -> Element:
    words = el("span", el("strong", title), el("span.muted", sequel))
    return el("button", icon(picture), words, type="button", aria_label=title, on_click=lambda _: action())


def _learn(app: App) -> None:
    welcome_beginner(app)
    app.go(routes.Lesson())


def _play(app: App, rating: int) -> None:
    game = welcome_player(app, rating)
    app.go(routes.Play(game=game))
    app.say(f"You play {game.black.name}. Choose another level under New game.")


async def _bring(app: App) -> None:
    from app.ui.dialogs.site_games import bring_games  # it stays out of start-up

    if not await bring_games(app) and not is_first_visit(app) and document.querySelector(".welcome"):
        app.go(routes.Play())  # the question is answered, and another opponent fits
