"""The name of the opening, for any screen that shows a game."""

import chess

from app.browser.dom import Element, el, fill, set_attribute
from app.controllers.board.board_state import BoardState
from app.core.tasks import Slot
from app.ui import routes
from app.ui.screen import AnyScreen


class OpeningLabel:
    """A line of a panel. Unless `linked` is false, it leads to the explorer."""

    def __init__(self, screen: AnyScreen, *, linked: bool = True) -> None:
        self._openings = screen.app.openings
        self._naming = Slot(screen.scope)
        self._linked = linked
        self.element = el(f"{'a' if linked else 'p'}.opening-label", hidden=True)

    def show(self, board: chess.Board) -> None:
        """Name the opening of a position that comes with its move stack."""
        # The starting position has no name, which keeps the names out of start-up.
        if board.move_stack or not self.element.hidden:
            self._naming.start(self._name(board))

    async def _name(self, board: chess.Board) -> None:
        names = await self._openings.names_if_there()
        opening = None if names is None else names.of_game(board)
        self.element.hidden = opening is None
        if opening and self.element.title != str(opening):
            fill(self.element, el("b", opening.eco), f" {opening.name}")
            set_attribute(self.element, "title", str(opening))
            set_attribute(self.element, "href", self._linked and routes.Openings(opening.moves).link)


def opening_of(screen: AnyScreen, state: BoardState, *, linked: bool = True) -> Element:
    """A label that follows the position on a board."""
    label = OpeningLabel(screen, linked=linked)
    screen.scope.watch(state.changed, lambda: label.show(state.cursor.board))
    label.show(state.cursor.board)
    return label.element
