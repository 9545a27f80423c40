"""Naming, exporting and backing up games. Each module is loaded on first use, to keep start-up short."""

from app.browser.dom import Element
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.kit.game_view import GameView
from app.ui.kit.notices import toast
from app.ui.play.session import Session


def keeping_buttons(app: App, session: Session, view: GameView) -> list[Element]:
    async def save_as() -> None:
        from app.ui.naming import name_game

        if await name_game(session.game):
            session.save()
            session.changed.emit()
            toast("The game is in Games, and each new move is saved with it.")

    def export() -> None:
        from app.ui.exporting import open_export

        open_export(session.game, view.position)

    def remind() -> None:
        from app.ui.backups import remind_in_passing

        remind_in_passing(app)

    session.ended.connect(remind)
    return [
        button("Save as", save_as, icon="edit", style="tool"),
        button("Export", export, icon="download", style="tool"),
    ]
