"""Legal moves. Noisy moves are captures and promotions to a queen; the others are quiet."""

from typing import Final

from app.engine.attacks import KING_ATTACKS, between, line_through, pawn_attacks, piece_attacks
from app.engine.bits import (
    ALL_SQUARES,
    BACK_RANKS,
    KNIGHT,
    PAWN,
    QUEEN,
    Bitboard,
    Count,
    bit,
    forward,
    lowest,
    pawn_step,
    rank_squares,
    several,
)
from app.engine.moves import CASTLING, EN_PASSANT, ORDINARY, castled_king, castled_rook, pack_move
from app.engine.position import Position

MAX_MOVES: Final = 448  # fifteen queens and a king cannot have more

NOISY: Final = 1
QUIET: Final = 2
ANY_MOVE: Final = NOISY | QUIET


class MoveList:
    def __init__(self) -> None:
        self.count: int = 0
        self.moves: list[int] = [0] * MAX_MOVES

    def add_legal(self, position: Position, wanted: int, origins: Bitboard) -> None:
        """Append the NOISY or QUIET moves, or ANY_MOVE, of the pieces on `origins`."""
        color = position.turn
        king = position.king(color)
        targets: Bitboard = 0
        if wanted & NOISY:
            targets |= position.by_color[color ^ 1]
        if wanted & QUIET:
            targets |= ALL_SQUARES ^ position.occupied
        if not several(position.checkers):
            allowed = ALL_SQUARES
            if position.checkers:
                allowed = position.checkers | between(king, lowest(position.checkers))
            self._add_pawns(position, wanted, position.pieces(color, PAWN) & origins, allowed)
            self._add_officers(position, position.officers(color) & origins, targets & allowed)
        if origins & bit(king):
            self._add_king_steps(position, king, targets)
            if wanted & QUIET and not position.checkers:
                self._add_castling(position, king)

    def _add(self, origin: int, target: int, kind: int) -> None:
        self.moves[self.count] = pack_move(origin, target, kind)
        self.count += 1

    def _add_officers(self, position: Position, officers: Bitboard, allowed: Bitboard) -> None:
        while officers:
            origin = lowest(officers)
            officers &= officers - 1
            targets = piece_attacks(position.squares[origin] >> 1, origin, position.occupied) & allowed
            if position.pinned & bit(origin):
                targets &= line_through(position.king(position.turn), origin)
            while targets:
                self._add(origin, lowest(targets), ORDINARY)
                targets &= targets - 1

    def _add_pawns(self, position: Position, wanted: int, pawns: Bitboard, allowed: Bitboard) -> None:
        color = position.turn
        if wanted & NOISY and position.en_passant:
            self._add_en_passant(position, pawns)
        self._add_pawn_group(position, wanted, pawns & ~position.pinned, allowed)
        pinned = pawns & position.pinned
        while pinned:
            origin = lowest(pinned)
            pinned &= pinned - 1
            along_pin = allowed & line_through(position.king(color), origin)
            self._add_pawn_group(position, wanted, bit(origin), along_pin)

    def _add_pawn_group(self, position: Position, wanted: int, pawns: Bitboard, allowed: Bitboard) -> None:
        color = position.turn
        step = pawn_step(color)
        pushes = forward(color, pawns) & ~position.occupied
        if wanted & NOISY:
            self._add_pushes(pushes & allowed & BACK_RANKS, step, QUEEN)
            self._add_pawn_captures(color, pawns, position.by_color[color ^ 1] & allowed)
        if wanted & QUIET:
            self._add_pushes(pushes & allowed & ~BACK_RANKS, step, ORDINARY)
            leaps = forward(color, pushes & rank_squares(color, 2)) & ~position.occupied
            self._add_pushes(leaps & allowed, 2 * step, ORDINARY)
            for promotion in range(KNIGHT, QUEEN):
                self._add_pushes(pushes & allowed & BACK_RANKS, step, promotion)

    def _add_pushes(self, targets: Bitboard, step: int, kind: int) -> None:
        while targets:
            self._add(lowest(targets) - step, lowest(targets), kind)
            targets &= targets - 1

    def _add_pawn_captures(self, color: int, pawns: Bitboard, victims: Bitboard) -> None:
        victims &= pawn_attacks(color, pawns)
        while victims:
            target = lowest(victims)
            victims &= victims - 1
            takers = pawn_attacks(color ^ 1, bit(target)) & pawns
            while takers:
                if bit(target) & BACK_RANKS:
                    for promotion in range(KNIGHT, QUEEN + 1):
                        self._add(lowest(takers), target, promotion)
                else:
                    self._add(lowest(takers), target, ORDINARY)
                takers &= takers - 1

    def _add_en_passant(self, position: Position, pawns: Bitboard) -> None:
        color = position.turn
        target = position.en_passant
        takers = pawn_attacks(color ^ 1, bit(target)) & pawns
        while takers:
            origin = lowest(takers)
            takers &= takers - 1
            # Two pawns leave the rank at once, which no pin foresees.
            after = position.occupied ^ bit(origin) ^ bit(target) ^ bit(target - pawn_step(color))
            if not position.attackers(color ^ 1, position.king(color), after) & after:
                self._add(origin, target, EN_PASSANT)

    def _add_king_steps(self, position: Position, king: int, allowed: Bitboard) -> None:
        targets = KING_ATTACKS[king] & allowed
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            if not position.attackers(position.turn ^ 1, target, position.occupied ^ bit(king)):
                self._add(king, target, ORDINARY)

    def _add_castling(self, position: Position, king: int) -> None:
        rooks = position.castling_rooks & position.by_color[position.turn]
        while rooks:
            rook = lowest(rooks)
            rooks &= rooks - 1
            move = pack_move(king, rook, CASTLING)
            others = position.occupied ^ bit(king) ^ bit(rook)
            walk = between(king, castled_king(move)) | bit(castled_king(move))
            if others & (walk | between(rook, castled_rook(move)) | bit(castled_rook(move))):
                continue
            while walk and not position.attackers(position.turn ^ 1, lowest(walk), others):
                walk &= walk - 1
            if not walk:
                self._add(king, rook, CASTLING)


def legal_moves(position: Position) -> list[int]:
    found = MoveList()
    found.add_legal(position, ANY_MOVE, ALL_SQUARES)
    return [found.moves[index] for index in range(found.count)]


def perft(position: Position, depth: int) -> Count:
    """The number of move sequences of that length, by which move generators are compared."""
    if depth <= 0:
        return 1
    found = MoveList()
    found.add_legal(position, ANY_MOVE, ALL_SQUARES)
    if depth == 1:
        return found.count
    total: Count = 0
    for index in range(found.count):
        position.make(found.moves[index])
        total += perft(position, depth - 1)
        position.unmake(found.moves[index])
    return total
