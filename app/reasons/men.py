"""Men, material and moves as a club player says them."""

from collections import Counter
from collections.abc import Iterable, Sequence

import chess

from app.core.positions import side_name
from app.reasons.captures import Pieces

_NUMBERS = {2: "two", 3: "three", 4: "four"}
_MINOR_PIECES = ((chess.KNIGHT,), (chess.BISHOP,))


def possessive(color: chess.Color, reader: chess.Color | None) -> str:
    return "your" if color == reader else f"{side_name(color)}'s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def man(letter: str) -> str:
    """The name of the piece with this FEN letter."""
    return chess.piece_name(chess.Piece.from_symbol(letter).piece_type)


def men(letters: Iterable[str]) -> str:
    """Such as "king and rook", dearest first."""
    counts = Counter(sorted((chess.Piece.from_symbol(letter).piece_type for letter in letters), reverse=True))
    return listed([chess.piece_name(kind) + "s" * (count > 1) for kind, count in counts.items()])


def kind_on(board: chess.Board, square: chess.Square) -> str:
    return man(str(board.piece_at(square)))


def man_on(board: chess.Board, square: chess.Square) -> str:
    """Such as "knight on f6"."""
    return f"{kind_on(board, square)} on {chess.square_name(square)}"


def counted(pieces: Pieces) -> str:
    """Such as "a rook and two pawns"."""
    words = []
    for kind, count in Counter(pieces).items():
        name = chess.piece_name(kind)
        article = "the" if kind == chess.QUEEN else "a"
        words.append(f"{_NUMBERS.get(count, count)} {name}s" if count > 1 else f"{article} {name}")
    return listed(words)


def spoils(won: Pieces, given: Pieces = ()) -> str:
    """What one side wins, such as "a knight for a pawn" or "the exchange"."""
    if not won or len({*won}) + len({*given}) > 3:
        return "material"
    if won[0] == chess.ROOK and given in _MINOR_PIECES and set(won[1:]) <= {chess.PAWN}:
        return listed(["the exchange", counted(won[1:])]) if won[1:] else "the exchange"
    return f"{counted(won)} for {counted(given)}" if given else counted(won)
