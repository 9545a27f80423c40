"""Why a move is an error. Of the causes that the probes bear out, the largest and simplest is told."""

from dataclasses import replace
from functools import cached_property

import chess

from app.core.positions import after, continued, is_recapture
from app.core.scores import centipawns
from app.motifs.material import worth
from app.review.attacks import king_attack
from app.review.claims import LONGEST_COUNTED_MATE, Aim, Change, Claim, Kind, Slip, Tactic
from app.review.draws import allowed_draw, missed_draw
from app.review.evaluation import Evaluation
from app.review.features import ending_change, positional_change
from app.review.features.pawns import running_pawn
from app.review.features.pieces import trapped
from app.review.gains import forced_gain, opportunity, threat_of
from app.review.grades import is_mated, is_mating
from app.review.lapses import lapse_of
from app.review.ledger import balances, best_capture, outcome, owed_by, tally
from app.review.phases import Phase, phase_of
from app.review.probes import natural_answer
from app.review.purposes import better_purpose, purpose_of
from app.review.tactics import mating_tactic

# In centipawns. Too small a fall means that the material was a fair price for something. Too large a fall
# for a mere pawn means that the real trouble may be elsewhere.
_LEAST_FALL_PER_PAWN = 35
_GREATEST_FALL_FOR_A_PAWN = 250
_GRAVE_FALL = 300
_FAR_WEAKER = 120
_LOSES_A_MAN = 300
_FORCING = (Aim.TAKES, Aim.ATTACKS, Aim.PINS, Aim.CHECKS, Aim.CHALLENGES, Aim.PUSHES_PASSER)
_DRAWN, _WON = 40, 300
_ON_TOP = 62  # win%; an attack that gets less is no more than some checks


def error_claim(board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation) -> Claim:
    """`before` evaluates `board`, and `reply` the position after `move`."""
    return _Inquiry(board, move, before, reply).claim()


def giveaway_claim(
    board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation
) -> Claim | None:
    """A piece that is simply lost, in a game so far decided that the chances hardly show it."""
    if len(before.line) < 2 or not reply.line:
        return None
    inquiry = _Inquiry(board, move, before, reply)
    loss = inquiry.sure_loss
    return (
        inquiry.completed(inquiry.of(Kind.LOSES_MATERIAL, loss)) if loss and _is_a_piece_hung(loss) else None
    )


def _is_a_piece_hung(tactic: Tactic) -> bool:
    return (
        tactic.is_outright
        and tactic.worth > 1
        and tactic.gain is not None
        and tactic.gain.won[0] > chess.PAWN
    )


def _is_mixed(tactic: Tactic) -> bool:
    return tactic.gain is not None and tactic.gain.is_mixed


