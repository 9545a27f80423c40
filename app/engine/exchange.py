"""Static exchange evaluation: what a move wins if both sides keep capturing on its square."""

from typing import Final

from app.engine.attacks import bishop_attacks, rook_attacks
from app.engine.bits import BLACK, KING, PAWN, WHITE, bit, lowest, pawn_step
from app.engine.moves import CASTLING, EN_PASSANT, kind_of, origin_of, promotion_of, target_of
from app.engine.position import Position

# By piece type. Knight and bishop are equal, so that trading one for the other never counts as a loss.
EXCHANGE_VALUES: Final[list[int]] = [0, 100, 325, 325, 500, 975, 0]


def immediate_gain(position: Position, move: int) -> int:
    gain = EXCHANGE_VALUES[position.victim(move)]
    if promotion_of(move):
        gain += EXCHANGE_VALUES[promotion_of(move)] - EXCHANGE_VALUES[PAWN]
    return gain


def wins_at_least(position: Position, move: int, threshold: int) -> bool:
    """Either side may stop capturing when it likes. Pins are ignored."""
    if kind_of(move) == CASTLING:
        return threshold <= 0
    target = target_of(move)
    surplus = immediate_gain(position, move) - threshold
    if surplus < 0:
        return False
    exposed = promotion_of(move) if promotion_of(move) else position.squares[origin_of(move)] >> 1
    surplus -= EXCHANGE_VALUES[exposed]
    if surplus >= 0:
        return True

    occupied = position.occupied ^ bit(origin_of(move))
    if kind_of(move) == EN_PASSANT:
        occupied ^= bit(target - pawn_step(position.turn))
    attackers = position.attackers(WHITE, target, occupied) | position.attackers(BLACK, target, occupied)
    # `color` is always the side that must capture to get its way, and loses the argument if it cannot.
    color = position.turn ^ 1
    while attackers & occupied & position.by_color[color]:
        own = attackers & occupied & position.by_color[color]
        cheapest = PAWN
        while not own & position.by_type[cheapest]:
            cheapest += 1
        if cheapest == KING and attackers & occupied & position.by_color[color ^ 1]:
            break
        color ^= 1
        surplus = -surplus - 1 - EXCHANGE_VALUES[cheapest]
        if surplus >= 0:
            break
        occupied ^= bit(lowest(own & position.by_type[cheapest]))
        attackers |= bishop_attacks(target, occupied) & position.diagonal_sliders()
        attackers |= rook_attacks(target, occupied) & position.straight_sliders()
    return color != position.turn
