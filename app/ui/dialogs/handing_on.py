"""Buttons that lead from other screens to courses, the repertoire and paper. What they open loads on use."""

import chess
import chess.pgn

from app.browser.dom import Element, document
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.kit.dialogs import choose


async def add_to_repertoire(app: App, position: chess.Board) -> None:
    from app.ui.dialogs.repertoire import add_line

    await add_line(app, position)


async def add_to_study(app: App, node: chess.pgn.GameNode, bottom: chess.Color) -> None:
    options = {"course": "A course, as a chapter", "repertoire": "Your repertoire"}
    text = "A course holds positions to solve, share or print. A repertoire holds your opening lines."
    match await choose("Add to…", text, options):
        case "course":
            from app.ui.dialogs.courses import add_chapter

            await add_chapter(app, node, bottom)
        case "repertoire":
            await add_to_repertoire(app, node.board())


def print_button(game: chess.pgn.Game) -> Element:
    async def pressed() -> None:
        from app.ui.dialogs.printing import print_game

        await print_game(game, _shown_side())

    return button("Print", pressed, icon="print")


def picture_button(position: chess.Board, game: chess.pgn.Game) -> Element:
    """With the arrows that the game has in that position."""

    async def pressed() -> None:
        from app.ui.dialogs.printing import save_picture

        node: chess.pgn.GameNode | None = game
        for move in position.move_stack:
            node = node.variation(move) if node and node.has_variation(move) else None
        await save_picture(position, _shown_side(), node.arrows() if node else ())

    return button("Save picture", pressed, icon="picture")


def _shown_side() -> chess.Color:
    """The side at the bottom of the board behind the dialog, if there is one."""
    return not document.querySelector('#board[data-bottom="black"]')
