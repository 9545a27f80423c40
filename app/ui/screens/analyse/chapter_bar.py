"""The way to the other chapters of a collection."""

from functools import partial

from app.browser.dom import Element, el
from app.controllers.lasting.game_finder import Filter
from app.library.chapters import Chapter
from app.store.game_record import Summary
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button, icon_button


def chapter_bar(app: App, chapter: Chapter) -> Element:
    collection = chapter.collection

    def step(label: str, game: Summary | None, icon: str) -> Element:
        control = icon_button(label, partial(app.go, routes.Analyse(game.id if game else "", 0)), icon)
        control.disabled = game is None
        return control

    def show_all() -> None:
        finder = app.opened.finder
        finder.filter, finder.query = Filter(collection=collection.id), ""
        app.go(routes.Games())

    return el(
        "div.chapter-bar",
        step("Previous chapter", chapter.previous, "previous"),
        button(
            f"{chapter.number:,} of {len(collection.games):,} · {collection.name}", show_all, style="quiet"
        ),
        step("Next chapter", chapter.next, "next"),
        role="group",
        aria_label="Chapters",
    )
