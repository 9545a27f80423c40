"""A line with an early move corrected, and its later moves read again as a score sheet has them."""

import contextlib
from collections.abc import Sequence

import chess
from chess.pgn import ChildNode, GameNode

from app.core.positions import after


def mended(
    old: ChildNode, moves: Sequence[chess.Move], replaced: int
) -> tuple[ChildNode, ChildNode | None, bool]:
    """Adds the new line beside `old`. Gives its first move, the first move of the old line that it has no
    place for, and whether it has all the rest: every variation, and the words on the replaced moves."""
    line = [old, *old.mainline()]
    first = old.parent.add_variation(moves[0])
    last = first.add_line(moves[1:])
    is_whole = all(len(node.variations) <= 1 for node in line[: max(0, replaced - 1)])
    for was, now in zip(line[:replaced], (first, *first.mainline()), strict=False):
        now.comments, now.starting_comments = list(was.comments), list(was.starting_comments)
    before = line[min(replaced, len(line)) - 1] if replaced else old.parent
    waiting: list[tuple[Sequence[ChildNode], chess.Board, GameNode, chess.Board]] = [
        (before.variations if replaced else [old], before.board(), last, last.board())
    ]
    misfit = None
    for children, then, parent, board in waiting:
        for child in children:
            if (move := _as_written(child.move, then, board)) is None:
                is_whole, misfit = False, child if child in line else misfit
                if child is children[0]:
                    break  # or a variation would take its place
                continue
            twin = parent.add_variation(move, nags=child.nags)
            twin.comments, twin.starting_comments = list(child.comments), list(child.starting_comments)
            waiting.append((child.variations, after(then, [child.move]), twin, after(board, [move])))
    return first, misfit, is_whole


def _as_written(move: chess.Move, then: chess.Board, now: chess.Board) -> chess.Move | None:
    """The same man from the same square, or else the one of its kind that can go there now."""
    if now.is_legal(move) and now.piece_at(move.from_square) == then.piece_at(move.from_square):
        return move
    if then.turn == now.turn:
        with contextlib.suppress(ValueError):
            return now.parse_san(then.san(move)) or None
    return None
