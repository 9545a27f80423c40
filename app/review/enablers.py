"""How a move made its harm possible: a threat ignored, a guard moved, a line opened, a retreat blocked."""

import chess

from app.core.positions import after
from app.core.scores import centipawns
from app.motifs.safety import capture_gain, threatened_loss
from app.reasons.captures import Capture, captures_in, without_trades
from app.reasons.reason import LONGEST_COUNTED_MATE, Lapse, Means, Tactic
from app.review.futures import Futures
from app.review.grades import is_mated
from app.review.questions import PASS


def lapse_of(futures: Futures, harm: Tactic, *, may_ask: bool) -> Lapse | None:
    board, move, reply, prize = futures.board, futures.move, harm.moves[0], harm.prize
    if prize and prize.origin == move.from_square:
        return None
    if _was_left_hanging(board, harm) or (may_ask and _was_threatened(futures, harm)):
        return Lapse.IGNORED
    if harm.theme == "trappedPiece" and prize and move.to_square in board.attacks(prize.origin):
        retreat = after(board, [chess.Move(prize.origin, move.to_square)])
        was_free = not (threatened_loss(retreat, move.to_square) or board.is_capture(move))
        return Lapse.BLOCKS_RETREAT if was_free else None
    if harm.means is not Means.CAPTURE and harm.mate_in != 1:
        return None
    if chess.BB_SQUARES[move.from_square] & chess.between(reply.from_square, reply.to_square):
        return Lapse.OPENS_LINE
    unguarded = board.attacks(move.from_square) - futures.after.board.attacks(move.to_square)
    is_guard_gone = reply.to_square in unguarded and reply.to_square != move.to_square
    return Lapse.UNGUARDED if is_guard_gone and not board.is_castling(move) else None


def is_saved(futures: Futures, man: Capture) -> bool:
    """By the better move. A man that steps away, and is traded evenly later on, has still been saved."""
    best = futures.before.evaluation
    stays = best.line[0].from_square != man.origin
    if stays and threatened_loss(after(futures.board, best.line[:1]), man.origin):
        return False
    for line in best.futures or (best.line,):
        taken = captures_in(futures.board, line)
        fallen = without_trades(taken) if line[0].from_square == man.origin else taken
        if any(each.origin == man.origin for each in fallen):
            return False
    return True


def _was_left_hanging(board: chess.Board, harm: Tactic) -> bool:
    """A piece that falls where it stood attacked before the move, only some moves later."""
    if harm.means is not Means.LINE or (prize := harm.prize) is None or prize.square != prize.origin:
        return False
    return not prize.is_promotion and threatened_loss(board, prize.origin) > 1


def _was_threatened(futures: Futures, harm: Tactic) -> bool:
    """After a pass, the same reply mates as soon, or wins the same man on the same square."""
    board, reply, prize = futures.board, harm.moves[0], harm.prize
    is_short_mate = harm.mate_in is not None and harm.mate_in <= LONGEST_COUNTED_MATE
    if not (is_short_mate or harm.means in (Means.CAPTURE, Means.MOTIF)) or board.is_check():
        return False
    if reply.to_square == futures.move.to_square or not after(board, [PASS]).is_legal(reply):
        return False
    if harm.means is Means.CAPTURE and _was_guarded(board, reply):
        return False
    answer = futures.before.after(PASS, reply)
    if harm.mate_in or prize is None:
        return is_mated(answer.score) and -(answer.score.mate() or 0) < (harm.mate_in or 0)
    lost = without_trades(captures_in(board, (PASS, reply, *answer.line)))
    is_felt = centipawns(futures.before.evaluation.score) - centipawns(answer.score) >= futures.fall / 2
    return is_felt and any((each.man, each.square) == (prize.man, prize.square) for each in lost)


def _was_guarded(board: chess.Board, capture: chess.Move) -> bool:
    """So that taking it won nothing on that square."""
    square = capture.to_square
    return bool(board.piece_at(square)) and capture_gain(board, capture.from_square, square) <= 0
