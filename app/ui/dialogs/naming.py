"""Dialogs that ask for names."""

import dataclasses

from app.browser.dom import Element, el, find
from app.game.game import Game
from app.game.new_game import LONGEST_NAME
from app.ui.kit.controls import field
from app.ui.kit.dialogs import FormDialog

_LONGEST_TITLE = 100


def _name_box(value: str, longest: int, *, required: bool = False) -> Element:
    pattern = r".*\S.*" if required else None
    return el("input", type="text", value=value, maxlength=longest, required=required, pattern=pattern)


async def _ask(title: str, action: str, *fields: Element) -> bool:
    dialog = FormDialog(title, action, *fields)
    first = find(dialog.body, "input")
    first.focus()
    first.select()
    return bool(await dialog.answer())


async def ask_for_name(title: str, action: str, name: str = "") -> str | None:
    box = _name_box(name, LONGEST_NAME, required=True)
    return " ".join(box.value.split()) if await _ask(title, action, field("Name", box)) else None


async def name_game(game: Game) -> bool:
    """Let the game and its players be renamed, and say whether they were. The caller saves it."""
    title = _name_box(game.title, _LONGEST_TITLE)
    white, black = (_name_box(player.name, _LONGEST_TITLE) for player in (game.white, game.black))
    players = el("div.columns", field("White", white), field("Black", black))
    if not await _ask("Name this game", "Save", field("Name", title), players):
        return False
    game.title = title.value.strip()
    game.white = dataclasses.replace(game.white, name=white.value.strip() or "White")
    game.black = dataclasses.replace(game.black, name=black.value.strip() or "Black")
    return True