class _Inquiry:
    def __init__(self, board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation) -> None:
        self.board, self.move, self.before, self.reply = board, move, before, reply
        self.position = continued(board, [move])
        self.played, self.better = (move, *reply.line), before.line
        self.owed = owed_by(board, move, before.line)
        self.fall = centipawns(before.score) + centipawns(reply.score)

    def claim(self) -> Claim:
        if not self.reply.line:  # the game has ended, and a mate is no error
            return self.completed(self.of(Kind.DRAWS))
        causes = (
            self._mate,
            self._draw_allowed,
            self._piece,
            self._draw_missed,
            self._ending,
            self._plain_material,
            self._attack,
            self._runner,
            self._material,
            self._trapped,
            self._threat,
            self._concession,
            self._strong_reply,
        )
        return self.completed(next(filter(None, (find() for find in causes)), self.of(Kind.UNEXPLAINED)))

    def of(self, kind: Kind, tactic: Tactic | None = None) -> Claim:
        return Claim(kind, self.played, self.better, tactic)

    def completed(self, claim: Claim) -> Claim:
        """With why the move made it possible, and what the better move does."""
        if (tactic := claim.tactic) and claim.is_missed_chance:
            is_main_line = self.better[: len(tactic.moves)] == tactic.moves
            claim = claim if is_main_line else replace(claim, better=tactic.moves)
        elif tactic:
            lapse, square = lapse_of(self.board, self.move, tactic, self.before, self.reply) or (None, None)
            is_main_line = self.reply.line[: len(tactic.moves)] == tactic.moves
            played = self.played if is_main_line else (self.move, *tactic.moves)
            claim = replace(claim, played=played, lapse=lapse, square=square, trap=self._trap())
        is_about_mate = is_mating(self.before.score) and not (
            claim.is_missed_chance and tactic and tactic.gain
        )
        gain = mating_tactic(self.board, self.before) if is_about_mate else self.missed
        return replace(claim, purpose=better_purpose(self.board, claim, self.before, gain), slip=self._slip())

    @cached_property
    def sure_loss(self) -> Tactic | None:
        """What the reply wins by force, if the better move does not lose it too."""
        tactic = forced_gain(self.board, (self.move,), self.reply, self.owed)
        if tactic is None or tactic.gain is None:
            return None
        is_taken_back = tactic.moves[0].to_square == self.move.to_square
        if is_taken_back and tally(self.board, (self.move, *tactic.moves)).net >= 0:
            return None  # a fair trade: whatever is wrong with it, that is not it
        better = balances(self.board, self.better, self.owed)
        keeps_pieces = all(set(point.lost) <= {chess.PAWN} and not point.conceded for point in better)
        gives_only_pawns = tactic.gain.won[:1] > (chess.PAWN,) and keeps_pieces
        is_avoided = outcome(better) >= -tactic.worth / 2 or (
            gives_only_pawns and outcome(better) > -tactic.worth
        )
        return tactic if is_avoided else None

    @cached_property
    def lost(self) -> Tactic | None:
        tactic = self.sure_loss
        return tactic if tactic and (self._fits(tactic) or _is_a_piece_hung(tactic)) else None

    @cached_property
    def missed(self) -> Tactic | None:
        """What the better move wins by force, if the line played goes without."""
        tactic = forced_gain(self.board, (), self.before, self.owed)
        if tactic is None or not self._fits(tactic):
            return None
        if tactic.is_outright and self.move.to_square == self.better[0].to_square:
            return None
        is_gone = outcome(balances(self.board, self.played, self.owed)) <= tactic.worth // 2
        return tactic if is_gone else None

    def _fits(self, tactic: Tactic) -> bool:
        return self.fall >= _LEAST_FALL_PER_PAWN * min(tactic.worth, 5)

    def _mate(self) -> Claim | None:
        if is_mating(self.reply.score) and not is_mated(self.before.score):
            is_distant = (self.reply.score.mate() or 0) > LONGEST_COUNTED_MATE
            if is_distant and self.lost and _is_a_piece_hung(self.lost):
                return self.of(Kind.LOSES_MATERIAL, self.lost)
            return self.of(Kind.ALLOWS_MATE, mating_tactic(self.position, self.reply))
        if not is_mating(self.before.score):
            return None
        is_distant = (self.before.score.mate() or 0) > LONGEST_COUNTED_MATE
        if any(each and _is_a_piece_hung(each) for each in (self.lost, self.missed if is_distant else None)):
            return self._material()
        return self._draw_allowed() or self.of(Kind.MISSES_MATE, mating_tactic(self.board, self.before))

    def _draw_allowed(self) -> Claim | None:
        kind = allowed_draw(self.position, self.reply)
        return self.of(kind) if kind else None

    def _draw_missed(self) -> Claim | None:
        kind = missed_draw(self.board, self.before)
        return self.of(kind) if kind else None

    def _piece(self) -> Claim | None:
        """More than a pawn, taken at once or by a motif."""
        claim = self._material()
        tactic = claim and claim.tactic
        return claim if tactic and tactic.worth > 1 and (tactic.is_outright or tactic.motif) else None

    def _plain_material(self) -> Claim | None:
        """Material that falls soon and accounts for the whole fall, with no mate in the air."""
        claim = self._material()
        if claim is None or claim.tactic is None or _is_mixed(claim.tactic):
            return None
        threat = claim.tactic.threat
        is_enough = claim.tactic.worth > 1 or self.fall <= _GREATEST_FALL_FOR_A_PAWN
        return (
            claim if is_enough and len(claim.tactic.moves) <= 5 and not (threat and threat.mate_in) else None
        )

    def _material(self) -> Claim | None:
        lost, missed = self.lost, self.missed
        if lost and (not missed or _is_a_piece_hung(lost) or lost.worth >= missed.worth):
            return self.of(Kind.LOSES_MATERIAL, replace(lost, threat=self._their_threat))
        if missed is None:
            return None
        takes_back = missed.is_outright and is_recapture(self.board, self.better[0])
        kind = Kind.MISSES_RECAPTURE if takes_back else Kind.MISSES_MATERIAL
        return self.of(kind, replace(missed, threat=self._own_threat))

    @cached_property
    def _their_threat(self) -> Tactic | None:
        return threat_of(self.position, self.reply)

    @cached_property
    def _own_threat(self) -> Tactic | None:
        return threat_of(self.board, self.before)

    def _attack(self) -> Claim | None:
        """It yields to material that accounts for the fall, unless it threatens mate."""
        is_grave = self.fall >= _GRAVE_FALL
        for kind, start, evaluation, other, gain in (
            (Kind.ALLOWS_ATTACK, (self.move,), self.reply, self.better, self.lost),
            (Kind.MISSES_ATTACK, (), self.before, self.played, self.missed),
        ):
            is_won = gain and not _is_mixed(gain) and (gain.worth > 2 or not is_grave)
            tactic = king_attack(self.board, start, evaluation, other, is_grave=is_grave)
            if tactic and evaluation.chances >= _ON_TOP and (tactic.threat or not is_won):
                return self.of(kind, tactic)
        return None

    def _runner(self) -> Claim | None:
        """A pawn that is near its promotion says more than one that is taken on the way."""
        is_a_pawn = all(tactic is None or tactic.worth == 1 for tactic in (self.lost, self.missed))
        return self._positional(
            next(running_pawn(self.board, self.played, self.better), None) if is_a_pawn else None
        )

    def _threat(self) -> Claim | None:
        """A reply that gains time or more, thanks to this move."""
        threat, square = self._their_threat, self.played[1].to_square
        if not (threat and (threat.mate_in or threat.worth > 1) and self._is_reply_made_strong):
            return None
        if best_capture(self.position, chess.BB_SQUARES[square]):
            return self._strong_reply()  # what it takes says more than what it threatens
        return self.of(Kind.ALLOWS_THREAT, Tactic(self.played[1:2], threat=threat))

    def _strong_reply(self) -> Claim | None:
        purpose = purpose_of(self.position, self.played[1])
        if not (purpose and purpose.aim in _FORCING and self._is_reply_made_strong):
            return None
        return replace(self.of(Kind.ALLOWS_REPLY, Tactic(self.played[1:2])), reply_purpose=purpose)

    @cached_property
    def _is_reply_made_strong(self) -> bool:
        """Whether the reply takes the man that has just moved, or does far less against the better move."""
        reply = self.played[1]
        if reply.to_square == self.move.to_square:
            is_free = best_capture(self.position, chess.BB_SQUARES[reply.to_square]) > 0
            return is_free and not self.board.is_capture(self.move)
        is_new_check = self.position.gives_check(reply) and not after(self.board, self.better[:2]).is_check()
        if reply in self.better[:6] and not is_new_check:
            return False
        probe = self.before.probes.get((self.better[0], reply))
        if probe is None:
            is_removed = self.better[0].to_square == reply.from_square
            return is_removed or (is_new_check and not after(self.board, self.better[:1]).is_legal(reply))
        # A reply that simply loses the man there would be far weaker against any sound move as well.
        gap = centipawns(probe.score) + centipawns(self.reply.score)
        return gap >= _FAR_WEAKER and gap - self.fall < _LOSES_A_MAN

    def _trapped(self) -> Claim | None:
        return self._positional(next(trapped(self.board, self.played, self.better), None))

    def _positional(self, change: Change | None) -> Claim | None:
        return replace(self.of(Kind.POSITIONAL), change=change) if change else None

    def _ending(self) -> Claim | None:
        return self._positional(ending_change(self.board, self.played, self.better))

    def _concession(self) -> Claim | None:
        return self._positional(positional_change(self.board, self.played, self.better, self.fall))

    def _trap(self) -> tuple[chess.Move, Tactic] | None:
        natural = natural_answer(self.position, self.reply)
        if natural is None:
            return None
        probe = self.reply.probes.get(moves := (self.played[1], natural))
        if probe is None or not probe.line or is_mating(self.reply.score):
            return None
        tactic = opportunity(after(self.position, moves), probe)
        is_worse = tactic and (tactic.mate_in or tactic.worth >= worth(self.position, moves[0].from_square))
        is_plain = tactic and tactic.gain and tactic.moves[0].to_square == natural.to_square
        return (natural, tactic) if tactic and is_worse and not is_plain else None

    def _slip(self) -> Slip | None:
        """With few pieces left, the score is a result."""
        pieces = self.board.occupied & ~self.board.pawns & ~self.board.kings
        was, now = centipawns(self.before.score), -centipawns(self.reply.score)
        if phase_of(self.board) is not Phase.ENDGAME or pieces.bit_count() > 2:
            return None
        if was >= _WON:
            return Slip.WIN_TO_DRAW if abs(now) <= _DRAWN else Slip.WIN_TO_LOSS if now <= -_WON else None
        return Slip.DRAW_TO_LOSS if abs(was) <= _DRAWN and now <= -_WON else None
