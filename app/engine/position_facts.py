"""The facts of the position as a whole."""

from app.engine.bits import KING, QUEEN, lowest
from app.engine.facts import GAP, LEAD, Facts, class_of, yes
from app.engine.glance import GLANCE_LIMIT, GLANCE_PLIES, Glance, dearest_of, loose_men
from app.engine.moves import CASTLING, NO_MOVE, kind_of, origin_of, target_of
from app.engine.position import Position
from app.engine.recollection import Recollection


class PositionFacts:
    def __init__(self, position: Position, facts: Facts, glance: Glance, past: Recollection) -> None:
        self._position: Position = position
        self._facts: Facts = facts
        self._glance: Glance = glance
        self._past: Recollection = past

    def describe(self, taken: int, ply: int, is_recent: bool) -> None:
        position = self._position
        facts = self._facts
        us = position.turn
        theirs = self._past.theirs
        self._note_men()
        facts.note(self._arrival(theirs), 385)
        facts.note(self._arrival(self._past.ours), 385)
        facts.note(0 if theirs == NO_MOVE else 1 + (origin_of(theirs) ^ 56 * us), 65)
        facts.note(taken * 2 + yes(position.checkers != 0), 12)
        officers = (position.officers(0) | position.officers(1)).bit_count()
        facts.note(min(14, officers) * 2 + yes(position.by_type[QUEEN] != 0), 30)
        facts.note(min(23, ply // 2 if ply < 24 else 9 + ply // 8), 24)
        rights = (position.castling_rooks & position.by_color[us]).bit_count() * 3
        facts.note(rights + (position.castling_rooks & position.by_color[us ^ 1]).bit_count(), 9)
        facts.note(yes(is_recent) * 2 + us, 4)
        own_loose = dearest_of(position, loose_men(position, us))
        facts.note(own_loose * 6 + dearest_of(position, loose_men(position, us ^ 1)), 36)
        self._note_outlook()

    def _note_men(self) -> None:
        position = self._position
        men = position.occupied
        self._facts.turn_to_position(0, 0)
        for _ in range(32):
            row = 0
            if men:
                piece = position.squares[lowest(men)] ^ position.turn
                row = 1 + (piece - 2) * 64 + (lowest(men) ^ 56 * position.turn)
                men &= men - 1
            self._facts.note(row, 0)
        self._facts.turn_to_position(32, 1 + 12 * 64)

    def _note_outlook(self) -> None:
        position = self._position
        glance = self._glance
        standing = glance.standing()
        self._facts.note(
            class_of(glance.settled(standing, -GLANCE_LIMIT, GLANCE_LIMIT, GLANCE_PLIES), LEAD), 16
        )
        their_check = 0
        threat = 0
        if not position.checkers:
            position.make_null()
            their_check = glance.best_check()
            threat = glance.gain_by_captures(-standing)
            position.unmake_null()
        self._facts.note(their_check * 16 + class_of(threat, GAP), 48)

    def _arrival(self, move: int) -> int:
        if move == NO_MOVE:
            return 0
        piece_type = KING if kind_of(move) == CASTLING else self._position.squares[target_of(move)] >> 1
        return 1 + max(0, piece_type - 1) * 64 + (target_of(move) ^ 56 * self._position.turn)
