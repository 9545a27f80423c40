"""Who can take what, and at what price. Every detector is built on these few questions.

None of them depends on the turn. A side in check keeps its threats: it will carry them out once it has
answered the check.
"""

import chess
from chess import BB_SQUARES, Bitboard, Board, Color, Square

from app.motifs.material import worth


def owner(board: Board, square: Square) -> Color:
    return bool(board.occupied_co[chess.WHITE] & BB_SQUARES[square])


def with_turn(board: Board, color: Color) -> Board:
    """A copy with `color` to move. If the other side is in check, the copy is not a legal position: keep
    to moves that do not take the king."""
    copy = board.copy(stack=False)
    if copy.turn != color:
        copy.turn = color
        copy.ep_square = None
    return copy


def takers(board: Board, color: Color, square: Square, occupied: Bitboard | None = None) -> Bitboard:
    """The men of `color` that can take on `square` without exposing their king.

    Men outside `occupied` count as gone, which is how an exchange is played out without moving anything.
    """
    if occupied is None:
        occupied = board.occupied
    attackers = board.attackers_mask(color, square, occupied) & occupied
    king = board.king(color) if attackers else None
    if king is None:
        return attackers
    enemies = occupied & ~BB_SQUARES[square]
    for attacker in chess.scan_forward(attackers):
        without = occupied & ~BB_SQUARES[attacker] | BB_SQUARES[square]
        if attacker == king:
            exposed = board.attackers_mask(not color, square, without) & enemies
        elif chess.BB_RAYS[king][attacker]:
            exposed = board.attackers_mask(not color, king, without) & enemies & chess.BB_RAYS[king][attacker]
            exposed = exposed and exposed & ~board.attackers_mask(not color, king, occupied)
        else:
            continue
        if exposed:
            attackers ^= BB_SQUARES[attacker]
    return attackers


def defenders(board: Board, square: Square) -> Bitboard:
    """The friends that cover a piece, also from behind an enemy line piece that attacks it."""
    color = owner(board, square)
    line_pieces = board.bishops | board.rooks | board.queens
    attackers = board.attackers_mask(not color, square) & line_pieces
    return board.attackers_mask(color, square, board.occupied ^ attackers)


def is_loose(board: Board, square: Square) -> bool:
    return not defenders(board, square)


def is_worth_winning(board: Board, attacker: Square, target: Square) -> bool:
    """Is the target the king, a dearer piece or a loose one?"""
    return worth(board, target) > worth(board, attacker) or is_loose(board, target)


def cheapest(board: Board, men: Bitboard) -> Square:
    for kind in (board.pawns, board.knights, board.bishops, board.rooks, board.queens):
        if men & kind:
            men &= kind
            break
    # Count from the owner's side of the board, so that a tie falls the same way for both colours.
    flip = 0 if men & board.occupied_co[chess.WHITE] else 56
    return min(chess.scan_forward(men), key=lambda square: square ^ flip)


def capture_gain(board: Board, taker: Square, square: Square) -> int:
    """The pawns won by this capture, if both sides then go on taking there for as long as it pays."""
    color = owner(board, taker)
    gains = [worth(board, square)]
    occupied = board.occupied
    while True:
        occupied ^= BB_SQUARES[taker]
        color = not color
        next_takers = takers(board, color, square, occupied)
        if not next_takers or board.kings & BB_SQUARES[taker]:
            break
        gains.append(worth(board, taker))
        taker = cheapest(board, next_takers)
    reply = 0
    for gain in reversed(gains[1:]):
        reply = max(0, gain - reply)
    return gains[0] - reply


def threatened_loss(board: Board, square: Square) -> int:
    """The pawns that the enemy wins by taking this piece; 0 if it is safe."""
    attackers = takers(board, not owner(board, square), square)
    return max(0, capture_gain(board, cheapest(board, attackers), square)) if attackers else 0


def best_capture(board: Board, targets: Bitboard = chess.BB_ALL) -> int:
    """The most that the side to move wins by starting an exchange on one square."""
    captures = board.generate_legal_moves(to_mask=targets & board.occupied_co[not board.turn])
    return max([0, *(capture_gain(board, move.from_square, move.to_square) for move in captures)])
