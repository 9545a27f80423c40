"""A reply that wins nothing by force, and is the trouble with a move all the same."""

import chess
from chess import BB_SQUARES, Board, Move

from app.core.positions import Moves, after
from app.core.scores import centipawns
from app.motifs.material import worth
from app.motifs.safety import threatened_loss
from app.review.claims import Purpose
from app.review.evaluation import Evaluation
from app.review.points import attacked_by

# In centipawns.
_FAR_WEAKER = 80
_LOSES_A_MAN = 300


def blocks_push(board: Board, better: Move, reply: Move) -> bool:
    is_a_push = board.pawns & BB_SQUARES[reply.from_square] and not (reply.from_square - reply.to_square) % 8
    return bool(is_a_push) and better.to_square == reply.to_square


def is_stopped(board: Board, move: Move, better: Move, reply: Move) -> bool:
    """Whether the better move itself takes the replying man, blocks it, or makes its move a loss."""
    if better.to_square == reply.from_square:
        return True
    if chess.between(reply.from_square, reply.to_square) & BB_SQUARES[better.to_square]:
        return True
    if blocks_push(board, better, reply):
        return True
    position = after(board, [better])
    if reply.to_square in (move.to_square, better.to_square) or not position.is_legal(reply):
        return False
    if better.from_square == reply.to_square:
        return True
    covers = position.attacks_mask(better.to_square) & BB_SQUARES[reply.to_square]
    return bool(covers) and _cost(position, reply) > max(-1, _cost(after(board, [move]), reply))


def is_pointless_against(board: Board, better: Move, reply: Move, point: Purpose) -> bool:
    """Whether the reply goes for a piece that the better move would have taken out of its way."""
    if point.way or point.square != better.from_square or board.pawns & BB_SQUARES[point.square]:
        return False
    position = after(board, [better])
    return not position.is_legal(reply) or better.to_square not in attacked_by(position, reply)


def _cost(position: Board, move: Move) -> int:
    """The pawns that a move loses on its square. Negative if it wins there."""
    return threatened_loss(after(position, [move]), move.to_square) - worth(position, move.to_square)


def is_made_strong(board: Board, played: Moves, before: Evaluation, reply: Evaluation) -> bool:
    """Whether the reply hits the man that has just moved, or does far less against the better move."""
    (move, answer), better = played[:2], before.line
    position = after(board, [move])
    if answer.to_square == move.to_square or is_stopped(board, move, better[0], answer):
        return True
    if move.to_square in attacked_by(position, answer):
        return True
    is_new_check = position.gives_check(answer) and not after(board, better[:2]).is_check()
    if answer in better[:6] and not is_new_check:
        return False
    probe = before.probes.get((better[0], answer))
    is_forcing = position.is_capture(answer) or position.gives_check(answer)
    if probe is None:
        return is_forcing and not after(board, better[:1]).is_legal(answer)
    # A quiet reply that simply loses the man there would be far weaker against any sound move as well.
    gap = centipawns(probe.score) + centipawns(reply.score)
    is_no_move = centipawns(probe.score) - centipawns(before.score) >= _LOSES_A_MAN
    return gap >= _FAR_WEAKER and (is_forcing or not is_no_move)
