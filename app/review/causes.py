"""Why a move is an error. Of the causes that the probes bear out, the largest and simplest is told."""

from dataclasses import replace
from functools import cached_property

import chess

from app.core.positions import Moves, after, continued, is_recapture
from app.core.scores import centipawns
from app.motifs.material import worth
from app.review.attacks import king_attack
from app.review.blame import blame_for
from app.review.claims import (
    LONGEST_COUNTED_MATE,
    Aim,
    Change,
    Claim,
    Feature,
    Kind,
    Lapse,
    Purpose,
    Slip,
    Tactic,
)
from app.review.draws import allowed_draw, missed_draw
from app.review.evaluation import Evaluation
from app.review.features import ending_change, positional_change
from app.review.features.pawns import running_pawn
from app.review.features.pieces import trapped
from app.review.gains import forced_gain, opportunity, threat_of
from app.review.grades import is_mated, is_mating
from app.review.lapses import lapse_of
from app.review.ledger import balances, outcome, owed_by, tally
from app.review.phases import Phase, phase_of
from app.review.points import quiet_point, sharp_point
from app.review.probes import natural_answer
from app.review.remedies import better_purpose
from app.review.replies import is_made_strong, is_pointless_against, is_stopped
from app.review.tactics import mating_tactic

# In centipawns. Too small a fall means that the material was a fair price for something. Too large a fall
# for a mere pawn means that the real trouble may be elsewhere.
_LEAST_FALL_PER_PAWN = 35
_GREATEST_FALL_FOR_A_PAWN = 250
_GRAVE_FALL = 300
_ON_A_MAN = (Aim.TAKES, Aim.ATTACKS, Aim.CORNERS, Aim.ATTACKS_TWO, Aim.CHECKS_AND_ATTACKS)
_SLIGHT = (Aim.TAKES_CENTRE, Aim.GAINS_SPACE, Aim.POSTS_KNIGHT)
_SOON = 7  # plies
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


def _is_a_plain_piece(tactic: Tactic) -> bool:
    """More than a pawn, taken at once or by a motif."""
    return tactic.worth > 1 and (tactic.is_outright or tactic.motif is not None)


