"""One ending from many sides, so that the idea is learnt and not the squares."""

import itertools
from dataclasses import dataclass

import chess
from chess.pgn import Arrow

from app.learn.course import Chapter, CourseError
from app.pgn import FenError, read_fen


@dataclass(frozen=True)
class Placement:
    start: chess.Board
    solver: chess.Color
    arrows: tuple[Arrow, ...] = ()


def written_placements(chapter: Chapter) -> list[Placement]:
    """The chapter's own, and those of its `Placements` tag. Raises `CourseError`."""
    try:
        others = [read_fen(fen) for fen in chapter.tags.get("Placements", "").split(";") if fen.strip()]
    except FenError as error:
        raise CourseError(f"A placement of this chapter cannot be read. {error}") from None
    own = Placement(chapter.game.board(), chapter.solver, tuple(chapter.game.arrows()))
    return [own, *(Placement(board, chapter.solver) for board in others)]


def placements(chapter: Chapter) -> list[Placement]:
    """Each written one, and also mirrored and with the colours swapped. The chapter's own is first."""
    found = []
    for placement, is_mirrored, is_swapped in itertools.product(written_placements(chapter), (0, 1), (0, 1)):
        board = placement.start
        if is_mirrored and board.castling_rights:
            continue
        board = board.transform(chess.flip_horizontal) if is_mirrored else board
        varied = Placement(board.mirror() if is_swapped else board, placement.solver != bool(is_swapped))
        found.append(varied if is_mirrored or is_swapped else placement)
    return found
