"""The terms for pieces: where they stand and what they reach. Later terms reuse the attack maps."""

from typing import Final

from app.engine.attacks import KING_ATTACKS, bishop_attacks, pawn_attacks, piece_attacks
from app.engine.bits import (
    BISHOP,
    DARK_SQUARES,
    KING,
    KNIGHT,
    PAWN,
    PIECES,
    QUEEN,
    ROOK,
    Bitboard,
    beside,
    bit,
    distance,
    file_squares,
    forward,
    lowest,
    ranks_ahead,
    relative_rank,
    several,
)
from app.engine.pawns import orientation
from app.engine.position import Position
from app.engine.tally import Tally
from app.engine.weight_indexes import (
    BEHIND_PAWN,
    BISHOP_SEES_CENTER,
    CASTLING_RIGHT,
    DANGER_ATTACKER,
    DANGER_ATTACKS,
    MATERIAL,
    MOBILITY,
    NEAR_ENEMY_KING,
    NEAR_OWN_KING,
    OUTPOST,
    PAWNS_ON_BISHOP_COLOR,
    ROOK_FILE,
    SECOND_OF_A_KIND,
    SQUARES,
    WITH_PAWNS,
)

_CENTER: Final[Bitboard] = 0x0000001818000000


def king_zone(king: int) -> Bitboard:
    """Nine squares, moved inwards for a king on the edge."""
    middle = max(1, min(6, king >> 3)) * 8 + max(1, min(6, king & 7))
    return KING_ATTACKS[middle] | bit(middle)


class Activity:
    def __init__(self, tally: Tally) -> None:
        self.attacked: list[Bitboard] = [0] * 2  # by the attacker's colour, like the next two
        self.attacked_twice: list[Bitboard] = [0] * 2
        self.king_pressure: list[int] = [0] * 2  # a pair of DANGER values
        self._by_piece: list[Bitboard] = [0] * PIECES
        self._tally: Tally = tally

    def attacked_by(self, color: int, piece_type: int) -> Bitboard:
        return self._by_piece[piece_type * 2 + color]

    def score(self, position: Position, color: int) -> int:
        """A pair of values for that colour. Fills in its attack maps."""
        pawns = position.pieces(color, PAWN)
        by_pawns = pawn_attacks(color, pawns)
        by_king = KING_ATTACKS[position.king(color)]
        self._by_piece[PAWN * 2 + color] = by_pawns
        self._by_piece[KING * 2 + color] = by_king
        self.attacked[color] = by_pawns | by_king
        self.attacked_twice[color] = by_pawns & by_king
        self.king_pressure[color] = 0

        stuck_pawns = pawns & forward(color ^ 1, position.occupied)
        useless = stuck_pawns | position.pieces(color, KING)
        useless |= pawn_attacks(color ^ 1, position.pieces(color ^ 1, PAWN))
        rights = position.castling_rooks & position.by_color[color]
        total = self._tally.weigh(color, CASTLING_RIGHT, rights.bit_count())
        for piece_type in range(KNIGHT, KING):
            self._by_piece[piece_type * 2 + color] = 0
            if position.pieces(color, piece_type):
                total += self._officers(position, color, piece_type, useless)
        return total

    def _officers(self, position: Position, color: int, piece_type: int, useless: Bitboard) -> int:
        tally = self._tally
        row = piece_type - KNIGHT
        king = position.king(color)
        enemy_king = position.king(color ^ 1)
        zone = king_zone(enemy_king)
        pieces = position.pieces(color, piece_type)
        total = tally.weigh(color, MATERIAL + piece_type, pieces.bit_count())
        pawn_count = position.pieces(color, PAWN).bit_count()
        total += tally.weigh(color, WITH_PAWNS + row * 9 + pawn_count, pieces.bit_count())
        total += tally.weigh(color, SECOND_OF_A_KIND + row, several(pieces))
        # Bishops and rooks look through queens, and rooks through each other.
        obstacles = position.occupied & ~position.by_type[QUEEN] & ~pieces
        while pieces:
            square = lowest(pieces)
            pieces &= pieces - 1
            reach = piece_attacks(piece_type, square, obstacles)
            self._by_piece[piece_type * 2 + color] |= reach
            self.attacked_twice[color] |= self.attacked[color] & reach
            self.attacked[color] |= reach
            total += tally.weigh(color, SQUARES + (row + 1) * 64 + (square ^ orientation(color, king)), 1)
            total += tally.weigh(color, MOBILITY + row * 28 + (reach & ~useless).bit_count(), 1)
            total += tally.weigh(color, NEAR_OWN_KING + row * 8 + distance(square, king), 1)
            total += tally.weigh(color, NEAR_ENEMY_KING + row * 8 + distance(square, enemy_king), 1)
            if reach & zone:
                pressure = tally.weigh(color, DANGER_ATTACKER + row, 1)
                pressure += tally.weigh(color, DANGER_ATTACKS + row, (reach & zone).bit_count())
                self.king_pressure[color] += pressure
            if piece_type <= BISHOP:
                total += self._minor(position, color, square, row)
            if piece_type == BISHOP:
                total += self._bishop(position, color, square)
            elif piece_type == ROOK:
                total += self._rook(position, color, square)
        return total

    def _minor(self, position: Position, color: int, square: int, row: int) -> int:
        shielded = forward(color, bit(square)) & position.by_type[PAWN] != 0
        total = self._tally.weigh(color, BEHIND_PAWN + row, shielded)
        chasers = position.pieces(color ^ 1, PAWN) & beside(file_squares(square)) & ranks_ahead(color, square)
        if not chasers and 3 <= relative_rank(color, square) <= 5:
            defended = self.attacked_by(color, PAWN) & bit(square) != 0
            total += self._tally.weigh(color, OUTPOST + 2 * row + defended, 1)
        return total

    def _bishop(self, position: Position, color: int, square: int) -> int:
        shade = DARK_SQUARES if DARK_SQUARES & bit(square) else ~DARK_SQUARES
        pawns = position.pieces(color, PAWN) & shade
        blocked = pawns & forward(color ^ 1, position.occupied)
        total = self._tally.weigh(color, PAWNS_ON_BISHOP_COLOR, (pawns ^ blocked).bit_count())
        total += self._tally.weigh(color, PAWNS_ON_BISHOP_COLOR + 1, blocked.bit_count())
        sees_center = several(bishop_attacks(square, position.by_type[PAWN]) & _CENTER)
        return total + self._tally.weigh(color, BISHOP_SEES_CENTER, sees_center)

    def _rook(self, position: Position, color: int, square: int) -> int:
        pawns = position.by_type[PAWN] & file_squares(square)
        own = pawns & position.by_color[color]
        if not own:
            return self._tally.weigh(color, ROOK_FILE + (pawns != 0), 1)
        return self._tally.weigh(color, ROOK_FILE + 2, forward(color, own) & position.occupied != 0)
