"""How one side wins what it wins: found where the man changes hands, and not at the first move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import chess

from app.core.material import POINTS, captured_piece
from app.core.positions import Moves, after, is_recapture, relative_rank
from app.motifs.safety import best_capture, capture_gain
from app.motifs.winning import mate_pattern, winning_motif
from app.reasons.captures import (
    Capture,
    captures_in,
    first_exchange,
    gained,
    kinds,
    net,
    settled,
    without_recaptures,
    without_trades,
)
from app.reasons.reason import Means, Tactic
from app.review.combinations import (
    has_another_defence,
    is_offered,
    is_only_threatened,
    taken_at_once,
    told_by_moves,
)
from app.review.grades import is_mating
from app.review.questions import Known

_ORDER = {means: place for place, means in enumerate(Means)}
_PLENTY, _SLACK = 6, 2  # points
_LATEST_PAWN = 5  # plies: a pawn that falls later is the engine's own affair


@dataclass(frozen=True)
class Spoils:
    """What changes hands in a future. Only what is `news`, and is neither traded nor taken in the other
    future too, may be told as the prize.

    `line` begins with the winner's move, which is ply 0. A capture by the move before has ply -1.
    """

    line: Moves
    captures: Sequence[Capture]
    news: Sequence[Capture]

    def until(self, plies: int) -> list[Capture]:
        """As a reader who counts along would have it: without even trades."""
        return without_trades([each for each in self.captures if each.ply < plies])


def mate_of(known: Known) -> Tactic:
    line, count = known.evaluation.line, known.evaluation.score.mate()
    return Tactic(Means.MATE, line, mate_in=count, motif=mate_pattern(known.board, line))


def opportunity(known: Known) -> Tactic | None:
    """What the side to move gets by force, over what it is owed."""
    if is_mating(known.evaluation.score):
        return mate_of(known)
    board, line = known.board, known.evaluation.line
    earlier = board.copy(stack=1)
    taken = captured_piece(earlier, earlier.pop()) if earlier.move_stack else None
    square = line[0].to_square
    owed = [Capture(-1, not board.turn, taken.piece_type, square, square)] if taken else []
    won = ((line, owed + captures_in(board, line)) for line in known.futures(2))
    all_spoils = [Spoils(line, each, without_trades(each)) for line, each in won]
    if min(net(each.captures, board.turn) for each in all_spoils) <= 0:
        return None
    tactic = gain_of(known, all_spoils)
    if tactic is None or tactic.moves[0] != line[0]:  # it is told of the engine's own move
        return None
    return None if tactic.means is Means.LINE or is_recapture(board, line[0]) else tactic


def is_simple_capture(board: chess.Board, line: Moves) -> bool:
    """Whether it begins with one that wins more than a pawn on that square."""
    return bool(line) and best_capture(board, chess.BB_SQUARES[line[0].to_square]) > 1


def piece_taken(board: chess.Board, spoils: Spoils, futures: Sequence[Moves]) -> Tactic | None:
    """If the first move simply takes one."""
    prizes = (each for each in spoils.news if each.taker == board.turn and each.ply < 3)
    told = (_telling(board, spoils, prize, futures) for prize in prizes)
    return next((tactic for tactic in told if tactic and tactic.takes_a_piece), None)


def gain_of(known: Known, all_spoils: Sequence[Spoils]) -> Tactic | None:
    """The simplest telling of what the side to move wins in each of these futures."""
    board, winner = known.board, known.board.turn
    least = max(1, min(net(spoils.captures, winner) for spoils in all_spoils))
    prizes = [[each for each in spoils.news if each.taker == winner] for spoils in all_spoils]

    def is_agreed(prize: Capture) -> bool:
        return all(any(each.points >= prize.points for each in won) for won in prizes)

    def simplicity(tactic: Tactic) -> tuple[object, ...]:
        assert tactic.prize
        is_enough = 2 * tactic.points >= min(least, _PLENTY)
        return (
            not tactic.takes_a_piece,
            not (tactic.prize.is_promotion and tactic.prize.ply == 0),
            not is_enough,
            not is_agreed(tactic.prize),
            _ORDER[tactic.means],
            is_offered(board, tactic.moves, tactic.prize),
            len(tactic.moves),
        )

    told = (
        _telling(board, spoils, prize, [each.line for each in all_spoils])
        for spoils, won in zip(all_spoils, prizes, strict=True)
        for prize in won
    )
    if (tactic := min(filter(None, told), key=simplicity, default=None)) is None or tactic.prize is None:
        return None
    gains = [gained(board, spoils.line) for spoils in all_spoils]
    if min(gains) < 1 or max(gains) < min(2, tactic.points):
        return None
    if tactic.means is Means.CAPTURE:
        return tactic
    if capture := taken_at_once(known, tactic):
        return capture
    if has_another_defence(known, tactic.moves, tactic.prize):
        return None
    is_always_won = all(tactic.prize.man in [each.man for each in won] for won in prizes)
    if tactic.prize.points == 1 and tactic.prize.ply and not is_always_won:
        return None  # a pawn that one defence happens to drop
    whole = tactic
    if tactic.moves[1:] or tactic.points > least + _SLACK:
        whole = _with_compensation(board, tactic, all_spoils)
    if whole.points <= 0 and whole.means is Means.LINE:
        return None
    if not (is_agreed(tactic.prize) and 0 < whole.points <= least + _SLACK):
        whole = replace(whole, won=(), given=(), prize=None, points=least)
    return told_by_moves(known, whole, tactic.moves, tactic.prize) if whole.means is Means.LINE else whole


def _telling(board: chess.Board, spoils: Spoils, prize: Capture, futures: Sequence[Moves]) -> Tactic | None:
    """The line until this man has fallen, if it plainly leaves the winner ahead by then."""
    winner, line = board.turn, spoils.line
    is_at_once = (
        all(move.to_square == prize.square for move in line[: prize.ply + 1]) and not prize.is_promotion
    )
    at_once = (
        capture_gain(board, line[0].from_square, prize.square)
        if is_at_once and board.is_capture(line[0])
        else 0
    )
    # The loser need not throw more after a man that is simply lost.
    end = 1 if at_once == prize.points and not prize.ply else _end_of_story(board, spoils, prize)
    seen = spoils.until(end)
    if net(seen, winner) <= 0 or prize.points != max(each.points for each in seen if each.taker == winner):
        return None
    recapture = _recapture_put_off(board, line[:end])
    awaited = [recapture] if recapture and net([*seen, recapture], winner) > 0 else []
    seen += awaited
    points, won, given = net(seen, winner), kinds(seen, winner), kinds(seen, not winner)
    is_least = any(_never_comes(board, line[:end], each, futures) for each in awaited)
    tactic = Tactic(Means.LINE, line[:end], None, None, prize, won, given, points, is_least=is_least)
    if at_once > 0 and end <= len(first_exchange(line)):
        return replace(tactic, means=Means.CAPTURE) if points <= at_once or not prize.ply else None
    if _is_for_a_pawn(prize, seen):
        return replace(tactic, means=Means.PROMOTION) if _is_a_run(board, line[: prize.ply]) else None
    if (motif := winning_motif(board, line, prize.ply)) and (prize.points > 1 or motif.index == 1):
        # What the defence throws in afterwards is not the motif's doing.
        own = [
            each
            for each in seen
            if not (
                each.taker == winner and motif.index < each.ply < prize.ply and is_offered(board, line, each)
            )
        ]
        if net(own, winner) > 0:
            tactic = replace(tactic, won=kinds(own, winner), points=net(own, winner))
        is_threat = is_only_threatened(board, line, motif)
        return replace(tactic, means=Means.MOTIF, motif=motif, is_threat=is_threat)
    is_late_pawn = (
        points == 1 == net(spoils.captures, winner) and prize.points == 1 and prize.ply >= _LATEST_PAWN
    )
    return None if is_late_pawn else tactic


def _recapture_put_off(board: chess.Board, moves: Moves) -> Capture | None:
    """The engine takes its time over one, but the winner must count on it."""
    position, last = after(board, moves[:-1]), moves[-1]
    victim, taker = captured_piece(position, last), position.piece_type_at(last.from_square)
    if position.turn != board.turn or not victim or not taker or last.promotion:
        return None
    is_whole = capture_gain(position, last.from_square, last.to_square) >= POINTS[victim.piece_type]
    return None if is_whole else Capture(len(moves), not board.turn, taker, last.from_square, last.to_square)


def _never_comes(board: chess.Board, moves: Moves, recapture: Capture, futures: Sequence[Moves]) -> bool:
    """A lost side often spurns one for no reason, so it is enough that one future makes up for it."""
    position = after(board, moves)
    sequels = (captures_in(position, each[len(moves) :]) for each in futures if each[: len(moves)] == moves)
    return all(recapture.kind not in kinds(without_recaptures(each), recapture.taker) for each in sequels)


def _end_of_story(board: chess.Board, spoils: Spoils, prize: Capture) -> int:
    """The first end of an exchange, from this man's on, that finds the winner ahead."""
    later = (each.ply for each in spoils.captures if each.ply >= prize.ply)
    ends = [ply + len(first_exchange(spoils.line[ply:])) for ply in later]
    return next((end for end in ends if net(spoils.until(end), board.turn) > 0), ends[0])


