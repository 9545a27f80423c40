"""What may be said of a gain that is no simple capture. Questions to a `Known` raise `Unasked`."""

from dataclasses import replace
from functools import partial

import chess

from app.core.positions import Moves, after
from app.motifs.line import Motif
from app.motifs.material import worth
from app.motifs.safety import capture_gain, threatened_loss
from app.reasons.captures import Capture, captures_in, gained, without_trades
from app.reasons.reason import LONGEST_SPELLED_LINE, Means, Tactic
from app.review.attacks import attack_in
from app.review.grades import ACCEPTED_LOSS, is_mating
from app.review.questions import PASS, Known

_PIECE = 3  # points
_LATEST_AFTER_A_PAUSE = 4  # plies


def taken_at_once(known: Known, tactic: Tactic) -> Tactic | None:
    """The engine may put off taking a piece that is simply there. It is told so, if that is about as good."""
    board, prize = known.board, tactic.prize
    if prize is None or prize.is_promotion or prize.points < _PIECE:
        return None
    if any(move.to_square == prize.square for move in tactic.moves[: prize.ply]):
        return None  # it is not the man that stands there now
    for capture in board.generate_legal_captures(to_mask=chess.BB_SQUARES[prize.square]):
        is_free = capture_gain(board, capture.from_square, prize.square) == prize.points
        if is_free and capture != tactic.moves[0] and _is_about_as_good(known, capture):
            taken = prize._replace(ply=0)
            return Tactic(Means.CAPTURE, (capture,), prize=taken, won=(prize.kind,), points=prize.points)
    return None


def has_another_defence(known: Known, line: Moves, prize: Capture) -> bool:
    """Whether taking the man that begins the line is about as good as its answer, and keeps the prize."""
    position, square = after(known.board, line[:1]), line[0].to_square
    if prize.ply == 0 or not (capture := _cheapest_capture(position, square, other_than=line[1])):
        return False
    if capture_gain(position, capture.from_square, square) < 0:
        return False
    answer = known.after(line[0], capture)
    lost = captures_in(known.board, (line[0], capture, *answer.line))
    is_kept = not any(
        each.taker == prize.taker and each.points >= prize.points for each in without_trades(lost)
    )
    return is_kept and answer.chances - known.evaluation.chances <= ACCEPTED_LOSS


def told_by_moves(known: Known, tactic: Tactic, line: Moves, prize: Capture) -> Tactic | None:
    """`line` is the part of the tactic that wins `prize`. None if it would describe, and not explain."""
    board, first = known.board, line[0]
    if not tactic.moves[1:]:
        sting = _sting(known, first)
        return None if sting is None else replace(tactic, sting=sting)
    # A missed attack is found after sound moves too, so only one that the move allows is named.
    may_be_attack = tactic.points > 1 and prize.ply and not known.is_before
    if may_be_attack and (attack := attack_in(known, line[: prize.ply])):
        return replace(tactic, means=Means.ATTACK, attack=attack)
    if _is_evident(board, line, prize.ply) and not is_offered(board, line, prize):
        return tactic
    is_left = worth(board, first.to_square) >= _PIECE and tactic.moves[1].to_square != first.to_square
    if is_left and (sting := _sting(known, first)):
        return Tactic(Means.LINE, (first,), points=tactic.points, sting=sting)
    return None


def is_offered(board: chess.Board, line: Moves, prize: Capture) -> bool:
    """By the engine's own later choice."""
    if prize.ply == 0 or (last := line[prize.ply - 1]).to_square != prize.square:
        return False
    position = after(board, line[: prize.ply - 1])
    is_forced = position.is_check() or (
        threatened_loss(position, last.from_square) and not _can_step_away(position, last.from_square)
    )
    is_a_trade = position.is_capture(last) and capture_gain(position, last.from_square, last.to_square) >= 0
    return not (is_a_trade or is_forced)


def is_only_threatened(board: chess.Board, line: Moves, motif: Motif) -> bool:
    """Whether a quiet move prepares the motif, and it would work as well after a pass. The answer is then
    the engine's own choice, and another may lose something else. A man that is shut in has no such choice."""
    if (
        motif.index != 3
        or motif.theme == "trappedPiece"
        or _is_loud(board, line, 0)
        or _is_loud(board, line, 1)
    ):
        return False
    first, answer, blow, *_ = line
    passed = after(board, (first, PASS))
    is_a_target = chess.square_name(answer.to_square) in motif.targets
    if is_a_target or threatened_loss(passed, answer.from_square) or not passed.is_legal(blow):
        return False
    passed.push(blow)
    actor, *targets = map(chess.parse_square, (motif.square, *motif.targets))
    is_open = all(not chess.between(actor, each) & chess.BB_SQUARES[answer.from_square] for each in targets)
    return is_open and not threatened_loss(passed, blow.to_square)


def _can_step_away(board: chess.Board, square: chess.Square) -> bool:
    flights = board.generate_legal_moves(chess.BB_SQUARES[square])
    return any(not threatened_loss(after(board, [flight]), flight.to_square) for flight in flights)


def _is_loud(board: chess.Board, line: Moves, ply: int) -> bool:
    position = after(board, line[:ply])
    return position.is_capture(line[ply]) or position.gives_check(line[ply])


def _is_about_as_good(known: Known, move: chess.Move) -> bool:
    return known.evaluation.chances - (100 - known.after(move).chances) <= ACCEPTED_LOSS


def _is_evident(board: chess.Board, line: Moves, fall: int) -> bool:
    """Whether a line shows why a man falls then: it starts with force, and is short or never lets up."""
    later, is_loud = after(board, line[:1]), partial(_is_loud, board, line)
    men = chess.scan_forward(later.occupied_co[later.turn] & ~board.kings)
    has_force = is_loud(0) or any(threatened_loss(later, man) > threatened_loss(board, man) for man in men)
    is_brisk = fall <= _LATEST_AFTER_A_PAUSE or all(map(is_loud, range(2, fall, 2)))
    return has_force and is_brisk and len(line) <= LONGEST_SPELLED_LINE


def _sting(known: Known, capture: chess.Move) -> Moves | None:
    """Where the loser does not take back: the natural way to, and the blow that follows, or None."""
    position = after(known.board, [capture])
    if not (recapture := _cheapest_capture(position, capture.to_square)):
        return ()
    position.push(recapture)
    answer = known.after(capture, recapture)
    is_a_blow = answer.line and _is_loud(position, answer.line, 0)
    pays = is_mating(answer.score) or gained(known.board, (capture, recapture, *answer.line)) > 0
    return (recapture, answer.line[0]) if is_a_blow and pays else None


def _cheapest_capture(
    board: chess.Board, square: chess.Square, other_than: chess.Move | None = None
) -> chess.Move | None:
    captures = (
        each for each in board.generate_legal_captures(to_mask=chess.BB_SQUARES[square]) if each != other_than
    )
    return min(captures, key=lambda move: board.piece_type_at(move.from_square) or 0, default=None)
