"""A move tree laid out for reading: the main line in numbered rows, broken by comments and variations."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import chess
from chess.pgn import ChildNode, Game

from app.game.tree import MOVE_MARKS, comment_text

_SYMBOLS = {
    **MOVE_MARKS,
    **{7: " □", 10: " =", 13: " ∞", 14: " ⩲", 15: " ⩱", 16: " ±", 17: " ∓", 18: " +−", 19: " −+", 146: " N"},
}
_sans: WeakKeyDictionary[ChildNode, str] = WeakKeyDictionary()  # slow to work out, and never changing


@dataclass(frozen=True)
class WrittenMove:
    node: ChildNode
    ply: int  # 1 for the first move of the tree
    number: int
    color: chess.Color
    text: str  # such as "Nf3!?"

    @property
    def prefix(self) -> str:
        return f"{self.number}." if self.color else f"{self.number}…"


@dataclass(frozen=True)
class Row:
    number: int
    white: WrittenMove | None
    black: WrittenMove | None


@dataclass(frozen=True)
class Variation:
    """Moves, comments and deeper variations, in reading order."""

    parts: list["WrittenMove | str | Variation"]


def score_sheet(game: Game) -> list[Row | str | Variation]:
    """Strings are comments."""
    sheet: list[Row | str | Variation] = [*filter(None, [comment_text(game.comments)])]
    for part in _line(game.next(), game.board()):
        if not isinstance(part, WrittenMove):
            sheet.append(part)
        elif part.color == chess.WHITE:
            sheet.append(Row(part.number, part, None))
        elif sheet and isinstance(last := sheet[-1], Row):
            sheet[-1] = Row(part.number, last.white, part)
        else:
            sheet.append(Row(part.number, None, part))
    return sheet


def _line(
    node: ChildNode | None, board: chess.Board, ply: int = 1
) -> Iterator[WrittenMove | str | Variation]:
    """`board` is the position before `node`, and is used up."""
    while node is not None:
        rivals = node.parent.variations[1:] if node.is_main_variation() else []
        variations = [Variation(list(_line(rival, board.copy(stack=False), ply))) for rival in rivals]
        number, color = board.fullmove_number, board.turn
        san = _sans[node] = _sans.get(node) or board.san(node.move)
        board.push(node.move)
        text = san + "".join(_SYMBOLS.get(nag, "") for nag in sorted(node.nags))
        if node.starting_comments and (before := comment_text(node.starting_comments)):
            yield before
        yield WrittenMove(node, ply, number, color, text)
        if node.comments and (after := comment_text(node.comments)):
            yield after
        yield from variations
        node, ply = node.next(), ply + 1
