"""The quick facts of a move: what is seen without calculating."""

from typing import Final

from app.engine.attacks import KING_ATTACKS, between, pawn_attacks, piece_attacks
from app.engine.bits import (
    BISHOP,
    EMPTY,
    KING,
    PAWN,
    QUEEN,
    Bitboard,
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
from app.engine.exchange import wins_at_least
from app.engine.facts import Facts, trend, yes
from app.engine.glance import Glance, cheapest_of, dearest_of, loose_men, squares_hit_from
from app.engine.movegen import MoveList
from app.engine.moves import CASTLING, NO_MOVE, castled_king, kind_of, origin_of, target_of
from app.engine.position import Position
from app.engine.recollection import Recollection

_EXCHANGE_STEPS: Final[list[Short]] = [-400, -150, 0, 100, 200, 400]


class MoveFacts:
    def __init__(self, position: Position, facts: Facts, glance: Glance, past: Recollection) -> None:
        self._position: Position = position
        self._facts: Facts = facts
        self._glance: Glance = glance
        self._past: Recollection = past
        self._us: int = 0
        self._piece: int = 0  # the mover's type
        self._took: int = EMPTY
        self._stage: int = 0
        self._own_loose: Bitboard = 0
        self._their_loose: Bitboard = 0

    def describe(self, legal: MoveList, taken: int, ply: int) -> None:
        position = self._position
        self._us = position.turn
        self._took = taken
        officers = (position.officers(0) | position.officers(1)).bit_count()
        self._stage = yes(ply >= 16 or officers < 12) + yes(officers <= 8) + yes(officers <= 4)
        self._own_loose = loose_men(position, self._us)
        self._their_loose = loose_men(position, self._us ^ 1)
        for line in range(legal.count):
            self._facts.turn_to(line, 0, 1)
            self._describe_move(legal.moves[line])

    def _note_by_piece(self, value: int, values: int) -> None:
        self._facts.note_by_piece(self._piece, value, values)

    def _seen(self, square: int) -> int:
        return square ^ 56 * self._us

    def _describe_move(self, move: int) -> None:
        position = self._position
        origin = origin_of(move)
        target = castled_king(move) if kind_of(move) == CASTLING else target_of(move)
        self._piece = position.squares[origin] >> 1
        victim = position.victim(move)
        reach = squares_hit_from(position, origin)
        exchange = 0
        while exchange < 6 and wins_at_least(position, move, _EXCHANGE_STEPS[exchange]):
            exchange += 1
        self._note_by_piece(exchange * 2 + yes(victim != EMPTY), 14)
        self._note_geometry(origin, target)
        self._note_contest(origin)
        position.make(move)
        checks = yes(position.checkers != 0)
        self._note_by_piece(victim * 2 + checks, 12)
        self._facts.note(kind_of(move) * 4 + yes(target > origin) * 2 + yes(not self._glance.can_move()), 32)
        self._note_contest(target)
        self._note_aims(origin, target, reach)
        self._note_structure(target)
        self._note_history(origin, target, victim)
        self._note_by_piece(self._standing_chance(move, origin, target), 25)
        position.unmake(move)

    def _note_geometry(self, origin: int, target: int) -> None:
        self._note_by_piece(self._seen(target), 64)
        self._note_by_piece(self._seen(origin), 64)
        advance = relative_rank(self._us, target) - relative_rank(self._us, origin)
        self._note_by_piece((max(-3, min(3, advance)) + 3) * 4 + min(3, abs((target & 7) - (origin & 7))), 28)
        for side in range(2):
            king = self._position.king(self._us ^ side)
            self._note_by_piece(
                distance(target, king) * 3 + trend(distance(origin, king), distance(target, king)), 24
            )

    def _note_contest(self, square: int) -> None:
        position = self._position
        attackers = position.attackers(self._us ^ 1, square, position.occupied)
        defenders = position.attackers(self._us, square, position.occupied)
        backing = yes(defenders != 0) + yes(defenders != 0 and defenders.bit_count() >= attackers.bit_count())
        self._note_by_piece(cheapest_of(position, attackers) * 3 + backing, 21)

    def _note_aims(self, origin: int, target: int, old_reach: Bitboard) -> None:
        position = self._position
        us = self._us
        reach = squares_hit_from(position, target)
        enemies = position.by_color[us ^ 1]
        own_loose = loose_men(position, us)
        their_loose = loose_men(position, us ^ 1)
        was_loose = yes(self._own_loose & bit(origin) != 0)
        self._facts.note(
            (dearest_of(position, self._own_loose & ~bit(origin)) * 6 + dearest_of(position, own_loose)) * 2
            + was_loose,
            72,
        )
        newly_loose = their_loose & ~self._their_loose
        self._facts.note(
            (dearest_of(position, their_loose) * 6 + dearest_of(position, newly_loose)) * 2
            + yes(several(their_loose)),
            72,
        )
        hit = reach & enemies
        self._note_by_piece(
            dearest_of(position, hit & ~old_reach) * 3 + min(2, (hit & ~position.by_type[PAWN]).bit_count()),
            18,
        )
        guards = yes(reach & self._own_loose & ~bit(origin) != 0)
        deserts = yes(old_reach & own_loose & ~self._own_loose & ~bit(target) != 0)
        piles_on = yes(several(position.attackers(us, lowest(hit), position.occupied))) if hit else 0
        self._note_by_piece(guards * 8 + deserts * 4 + piles_on * 2 + yes(newly_loose & ~reach != 0), 16)
        room = (reach & ~position.by_color[us]).bit_count()
        self._note_by_piece(
            min(7, room // 2) * 3 + trend((old_reach & ~position.by_color[us]).bit_count(), room), 24
        )
        zone = KING_ATTACKS[position.king(us ^ 1)]
        self._note_by_piece(
            min(3, (reach & zone).bit_count()) * 3 + min(2, (old_reach & zone).bit_count()), 12
        )
        behind: Bitboard = 0
        if BISHOP <= self._piece <= QUEEN:
            behind = piece_attacks(self._piece, target, position.occupied & ~reach) & ~reach & enemies
        screened = KING if behind & position.by_type[KING] else dearest_of(position, behind)
        self._note_by_piece(screened * 2 + yes(reach & position.pinned != 0), 14)

    def _note_structure(self, target: int) -> None:
        position = self._position
        us = self._us
        own = position.pieces(us, PAWN) & ~bit(target)
        theirs = position.pieces(us ^ 1, PAWN)
        file = file_squares(target)
        can_be_chased = theirs & beside(file) & ranks_ahead(us, target) != 0
        is_backed = pawn_attacks(us, own) & bit(target) != 0
        files = yes(own & file != 0) * 2 + yes(theirs & file & ranks_ahead(us, target) != 0)
        is_blocking = forward(us ^ 1, bit(target)) & own != 0 or beside(bit(target)) & own != 0
        self._note_by_piece(files * 8 + yes(can_be_chased) * 4 + yes(is_backed) * 2 + yes(is_blocking), 32)
        self._note_by_piece(self._stage * 8 + relative_rank(us, target), 32)

    def _note_history(self, origin: int, target: int, victim: int) -> None:
        position = self._position
        relation = 0
        if self._past.theirs != NO_MOVE:
            arrived = target_of(self._past.theirs)
            attacks_it = squares_hit_from(position, target) & bit(arrived) != 0
            was_hit = (
                position.by_color[self._us ^ 1] & bit(arrived) != 0
                and squares_hit_from(position, arrived) & bit(origin) != 0
            )
            relation = (
                1
                + distance(target, arrived) * 8
                + yes(attacks_it) * 4
                + yes(was_hit) * 2
                + yes(self._took != EMPTY)
            )
        self._facts.note(relation, 65)
        relation = 0
        if self._past.ours != NO_MOVE:
            is_same = origin == target_of(self._past.ours)
            step = distance(target, origin_of(self._past.ours) if is_same else target_of(self._past.ours))
            relation = 1 + yes(is_same) * 8 + min(3, step) * 2 + yes(victim != EMPTY)
        self._note_by_piece(relation, 17)
        path = between(origin, target) | bit(target)
        opened_by_them = self._past.theirs != NO_MOVE and path & bit(origin_of(self._past.theirs)) != 0
        opened_by_us = self._past.ours != NO_MOVE and path & bit(origin_of(self._past.ours)) != 0
        self._note_by_piece(yes(opened_by_them) * 4 + yes(opened_by_us) * 2 + yes(victim != EMPTY), 8)

    def _standing_chance(self, move: int, origin: int, target: int) -> int:
        """Whether the move, and the reason for it, were there already at the last turn."""
        past = self._past
        if past.ours == NO_MOVE:
            return 0
        prey = 2 if past.their_loose & bit(target) else yes(past.left_loose & bit(target) != 0)
        peril = yes(past.own_loose & bit(origin) != 0) * 2 + yes(past.left_loose & bit(origin) != 0)
        return 1 + (prey * 4 + peril) * 2 + yes(past.was_legal(move))
