"""Why a move is an error: the line played is compared with the best line."""

from dataclasses import replace
from functools import partial

import chess
from chess.engine import Cp

from app.analysis import get_piece_value
from app.core.material import captured_piece
from app.core.positions import Moves, after, is_recapture
from app.core.scores import centipawns
from app.motifs.material import worth
from app.motifs.safety import takers, threatened_loss
from app.review.claims import LONGEST_COUNTED_MATE, Claim, Kind, Lapse, Remedy, Tactic
from app.review.evaluation import Evaluation
from app.review.features import positional_change
from app.review.grades import is_mated, is_mating
from app.review.ledger import Balance, Pieces, balances, best_capture, lasting_gains, outcome, tally
from app.review.sequels import bears_out, sure_gain
from app.review.tactics import mating_tactic, suffers, winning_tactic

# The fall in the score must fit the material. Too small a fall means that the material was a fair price
# for something. Too large a fall for a mere pawn means that the real trouble is elsewhere.
_LEAST_FALL_PER_PAWN = 40
_GREATEST_FALL_FOR_A_PAWN = 450
_PAWN_HORIZON = 5
_ENDLESS_CHECKS = 7  # plies
_LEVEL = range(-5, 6)  # centipawns


def error_claim(board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation) -> Claim:
    """`before` evaluates `board`, and `reply` the position after `move`."""
    claim = Claim(Kind.UNEXPLAINED, (move, *reply.line), before.line)
    position = after(board, [move])
    if not reply.line:  # the game has ended, and a mate is no error
        return replace(claim, kind=Kind.DRAWS)
    if is_mating(reply.score) and not is_mated(before.score):
        if piece := _piece_behind_a_long_mate(board, claim, before, reply):
            return piece
        claim = replace(claim, kind=Kind.ALLOWS_MATE, tactic=mating_tactic(position, reply))
        return replace(claim, remedy=_remedy(board, claim))
    if is_mating(before.score):
        return replace(claim, kind=Kind.MISSES_MATE, tactic=mating_tactic(board, before))
    if _is_stalemate_trick(position, reply):
        return replace(claim, kind=Kind.ALLOWS_STALEMATE)
    if _is_stalemate_trick(board, before):
        return replace(claim, kind=Kind.MISSES_STALEMATE)
    if _is_perpetual(position, reply):
        return replace(claim, kind=Kind.ALLOWS_PERPETUAL)
    if material := _material_claim(board, claim, before, reply):
        return material
    if _is_perpetual(board, before):
        return replace(claim, kind=Kind.MISSES_PERPETUAL)
    change = positional_change(board, claim.played, claim.better, _fall(before, reply))
    return replace(claim, kind=Kind.POSITIONAL, change=change) if change else claim


def owed_by(board: chess.Board, move: chess.Move, better: Moves) -> Pieces:
    """What a move takes without being any the richer: it takes back, or the better line takes it too."""
    victim = captured_piece(board, move)
    if victim is None:
        return ()
    is_shared = any(move.to_square == other.to_square for other in better[:3:2])
    is_there_to_take = is_shared and best_capture(board, chess.BB_SQUARES[move.to_square]) > 0
    return (victim.piece_type,) if is_there_to_take or is_recapture(board, move) else ()


