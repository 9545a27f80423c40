"""The parts of a repertoire that can be trained by themselves: its chapters and its openings."""

from collections import defaultdict

import chess

from app.core.positions import after
from app.learn.repertoire.book import START, Book, Edge, Key
from app.openings.names import OpeningNames

_NAMING_PLIES = 12  # a line is of one family by then


def chapters_of(book: Book) -> dict[str, set[Edge]]:
    """By title, the last moves of its lines."""
    ends = defaultdict(set)
    for edge, step in book.steps.items():
        for title in step.chapters if edge[0] in book.arrivals else ():
            ends[title].add(edge)
    return dict(ends)


def openings_of(book: Book, names: OpeningNames) -> dict[str, set[Edge]]:
    """By family, such as "Sicilian Defense", the last moves of its lines."""
    boards, families = {START: chess.Board()}, dict[Key, str]()
    ends = defaultdict(set)
    for key, (edge, ply) in book.arrivals.items():
        if edge is None:
            continue
        opening = None
        if ply <= _NAMING_PLIES:
            boards[key] = after(boards[edge[0]], [chess.Move.from_uci(edge[1])])
            opening = names.at(boards[key])
        families[key] = opening.family if opening else families.get(edge[0], "")
        if families[key] and key not in book.moves:
            ends[families[key]].add(edge)
    return dict(sorted(ends.items()))


def part_of(book: Book, ends: set[Edge] | None, moves: int) -> Book:
    """The lines that end so, or all, as far as that many moves. With 0 there is no limit."""
    leading = book.leading_to({key for key, _ in ends or ()})
    steps = {
        edge: step
        for edge, step in book.steps.items()
        if (ends is None or edge in ends or step.to in leading)
        and edge[0] in book.arrivals
        and not (moves and book.arrivals[edge[0]][1] >= 2 * moves)
    }
    return Book(book.side, steps)
