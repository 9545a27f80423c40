"""A field to type moves into."""

from collections.abc import Callable

import chess

from app.browser.dom import Element, Event, el
from app.game.input import parse_typed_move
from app.ui.kit.notices import toast


def move_entry(
    position: Callable[[], chess.Board | None], on_move: Callable[[chess.Move], object]
) -> Element:
    """`position` gives the board to move on, or None while no move may be made."""

    def key(event: Event) -> None:
        box = event.target
        if event.key == "Escape":
            box.blur()
        if event.key != "Enter" or not box.value.strip():
            return
        board = position()
        if board is None:
            toast("No move can be made now.")
            return
        try:
            move = parse_typed_move(board, box.value.strip())
        except ValueError as problem:
            toast(str(problem))
            box.select()
            return
        box.value = ""
        on_move(move)

    return el(
        "input.move-entry",
        type="text",
        aria_label="Type a move",
        placeholder="Type a move",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        enterkeyhint="go",
        on_keydown=key,
    )
