"""What makes the better move better: what it does about the harm, or its own point."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board

from app.core.positions import after, is_recapture
from app.motifs.safety import takers, threatened_loss
from app.review.blame import Blame
from app.review.claims import LONGEST_COUNTED_MATE, Aim, Claim, Feature, Kind, Lapse, Purpose, Tactic
from app.review.draws import missed_draw
from app.review.evaluation import Evaluation
from app.review.gains import threat_of
from app.review.grades import is_mated
from app.review.lapses import victims
from app.review.points import quiet_point, sharp_point
from app.review.purposes import purposes_of
from app.review.replies import blocks_push, is_stopped

_PLAYABLE = 30  # win%
_FORCED = (Aim.PROMOTES, Aim.RECAPTURES, Aim.STOPS_MATE)
_URGENT = (*_FORCED, Aim.CASTLES, Aim.GUARDS, Aim.RESCUES, Aim.UNPINS)
# Nearly every move does one of these, so they never say why it is the better one.
_INCIDENTAL = (Aim.SUPPORTS, Aim.FREES, Aim.JOINS_ATTACK, Aim.LEAVES_CHECK)
_SMALL = (Aim.DOUBLES_PAWNS, Aim.GAINS_SPACE)
_NEEDED = (*_URGENT, Aim.PREVENTS, Aim.RETREATS_BETTER)
_POSITIONAL = (
    Aim.ACTIVATES,
    Aim.BREAKS,
    Aim.CENTRALISES_KING,
    Aim.CHALLENGES,
    Aim.DEVELOPS,
    Aim.POSTS_KNIGHT,
    Aim.TAKES_CENTRE,
    Aim.TAKES_FILE,
)
_CURES = {
    Feature.DEVELOPMENT: Aim.DEVELOPS,
    Feature.PAWN_PUSH: Aim.PUSHES_PASSER,
    Feature.KING_ACTIVITY: Aim.CENTRALISES_KING,
    Feature.OPPOSITION: Aim.TAKES_OPPOSITION,
}


def better_purpose(
    board: Board, claim: Claim, before: Evaluation, gain: Tactic | None, blame: Blame
) -> Purpose | None:
    """`gain` is what the better move wins by force."""
    better, harm = claim.better[0], None if claim.is_missed_chance else claim.tactic
    if gain and claim.kind is not Kind.MISSES_ATTACK and (gain.mate_in or gain.worth > 1 or not harm):
        is_taking_back = gain.is_outright and is_recapture(board, better)
        return Purpose(Aim.RECAPTURES if is_taking_back else Aim.WINS, better.to_square, gain)
    if claim.kind is Kind.MISSES_CAPTURE:
        return Purpose(Aim.TAKES, better.to_square)
    if not claim.is_missed_chance and missed_draw(board, before) is Kind.MISSES_PERPETUAL:
        return Purpose(Aim.CHECKS_FOR_EVER, better.to_square)
    is_by_the_king = better.from_square == board.king(board.turn)
    if claim.change and claim.change.feature is Feature.PAWN_SQUARE and is_by_the_king:
        return Purpose(Aim.CATCHES_PAWN, claim.change.square)
    if harm and (remedy := next(_remedies(board, claim, harm), None)):
        return remedy
    # What the move played does as well is not what makes this one better.
    shared = {(each.aim, each.square) for each in purposes_of(board, claim.played[0])}
    own = [each for each in purposes_of(board, better) if (each.aim, each.square) not in shared]
    own = [each for each in own if each.aim not in _INCIDENTAL]
    wanted = _CURES.get(claim.change.feature) if claim.change else None
    if cure := next((each for each in own if each.aim is wanted), None):
        return cure
    points = list(_points(board, claim, before, own, harm))
    if harm and (harm.mate_in or harm.worth > 2):
        points = [each for each in points if not _is_petty(board, each, claim)]
        if claim.ignores_threat and harm.mate_in and not is_mated(before.score):
            return Purpose(Aim.STOPS_MATE, better.to_square)
    if claim.kind is not Kind.UNEXPLAINED or blame.misses_a_chance:
        return next(iter(points), None)
    # Other moves do nearly as well. This one's purpose is the reason only if the line follows it up, or
    # if the next best move shares it.
    second = before.runner_up.line[:1] if before.runner_up and blame.does_harm else ()
    aims = {each.aim for move in second for each in purposes_of(board, move)}
    shown = (sharp_point(board, claim.better), quiet_point(board, claim.better))
    is_felt = blame.is_better_alone or blame.does_harm
    return next(
        (each for each in points if each.aim in aims or (is_felt and (each in shown or _is_needed(each)))),
        None,
    )


def _is_needed(purpose: Purpose) -> bool:
    return purpose.aim in _NEEDED or bool(purpose.tactic and purpose.tactic.mate_in)


def _is_petty(board: Board, purpose: Purpose, claim: Claim) -> bool:
    """Beside the loss of a piece or the game."""
    if purpose.aim is Aim.THREATENS:
        return purpose.tactic is not None and purpose.tactic.worth == 1
    is_about_a_pawn = purpose.aim in (Aim.ATTACKS, Aim.GUARDS) and board.pawns & BB_SQUARES[purpose.square]
    is_hit = claim.tactic and any(move.to_square == purpose.square for move in claim.tactic.moves[::2])
    return purpose.aim in _POSITIONAL or bool(is_about_a_pawn and not is_hit)


def _points(
    board: Board, claim: Claim, before: Evaluation, own: list[Purpose], harm: Tactic | None
) -> Iterator[Purpose]:
    """The weightiest first."""
    move, better, threat = claim.played[0], claim.better[0], threat_of(board, before)
    threatens = Purpose(Aim.THREATENS, better.to_square, threat) if threat else None
    if threatens and threat and threat.mate_in:
        yield threatens
    sharp = sharp_point(board, claim.better)
    if sharp and sharp.aim is Aim.TAKES and sharp.square == move.to_square:
        sharp = None
    quiet = quiet_point(board, claim.better)
    if harm and (harm.gain or harm.mate_in):  # beside so great a harm, a plan is beside the point
        sharp, quiet = (
            each if each and not each.way and each.aim not in _SMALL else None for each in (sharp, quiet)
        )
    is_the_same = sharp and sharp.way and sharp.aim is Aim.TAKES and quiet and quiet.aim is Aim.BREAKS
    if sharp and not is_the_same:
        yield sharp
    if claim.lapse is Lapse.UNGUARDED and claim.square is not None and better.from_square != move.from_square:
        yield Purpose(Aim.KEEPS_GUARD, claim.square)
    if board.is_capture(better) and better.to_square == move.to_square:
        yield Purpose(Aim.TAKES_OTHERWISE, better.from_square)
    is_forcing = board.is_capture(better) or board.gives_check(better)
    yield from (each for each in own if each.aim in (_FORCED if is_forcing else _URGENT))
    if threatens and threat and not threat.is_outright and threat.worth > 1:
        yield threatens
    if quiet:
        yield quiet
    if not harm and claim.played[1:] and _is_prevented(board, claim):
        yield Purpose(Aim.PREVENTS, claim.played[1].to_square, Tactic(claim.played[:2]))
    if is_forcing and move in claim.better[2:3]:
        yield Purpose(Aim.GOES_FIRST, better.to_square, Tactic(claim.better[:3]))
    if threatens:
        yield threatens
    yield from _shelters(board, claim)
    if harm and (answer := _against(board, claim, harm, before)):
        yield answer
    is_attacked = better.from_square == move.from_square and threatened_loss(board, move.from_square)
    if is_attacked and not is_forcing and not board.kings & BB_SQUARES[move.from_square]:
        yield Purpose(Aim.RETREATS_BETTER, better.from_square)
    is_explained = claim.kind is not Kind.UNEXPLAINED
    yield from (
        each for each in own if each.aim not in _URGENT and (is_explained or each.aim is not Aim.ACTIVATES)
    )


def _shelters(board: Board, claim: Claim) -> Iterator[Purpose]:
    """The man that the move exposed stays where it is, or goes elsewhere."""
    origin, better = claim.played[0].from_square, claim.better[0]
    is_hung = claim.lapse in (Lapse.OFFERED, Lapse.TRADED)
    is_won = claim.lapse is Lapse.WALKS_INTO and claim.kind is Kind.LOSES_MATERIAL
    square = better.to_square if better.from_square == origin else origin
    if threatened_loss(after(board, [better]), square):
        return
    if square == origin and (is_hung or is_won):
        yield Purpose(Aim.KEEPS_SAFE, origin)
    elif is_won:
        yield Purpose(Aim.STEPS_ASIDE, origin)


def _is_prevented(board: Board, claim: Claim) -> bool:
    (move, reply), better = claim.played[:2], claim.better
    is_answer = reply.to_square == move.to_square
    is_the_same_square = reply.to_square == better[0].to_square
    return (
        not (is_answer or is_the_same_square)
        and reply not in better
        and is_stopped(board, move, better[0], reply)
    )


def _against(board: Board, claim: Claim, harm: Tactic, before: Evaluation) -> Purpose | None:
    """How the opponent's reply fares against the better move."""
    better = claim.better[0]
    probe = before.probes.get((better, harm.moves[0]))
    if not (probe and probe.line) or probe.chances < max(_PLAYABLE, before.chances):
        return None
    position, answer = after(board, (better, harm.moves[0])), probe.line[0]
    is_telling = answer.to_square == harm.moves[0].to_square or position.gives_check(answer)
    return Purpose(Aim.ANSWERS, better.to_square, Tactic((answer,))) if is_telling else None


