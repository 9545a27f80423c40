"""A move's futures beside those of the better move: what it loses or misses in material."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import chess

from app.core.positions import Moves, continued
from app.core.scores import centipawns
from app.reasons.captures import (
    captures_in,
    difference,
    first_exchange,
    gained,
    net,
    shown,
    without_recaptures,
    without_shared_start,
)
from app.reasons.reason import Means, Tactic
from app.review.evaluation import Evaluation
from app.review.gains import Spoils, gain_of, is_simple_capture, piece_taken
from app.review.grades import is_mating
from app.review.questions import Known


class Pair(NamedTuple):
    """Both start before the move."""

    played: Moves
    better: Moves


class MaterialLoss(NamedTuple):
    """`main` is the opponent's, unless it `is_missed`. `beside` is a chance that is missed as well."""

    main: Tactic
    is_missed: bool
    points: int
    beside: Tactic | None = None


@dataclass(frozen=True)
class Futures:
    """The methods raise `Unasked`."""

    move: chess.Move
    before: Known
    after: Known

    @classmethod
    def of(cls, board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation) -> "Futures":
        position = continued(board, [move])
        return cls(move, Known(board, before, is_before=True), Known(position, reply, is_before=False))

    @classmethod
    def untested(
        cls, board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation
    ) -> "Futures":
        """The main lines stand in for the first two."""
        return cls.of(board, move, *(replace(each, futures=(each.line,) * 2) for each in (before, reply)))

    @property
    def board(self) -> chess.Board:
        return self.before.board

    @property
    def fall(self) -> int:
        """Of the mover's score, in centipawns."""
        return centipawns(self.before.evaluation.score) + centipawns(self.after.evaluation.score)

    def pairs(self, count: int) -> list[Pair]:
        played, better = self.after.futures(count), self.before.futures(count)
        return [Pair((self.move, *line), other) for line, other in zip(played, better, strict=True)]

    def is_quiet(self) -> bool:
        """Whether nothing is lost or missed soon."""
        starts = [Pair(*(shown(self.board, line) for line in pair)) for pair in self.pairs(2)]
        return all(gained(self.board, pair.played) >= 0 >= self._loss(pair) for pair in starts)

    def usual_loss(self) -> int:
        """The points, if they are two or more, that every future loses, each in a way of its own."""
        if max(map(self._loss, self._agreed), default=0) < 2:
            return 0
        least, usual, _ = sorted(map(self._loss, self.pairs(3)))
        return usual if least > 0 and usual > 1 else 0

    @cached_property
    def hung(self) -> Tactic | None:
        """A piece that the reply simply takes, and that the better move keeps for now."""
        if not is_simple_capture(self.after.board, self.after.evaluation.line):
            return None
        # What falls on the way to a mate is beside the point.
        best = self.before.evaluation
        kept = () if is_mating(best.score) else shown(self.board, best.line)
        pairs = [Pair(shown(self.board, (self.move, *line)), kept) for line in self.after.futures(2)]
        if not all(map(self._is_dearer, pairs)) or all(map(self._is_avenged, pairs)):
            return None
        # A better line that ends no worse off has not lost the piece, whatever it trades.
        others = (kept, ()) if gained(self.board, kept) >= 0 else (kept,)
        start = (self.move, *first_exchange(pairs[0].played[1:]))
        lost = (self._lost(Pair(start, other)) for other in others)
        told = (piece_taken(self.after.board, each, self.after.futures(2)) for each in lost)
        return _in_view_of(self.after.board, pairs[0].played[1:], next(filter(None, told), None))

    def material_loss(self) -> MaterialLoss | None:
        if not self._agreed or (loss := self._plainest_loss()) is None:
            return None
        # With no pattern to vouch for it, a gain must come in every future.
        is_bare = loss.main.means in (Means.LINE, Means.PROMOTION)
        return None if is_bare and min(map(self._loss, self.pairs(3))) < 1 else loss

    def _plainest_loss(self) -> MaterialLoss | None:
        color, points = self.board.turn, min(map(self._loss, self._agreed))
        lost, missed = list(map(self._lost, self._agreed)), list(map(self._missed, self._agreed))
        harms = [net(each.captures, not color) for each in lost]
        chances = [net(each.captures, color) for each in missed]
        harm = self.hung or (gain_of(self.after, lost) if min(harms) > 0 else None)
        harm = None if harm and self._is_a_pawn_lost_anyway(harm) else harm
        chance = self._free_piece() or (gain_of(self.before, missed) if min(chances) > 0 else None)
        chance = chance if chance and self._is_worth_telling(chance) else None
        if chance and not (harm and _comes_first(harm, chance, is_greater=sum(harms) >= sum(chances))):
            return MaterialLoss(chance, True, points)
        beside = chance if chance and chance.means is not Means.LINE and chance.points > 1 else None
        return MaterialLoss(harm, False, points, beside) if harm else None

    def _loss(self, pair: Pair) -> int:
        return gained(self.board, pair.better) - gained(self.board, pair.played)

    @cached_property
    def _agreed(self) -> list[Pair]:
        """Two pairs in which the move loses material, or none. A third settles a dispute."""
        least, most = sorted(map(self._loss, self.pairs(2)))
        if least > 0:
            return self.pairs(2)
        losing = [pair for pair in self.pairs(3) if self._loss(pair) > 1] if most > 1 else []
        return losing if len(losing) > 1 else []

    def _lost(self, pair: Pair) -> Spoils:
        """The opponent's, after the move."""
        played, better = (captures_in(self.board, line) for line in pair)
        lost, news = without_shared_start(played, better), difference(played, better)[0]
        lost, news = ([each._replace(ply=each.ply - 1) for each in them] for them in (lost, news))
        return Spoils(pair.played[1:], lost, news)

    def _missed(self, pair: Pair) -> Spoils:
        """The mover's, with the better move."""
        played, better = (captures_in(self.board, line) for line in pair)
        return Spoils(pair.better, without_shared_start(better, played), difference(played, better)[1])

    def _is_dearer(self, pair: Pair) -> bool:
        """By what is lost, whatever the better line wins."""
        is_down = gained(self.board, pair.played) < min(0, gained(self.board, pair.better))
        return is_down or net(self._lost(pair).news, not self.board.turn) > 0

    def _is_avenged(self, pair: Pair) -> bool:
        """Whether the piece only changes places with another, which the better move would not have won."""
        later = net((each for each in self._lost(pair).news if each.ply >= 0), not self.board.turn)
        return max(later, gained(self.after.board, pair.played[1:])) < 2

    def _free_piece(self) -> Tactic | None:
        """One that the better move simply takes, and that the move played goes without for now."""
        for pair in (Pair(*(shown(self.board, line) for line in each)) for each in self._agreed):
            is_news = net(self._missed(pair).news, self.board.turn) > 0
            if is_news and is_simple_capture(self.board, pair.better):
                missed = self._missed(Pair(pair.played, first_exchange(pair.better)))
                taken = piece_taken(self.board, missed, [each.better for each in self._agreed])
                return _in_view_of(self.board, pair.better, taken)
        return None

    def _is_a_pawn_lost_anyway(self, harm: Tactic) -> bool:
        if harm.prize is None or harm.prize.points > 1:
            return False
        lost = without_recaptures(captures_in(self.board, shown(self.board, self._agreed[0].better)))
        return any(each.man == harm.prize.man for each in lost)

    def _is_worth_telling(self, chance: Tactic) -> bool:
        is_one_capture = chance.means is Means.CAPTURE or chance.sting
        if is_one_capture and chance.moves[0].to_square == self.move.to_square:
            return False  # the move takes that man too
        return chance.means is not Means.LINE or chance.points > 1  # a stray pawn is seldom the point


def _in_view_of(board: chess.Board, line: Moves, capture: Tactic | None) -> Tactic | None:
    """A capture that is told by its own exchange does not win, if the rest of its line gives all back."""
    return capture and replace(capture, is_avenged=gained(board, line) <= 0)


def _comes_first(harm: Tactic, chance: Tactic, *, is_greater: bool) -> bool:
    """The plainer of the two does, and otherwise the greater."""
    if harm.means is Means.LINE:
        return is_greater and not chance.takes_a_piece
    return is_greater or harm.takes_a_piece or (chance.means is Means.LINE and harm.points > 1)
