"""What to know of an opponent's games: where they meet a repertoire, and which moves to have checked."""

from dataclasses import dataclass

import chess

from app.core.positions import Moves, after
from app.learn.prepare.tree import GameTree
from app.learn.repertoire.book import Book, key_of
from app.openings.table import Continuation


@dataclass(frozen=True)
class Line:
    """`last` has the games in which the opponent played its last move."""

    moves: Moves
    last: Continuation


def points_of(entry: Continuation, color: chess.Color) -> float | None:
    """The share that this side scored in the finished games."""
    finished = entry.white + entry.draws + entry.black
    return ((entry.white if color else entry.black) + entry.draws / 2) / finished if finished else None


def meetings(tree: GameTree, book: Book) -> tuple[list[Line], list[Line]]:
    """The opponent's lines as far as the book has answers, and those to which it has none. Commonest first.

    A line that was played once is left out where others were repeated.
    """
    met: dict[Moves, Line] = {}
    unanswered: list[Line] = []
    waiting: list[tuple[chess.Board, Moves]] = [(chess.Board(), ())]
    seen = set()
    for board, line in waiting:
        if (key := key_of(board)) in seen:
            continue
        seen.add(key)
        if board.turn != tree.color:
            waiting += [(after(board, [move]), (*line, move)) for move in book.steps_at(board)]
            continue
        for entry in tree.continuations(board):
            later, found = after(board, [entry.move]), Line((*line, entry.move), entry)
            if not book.steps_at(later):
                unanswered.append(found)
                continue
            if line[:-1] not in met or 2 * entry.games > met[line[:-1]].last.games:
                met.pop(line[:-1], None)  # most games went on so, and the longer line says more
                met[found.moves] = found
            waiting.append((later, found.moves))
    return _usual(list(met.values())), _usual(unanswered)


def _usual(lines: list[Line]) -> list[Line]:
    repeated = [line for line in lines if line.last.games > 1]
    return sorted(repeated or lines, key=lambda line: -line.last.games)


def repeated_moves(tree: GameTree) -> list[Line]:
    """The opponent's own, commonest first."""
    own = (node for node in tree.nodes.values() if (len(node.line) % 2 == 0) == tree.color)
    lines = [
        Line((*node.line, entry.move), entry)
        for node in own
        if any(counts.total() > 1 for counts in node.scores.values())
        for entry in node.continuations
        if entry.games > 1
    ]
    return sorted(lines, key=lambda line: -line.last.games)
