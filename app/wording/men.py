"""Men, material and moves as a club player says them."""

from collections import Counter
from collections.abc import Iterable, Sequence

import chess

from app.analysis import get_piece_value
from app.review.ledger import Balance, Pieces
from app.wording.status import side_name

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


def spoils(gain: Balance) -> str:
    """What one side wins, such as "a knight for a pawn" or "the exchange"."""
    gain = gain.seen
    if not gain.won or gain.is_mixed or gain.promoted or gain.conceded:
        return "material"
    if sorted(map(get_piece_value, gain.won)) == [3, 3] and gain.lost[:1] == (chess.ROOK,):
        return f"two pieces for {counted(gain.lost)}"
    if len({*gain.won}) + len({*gain.lost}) > 3:
        return "material"
    if gain.won[0] == chess.ROOK and gain.lost in _MINOR_PIECES and set(gain.won[1:]) <= {chess.PAWN}:
        return listed(["the exchange", counted(gain.won[1:])]) if gain.won[1:] else "the exchange"
    return f"{counted(gain.won)} for {counted(gain.lost)}" if gain.lost else counted(gain.won)
