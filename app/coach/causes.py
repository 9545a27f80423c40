"""Which habits an error speaks of, from the board and the moves that followed.

The norms come from games that have scores but no engine lines. So that like is compared with like, a
reviewed game is sorted by these same rules, and its review only names the motif.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import chess
from chess.engine import Score

from app.coach.habit import Habit
from app.core.positions import after
from app.game.game import Ply
from app.motifs.checks import mating_squares
from app.motifs.forks import can_be_taken, fork_targets
from app.motifs.material import worth
from app.motifs.safety import threatened_loss, with_turn
from app.review.grades import MISTAKE_LOSS, is_mated, is_mating, points_lost

_PIECE_LOSS = 2  # pawns: the exchange, or a piece for a pawn
_SHORT_MATE = 5
_ATTACK_PLIES = 8
_CLEAR_CHANCE = 120  # centipawns


@dataclass(frozen=True)
class Error:
    """`board` is the position before `move`, with the opponent's last move on its stack.

    The scores are the mover's: before that last move, before his own, and after it.
    """

    board: chess.Board
    move: chess.Move
    sequel: Sequence[Ply]
    earlier: Score
    before: Score
    after: Score
    is_evaluated: bool

    @cached_property
    def outcome(self) -> chess.Board:
        return after(self.board, [self.move])

    @cached_property
    def previous(self) -> chess.Board:
        board = self.board.copy(stack=1)
        if board.move_stack:
            board.pop()
        return board


def causes_of(error: Error) -> Iterator[tuple[Habit, str]]:
    """Each habit with its detail: the name of a piece, or a puzzle theme."""
    if misses_mate := _is_short_mate(error.before):
        yield Habit.MISSED_TACTICS, f"mateIn{error.before.mate()}"
    if _is_short_mate(-error.after):
        yield Habit.KING_SAFETY, ""
        if mating_squares(error.board, not error.board.turn):
            yield Habit.THREATS, "mate"
    elif (square := _piece_left_to_be_taken(error)) is not None:
        name = chess.piece_name(error.outcome.piece_type_at(square) or chess.PAWN)
        if not _was_just_attacked(error, square):
            yield Habit.HANGING, name
        elif not _had_more_to_save(error, square):
            yield Habit.THREATS, name
    elif misses_mate:
        return
    elif _gives_a_chance_back(error):
        yield Habit.MISSED_TACTICS, _motif_at_hand(error)
    elif threat := _threat_carried_out(error):
        yield Habit.THREATS, threat
    elif _invites_attack(error):
        yield Habit.KING_SAFETY, ""


def _is_short_mate(score: Score) -> bool:
    return is_mating(score) and (score.mate() or 0) <= _SHORT_MATE


def _pieces(board: chess.Board, color: chess.Color) -> Iterator[chess.Square]:
    return chess.scan_forward(board.occupied_co[color] & ~board.pawns & ~board.kings)


def _piece_left_to_be_taken(error: Error) -> chess.Square | None:
    board, move, outcome = error.board, error.move, error.outcome
    taken = worth(board, move.to_square) if board.is_capture(move) else 0
    losses = {square: threatened_loss(outcome, square) - taken for square in _pieces(outcome, board.turn)}
    doomed = (
        square
        for square, loss in losses.items()
        if loss >= _PIECE_LOSS and any(outcome.generate_legal_moves(to_mask=chess.BB_SQUARES[square]))
    )
    return max(doomed, key=losses.__getitem__, default=None)


def _was_just_attacked(error: Error, square: chess.Square) -> bool:
    stood_there = square != error.move.to_square and error.board.piece_at(square) is not None
    board = error.board
    if not (stood_there and board.move_stack):
        return False
    is_aimed_at = square in board.attacks(board.peek().to_square)
    return is_aimed_at or threatened_loss(board, square) > threatened_loss(error.previous, square)


def _had_more_to_save(error: Error, square: chess.Square) -> bool:
    """One who answers half of a double attack has overlooked nothing, unless an engine knows better."""
    board, origin = error.board, error.move.from_square
    is_forced = board.is_check() or threatened_loss(board, origin) >= threatened_loss(board, square)
    return is_forced and not error.is_evaluated


def _gives_a_chance_back(error: Error) -> bool:
    gift, loss = points_lost(error.before, error.earlier), points_lost(error.before, error.after)
    return gift >= max(MISTAKE_LOSS, loss / 2) and error.before.score(mate_score=10_000) >= _CLEAR_CHANCE


def _motif_at_hand(error: Error) -> str:
    """Empty where it takes a search to tell."""
    board = error.board
    if any(threatened_loss(board, square) >= _PIECE_LOSS for square in _pieces(board, not board.turn)):
        return "hangingPiece"
    return "fork" if any(_forks(board, move) for move in board.legal_moves if move != error.move) else ""


def _forks(board: chess.Board, move: chess.Move) -> bool:
    board = board.copy(stack=False)
    board.push(move)
    if not board.piece_at(move.to_square):  # castling in Chess960
        return False
    targets = [square for square in fork_targets(board, move.to_square) if worth(board, square) > 1]
    return len(targets) >= 2 and not can_be_taken(board, move.to_square)


def _threat_carried_out(error: Error) -> str:
    if not error.sequel or error.board.is_check():
        return ""
    reply, passed = error.sequel[0].move, with_turn(error.board, not error.board.turn)
    if not passed.is_legal(reply):
        return ""
    if _forks(error.outcome, reply) and _forks(passed, reply):
        return "fork"
    victim = error.outcome.piece_type_at(reply.to_square)
    is_won = victim and (error.is_evaluated or victim == chess.PAWN) and not _is_traded(error)
    return (
        chess.piece_name(victim) if victim and is_won and _was_just_attacked(error, reply.to_square) else ""
    )


def _is_traded(error: Error) -> bool:
    reply, *rest = error.sequel[:2]
    is_taken_back = bool(rest) and rest[0].move.to_square == reply.move.to_square
    return is_taken_back and not threatened_loss(error.outcome, reply.move.to_square)


def _invites_attack(error: Error) -> bool:
    """The enemy has his queen and more, and goes on to check again and again, or to mate."""
    board, enemy = error.outcome, error.outcome.turn
    if not board.queens & board.occupied_co[enemy] or len(list(_pieces(board, enemy))) < 2:
        return False
    marks = [ply.san[-1] for ply in error.sequel[:_ATTACK_PLIES:2]]
    return is_mated(error.after) or "#" in marks or marks.count("+") >= 2
