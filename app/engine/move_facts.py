"""The small facts from which the model of human play judges a move, computed alike for training and play.

Each fact picks one row in a table of learnt vectors. All are seen from the mover's side of the board.
Any change here calls for training the model again.
"""

from typing import Final

from app.engine.attacks import KING_ATTACKS, between, pawn_attacks, piece_attacks
from app.engine.bits import (
    ALL_SQUARES,
    BISHOP,
    EMPTY,
    KING,
    PAWN,
    QUEEN,
    Bitboard,
    Bytes,
    Short,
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
from app.engine.exchange import immediate_gain, wins_at_least
from app.engine.glance import (
    GLANCE_LIMIT,
    GLANCE_PLIES,
    Glance,
    cheapest_of,
    dearest_of,
    loose_men,
    squares_hit_from,
)
from app.engine.movegen import ANY_MOVE, MAX_MOVES, MoveList
from app.engine.moves import CASTLING, NO_MOVE, castled_king, kind_of, origin_of, target_of
from app.engine.position import Position

MOVE_FACTS: Final = 27
MOVE_ROWS: Final = 3239
POSITION_FACTS: Final = 42  # 32 of them for the men
POSITION_ROWS: Final = 1735

# Upper limits, in centipawns, of all classes but the last.
_GAP_STEPS: Final[list[Short]] = [0, 8, 18, 30, 45, 65, 90, 120, 160, 220, 300, 420, 600, 900, 2000]
_SHIFT_STEPS: Final[list[Short]] = [-150, -90, -60, -40, -25, -14, -5, 4, 13, 24, 38, 55, 80, 120, 180]
_LEAD_STEPS: Final[list[Short]] = [
    -900,
    -600,
    -400,
    -250,
    -150,
    -80,
    -30,
    30,
    80,
    150,
    250,
    400,
    600,
    900,
    2000,
]
_EXCHANGE_STEPS: Final[list[Short]] = [-400, -150, 0, 100, 200, 400]


def _yes(fact: bool) -> int:
    return 1 if fact else 0


def _trend(before: int, after: int) -> int:
    return 1 + _yes(after > before) - _yes(after < before)


def _gap_class(gap: int) -> int:
    step = 0
    while step < 15 and gap > _GAP_STEPS[step]:
        step += 1
    return step


def _shift_class(shift: int) -> int:
    step = 0
    while step < 15 and shift > _SHIFT_STEPS[step]:
        step += 1
    return step


def _lead_class(lead: int) -> int:
    step = 0
    while step < 15 and lead > _LEAD_STEPS[step]:
        step += 1
    return step


class MoveFacts:
    """After `describe`, the moves are in the order of `legal_moves`."""

    def __init__(self, position: Position) -> None:
        self._position: Position = position
        self._glance: Glance = Glance(position)
        self._legal: MoveList = MoveList()
        self._move_rows: list[Short] = [0] * (MAX_MOVES * MOVE_FACTS)
        self._position_rows: list[Short] = [0] * POSITION_FACTS
        self._scores: list[int] = [0] * MAX_MOVES
        self._tags: list[int] = [0] * MAX_MOVES
        self._slot: int = 0
        self._first_row: int = 0
        self._us: int = 0
        self._piece: int = 0  # the mover's type, from 0
        self._theirs: int = NO_MOVE
        self._ours: int = NO_MOVE
        self._took: int = EMPTY
        self._stage: int = 0
        self._standing: int = 0
        self._own_loose: Bitboard = 0
        self._their_loose: Bitboard = 0

    def describe(self, their_move: int, own_move: int, taken: int, ply: int, is_recent: bool) -> int:
        """Find the facts and give the number of moves. The two last moves may be NO_MOVE, and `taken` is
        what the opponent's took. `is_recent` tells today's ratings from the lower ones before 2018."""
        position = self._position
        self._us = position.turn
        self._theirs = their_move
        self._ours = own_move
        self._took = taken
        officers = (position.officers(0) | position.officers(1)).bit_count()
        self._stage = _yes(ply >= 16 or officers < 12) + _yes(officers <= 8) + _yes(officers <= 4)
        self._standing = self._glance.standing()
        self._own_loose = loose_men(position, self._us)
        self._their_loose = loose_men(position, self._us ^ 1)
        self._legal.count = 0
        self._legal.add_legal(position, ANY_MOVE, ALL_SQUARES)
        best = -GLANCE_LIMIT
        for index in range(self._legal.count):
            self._describe_move(index)
            best = max(best, self._scores[index])
        for index in range(self._legal.count):
            self._compare(index, best)
        self._describe_position(best, officers, ply, is_recent)
        return self._legal.count

    def move_row(self, index: int, fact: int) -> int:
        return self._move_rows[index * MOVE_FACTS + fact]

    def position_row(self, fact: int) -> int:
        return self._position_rows[fact]

    def write_rows(self, moves: Bytes, first_move: int, positions: Bytes, number: int) -> None:
        """For training: copy the rows into two arrays of little-endian 16-bit numbers."""
        for slot in range(self._legal.count * MOVE_FACTS):
            at = 2 * (first_move * MOVE_FACTS + slot)
            moves[at] = self._move_rows[slot] & 255
            moves[at + 1] = self._move_rows[slot] >> 8
        for slot in range(POSITION_FACTS):
            at = 2 * (number * POSITION_FACTS + slot)
            positions[at] = self._position_rows[slot] & 255
            positions[at + 1] = self._position_rows[slot] >> 8

    def _note(self, value: int, values: int) -> None:
        """The next fact of this move, as one of so many values."""
        self._move_rows[self._slot] = self._first_row + value
        self._slot += 1
        self._first_row += values

    def _note_by_piece(self, value: int, values: int) -> None:
        self._note(self._piece * values + value, 6 * values)

    def _seen(self, square: int) -> int:
        return square ^ 56 * self._us

    def _describe_move(self, index: int) -> None:
        position = self._position
        move = self._legal.moves[index]
        origin = origin_of(move)
        target = castled_king(move) if kind_of(move) == CASTLING else target_of(move)
        self._piece = (position.squares[origin] >> 1) - 1
        self._slot = index * MOVE_FACTS + 2  # `_compare` fills the first two
        self._first_row = 64 + 48
        victim = position.victim(move)
        gain = immediate_gain(position, move)
        reach = squares_hit_from(position, origin)
        exchange = 0
        while exchange < 6 and wins_at_least(position, move, _EXCHANGE_STEPS[exchange]):
            exchange += 1
        self._note_by_piece(exchange * 2 + _yes(victim != EMPTY), 14)
        self._note_geometry(origin, target)
        self._note_contest(origin)
        position.make(move)
        checks = _yes(position.checkers != 0)
        self._tags[index] = _yes(victim != EMPTY) * 2 + checks
        self._note_by_piece(victim * 2 + checks, 12)
        self._note(kind_of(move) * 4 + _yes(target > origin) * 2 + _yes(not self._glance.can_move()), 32)
        self._note_contest(target)
        self._note_aims(origin, target, reach)
        self._note_structure(target)
        self._note_history(origin, target, victim)
        self._scores[index] = self._note_outlook(gain)
        position.unmake(move)

    def _note_geometry(self, origin: int, target: int) -> None:
        self._note_by_piece(self._seen(target), 64)
        self._note_by_piece(self._seen(origin), 64)
        advance = relative_rank(self._us, target) - relative_rank(self._us, origin)
        self._note_by_piece((max(-3, min(3, advance)) + 3) * 4 + min(3, abs((target & 7) - (origin & 7))), 28)
        for side in range(2):
            king = self._position.king(self._us ^ side)
            self._note_by_piece(
                distance(target, king) * 3 + _trend(distance(origin, king), distance(target, king)), 24
            )

    def _note_contest(self, square: int) -> None:
        position = self._position
        attackers = position.attackers(self._us ^ 1, square, position.occupied)
        defenders = position.attackers(self._us, square, position.occupied)
        backing = _yes(defenders != 0) + _yes(
            defenders != 0 and defenders.bit_count() >= attackers.bit_count()
        )
        self._note_by_piece(cheapest_of(position, attackers) * 3 + backing, 21)

    def _note_aims(self, origin: int, target: int, old_reach: Bitboard) -> None:
        position = self._position
        us = self._us
        reach = squares_hit_from(position, target)
        enemies = position.by_color[us ^ 1]
        own_loose = loose_men(position, us)
        their_loose = loose_men(position, us ^ 1)
        was_loose = _yes(self._own_loose & bit(origin) != 0)
        self._note(
            (dearest_of(position, self._own_loose & ~bit(origin)) * 6 + dearest_of(position, own_loose)) * 2
            + was_loose,
            72,
        )
        newly_loose = their_loose & ~self._their_loose
        self._note(
            (dearest_of(position, their_loose) * 6 + dearest_of(position, newly_loose)) * 2
            + _yes(several(their_loose)),
            72,
        )
        hit = reach & enemies
        self._note_by_piece(
            dearest_of(position, hit & ~old_reach) * 3 + min(2, (hit & ~position.by_type[PAWN]).bit_count()),
            18,
        )
        guards = _yes(reach & self._own_loose & ~bit(origin) != 0)
        deserts = _yes(old_reach & own_loose & ~self._own_loose & ~bit(target) != 0)
        piles_on = _yes(several(position.attackers(us, lowest(hit), position.occupied))) if hit else 0
        self._note_by_piece(guards * 8 + deserts * 4 + piles_on * 2 + _yes(newly_loose & ~reach != 0), 16)
        room = (reach & ~position.by_color[us]).bit_count()
        self._note_by_piece(
            min(7, room // 2) * 3 + _trend((old_reach & ~position.by_color[us]).bit_count(), room), 24
        )
        zone = KING_ATTACKS[position.king(us ^ 1)]
        self._note_by_piece(
            min(3, (reach & zone).bit_count()) * 3 + min(2, (old_reach & zone).bit_count()), 12
        )
        behind: Bitboard = 0
        if BISHOP <= self._piece + 1 <= QUEEN:
            behind = piece_attacks(self._piece + 1, target, position.occupied & ~reach) & ~reach & enemies
        screened = KING if behind & position.by_type[KING] else dearest_of(position, behind)
        self._note_by_piece(screened * 2 + _yes(reach & position.pinned != 0), 14)

    def _note_structure(self, target: int) -> None:
        position = self._position
        us = self._us
        own = position.pieces(us, PAWN) & ~bit(target)
        theirs = position.pieces(us ^ 1, PAWN)
        file = file_squares(target)
        can_be_chased = theirs & beside(file) & ranks_ahead(us, target) != 0
        is_backed = pawn_attacks(us, own) & bit(target) != 0
        files = _yes(own & file != 0) * 2 + _yes(theirs & file & ranks_ahead(us, target) != 0)
        is_blocking = forward(us ^ 1, bit(target)) & own != 0 or beside(bit(target)) & own != 0
        self._note_by_piece(files * 8 + _yes(can_be_chased) * 4 + _yes(is_backed) * 2 + _yes(is_blocking), 32)
        self._note_by_piece(self._stage * 8 + relative_rank(us, target), 32)

    def _note_history(self, origin: int, target: int, victim: int) -> None:
        position = self._position
        relation = 0
        if self._theirs != NO_MOVE:
            arrived = target_of(self._theirs)
            attacks_it = squares_hit_from(position, target) & bit(arrived) != 0
            was_hit = (
                position.by_color[self._us ^ 1] & bit(arrived) != 0
                and squares_hit_from(position, arrived) & bit(origin) != 0
            )
            relation = (
                1
                + distance(target, arrived) * 8
                + _yes(attacks_it) * 4
                + _yes(was_hit) * 2
                + _yes(self._took != EMPTY)
            )
        self._note(relation, 65)
        relation = 0
        if self._ours != NO_MOVE:
            is_same = origin == target_of(self._ours)
            step = distance(target, origin_of(self._ours) if is_same else target_of(self._ours))
            relation = 1 + _yes(is_same) * 8 + min(3, step) * 2 + _yes(victim != EMPTY)
        self._note_by_piece(relation, 17)
        path = between(origin, target) | bit(target)
        opened_by_them = self._theirs != NO_MOVE and path & bit(origin_of(self._theirs)) != 0
        opened_by_us = self._ours != NO_MOVE and path & bit(origin_of(self._ours)) != 0
        self._note_by_piece(_yes(opened_by_them) * 4 + _yes(opened_by_us) * 2 + _yes(victim != EMPTY), 8)

    def _note_outlook(self, gain: int) -> int:
        """With the move made: what follows at a glance. Gives the mover's score."""
        position = self._position
        glance = self._glance
        standing = glance.standing()
        score = -glance.settled(standing, -GLANCE_LIMIT, GLANCE_LIMIT, GLANCE_PLIES)
        self._note_by_piece(_shift_class(-standing - self._standing - gain), 16)
        their_check = glance.best_check()
        own_check = 0
        threat = 0
        if not position.checkers:
            position.make_null()
            own_check = glance.best_check()
            threat = glance.settled(-standing, -standing, GLANCE_LIMIT, GLANCE_PLIES - 1) + standing
            position.unmake_null()
        self._note_by_piece(_gap_class(threat) // 2, 8)
        self._note((their_check * 3 + own_check) * 8 + _gap_class(-standing - score) // 2, 72)
        return score

    def _compare(self, index: int, best: int) -> None:
        score = self._scores[index]
        better = 0
        for other in range(self._legal.count):
            better += _yes(self._scores[other] > score)
        piece = (self._position.squares[origin_of(self._legal.moves[index])] >> 1) - 1
        place = better if better < 4 else min(7, 3 + better // 4)
        self._move_rows[index * MOVE_FACTS] = _gap_class(best - score) * 4 + self._tags[index]
        self._move_rows[index * MOVE_FACTS + 1] = 64 + piece * 8 + place

    def _note_position(self, value: int, values: int) -> None:
        self._position_rows[self._slot] = self._first_row + value
        self._slot += 1
        self._first_row += values

    def _describe_position(self, best: int, officers: int, ply: int, is_recent: bool) -> None:
        position = self._position
        us = self._us
        men = position.occupied
        for slot in range(32):
            self._position_rows[slot] = 0  # no man
            if men:
                piece = position.squares[lowest(men)]
                self._position_rows[slot] = 1 + ((piece ^ us) - 2) * 64 + self._seen(lowest(men))
                men &= men - 1
        self._slot = 32
        self._first_row = 1 + 12 * 64
        self._note_position(self._arrival(self._theirs), 385)
        self._note_position(self._arrival(self._ours), 385)
        self._note_position(0 if self._theirs == NO_MOVE else 1 + self._seen(origin_of(self._theirs)), 65)
        self._note_position(self._took * 2 + _yes(position.checkers != 0), 12)
        self._note_position(min(14, officers) * 2 + _yes(position.by_type[QUEEN] != 0), 30)
        self._note_position(min(23, ply // 2 if ply < 24 else 9 + ply // 8), 24)
        self._note_position(_lead_class(best), 16)
        self._note_position(
            dearest_of(position, self._own_loose) * 6 + dearest_of(position, self._their_loose), 36
        )
        rights = (position.castling_rooks & position.by_color[us]).bit_count() * 3
        self._note_position(rights + (position.castling_rooks & position.by_color[us ^ 1]).bit_count(), 9)
        self._note_position(_yes(is_recent) * 2 + us, 4)

    def _arrival(self, move: int) -> int:
        if move == NO_MOVE:
            return 0
        piece_type = KING if kind_of(move) == CASTLING else self._position.squares[target_of(move)] >> 1
        return 1 + max(0, piece_type - 1) * 64 + self._seen(target_of(move))