def _material_claim(board: chess.Board, claim: Claim, before: Evaluation, reply: Evaluation) -> Claim | None:
    owed, fall = owed_by(board, claim.played[0], claim.better), _fall(before, reply)
    played, better = balances(board, claim.played, owed), balances(board, claim.better, owed)
    is_drawn = reply.score == Cp(0)  # by force, so that pawns no longer count
    conceded = [
        replace(gain, plies=gain.plies - 1)
        for gain in lasting_gains([-point for point in played])
        if gain.plies > 1 and _avoids(better, gain) and not (is_drawn and gain.won[:1] == (chess.PAWN,))
    ]
    # The line played must really go without, and not just win the same later.
    passed_up = [gain for gain in lasting_gains(better) if outcome(played) <= (gain.net - 1) // 2]
    lost_anyway = sure_gain(board, claim.played[:2], reply.sequel, owed)
    won_anyway = sure_gain(board, claim.better[:1], before.sequel, owed)
    position = after(board, claim.played[:1])
    allowed = winning_tactic(position, reply, conceded, partial(_fits, fall, lost_anyway))
    missed = winning_tactic(board, before, passed_up, partial(_fits, fall, won_anyway))
    if missed and (not allowed or missed.worth > allowed.worth):
        is_all_there_is = not missed.motif and missed.worth <= worth(board, claim.better[0].to_square)
        takes_back = is_all_there_is and is_recapture(board, claim.better[0])
        kind = Kind.MISSES_RECAPTURE if takes_back else Kind.MISSES_MATERIAL
        return replace(claim, kind=kind, tactic=missed)
    if allowed and not _is_fair_trade(board, claim, allowed):
        return _loss_claim(board, claim, allowed)
    return None


def _is_fair_trade(board: chess.Board, claim: Claim, tactic: Tactic) -> bool:
    """Whether the move is only taken back, at no loss. Whatever is wrong with it, that is not it."""
    move, reply = claim.played[:2]
    return move.to_square == reply.to_square and tally(board, (move, *tactic.moves)).net >= 0


def _avoids(better: list[Balance], loss: Balance) -> bool:
    """Whether the better line loses half as much at most, or keeps the piece and gives only pawns."""
    if outcome(better) >= -loss.net / 2:
        return True
    keeps_pieces = all(set(point.lost) <= {chess.PAWN} and not point.conceded for point in better)
    return loss.won[:1] > (chess.PAWN,) and keeps_pieces and outcome(better) > -loss.net


def _piece_behind_a_long_mate(
    board: chess.Board, claim: Claim, before: Evaluation, reply: Evaluation
) -> Claim | None:
    """A piece given away says more than the distant mate that follows from it."""
    if (reply.score.mate() or 0) <= LONGEST_COUNTED_MATE:
        return None
    material = _material_claim(board, claim, before, reply)
    return material if material and material.lapse and material.tactic and material.tactic.worth > 2 else None


def _fall(before: Evaluation, reply: Evaluation) -> int:
    return centipawns(before.score) + centipawns(reply.score)


def _fits(fall: int, sure: Balance | None, tactic: Tactic) -> bool:
    if sure and not bears_out(sure, tactic):
        return False
    if tactic.gain and tactic.gain.won == (chess.PAWN,) and not tactic.gain.promoted:
        is_the_trouble = fall <= _GREATEST_FALL_FOR_A_PAWN or tactic.opens_king
        return is_the_trouble and len(tactic.moves) <= _PAWN_HORIZON
    return fall >= _LEAST_FALL_PER_PAWN * min(tactic.worth, 5)


def _loss_claim(board: chess.Board, claim: Claim, tactic: Tactic) -> Claim:
    position = after(board, claim.played[:1])
    if tactic.motif and suffers(board, claim.better, tactic.motif):
        tactic = replace(tactic, motif=None)
    claim = replace(claim, kind=Kind.LOSES_MATERIAL, tactic=tactic)
    if _takes_outright(position, tactic):
        hanging = tactic.motif if tactic.motif and tactic.motif.theme == "hangingPiece" else None
        square = tactic.moves[0].to_square
        lapse = _lapse(board, claim.played[0], square)
        claim = replace(claim, tactic=replace(tactic, motif=hanging), lapse=lapse, square=square)
    return replace(claim, remedy=_remedy(board, claim))


def _takes_outright(position: chess.Board, tactic: Tactic) -> bool:
    """Whether the first reply simply takes the dearest man that is lost, and no trick is needed."""
    square = tactic.moves[0].to_square
    victim = position.piece_type_at(square)
    if victim is None or tactic.gain is None or not tactic.gain.won:
        return False
    is_the_prize = get_piece_value(victim) == get_piece_value(tactic.gain.won[0])
    return is_the_prize and best_capture(position, chess.BB_SQUARES[square]) > 0


def _lapse(board: chess.Board, move: chess.Move, square: chess.Square) -> Lapse:
    if board.color_at(square) != board.turn:
        return Lapse.TRADED if board.is_capture(move) else Lapse.OFFERED
    if threatened_loss(board, square):
        return Lapse.IGNORED
    guarded = board.attacks_mask(move.from_square) & ~after(board, [move]).attacks_mask(move.to_square)
    was_attacked = takers(board, not board.turn, square)
    return Lapse.UNGUARDED if was_attacked and guarded & chess.BB_SQUARES[square] else Lapse.EXPOSED


def _remedy(board: chess.Board, claim: Claim) -> Remedy | None:
    (move, reply), better = claim.played[:2], claim.better[0]
    position = after(board, [better])
    if board.is_castling(better) or claim.lapse in (Lapse.TRADED, Lapse.OFFERED):
        return None
    if better.to_square == reply.from_square:
        return Remedy.REMOVES
    if claim.lapse is Lapse.IGNORED and better.from_square == claim.square:
        return None if threatened_loss(position, better.to_square) else Remedy.RESCUES
    squares_changed = (move.to_square, better.from_square, better.to_square)
    if reply.to_square in squares_changed or not position.is_legal(reply):
        return None
    motif = claim.tactic.motif if claim.tactic else None
    if motif and motif.theme == "discoveredAttack":
        return None  # the piece that steps aside may have other squares
    was_covered = board.attacks_mask(better.from_square) & chess.BB_SQUARES[reply.to_square]
    taken = captured_piece(position, reply)
    position.push(reply)
    covers = takers(position, board.turn, reply.to_square) & chess.BB_SQUARES[better.to_square]
    deters = threatened_loss(position, reply.to_square) >= (get_piece_value(taken) if taken else 1)
    return Remedy.GUARDS if covers and deters and not was_covered else None


def _is_stalemate_trick(position: chess.Board, evaluation: Evaluation) -> bool:
    """Whether the side to move gives a man away, and is soon left without a move."""
    line = evaluation.line
    if len(line) not in (2, 4) or evaluation.score.score() not in _LEVEL:
        return False
    return after(position, line[:-1]).is_capture(line[-1]) and after(position, line).is_stalemate()


def _is_perpetual(position: chess.Board, evaluation: Evaluation) -> bool:
    """Whether the side to move draws by checks that repeat or never end, perhaps after a sacrifice."""
    if evaluation.score.score() not in _LEVEL:
        return False
    walk = position.copy(stack=False)
    for move in evaluation.line:
        opens_the_king = not walk.move_stack and walk.is_capture(move)
        walk.push(move)
        if walk.turn != position.turn and not (walk.is_check() or opens_the_king):
            return False
        if walk.is_repetition(2):
            return True
    return len(evaluation.line) >= _ENDLESS_CHECKS
