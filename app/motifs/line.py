"""A forcing line, played out once, and the evidence that is read from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import chess
from chess import Board, Move, Square

from app.motifs.evidence import letter, letters, names


@dataclass(frozen=True)
class Motif:
    """Why a line has a theme. Squares and pieces are as they stand after `moves[index]`; for a
    hanging piece, just before it is taken."""

    theme: str
    index: int
    square: str
    piece: str
    targets: tuple[str, ...]
    target_pieces: tuple[str, ...]
    payoff: int | None  # the index of the capture or mate that cashes it in, if the line shows one


class PlayedLine:
    """`before[i]` and `after[i]` are the positions around `moves[i]`. The solver has the odd indexes."""

    def __init__(self, board: Board, moves: Iterable[Move | str], *, has_mistake: bool = True) -> None:
        """Without the mistake, the solver is to move, and a pass takes the first place."""
        self.solver = board.turn != has_mistake
        self.moves: list[Move] = [] if has_mistake else [Move.null()]
        self.before = [board.copy(stack=False)] * (len(self.moves) + 1)
        for given in moves:
            position = self.before[-1].copy(stack=False)
            move = position.push_uci(str(given))
            if self.moves and not move:
                raise chess.IllegalMoveError("only the first move of a line may be a null move")
            self.moves.append(move)
            self.before.append(position)
        self.after = self.before[1:]
        self.solver_moves = range(1, len(self.moves), 2)

    def takes(self, index: int) -> bool:
        """Does the move take a man that stands on its target square?"""
        board, move = self.before[index], self.moves[index]
        return bool(move) and board.color_at(move.to_square) == (not board.turn)

    def capture_of(self, squares: Iterable[Square], index: int) -> int | None:
        """The solver's first move after `index` that takes one of these men, wherever it has gone since."""
        men = set(squares)
        for later in range(index + 1, len(self.moves)):
            move = self.moves[later]
            if later % 2 and move.to_square in men and self.takes(later):
                return later
            if not later % 2 and move.from_square in men:
                men = men - {move.from_square} | {move.to_square}
        return None

    def motif(
        self, theme: str, index: int, square: Square, targets: Sequence[Square], payoff: int | None
    ) -> Motif:
        return motif_on(self.after[index], theme, index, square, targets, payoff)


def motif_on(
    board: Board, theme: str, index: int, square: Square, targets: Sequence[Square], payoff: int | None
) -> Motif:
    actor = chess.square_name(square), letter(board, square)
    return Motif(theme, index, *actor, names(targets), letters(board, targets), payoff)