def _is_explained_by(
    point: Purpose, lapse: Lapse | None, square: chess.Square | None, reply: chess.Move
) -> bool:
    """Whether the lapse is about what a reply that wins nothing does, and adds to it."""
    if point.way or lapse is Lapse.WALKS_INTO:
        return False
    return (
        point.aim is Aim.TAKES
        or lapse in (Lapse.OPENS_LINE, Lapse.BLOCKS_RETREAT)
        or (lapse is not Lapse.IGNORED and square == reply.to_square)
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
        self.blame = blame_for(before, reply)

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
            self._capture_missed,
            self._sharp_reply,
            self._threat,
            self._concession,
            self._quiet_reply,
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
            if (point := claim.reply_purpose) and not _is_explained_by(point, lapse, square, played[1]):
                lapse = square = None
            claim = replace(claim, played=played, lapse=lapse, square=square, trap=self._trap())
        is_about_mate = is_mating(self.before.score) and not (
            claim.is_missed_chance and tactic and tactic.gain
        )
        gain = mating_tactic(self.board, self.before) if is_about_mate else self.missed
        purpose = better_purpose(self.board, claim, self.before, gain, self.blame)
        return replace(claim, purpose=purpose, slip=self._slip())

    @cached_property
    def sure_loss(self) -> Tactic | None:
        """What the reply wins by force, if the better move does not lose it too."""
        tactic = forced_gain(self.board, (self.move,), self.reply, self.owed)
        if tactic is None or tactic.gain is None:
            return None
        is_taken_back = any(move.to_square == self.move.to_square for move in tactic.moves[::2])
        if is_taken_back and tally(self.board, (self.move, *tactic.moves)).net >= 0:
            return None  # a fair trade: whatever is wrong with it, that is not it
        # What the better line gives up much later has nothing to do with a piece that is simply taken.
        better = balances(self.board, self.better, self.owed)
        better = [point for point in better if point.plies <= _SOON or not _is_a_piece_hung(tactic)]
        keeps_pieces = all(set(point.lost) <= {chess.PAWN} and not point.conceded for point in better)
        gives_only_pawns = tactic.gain.won[:1] > (chess.PAWN,) and keeps_pieces
        is_cheaper = outcome(better) > -tactic.worth or (
            _is_a_piece_hung(tactic) and self.fall >= _GRAVE_FALL
        )
        is_avoided = outcome(better) >= -tactic.worth / 2 or (gives_only_pawns and is_cheaper)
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
        targets = [move.to_square for move in tactic.moves[::2]][: 1 if tactic.is_outright else None]
        is_a_large_part = 3 * worth(self.board, self.move.to_square) >= tactic.worth
        if self.move.to_square in targets and not self.owed and is_a_large_part:
            return None  # the move played takes that too
        if tactic.is_outright and self.move.to_square == self.better[0].to_square:
            return None
        is_gone = outcome(balances(self.board, self.played, self.owed)) <= tactic.worth // 2
        return tactic if is_gone else None

    def _fits(self, tactic: Tactic) -> bool:
        return self.fall >= _LEAST_FALL_PER_PAWN * min(tactic.worth, 5)

    def _mate(self) -> Claim | None:
        if is_mating(self.reply.score) and not is_mated(self.before.score):
            is_distant = (self.reply.score.mate() or 0) > LONGEST_COUNTED_MATE
            if is_distant and self.lost and _is_a_plain_piece(self.lost):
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
        claim = self._material()
        return claim if claim and claim.tactic and _is_a_plain_piece(claim.tactic) else None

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
        attacks: list[tuple[Kind, Moves, Evaluation, Moves, Tactic | None]] = []
        if self.blame.does_harm or (self.blame.misses_a_chance and self._is_reply_made_strong):
            attacks.append((Kind.ALLOWS_ATTACK, (self.move,), self.reply, self.better, self.lost))
        if self.blame.misses_a_chance or is_grave:
            attacks.append((Kind.MISSES_ATTACK, (), self.before, self.played, self.missed))
        for kind, start, evaluation, other, gain in attacks:
            is_won = gain and not _is_mixed(gain) and (gain.worth > 2 or not is_grave)
            tactic = king_attack(self.board, start, evaluation, other, is_grave=is_grave)
            if tactic and evaluation.chances >= _ON_TOP and (tactic.threat or not is_won):
                return self.of(kind, tactic)
        return None

    def _runner(self) -> Claim | None:
        """A pawn that is near its promotion says more than one that is taken on the way."""
        is_a_pawn = all(tactic is None or tactic.worth == 1 for tactic in (self.lost, self.missed))
        change = next(running_pawn(self.board, self.played, self.better), None) if is_a_pawn else None
        is_own = change and change.feature is Feature.PAWN_PUSH
        return (
            self._positional(change)
            if (self.blame.misses_a_chance if is_own else self._is_reply_to_blame)
            else None
        )

    def _capture_missed(self) -> Claim | None:
        """A man could be taken, though what comes of that is not forced."""
        point = sharp_point(self.board, self.better)
        if not (point and point.aim is Aim.TAKES and not point.way and self.blame.misses_a_chance):
            return None
        is_taken_anyway = any(move.to_square == point.square for move in self.played[:5:2])
        return (
            None
            if is_taken_anyway
            else self.of(Kind.MISSES_CAPTURE, Tactic(self.better[:1], threat=self._own_threat))
        )

    def _sharp_reply(self) -> Claim | None:
        point = sharp_point(self.position, self.played[1:])
        if point is None or (point.way and point.way[-1] in self.better):
            return None
        # The better move may stand alone just because it is the only defence.
        is_too_slight = point.aim is Aim.DOUBLES_PAWNS and self._misses_a_blow
        is_grave = point.aim is Aim.ATTACKS_TWO and self.blame.does_harm and self.fall >= _GRAVE_FALL
        is_new = self._is_reply_made_strong or (is_grave and self.played[1] not in self.better)
        return self._allowed(point) if is_new and not is_too_slight else None

    @cached_property
    def _misses_a_blow(self) -> bool:
        point = sharp_point(self.board, self.better)
        return self.blame.misses_a_chance and point is not None and not point.way and point.aim in _ON_A_MAN

    def _threat(self) -> Claim | None:
        """A reply that threatens more than to take a man who can step away."""
        threat = self._their_threat
        if not (threat and (threat.mate_in or threat.worth > 1) and self._is_reply_to_blame):
            return None
        point = quiet_point(self.position, self.played[1:])
        if threat.is_outright and point and not point.way and point.aim not in _SLIGHT:
            return self._allowed(point)
        return self.of(Kind.ALLOWS_THREAT, Tactic(self.played[1:2], threat=threat))

    def _quiet_reply(self) -> Claim | None:
        point = quiet_point(self.position, self.played[1:])
        is_too_slight = point and point.aim in _SLIGHT and self.fall > _GREATEST_FALL_FOR_A_PAWN
        is_own_doing = (
            point
            and self.blame.does_harm
            and is_pointless_against(self.board, self.better[0], self.played[1], point)
        )
        return (
            self._allowed(point) if (self._is_reply_to_blame or is_own_doing) and not is_too_slight else None
        )

    def _allowed(self, point: Purpose | None) -> Claim | None:
        """Unless the score shows no sign of what the reply seems to do."""
        if point is None:
            return None
        stake = worth(after(self.position, point.way[:-1]), point.square) if point.aim in _ON_A_MAN else 1
        if self.fall < _LEAST_FALL_PER_PAWN * min(max(1, stake), 3):
            return None
        return replace(self.of(Kind.ALLOWS_REPLY, Tactic(self.played[1:2])), reply_purpose=point)

    @cached_property
    def _is_reply_to_blame(self) -> bool:
        is_only_defence = self.blame.misses_a_chance and is_stopped(
            self.board, self.move, self.better[0], self.played[1]
        )
        return is_only_defence or (self.blame.does_harm and self._is_reply_made_strong)

    @cached_property
    def _is_reply_made_strong(self) -> bool:
        return is_made_strong(self.board, self.played, self.before, self.reply)

    def _trapped(self) -> Claim | None:
        change = next(trapped(self.board, self.played, self.better), None)
        return self._positional(change) if self.fall >= 3 * _LEAST_FALL_PER_PAWN else None

    def _positional(self, change: Change | None) -> Claim | None:
        return replace(self.of(Kind.POSITIONAL), change=change) if change else None

    def _ending(self) -> Claim | None:
        return self._positional(ending_change(self.board, self.played, self.better))

    def _concession(self) -> Claim | None:
        declines_the_trade = (
            self.board.is_capture(self.move) and self.better[0].from_square == self.move.from_square
        )
        if not (self.blame.does_harm or (declines_the_trade and self.blame.misses_a_chance)):
            return None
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
