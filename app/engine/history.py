"""What the search learns as it goes: which moves tend to refute, and where the evaluation tends to err."""

from typing import Final

from app.engine.bits import PIECES, Short
from app.engine.moves import NO_MOVE, origin_of, target_of
from app.engine.position import Position
from app.engine.scores import EVALUATION_LIMIT, MAX_PLY, clamp

_LIMIT: Final = 16384
_LANDINGS: Final = PIECES * 64  # a landing is a piece and the square that it moves to
_CORRECTIONS: Final = 1 << 14
_CORRECTION_UNIT: Final = 192  # so the evaluation is corrected by at most 85 centipawns


def _landing(position: Position, move: int) -> int:
    return position.squares[origin_of(move)] * 64 + target_of(move)


def _nudged(value: int, bonus: int) -> int:
    """Move a value by a bonus, less so as it nears the limit."""
    return value + bonus - value * abs(bonus) // _LIMIT


class History:
    def __init__(self) -> None:
        self.killers: list[int] = [0] * (MAX_PLY + 2)
        self._trail: list[int] = [0] * (MAX_PLY + 3)  # the landings that led here, from two plies before
        self._quiet: list[Short] = [0] * (2 * 4096)
        self._replies: list[Short] = [0] * (_LANDINGS * _LANDINGS)
        self._captures: list[Short] = [0] * (_LANDINGS * 7)
        self._corrections: list[Short] = [0] * (2 * _CORRECTIONS)

    def note_move(self, position: Position, ply: int, move: int) -> None:
        """Call before each move is made, a null move too."""
        self._trail[ply + 2] = 0 if move == NO_MOVE else _landing(position, move)

    def last_target(self, ply: int) -> int:
        """Where the move that led to this ply landed, or -1 after a null move."""
        return self._trail[ply + 1] & 63 if self._trail[ply + 1] else -1

    def quiet_score(self, position: Position, ply: int, move: int) -> int:
        landing = _landing(position, move)
        return (
            self._quiet[position.turn * 4096 + (move & 4095)]
            + self._replies[self._trail[ply + 1] * _LANDINGS + landing]
            + self._replies[self._trail[ply] * _LANDINGS + landing]
        )

    def capture_score(self, position: Position, move: int) -> int:
        return self._captures[_landing(position, move) * 7 + position.victim(move)]

    def reward(self, position: Position, ply: int, move: int, bonus: int) -> None:
        landing = _landing(position, move)
        if not position.is_quiet(move):
            index = landing * 7 + position.victim(move)
            self._captures[index] = _nudged(self._captures[index], bonus)
            return
        index = position.turn * 4096 + (move & 4095)
        self._quiet[index] = _nudged(self._quiet[index], bonus)
        for earlier in range(ply, ply + 2):
            index = self._trail[earlier] * _LANDINGS + landing
            self._replies[index] = _nudged(self._replies[index], bonus)

    def corrected(self, position: Position, evaluation: int) -> int:
        """An evaluation adjusted by searches with these pawns, and fading as the 50-move rule nears."""
        if position.has_bare_king():
            return evaluation  # the small steps towards mate would drown in either
        faded = evaluation * (256 - min(100, position.halfmove_clock)) // 256
        return clamp(faded + self._corrections[_structure(position)] // _CORRECTION_UNIT, EVALUATION_LIMIT)

    def correct(self, position: Position, depth: int, error: int) -> None:
        index = _structure(position)
        self._corrections[index] = _nudged(self._corrections[index], clamp(2 * error * depth, _LIMIT // 4))


def _structure(position: Position) -> int:
    return (position.pawn_key & (_CORRECTIONS - 1)) * 2 + position.turn
