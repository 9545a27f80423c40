"""The static evaluation: fitted terms, blended between middlegame and endgame by the material left."""

from app.engine.activity import Activity
from app.engine.bits import BISHOP, BLACK, KNIGHT, QUEEN, ROOK, WHITE
from app.engine.endgames import hunt_score, hunts_bare_king, winning_chances
from app.engine.pawns import PawnStructure
from app.engine.position import Position
from app.engine.pressure import king_danger, passed_pawns, space, threats
from app.engine.scores import EVALUATION_LIMIT, clamp
from app.engine.tally import Tally, endgame_part, middlegame_part
from app.engine.weight_indexes import DANGER_DIVISOR, DEAD_DRAW, FULL_PHASE, FULL_SCALE, TEMPO


def _phase(position: Position) -> int:
    minors = (position.by_type[KNIGHT] | position.by_type[BISHOP]).bit_count()
    majors = 2 * position.by_type[ROOK].bit_count() + 4 * position.by_type[QUEEN].bit_count()
    return min(FULL_PHASE, minors + majors)


def _squared(danger: int) -> int:
    return danger * danger // DANGER_DIVISOR if danger > 0 else 0


class Evaluator:
    def __init__(self) -> None:
        self._tally: Tally = Tally()
        self._pawns: PawnStructure = PawnStructure(self._tally)
        self._activity: Activity = Activity(self._tally)

    def evaluate(self, position: Position) -> int:
        """Centipawns for the side to move. Both colours are treated exactly alike."""
        us = position.turn
        if hunts_bare_king(position, us):
            return hunt_score(position, us)
        if hunts_bare_king(position, us ^ 1):
            return -hunt_score(position, us ^ 1)

        total = self._pawns.score(position) * (1 if us == WHITE else -1) + self._tally.weigh(us, TEMPO, 1)
        total += self._activity.score(position, us) - self._activity.score(position, us ^ 1)
        total += self._pressure(position, us) - self._pressure(position, us ^ 1)
        attack = king_danger(self._tally, position, self._activity, us)
        danger = king_danger(self._tally, position, self._activity, us ^ 1)
        middlegame = middlegame_part(total)
        middlegame += _squared(middlegame_part(attack)) - _squared(middlegame_part(danger))
        endgame = endgame_part(total) + _squared(endgame_part(attack)) - _squared(endgame_part(danger))

        phase = _phase(position)
        chances = winning_chances(position, us if endgame > 0 else us ^ 1)
        middlegame_chances = chances if chances <= DEAD_DRAW else FULL_SCALE
        blend = middlegame * phase * middlegame_chances + endgame * (FULL_PHASE - phase) * chances
        return clamp(blend // (FULL_PHASE * FULL_SCALE), EVALUATION_LIMIT)

    def trace(self, position: Position) -> tuple[dict[int, int], int, int, int]:
        """For the tuner: each term's count, the phase, and White's and Black's winning chances."""
        self._tally.tracing = True
        self.evaluate(position)
        self._tally.tracing = False
        counts = self._tally.take_counts()
        return counts, _phase(position), winning_chances(position, WHITE), winning_chances(position, BLACK)

    def _pressure(self, position: Position, color: int) -> int:
        total = threats(self._tally, position, self._activity, color)
        total += space(self._tally, position, self._activity, color)
        return total + passed_pawns(self._tally, position, self._activity, color, self._pawns.passed)
