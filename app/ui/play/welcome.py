"""What a first visit shows in place of the empty move list."""

from app.browser.dom import Element, el
from app.ui.kit.icons import icon

_STEPS = (
    ("play", "Play", "Choose your level under New game. Take a hint, or let the coach watch."),
    ("chart", "Review", "Every move is graded, and you learn in plain words why one was bad."),
    ("puzzles", "Drill", "Your own mistakes come back as puzzles, until you get them right."),
)


def welcome() -> Element:
    steps = (
        el("li", icon(picture), el("div", el("h3", title), el("p.muted", text)))
        for picture, title, text in _STEPS
    )
    return el("section.welcome", el("h2", "Make a move to begin"), el("ol", *steps))
