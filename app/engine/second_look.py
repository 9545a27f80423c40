"""The facts that take calculation, for the few moves that come to mind first."""

from typing import Final

from app.engine.bits import (
    EMPTY,
    PAWN,
    Bitboard,
    beside,
    bit,
    distance,
    file_squares,
    lowest,
    ranks_ahead,
    relative_rank,
)
from app.engine.exchange import immediate_gain
from app.engine.facts import (
    GAP,
    LEAD,
    MOVE_FACTS,
    QUICK_FACTS,
    QUICK_ROWS,
    SHARE,
    SHIFT,
    Facts,
    class_of,
    trend,
    yes,
)
from app.engine.glance import GLANCE_LIMIT, GLANCE_PLIES, Glance
from app.engine.movegen import MAX_MOVES, MoveList
from app.engine.moves import NO_MOVE, origin_of, target_of
from app.engine.position import Position
from app.engine.recollection import Recollection

SHORTLIST: Final = 8
_OWN_FACTS: Final = 6  # those of a move by itself, which come before those that compare it with the others
_OWN_ROWS: Final = 467


class SecondLook:
    """Set the `shares`, in thousandths, that a first look gives the moves. Then `describe`."""

    def __init__(
        self, position: Position, facts: Facts, glance: Glance, past: Recollection, legal: MoveList
    ) -> None:
        self._position: Position = position
        self._facts: Facts = facts
        self._glance: Glance = glance
        self._past: Recollection = past
        self._legal: MoveList = legal
        self.shares: list[float] = [0.0] * MAX_MOVES
        self._count: int = 0
        self._at_a_glance: list[int] = [0] * SHORTLIST
        self._calculated: list[int] = [0] * SHORTLIST
        self._earlier: list[int] = [0] * SHORTLIST
        self._tags: list[int] = [0] * SHORTLIST

    def describe(self) -> None:
        """Leaves the shortlist as the facts' lines. A last line stands for any other moves."""
        facts = self._facts
        self._count = min(SHORTLIST, self._legal.count)
        self._shortlist()
        self._look_back()
        standing = self._glance.standing()
        for place in range(self._count):
            self._describe_move(place, standing)
        for place in range(self._count):
            self._compare(place)
        facts.count = self._count
        if self._legal.count > self._count:
            self._describe_the_rest()

    def _move(self, place: int) -> int:
        return self._legal.moves[self._facts.lines[place]]

    def _shortlist(self) -> None:
        facts = self._facts
        for place in range(self._count):
            for other in range(place + 1, self._legal.count):
                line = facts.lines[other]
                if self.shares[line] > self.shares[facts.lines[place]]:
                    facts.lines[other] = facts.lines[place]
                    facts.lines[place] = line

    def _look_back(self) -> None:
        """How each move compared at the last turn with the one that was chosen, or 0 if it was not legal."""
        past = self._past
        for place in range(self._count):
            self._earlier[place] = 0
        if past.ours == NO_MOVE:
            return
        past.go_back()
        chosen = self._glance.after(past.ours)
        for place in range(self._count):
            if past.was_legal(self._move(place)):
                self._earlier[place] = 1 + class_of(
                    2 * (self._glance.after(self._move(place)) - chosen), LEAD
                )
        past.go_forward()

    def _describe_move(self, place: int, before: int) -> None:
        position = self._position
        facts = self._facts
        glance = self._glance
        move = self._move(place)
        piece_type = position.squares[origin_of(move)] >> 1
        takes = yes(position.victim(move) != EMPTY)
        gain = immediate_gain(position, move)
        facts.turn_to(facts.lines[place], QUICK_FACTS, QUICK_ROWS)
        facts.note(self._earlier[place] * 2 + takes, 34)
        facts.note_by_piece(piece_type, self._race(piece_type, move), 24)
        position.make(move)
        standing = glance.standing()
        settled = glance.settled(standing, -GLANCE_LIMIT, GLANCE_LIMIT, GLANCE_PLIES)
        facts.note(self._punishment(glance.capture, move) if settled > standing else 0, 73)
        facts.note_by_piece(piece_type, class_of(-standing - before - gain, SHIFT), 16)
        own_check = 0
        threat = 0
        if not position.checkers:
            position.make_null()
            own_check = glance.best_check()
            threat = glance.gain_by_captures(-standing)
            position.unmake_null()
        facts.note_by_piece(piece_type, class_of(threat, GAP) // 2, 8)
        facts.note((glance.best_check() * 3 + own_check) * 8 + class_of(settled - standing, GAP) // 2, 72)
        self._tags[place] = takes * 2 + yes(position.checkers != 0)
        self._at_a_glance[place] = -settled
        self._calculated[place] = -settled - glance.gain_by_force(threat)
        position.unmake(move)

    def _race(self, piece_type: int, move: int) -> int:
        """A pawn's prospects of promotion, or how another man stands to the pawns."""
        position = self._position
        us = position.turn
        target = target_of(move)
        theirs = position.pieces(us ^ 1, PAWN)
        if piece_type == PAWN:
            lane = file_squares(target) | beside(file_squares(target))
            rank = relative_rank(us, target)
            if theirs & lane & ranks_ahead(us, target):
                return rank
            is_caught = distance(position.king(us ^ 1), (target & 7) + 56 * (us ^ 1)) <= 8 - rank
            return 8 + yes(is_caught) * 8 + rank
        own = position.pieces(us, PAWN)
        to_theirs = trend(_steps_to(theirs, origin_of(move)), _steps_to(theirs, target))
        to_own = trend(_steps_to(own, origin_of(move)), _steps_to(own, target))
        return (to_theirs * 3 + to_own) * 2 + yes(_steps_to(theirs, target) <= 1)

    def _punishment(self, capture: int, move: int) -> int:
        """How easily the opponent's best capture is seen: a long or backward one is not."""
        position = self._position
        origin = origin_of(capture)
        target = target_of(capture)
        is_backward = relative_rank(position.turn, target) < relative_rank(position.turn, origin)
        victim = 2 * yes(target == target_of(move))
        if not victim and self._past.ours != NO_MOVE:
            victim = yes(self._past.left_loose & bit(target) != 0)
        taker = ((position.squares[origin] >> 1) - 1) * 2 + yes(distance(origin, target) > 2)
        return 1 + (taker * 2 + yes(is_backward)) * 3 + victim

    def _compare(self, place: int) -> None:
        facts = self._facts
        move = self._move(place)
        score = self._at_a_glance[place]
        best = score
        best_calculated = self._calculated[place]
        better = 0
        for other in range(self._count):
            best = max(best, self._at_a_glance[other])
            best_calculated = max(best_calculated, self._calculated[other])
            better += yes(self._at_a_glance[other] > score)
        same_man: float = 0.0
        same_square: float = 0.0
        for line in range(self._legal.count):
            rival = self._legal.moves[line]
            if rival != move:
                same_man += self.shares[line] * yes(origin_of(rival) == origin_of(move))
                same_square += self.shares[line] * yes(target_of(rival) == target_of(move))
        facts.turn_to(facts.lines[place], QUICK_FACTS + _OWN_FACTS, QUICK_ROWS + _OWN_ROWS)
        facts.note(place * 16 + _share_class(self.shares[facts.lines[place]]), (SHORTLIST + 1) * 16)
        facts.note(_share_class(same_man) // 2 * 8 + _share_class(same_square) // 2, 64)
        facts.note_by_piece(self._position.squares[origin_of(move)] >> 1, better, SHORTLIST)
        facts.note(class_of(best - score, GAP) * 4 + self._tags[place], 64)
        facts.note(class_of(best_calculated - self._calculated[place], GAP) * 4 + self._tags[place], 64)
        facts.note(class_of(self._calculated[place] - score, LEAD) * 4 + self._tags[place], 64)

    def _describe_the_rest(self) -> None:
        facts = self._facts
        line = self._legal.count
        share: float = 0.0
        for place in range(self._count, self._legal.count):
            share += self.shares[facts.lines[place]]
        facts.turn_to(line, 0, 0)
        for _ in range(MOVE_FACTS - 1):
            facts.note(0, 0)
        facts.note(QUICK_ROWS + _OWN_ROWS + SHORTLIST * 16 + _share_class(share), 0)
        facts.lines[self._count] = line
        facts.count += 1


def _share_class(share: float) -> int:
    return class_of(int(share), SHARE)


def _steps_to(men: Bitboard, square: int) -> int:
    """To the nearest of them."""
    steps = 8
    while men:
        steps = min(steps, distance(lowest(men), square))
        men &= men - 1
    return steps
