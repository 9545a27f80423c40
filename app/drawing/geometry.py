"""Where squares lie in the board's SVG."""

from dataclasses import dataclass

import chess

SQUARE = 100
BOARD = 8 * SQUARE

Point = tuple[float, float]


@dataclass
class Geometry:
    bottom: chess.Color = chess.WHITE

    def corner(self, square: chess.Square) -> tuple[int, int]:
        seen = square if self.bottom else 63 - square
        return chess.square_file(seen) * SQUARE, (7 - chess.square_rank(seen)) * SQUARE

    def centre(self, square: chess.Square) -> Point:
        x, y = self.corner(square)
        return x + SQUARE / 2, y + SQUARE / 2

    def square_at(self, point: Point) -> chess.Square | None:
        x, y = point
        if not (0 <= x < BOARD and 0 <= y < BOARD):
            return None
        seen = chess.square(int(x // SQUARE), 7 - int(y // SQUARE))
        return seen if self.bottom else 63 - seen
