"""What a player sees without calculating: loose men, how the captures would end, a mate in one."""

from typing import Final

from app.engine.attacks import pawn_attacks, piece_attacks
from app.engine.bits import ALL_SQUARES, EMPTY, KING, PAWN, QUEEN, Bitboard, bit, lowest
from app.engine.evaluation import Evaluator
from app.engine.exchange import EXCHANGE_VALUES, immediate_gain, wins_at_least
from app.engine.movegen import ANY_MOVE, NOISY, MoveList
from app.engine.moves import NO_MOVE
from app.engine.position import Position

GLANCE_PLIES: Final = 4
GLANCE_LIMIT: Final = 4000  # beyond any score that a glance gives, a mate's included
_GLANCE_MATE: Final = 3500
_GLANCE_MARGIN: Final = 150
_CAPTURES_A_PLY: Final = 3


def squares_hit_from(position: Position, square: int) -> Bitboard:
    piece = position.squares[square]
    if piece >> 1 == PAWN:
        return pawn_attacks(piece & 1, bit(square))
    return piece_attacks(piece >> 1, square, position.occupied)


def cheapest_of(position: Position, men: Bitboard) -> int:
    for piece_type in range(PAWN, KING + 1):
        if men & position.by_type[piece_type]:
            return piece_type
    return EMPTY


def dearest_of(position: Position, men: Bitboard) -> int:
    """The king is not counted."""
    for piece_type in range(QUEEN, EMPTY, -1):
        if men & position.by_type[piece_type]:
            return piece_type
    return EMPTY


def loose_men(position: Position, color: int) -> Bitboard:
    """Those that are attacked, and either undefended or worth more than the attacker."""
    men: Bitboard = position.by_color[color] & ~position.by_type[KING]
    loose: Bitboard = 0
    while men:
        square = lowest(men)
        men &= men - 1
        attacker = cheapest_of(position, position.attackers(color ^ 1, square, position.occupied))
        if attacker == EMPTY:
            continue
        is_dearer = EXCHANGE_VALUES[position.squares[square] >> 1] > EXCHANGE_VALUES[attacker]
        if (is_dearer and attacker != KING) or not position.attackers(color, square, position.occupied):
            loose |= bit(square)
    return loose


class Glance:
    """Each method leaves the position as it found it. Scores are centipawns for the side to move."""

    def __init__(self, position: Position) -> None:
        self._position: Position = position
        self._evaluator: Evaluator = Evaluator()
        self._found: MoveList = MoveList()
        self._candidates: MoveList = MoveList()
        self._captures: list[int] = [0] * ((GLANCE_PLIES + 1) * _CAPTURES_A_PLY)

    def standing(self) -> int:
        return max(-3000, min(3000, self._evaluator.evaluate(self._position)))

    def settled(self, standing: int, alpha: int, beta: int, plies: int) -> int:
        """The score once the best few captures are played out. `standing` is the score as things are."""
        position = self._position
        if position.checkers and not self.can_move():
            return -_GLANCE_MATE
        best = standing
        if best >= beta or plies == 0:
            return best
        for index in range(self._choose_captures(plies)):
            move = self._captures[plies * _CAPTURES_A_PLY + index]
            alpha = max(alpha, best)
            if standing + immediate_gain(position, move) * 3 // 2 + _GLANCE_MARGIN <= alpha:
                break
            position.make(move)
            best = max(best, -self.settled(self.standing(), -beta, -alpha, plies - 1))
            position.unmake(move)
            if best >= beta:
                break
        return best

    def can_move(self) -> bool:
        self._found.count = 0
        self._found.add_legal(self._position, ANY_MOVE, ALL_SQUARES)
        return self._found.count > 0

    def best_check(self) -> int:
        """2 if the side to move mates in one, 1 if it has a check that loses nothing, or else 0."""
        position = self._position
        self._candidates.count = 0
        self._candidates.add_legal(
            position, ANY_MOVE, position.by_color[position.turn] & ~position.by_type[KING]
        )
        best = 0
        for index in range(self._candidates.count):
            move = self._candidates.moves[index]
            if position.gives_direct_check(move) and wins_at_least(position, move, 0):
                position.make(move)
                best = max(best, 2 if position.checkers and not self.can_move() else 1)
                position.unmake(move)
        return best

    def _choose_captures(self, plies: int) -> int:
        """Note the largest captures that lose nothing, largest first, and say how many there are."""
        position = self._position
        found = self._found
        found.count = 0
        found.add_legal(position, NOISY, ALL_SQUARES)
        count = 0
        while count < _CAPTURES_A_PLY:
            chosen = -1
            most = 0
            for index in range(found.count):
                move = found.moves[index]
                gain = (
                    0 if move == NO_MOVE else 8 * immediate_gain(position, move) - position.squares[move & 63]
                )
                if gain > most:
                    chosen = index
                    most = gain
            if chosen < 0:
                break
            if wins_at_least(position, found.moves[chosen], 0):
                self._captures[plies * _CAPTURES_A_PLY + count] = found.moves[chosen]
                count += 1
            found.moves[chosen] = NO_MOVE
        return count
