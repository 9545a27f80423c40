"""Move ordering: the table's move, sound captures, quiet moves by history, then losing captures.

Moves are generated in stages, because most nodes are refuted before the later ones are needed.
"""

from typing import Final

from app.engine.attacks import pawn_attacks
from app.engine.bits import ALL_SQUARES, KING, PAWN, bit
from app.engine.exchange import immediate_gain, wins_at_least
from app.engine.history import History
from app.engine.movegen import ANY_MOVE, MAX_MOVES, NOISY, QUIET, MoveList
from app.engine.moves import NO_MOVE, origin_of, target_of
from app.engine.position import Position

_TABLE_MOVE: Final = 0
_LIST_NOISY: Final = 1
_SOUND_NOISY: Final = 2
_QUIET_MOVES: Final = 3
_LOSING_NOISY: Final = 4

_KILLER_BONUS: Final = 1 << 16
_CHECK_BONUS: Final = 16000
_PAWN_THREAT_BONUS: Final = 12000


class MovePicker:
    def __init__(self) -> None:
        self.skip_quiet: bool = False  # may be set at any time
        self._list: MoveList = MoveList()
        self._scores: list[int] = [0] * MAX_MOVES
        self._stage: int = _TABLE_MOVE
        self._table_move: int = NO_MOVE
        self._next: int = 0
        self._losing: int = 0  # losing captures wait in the used-up front of the list

    def begin(self, table_move: int, skip_quiet: bool) -> None:
        self.skip_quiet = skip_quiet
        self._table_move = table_move
        self._stage = _TABLE_MOVE

    def gave_losing_capture(self) -> bool:
        return self._stage == _LOSING_NOISY

    def has_legal_move(self, position: Position) -> bool:
        """Only for use before `begin`, as it overwrites the list."""
        self._list.count = 0
        self._list.add_legal(position, ANY_MOVE, ALL_SQUARES)
        return self._list.count > 0

    def pick(self, position: Position, history: History, ply: int) -> int:
        """The next legal move, or NO_MOVE."""
        if self._stage == _TABLE_MOVE:
            self._stage = _LIST_NOISY
            if self._table_move != NO_MOVE and self._is_legal(position, self._table_move):
                return self._table_move
        if self._stage == _LIST_NOISY:
            self._stage = _SOUND_NOISY
            self._list_noisy(position, history)
        if self._stage == _SOUND_NOISY:
            move = self._take_best()
            while move != NO_MOVE and not wins_at_least(position, move, 0):
                self._list.moves[self._losing] = move
                self._losing += 1
                move = self._take_best()
            if move != NO_MOVE:
                return move
            self._stage = _QUIET_MOVES
            if not self.skip_quiet:
                self._list_quiet(position, history, ply)
        if self._stage == _QUIET_MOVES:
            move = NO_MOVE if self.skip_quiet else self._take_best()
            if move != NO_MOVE:
                return move
            self._stage = _LOSING_NOISY
            self._next = 0
        if self._next == self._losing:
            return NO_MOVE
        self._next += 1
        return self._list.moves[self._next - 1]

    def _is_legal(self, position: Position, move: int) -> bool:
        """Two positions can share a table entry, so its move must be found among this one's."""
        found = self._list
        found.count = 0
        found.add_legal(position, QUIET if position.is_quiet(move) else NOISY, bit(origin_of(move)))
        while found.count and found.moves[found.count - 1] != move:
            found.count -= 1
        return found.count > 0

    def _list_noisy(self, position: Position, history: History) -> None:
        self._list.count = 0
        self._next = 0
        self._losing = 0
        self._list.add_legal(position, NOISY, ALL_SQUARES)
        for index in range(self._list.count):
            move = self._list.moves[index]
            self._scores[index] = (
                32 * immediate_gain(position, move) + history.capture_score(position, move) // 2
            )
            self._scores[index] -= position.squares[origin_of(move)]

    def _list_quiet(self, position: Position, history: History, ply: int) -> None:
        self._list.add_legal(position, QUIET, ALL_SQUARES)
        unsafe = pawn_attacks(position.turn ^ 1, position.pieces(position.turn ^ 1, PAWN))
        for index in range(self._next, self._list.count):
            move = self._list.moves[index]
            score = history.quiet_score(position, ply, move)
            if move == history.killers[ply]:
                score += _KILLER_BONUS
            if position.gives_direct_check(move):
                score += _CHECK_BONUS
            if PAWN < position.squares[origin_of(move)] >> 1 < KING:
                if unsafe & bit(target_of(move)):
                    score -= _PAWN_THREAT_BONUS
                elif unsafe & bit(origin_of(move)):
                    score += _PAWN_THREAT_BONUS
            self._scores[index] = score

    def _take_best(self) -> int:
        found = self._list
        while self._next < found.count:
            first = self._next
            best = first
            best_score = self._scores[first]
            for index in range(first + 1, found.count):
                if self._scores[index] > best_score:
                    best = index
                    best_score = self._scores[index]
            move = found.moves[best]
            found.moves[best] = found.moves[first]
            self._scores[best] = self._scores[first]
            self._next += 1
            if move != self._table_move:
                return move
        return NO_MOVE
