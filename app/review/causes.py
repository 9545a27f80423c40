"""Why a move is an error: the difference between two futures that passes its test and accounts for most."""

from dataclasses import replace

import chess
from chess.engine import Score

from app.core.positions import Moves
from app.core.scores import centipawns
from app.reasons.captures import shown
from app.reasons.reason import LONGEST_COUNTED_MATE, Cause, Fact, Lapse, Reason, Tactic
from app.review.draws import draw_on, forced_draw
from app.review.enablers import is_saved, lapse_of
from app.review.endings import lone_pawn_fact, traded_into
from app.review.evaluation import Evaluation
from app.review.futures import Futures, MaterialLoss
from app.review.gains import mate_of
from app.review.grades import is_mated, is_mating
from app.review.questions import Known

# In centipawns.
_FELT_FALL, _GRAVE_FALL = 100, 200
_MOST_FOR_A_PAWN = 350  # a greater fall has another cause
_DRAWN, _WON, _EASILY_WON = 30, 300, 600

_SOON = 6  # plies
_REMOTE_MATE = 10  # moves


class Inquiry:
    """`before` evaluates `board`, and `reply` the position after `move`. The methods raise `Unasked`.

    One that is made `at_a_glance` asks nothing. It tells only what the main lines prove by themselves.
    """

    def __init__(
        self,
        board: chess.Board,
        move: chess.Move,
        before: Evaluation,
        reply: Evaluation,
        *,
        at_a_glance: bool = False,
    ) -> None:
        self._board, self._move, self._is_a_glance = board, move, at_a_glance
        self._futures = (Futures.untested if at_a_glance else Futures.of)(board, move, before, reply)
        self._before, self._after = self._futures.before, self._futures.after
        self._was, self._now = before.score, -reply.score

    def reason(self) -> Reason:
        return self._with_lines(self._cause())

    def giveaway(self) -> Reason | None:
        """A piece that is simply lost, in a game so far decided that the chances hardly show it."""
        return self._with_lines(hung) if (hung := self._hung()) else None

    def _cause(self) -> Reason:
        reply = self._after.evaluation.line
        if not reply:  # the game has ended, and a mate is no error
            return Reason(Cause.DRAW, fact=draw_on(self._after.board))
        if fact := lone_pawn_fact(self._board, self._move, reply[0]):
            return Reason(Cause.ENDING, fact=fact, material=int(fact is Fact.PAWN_TAKEN))
        if reason := self._mate() or self._draw():
            return reason
        return (self._hung() or Reason(None)) if self._is_a_glance else self._by_futures()

    def _mate(self) -> Reason | None:
        if _is_a_matter_of_time(self._was, self._now) or _is_a_matter_of_time(self._now, self._was):
            return None
        if is_mated(self._now) and not is_mated(self._was):
            is_distant = -(self._now.mate() or 0) > LONGEST_COUNTED_MATE
            return (self._hung() if is_distant else None) or self._allows(Cause.MATE, mate_of(self._after))
        if not is_mating(self._was):
            return None
        mate, draw = mate_of(self._before), forced_draw(self._after.board, self._after.evaluation)
        if not draw and (hung := self._hung()):
            return replace(hung, chance=mate)
        return Reason(Cause.MATE, chance=mate, is_missed_chance=True, fact=draw)

    def _draw(self) -> Reason | None:
        if fact := forced_draw(self._after.board, self._after.evaluation):
            return Reason(Cause.DRAW, fact=fact)
        fact = forced_draw(self._board, self._before.evaluation)
        return (
            Reason(Cause.DRAW, fact=fact, is_missed_chance=True) if fact and not self._futures.hung else None
        )

    def _by_futures(self) -> Reason:
        loss, fall = self._futures.material_loss(), self._futures.fall
        if loss and loss.main.points > 1:
            return self._material(loss)
        if reason := (self._hung() if fall >= _GRAVE_FALL else None) or self._pawn_ending():
            return reason
        if loss and (fall <= _MOST_FOR_A_PAWN or not self._board.queens or loss.points > 1):
            return self._material(loss)
        points = self._futures.usual_loss() if fall >= _FELT_FALL else 0
        return Reason(None, is_quiet=self._futures.is_quiet(), material=points)

    def _hung(self) -> Reason | None:
        return self._allows(Cause.MATERIAL, hung) if (hung := self._futures.hung) else None

    def _material(self, loss: MaterialLoss) -> Reason:
        if loss.is_missed:
            return Reason(Cause.MATERIAL, chance=loss.main, is_missed_chance=True, material=loss.points)
        return replace(self._allows(Cause.MATERIAL, loss.main), chance=loss.beside, material=loss.points)

    def _pawn_ending(self) -> Reason | None:
        was, now, pairs = centipawns(self._was), centipawns(self._now), self._futures.pairs(2)
        is_traded = traded_into(self._board, [pair.played for pair in pairs])
        if not is_traded or any(traded_into(self._board, [pair.better], _SOON) for pair in pairs):
            return None
        if now <= -_WON < was:
            return Reason(Cause.ENDING, fact=Fact.LOST_PAWN_ENDING)
        return Reason(Cause.ENDING, fact=Fact.DRAWN_PAWN_ENDING) if abs(now) <= _DRAWN else None

    def _allows(self, cause: Cause, harm: Tactic) -> Reason:
        lapse = lapse_of(self._futures, harm, may_ask=not self._is_a_glance)
        saves = lapse is Lapse.IGNORED and harm.prize is not None and is_saved(self._futures, harm.prize)
        return Reason(cause, harm=harm, lapse=lapse, is_saved=saves, material=harm.points)

    def _with_lines(self, reason: Reason) -> Reason:
        harm, chance = (tactic.moves if tactic else () for tactic in (reason.harm, reason.chance))
        played = shown(self._board, (self._move, *_line(self._after, harm)), 1 + len(harm))
        return replace(
            reason, played=played, better=shown(self._board, _line(self._before, chance), len(chance))
        )


def _is_a_matter_of_time(mate: Score, other: Score) -> bool:
    """A remote mate tells nothing of a move, if the same side wins with ease after the other one too."""
    moves, lead = mate.mate() or 0, other.score() or 0
    return abs(moves) >= _REMOTE_MATE and (lead if moves > 0 else -lead) >= _EASILY_WON


def _line(known: Known, start: Moves) -> Moves:
    """The one in which a tactic is seen."""
    lines = (*known.evaluation.futures, known.evaluation.line)
    return next((line for line in lines if line[: len(start)] == start), start)
