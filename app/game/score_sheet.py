"""A move tree laid out for reading: the main line in numbered rows, broken by comments and variations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import chess
from chess.pgn import ChildNode, Game

from app.game.sans import san_of
from app.game.tree import MOVE_MARKS, SIGNS, MoveTree, comment_text

_SYMBOLS = MOVE_MARKS | {nag: f" {sign}" for nag, sign in (SIGNS | {7: "□", 146: "N"}).items()}
_MOST_ALTERNATIVES = 8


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
    """Moves, comments and deeper variations, in reading order. If folded, first moves of several branches."""

    parts: list["WrittenMove | str | Variation"]
    is_folded: bool = False


def score_sheet(game: Game) -> list[Row | str | Variation]:
    """The whole tree. Strings are comments."""
    return _in_rows(game, _line(game.next(), game.ply()))


def sheet_in_view(tree: MoveTree) -> list[Row | str | Variation]:
    """Of a large tree, only the line that is shown, with the first move of each branch that leaves it."""
    if not tree.is_large:
        return score_sheet(tree.game)
    parts: list[WrittenMove | str | Variation] = []
    start = tree.game.ply()
    for ply, node in enumerate(tree.nodes, 1):
        parts += _with_comments(node, start, ply)
        if rivals := [other for other in node.parent.variations[:_MOST_ALTERNATIVES] if other is not node]:
            parts.append(Variation([written(rival, start, ply) for rival in rivals], is_folded=True))
    return _in_rows(tree.game, parts)


def _in_rows(game: Game, parts: Iterable[WrittenMove | str | Variation]) -> list[Row | str | Variation]:
    sheet: list[Row | str | Variation] = [*filter(None, [comment_text(game.comments)])]
    for part in parts:
        if not isinstance(part, WrittenMove):
            sheet.append(part)
        elif part.color == chess.WHITE:
            sheet.append(Row(part.number, part, None))
        elif sheet and isinstance(last := sheet[-1], Row):
            sheet[-1] = Row(part.number, last.white, part)
        else:
            sheet.append(Row(part.number, None, part))
    return sheet


def symbols_of(node: ChildNode) -> str:
    return "".join(_SYMBOLS.get(nag, "") for nag in sorted(node.nags))


def written(node: ChildNode, start: int, ply: int) -> WrittenMove:
    """`start` is the number of plies that were played before the tree begins."""
    text = san_of(node) + symbols_of(node)
    return WrittenMove(node, ply, (start + ply + 1) // 2, (start + ply) % 2 == 1, text)


def _with_comments(node: ChildNode, start: int, ply: int) -> Iterator[WrittenMove | str]:
    if node.starting_comments and (before := comment_text(node.starting_comments)):
        yield before
    yield written(node, start, ply)
    if node.comments and (after := comment_text(node.comments)):
        yield after


def _line(node: ChildNode | None, start: int, ply: int = 1) -> Iterator[WrittenMove | str | Variation]:
    while node is not None:
        yield from _with_comments(node, start, ply)
        for rival in node.parent.variations[1:] if node.is_main_variation() else []:
            yield Variation(list(_line(rival, start, ply)))
        node, ply = node.next(), ply + 1
