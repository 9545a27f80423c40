"""Between a repertoire and PGN."""

from collections.abc import Iterator

import chess
import chess.pgn

from app.core.positions import after
from app.learn.course import titles_in, words_of
from app.learn.repertoire.book import START, Book, Edge, Step, key_of
from app.learn.repertoire.repertoire import MOST_PLIES

_MARKED_BAD = {chess.pgn.NAG_MISTAKE, chess.pgn.NAG_BLUNDER}


def steps_in(game: chess.pgn.Game, side: chess.Color) -> Iterator[tuple[Edge, Step]]:
    """Every variation, except where the player's own move is marked as a mistake."""
    start, title = game.board(), titles_in(game.headers)[1]
    waiting: list[tuple[chess.pgn.GameNode, chess.Board, str]] = [(game, start, key_of(start))]
    while waiting and not start.chess960:
        node, board, key = waiting.pop()
        for child in _taken(node, board, side):
            later = after(board, [child.move])
            told = (game, child) if child is game.next() else (child,)  # the opening words too
            has_words = child.comments or child.starting_comments or node is game
            step = Step(
                key_of(later),
                " ".join(filter(None, map(words_of, told))) if has_words else "",
                drawing=" ".join(arrow.pgn() for arrow in child.arrows()) if child.comments else "",
                chapters=(title,) if title and not _taken(child, later, side) else (),
            )
            yield (key, child.move.uci()), step
            waiting.append((child, later, step.to))


def _taken(node: chess.pgn.GameNode, board: chess.Board, side: chess.Color) -> list[chess.pgn.ChildNode]:
    children = node.variations if board.ply() < MOST_PLIES else []
    return [
        child for child in children if child.move and not (board.turn == side and child.nags & _MARKED_BAD)
    ]


def tree_of(book: Book, title: str) -> chess.pgn.Game:
    """A position with two ways to it is continued once, after the shorter."""
    game = chess.pgn.Game()
    game.headers.update(Event=title, Orientation=chess.COLOR_NAMES[book.side])
    nodes: dict[str, chess.pgn.GameNode] = {START: game}
    for key in book.arrivals:
        for uci, step in book.moves.get(key, {}).items():
            child = nodes[key].add_variation(chess.Move.from_uci(uci), comment=step.note)
            if step.drawing:
                child.set_arrows(step.arrows)
            if book.arrivals[step.to][0] == (key, uci):
                nodes[step.to] = child
    return game
