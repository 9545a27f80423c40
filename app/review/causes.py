"""Why a move is an error: the difference between two futures that passes its test and accounts for most."""

from dataclasses import replace
from functools import cached_property

import chess

from app.core.positions import Moves, after, continued
from app.core.scores import centipawns
from app.motifs.safety import threatened_loss
from app.review.attacks import attack_in
from app.review.captures import (
    Capture,
    captures_in,
    difference,
    first_exchange,
    gained,
    net,
    shown,
    without_shared_start,
    without_trades,
)
from app.review.draws import draw_on, forced_draw
from app.review.endings import lone_pawn_fact, traded_into
from app.review.evaluation import Evaluation
from app.review.gains import Spoils, gain_of, is_simple_capture, mate_of, piece_taken
from app.review.grades import is_mated, is_mating
from app.review.questions import PASS, Known
from app.review.reasons import LONGEST_COUNTED_MATE, Cause, Fact, Lapse, Means, Reason, Tactic

# In centipawns.
_GRAVE_FALL = 200
_MOST_FOR_A_PAWN = 350  # a greater fall has another cause
_DRAWN, _WON = 30, 300
_ON_TOP = 150  # an attack that gets less is no more than some checks

_SOON = 6  # plies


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
        if at_a_glance:
            before, reply = (replace(each, futures=(each.line,) * 2) for each in (before, reply))
        self._before = Known(board, before, is_before=True)
        self._after = Known(continued(board, [move]), reply, is_before=False)
        self._was, self._now = before.score, -reply.score
        self._fall = centipawns(self._was) - centipawns(self._now)

    def reason(self) -> Reason:
        reply = self._after.evaluation.line
        if not reply:  # the game has ended, and a mate is no error
            return self._of(Cause.DRAW, fact=draw_on(self._after.board))
        if fact := lone_pawn_fact(self._board, self._move, reply[0]):
            return self._of(Cause.ENDING, fact=fact, material=int(fact is Fact.PAWN_TAKEN))
        if reason := self._mate() or self._draw():
            return reason
        return (self.giveaway() or self._of(None)) if self._is_a_glance else self._by_futures()

    def giveaway(self) -> Reason | None:
        """A piece that is simply lost, in a game so far decided that the chances hardly show it."""
        return self._with_harm(Cause.MATERIAL, self._hung) if self._hung else None

    # What the scores and the main lines prove by themselves

    def _mate(self) -> Reason | None:
        if is_mated(self._now) and not is_mated(self._was):
            is_distant = -(self._now.mate() or 0) > LONGEST_COUNTED_MATE
            if is_distant and self._hung:
                return self._with_harm(Cause.MATERIAL, self._hung)
            return self._with_harm(Cause.MATE, mate_of(self._after))
        if not is_mating(self._was):
            return None
        mate, draw = mate_of(self._before), forced_draw(self._after.board, self._after.evaluation)
        if self._hung and not draw:
            return replace(self._with_harm(Cause.MATERIAL, self._hung), chance=mate)
        return self._of(Cause.MATE, chance=mate, is_missed_chance=True, fact=draw)

    def _draw(self) -> Reason | None:
        if fact := forced_draw(self._after.board, self._after.evaluation):
            return self._of(Cause.DRAW, fact=fact)
        fact = forced_draw(self._board, self._before.evaluation)
        return self._of(Cause.DRAW, fact=fact, is_missed_chance=True) if fact and not self._hung else None

    # What the futures show

    def _futures(self, count: int) -> list[tuple[Moves, Moves]]:
        """Each with the move played, and with the better one."""
        played, better = self._after.futures(count), self._before.futures(count)
        return [((self._move, *line), other) for line, other in zip(played, better, strict=True)]

    def _loss(self, played: Moves, better: Moves) -> int:
        return gained(self._board, better) - gained(self._board, played)

    @cached_property
    def _agreed(self) -> list[tuple[Moves, Moves]]:
        """Two pairs of futures in which the move loses material, or none. A third settles a dispute."""
        losses = sorted(self._loss(*pair) for pair in self._futures(2))
        if losses[0] > 0:
            return self._futures(2)
        losing = [pair for pair in self._futures(3) if self._loss(*pair) > 1] if losses[1] > 1 else []
        return losing if len(losing) > 1 else []

    def _spoils(self, played: Moves, better: Moves) -> tuple[Spoils, Spoils]:
        """The opponent's after the move, and the mover's after the better one."""
        taken = [captures_in(self._board, line) for line in (played, better)]
        news = difference(*taken)
        lost, missed = without_shared_start(*taken), without_shared_start(*taken[::-1])
        lost, new = ([each._replace(ply=each.ply - 1) for each in them] for them in (lost, news[0]))
        return (
            Spoils(played[1:], lost, new),
            Spoils(better, missed, news[1]),
        )

    @cached_property
    def _hung(self) -> Tactic | None:
        """A piece that the reply simply takes, and that the better move keeps for now."""
        if not is_simple_capture(self._after.board, self._after.evaluation.line):
            return None
        # What falls on the way to a mate is beside the point.
        kept = () if is_mating(self._was) else shown(self._board, self._before.evaluation.line)
        lines = [shown(self._board, (self._move, *line)) for line in self._after.futures(2)]
        if not all(self._is_dearer(line, kept) for line in lines) or all(
            self._is_avenged(line, kept) for line in lines
        ):
            return None
        # A better line that ends no worse off has not lost the piece, whatever it trades.
        others = (kept, ()) if gained(self._board, kept) >= 0 else (kept,)
        start = (self._move, *first_exchange(lines[0][1:]))
        told = (piece_taken(self._after.board, self._spoils(start, other)[0]) for other in others)
        return next(filter(None, told), None)

    def _is_dearer(self, played: Moves, better: Moves) -> bool:
        """By what is lost, whatever the better line wins."""
        is_down = gained(self._board, played) < min(0, gained(self._board, better))
        return is_down or net(self._spoils(played, better)[0].news, not self._board.turn) > 0

    def _is_avenged(self, played: Moves, better: Moves) -> bool:
        """Whether the piece only changes places with another, which the better move would not have won."""
        news = self._spoils(played, better)[0].news
        later = net((each for each in news if each.ply >= 0), not self._board.turn)
        return max(later, gained(self._after.board, played[1:])) < 2

    def _free_piece(self) -> Tactic | None:
        """One that the better move simply takes, and that the move played goes without for now."""
        played, better = (shown(self._board, line) for line in self._agreed[0])
        if (
            not is_simple_capture(self._board, better)
            or net(self._spoils(played, better)[1].news, self._board.turn) < 1
        ):
            return None
        return piece_taken(self._board, self._spoils(played, first_exchange(better))[1])

    def _by_futures(self) -> Reason:
        material = self._material()
        if material and material.main and material.main.means is Means.LINE:
            # With no pattern to vouch for it, a gain must come in every future.
            material = material if all(self._loss(*pair) > 0 for pair in self._futures(3)) else None
        if material and material.main and material.main.points > 1:
            return material
        if self._hung and self._fall >= _GRAVE_FALL:
            return self._with_harm(Cause.MATERIAL, self._hung)
        is_enough = (
            self._fall <= _MOST_FOR_A_PAWN or not self._board.queens or (material and material.material > 1)
        )
        return self._pawn_ending() or self._attack() or (material if is_enough else None) or self._no_cause()

    def _material(self) -> Reason | None:
        if not self._agreed:
            return None
        color, (lost, missed) = (
            self._board.turn,
            zip(*(self._spoils(*pair) for pair in self._agreed), strict=True),
        )
        harms, chances = (
            [net(each.captures, not color) for each in lost],
            [net(each.captures, color) for each in missed],
        )
        points = min(self._loss(*pair) for pair in self._agreed)
        harm = self._hung or (gain_of(self._after, lost) if min(harms) > 0 else None)
        chance = self._free_piece() or (gain_of(self._before, missed) if min(chances) > 0 else None)
        if chance and chance.means is Means.CAPTURE and chance.moves[0].to_square == self._move.to_square:
            chance = None  # the move takes that man too
        if chance and chance.means is Means.LINE and chance.points == 1 and len(chance.moves) > 3:
            chance = None  # a pawn that drops off some moves later is seldom the point
        if harm and chance:
            is_plain = harm.takes_a_piece or (
                harm.means is not Means.LINE and chance.means is Means.LINE and harm.points > 1
            )
            is_plainer = chance.takes_a_piece and harm.means is Means.LINE
            if is_plain or (sum(harms) >= sum(chances) and not is_plainer):
                chance = chance if chance.means is not Means.LINE and chance.points > 1 else None
            else:
                harm = None
        if harm:
            return replace(self._with_harm(Cause.MATERIAL, harm), chance=chance, material=points)
        if chance:
            return self._of(Cause.MATERIAL, chance=chance, is_missed_chance=True, material=points)
        return None

    def _untold_loss(self) -> int:
        """The points that every future loses, each in a way of its own."""
        if (
            self._fall < _GRAVE_FALL
            or not self._agreed
            or max(self._loss(*pair) for pair in self._agreed) < 2
        ):
            return 0
        least, usual, _ = sorted(self._loss(*pair) for pair in self._futures(3))
        return usual if least > 0 and usual > 1 else 0

    def _pawn_ending(self) -> Reason | None:
        was, now = centipawns(self._was), centipawns(self._now)
        fact = (
            Fact.LOST_PAWN_ENDING
            if now <= -_WON < was
            else Fact.DRAWN_PAWN_ENDING
            if abs(now) <= _DRAWN
            else None
        )
        played, better = map(list, zip(*self._futures(2), strict=True))
        is_avoided = not any(traded_into(self._board, [line], _SOON) for line in better)
        return (
            self._of(Cause.ENDING, fact=fact)
            if fact and traded_into(self._board, played) and is_avoided
            else None
        )

    def _attack(self) -> Reason | None:
        """One that comes in both futures of a move, and leaves the attacker on top."""
        if self._fall < _GRAVE_FALL:
            return None
        for known, score in ((self._after, -self._now), (self._before, self._was)):
            lines = known.futures(2) if centipawns(score) >= _ON_TOP else ()
            if len(attacks := list(filter(None, (attack_in(known, line) for line in lines)))) > 1:
                attack = min(attacks, key=lambda each: (not each.threatens_mate, len(each.moves)))
                tactic = Tactic(Means.ATTACK, attack.moves, attack=attack)
                if known is self._after:
                    return self._of(Cause.KING, harm=tactic)
                if not attack.threatens_mate:  # one that is simply parried is no chance missed
                    return self._of(Cause.KING, chance=tactic, is_missed_chance=True)
        return None

    def _no_cause(self) -> Reason:
        starts = [[shown(self._board, line) for line in pair] for pair in self._futures(2)]
        is_quiet = all(
            gained(self._board, played) >= 0 >= self._loss(played, better) for played, better in starts
        )
        return self._of(None, is_quiet=is_quiet, material=self._untold_loss())

    # How the move made it possible

    def _with_harm(self, cause: Cause, harm: Tactic) -> Reason:
        lapse = self._lapse(harm)
        prize, better = harm.prize, self._before.evaluation.futures or (self._before.evaluation.line,)
        is_saved = (
            lapse is Lapse.IGNORED and prize is not None and all(self._keeps(each, prize) for each in better)
        )
        return self._of(cause, harm=harm, lapse=lapse, is_saved=is_saved, material=harm.points)

    def _keeps(self, line: Moves, prize: Capture) -> bool:
        """A man that steps away, and is traded evenly later on, has still been saved."""
        taken = captures_in(self._board, line)
        fallen = without_trades(taken) if line[0].from_square == prize.origin else taken
        return all(each.origin != prize.origin for each in fallen)

    def _lapse(self, harm: Tactic) -> Lapse | None:
        board, move, reply, prize = self._board, self._move, harm.moves[0], harm.prize
        if prize and prize.origin == move.from_square:
            return None
        if self._was_threatened(harm):
            return Lapse.IGNORED
        if harm.theme == "trappedPiece" and prize and move.to_square in board.attacks(prize.origin):
            is_safe = not threatened_loss(
                after(board, [chess.Move(prize.origin, move.to_square)]), move.to_square
            )
            return Lapse.BLOCKS_RETREAT if is_safe and not board.is_capture(move) else None
        if harm.means is not Means.CAPTURE and harm.mate_in != 1:
            return None
        if chess.BB_SQUARES[move.from_square] & chess.between(reply.from_square, reply.to_square):
            return Lapse.OPENS_LINE
        guards = [
            each.attacks(man)
            for each, man in ((board, move.from_square), (self._after.board, move.to_square))
        ]
        is_guard_gone = reply.to_square in guards[0] - guards[1] and reply.to_square != move.to_square
        return Lapse.UNGUARDED if is_guard_gone and not board.is_castling(move) else None

    def _was_threatened(self, harm: Tactic) -> bool:
        """With a pass in place of the move, the same reply mates, or wins the same man on the same square."""
        board, reply, prize = self._board, harm.moves[0], harm.prize
        is_short = harm.means in (Means.CAPTURE, Means.MOTIF) or (harm.mate_in or 9) <= LONGEST_COUNTED_MATE
        if not is_short or board.is_check() or reply.to_square == self._move.to_square:
            return False
        if self._is_a_glance or not after(board, [PASS]).is_legal(reply):
            return False
        answer = self._before.after(PASS, reply)
        if harm.mate_in or prize is None:
            return bool(harm.mate_in) and is_mated(answer.score)
        lost = without_trades(captures_in(board, (PASS, reply, *answer.line)))
        is_felt = centipawns(self._was) - centipawns(answer.score) >= self._fall / 2
        return is_felt and any((each.man, each.square) == (prize.man, prize.square) for each in lost)

    def _of(
        self,
        cause: Cause | None,
        *,
        harm: Tactic | None = None,
        chance: Tactic | None = None,
        fact: Fact | None = None,
        is_missed_chance: bool = False,
        lapse: Lapse | None = None,
        is_saved: bool = False,
        material: int = 0,
        is_quiet: bool | None = None,
    ) -> Reason:
        played, better = _line(self._after, harm), _line(self._before, chance)
        played = shown(self._board, (self._move, *played), 1 + len(harm.moves if harm else ()))
        better = shown(self._board, better, len(chance.moves if chance else ()))
        return Reason(
            cause, played, better, harm, chance, fact, is_missed_chance, lapse, is_saved, material, is_quiet
        )


def _line(known: Known, tactic: Tactic | None) -> Moves:
    """The one in which the tactic is seen."""
    start, lines = tactic.moves if tactic else (), (*known.evaluation.futures, known.evaluation.line)
    return next((line for line in lines if line[: len(start)] == start), start)