def _with_compensation(board: chess.Board, tactic: Tactic, all_spoils: Sequence[Spoils]) -> Tactic:
    """With what is taken straight afterwards. A motif gets no credit for more than it wins itself."""
    spoils = next(each for each in all_spoils if each.line[: len(tactic.moves)] == tactic.moves)
    moves = settled(board, spoils.line, len(tactic.moves))
    seen, winner = spoils.until(len(moves)), board.turn
    more = net(seen, winner) - tactic.points
    if not more or (more > 0 and tactic.means is not Means.LINE):
        return tactic
    return replace(
        tactic, moves=moves, won=kinds(seen, winner), given=kinds(seen, not winner), points=net(seen, winner)
    )


def _is_for_a_pawn(prize: Capture, seen: Sequence[Capture]) -> bool:
    """Whether a pawn promotes, or a piece is given up to take it on its last steps."""
    stopped = (each for each in seen if each.taker != prize.taker and each.kind == chess.PAWN)
    return prize.is_promotion or any(
        each.ply == prize.ply - 1
        and each.square == prize.square
        and relative_rank(each.square, prize.taker) >= 6
        for each in stopped
    )


def _is_a_run(board: chess.Board, line: Moves) -> bool:
    """Whether only pawn moves, captures and checks are needed, or only a king is there to stop the pawn."""
    positions = ((after(board, line[:ply]), line[ply]) for ply in range(0, len(line), 2))
    has_pieces = board.occupied_co[not board.turn] & ~board.pawns & ~board.kings
    return not has_pieces or all(each.is_zeroing(move) or each.gives_check(move) for each, move in positions)
