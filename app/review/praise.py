"""Great and brilliant moves, which must be earned."""

import chess
from chess import BB_SQUARES

from app.core.positions import Moves, after, is_recapture
from app.motifs.forks import fork_targets
from app.motifs.material import lead, worth
from app.motifs.safety import best_capture, capture_gain, threatened_loss
from app.reasons.captures import shown
from app.reasons.reason import Reason, Tactic
from app.review.evaluation import CAREFUL, Evaluation
from app.review.grades import MISTAKE_LOSS, Grade

# In win%.
_NEARLY_BEST = 2
_NOT_WORSE = 47
_CLEARLY_BETTER = 65
_STILL_ALIVE = 30
_WINNING_EASILY = 85

_LEAST_SACRIFICE = 2  # pawns: the exchange, or a piece for a pawn


def praise(board: chess.Board, move: chess.Move, before: Evaluation, reply: Evaluation) -> Grade | None:
    """A quick search is not enough for either grade."""
    alternative = before.runner_up if before.prefers(move) else before
    if alternative is None or min(before.effort, alternative.effort) < CAREFUL:
        return None
    chances = 100 - reply.chances
    if (
        is_sound(before, reply)
        and reply.effort >= CAREFUL
        and alternative.chances < _WINNING_EASILY
        and (square := sacrificed_square(board, move)) is not None
        and (chances >= _CLEARLY_BETTER or not _is_fork_trick(after(board, [move]), square))
    ):
        return Grade.BRILLIANT
    stands_alone = before.prefers(move) and min(before.chances, chances) - alternative.chances >= MISTAKE_LOSS
    return Grade.GREAT if stands_alone and is_alive(before) and not is_obvious(board, move) else None


def praise_reason(board: chess.Board, line: Moves, grade: Grade, tactic: Tactic | None) -> Reason:
    """`line` begins with the move, and `tactic` is what that gets by force."""
    offered = sacrificed_square(board, line[0]) if grade is Grade.BRILLIANT else None
    return Reason(None, tactic.moves if tactic else shown(board, line), (), chance=tactic, offered=offered)


def is_sound(before: Evaluation, reply: Evaluation) -> bool:
    """Whether the move is the best or nearly so, and leaves the mover no worse than his opponent."""
    return 100 - reply.chances >= max(_NOT_WORSE, before.chances - _NEARLY_BEST)


def is_alive(before: Evaluation) -> bool:
    return before.chances >= _STILL_ALIVE


def is_obvious(board: chess.Board, move: chess.Move) -> bool:
    """Whether anyone would look at this move first: it takes back, collects, trades, flees or mates."""
    if board.is_check() or move.promotion == chess.QUEEN or is_recapture(board, move):
        return True
    if board.is_capture(move) and capture_gain(board, move.from_square, move.to_square) >= 0:
        return True
    flees = worth(board, move.from_square) > 1 and threatened_loss(board, move.from_square)
    return bool(flees and not board.gives_check(move)) or board.gives_checkmate(move)


def sacrificed_square(board: chess.Board, move: chess.Move) -> chess.Square | None:
    """Where the move offers a piece that was safe before, and cannot be won straight back."""
    if board.is_check():
        return None
    color, position = board.turn, after(board, [move])
    pieces = position.occupied_co[color] & ~position.pawns
    if move.promotion:
        pieces &= ~BB_SQUARES[move.to_square]  # only a pawn is risked
    for square in chess.scan_forward(pieces & ~position.kings):
        origin = move.from_square if square == move.to_square else square
        if board.color_at(origin) != color or threatened_loss(board, origin):
            continue
        for capture in position.generate_legal_moves(to_mask=BB_SQUARES[square]):
            if capture_gain(position, capture.from_square, square) <= 0:
                continue
            accepted = after(position, [capture])
            given = lead(board, color) - lead(accepted, color) - best_capture(accepted)
            if given >= _LEAST_SACRIFICE:
                return square
    return None


def _is_fork_trick(position: chess.Board, square: chess.Square) -> bool:
    """Whether a fork gets the piece back however it is taken, which makes it a trade in two steps."""

    def forks(accepted: chess.Board, move: chess.Move) -> bool:
        forked = after(accepted, [move])
        pieces = [target for target in fork_targets(forked, move.to_square) if worth(forked, target) > 1]
        return len(pieces) > 1 and not threatened_loss(forked, move.to_square)

    accepted = (after(position, [move]) for move in position.generate_legal_moves(to_mask=BB_SQUARES[square]))
    return all(any(forks(each, move) for move in each.legal_moves) for each in accepted)