def _remedies(board: Board, claim: Claim, harm: Tactic) -> Iterator[Purpose]:
    move, better, reply = claim.played[0], claim.better[0], harm.moves[0]
    position, color = after(board, [better]), board.turn
    men = [move.from_square if man == move.to_square else man for man in victims(after(board, [move]), harm)]
    if better.to_square == reply.from_square:
        yield Purpose(Aim.REMOVES, reply.from_square)
    if board.is_castling(better) or board.is_capture(better) or reply.to_square == move.to_square:
        return
    was_at_risk = claim.lapse is not Lapse.WALKS_INTO and not board.is_check()
    flees = better.from_square in men and was_at_risk and not threatened_loss(position, better.to_square)
    if flees and better.from_square != board.king(color):
        yield Purpose(Aim.RESCUES, better.from_square)
    if chess.between(reply.from_square, reply.to_square) & BB_SQUARES[better.to_square]:
        yield Purpose(Aim.BLOCKS, reply.from_square)
    if blocks_push(board, better, reply):
        yield Purpose(Aim.STOPS_PAWN, reply.from_square)
    newly = position.attacks_mask(better.to_square) & ~board.attacks_mask(better.from_square)
    if (
        newly & BB_SQUARES[reply.to_square]
        and better.from_square != reply.to_square
        and position.is_legal(reply)
    ):
        answered = after(position, [reply])
        if takers(answered, color, reply.to_square) & BB_SQUARES[better.to_square]:
            yield Purpose(Aim.GUARDS, reply.to_square)
    if harm.motif and harm.motif.theme in ("trappedPiece", "backRankMate", "smotheredMate") and men:
        exits = board.attacks_mask(men[0])
        if exits & BB_SQUARES[better.from_square]:
            yield Purpose(Aim.MAKES_ROOM, men[0])
    was_check = after(board, [move]).gives_check(reply) and better.from_square == board.king(color)
    if was_check and position.is_legal(reply) and not position.gives_check(reply):
        yield Purpose(Aim.AVOIDS_CHECK, better.from_square)
    if flees and (harm.mate_in or 0) <= LONGEST_COUNTED_MATE:
        yield Purpose(Aim.RESCUES, better.from_square)
