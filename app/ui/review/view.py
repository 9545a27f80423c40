"""The game under review, and the side lines that the board shows in its place."""

from collections.abc import Callable, Iterable

import chess
from chess.pgn import Arrow

from app.board import Badge
from app.browser.dom import el, fill, set_attribute
from app.game.game import Game
from app.review import Grade, Review
from app.ui.kit.game_view import GameView
from app.ui.review.symbols import grade_symbol
from app.ui.screen import Screen


class ReviewView(GameView):
    """Going to a move of the game ends any side line."""

    def __init__(self, screen: Screen, game: Game, on_move: Callable[[chess.Move], object]) -> None:
        super().__init__(screen, game, on_move)
        self.is_aside = False
        self._open_to: tuple[chess.Color, ...] = ()
        self._grades: dict[int, Grade] = {}

    def go_to(self, ply: int) -> None:
        self.is_aside, self._open_to = False, ()
        super().go_to(ply)

    def show_aside(self, position: chess.Board, *, movable: bool = False) -> None:
        self.is_aside, self.position = True, position
        self._open_to = (position.turn,) if movable else ()
        self.board.show(position, movable=self._open_to)
        self.decorate()

    def decorate(self, arrows: Iterable[Arrow] = (), badge: Badge | None = None) -> None:
        self.board.show_shapes("review", arrows)
        self.board.show_badges([badge] if badge else [])

    def show_accuracies(self, review: Review) -> None:
        for color, strip in self.strips.items():
            accuracy = review.accuracy(color)
            fill(strip.figure, *(() if accuracy is None else (el("b", f"{accuracy:.0f}%"), " accuracy")))

    def show_grades(self, review: Review) -> None:
        for move in review.moves():
            if self._grades.get(move.ply) is move.grade:
                continue
            cell = self.moves.cell(move.ply)
            if move.ply in self._grades:
                cell.lastElementChild.remove()
            cell.append(grade_symbol(move.grade))
            set_attribute(cell, "data-grade", move.grade)
            self._grades[move.ply] = move.grade

    def _movable(self) -> tuple[chess.Color, ...]:
        return self._open_to
