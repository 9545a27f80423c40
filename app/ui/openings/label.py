"""The name of the opening, for any screen that shows a game."""

import contextlib

import chess

from app.browser.assets import AssetError
from app.browser.dom import Element, el, fill, set_attribute
from app.openings.line import line_address
from app.ui.kit.game_view import GameView
from app.ui.openings.data import opening_names
from app.ui.screen import Screen


class OpeningLabel:
    """A line of a panel. Unless `linked` is false, it leads to the explorer."""

    def __init__(self, screen: Screen, *, linked: bool = True) -> None:
        self._screen = screen
        self._linked = linked
        self.element = el(f"{'a' if linked else 'p'}.opening-label", hidden=True)

    def show(self, board: chess.Board) -> None:
        """Name the opening of a position that comes with its move stack."""
        # The starting position has no name, which keeps the names out of start-up.
        if board.move_stack or not self.element.hidden:
            self._screen.run(self._name(board.copy()))

    async def _name(self, board: chess.Board) -> None:
        with contextlib.suppress(AssetError):  # a game goes on well without its name
            opening = (await opening_names()).of_game(board)
            self.element.hidden = opening is None
            if opening and self.element.title != str(opening):
                fill(self.element, el("b", opening.eco), f" {opening.name}")
                set_attribute(self.element, "title", str(opening))
                set_attribute(self.element, "href", self._linked and f"#{line_address(opening.moves)}")


def opening_of(screen: Screen, view: GameView, *, linked: bool = True) -> Element:
    """A label that follows the position in a view."""
    label = OpeningLabel(screen, linked=linked)
    view.shown.connect(lambda: label.show(view.position))
    label.show(view.position)
    return label.element
