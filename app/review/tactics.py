"""The name of a tactic. A motif counts only if the line cashes it in."""

from collections.abc import Iterator
from dataclasses import replace

import chess

from app.analysis import Motif, get_piece_value, line_motifs
from app.core.positions import Moves
from app.motifs.line import PlayedLine, motif_on
from app.motifs.material import worth
from app.motifs.rays import alignments
from app.motifs.safety import takers
from app.motifs.trapped import has_no_escape
from app.review.claims import Tactic
from app.review.evaluation import Evaluation
from app.review.ledger import Balance, best_capture

# Where two motifs start on the same move, the first of these explains more.
_THEMES = (
    "hangingPiece",
    "doubleCheck",
    "fork",
    "skewer",
    "trappedPiece",
    "discoveredAttack",
    "pin",
    "capturingDefender",
    "deflection",
    "intermezzo",
)
_LATEST_START = 5


def mating_tactic(board: chess.Board, evaluation: Evaluation) -> Tactic:
    named = (motif for motif in _motifs(board, evaluation.line) if motif.theme.endswith("Mate"))
    return Tactic(evaluation.line, mate_in=evaluation.score.mate(), motif=next(named, None))


def winning_motif(board: chess.Board, line: Moves, gain: Balance) -> Motif | None:
    played = PlayedLine(*_from_last_move(board, line[: gain.plies]))
    prize = max(map(get_piece_value, gain.won), default=0)
    cashed = [
        motif
        for motif in (*_motifs(board, line), *_pins(played), *_lost_guards(played), *_in_between(played))
        if motif.theme in _THEMES
        and motif.index <= _LATEST_START
        and motif.payoff is not None
        and motif.payoff <= min(gain.plies, motif.index + 4)
        and gain.won
        and (_takings(played, motif.payoff) == prize or motif.theme == "intermezzo")
        and _is_the_cause(played, motif)
    ]
    first = min(cashed, key=lambda motif: (motif.index, _THEMES.index(motif.theme)), default=None)
    first = first or next(_ransoms(played, prize), None)
    return _from_its_start(played, first) if first and first.theme == "trappedPiece" else first


def _ransoms(played: PlayedLine, prize: int) -> Iterator[Motif]:
    """A piece is trapped, and its side gives up another as dear to free it."""
    for index in played.solver_moves[:-1] if prize > 1 else ():
        board, attacker = played.after[index], played.moves[index].to_square
        pieces = board.attacks_mask(attacker) & board.occupied_co[board.turn] & ~board.pawns & ~board.kings
        for square in chess.scan_forward(pieces if index <= _LATEST_START and not board.is_check() else 0):
            if worth(board, square) == prize and has_no_escape(board, square):
                yield played.motif("trappedPiece", index, attacker, [square], None)


def _from_its_start(played: PlayedLine, trap: Motif) -> Motif:
    """A trapped man can be taken at leisure. The move to name is the one that first left it no way out."""
    square, attacker, index = chess.parse_square(trap.targets[0]), chess.parse_square(trap.square), trap.index
    while index > 1 and played.moves[index - 1].to_square != square:
        earlier = played.after[index - 2]
        is_attacked = takers(earlier, played.solver, square) & chess.BB_SQUARES[attacker]
        if earlier.is_check() or not is_attacked or not has_no_escape(earlier, square):
            break
        index -= 2
    return replace(trap, index=index)


def _takings(played: PlayedLine, index: int) -> int:
    return worth(played.before[index], played.moves[index].to_square)


def _is_the_cause(played: PlayedLine, motif: Motif) -> bool:
    """Lichess's themes are generous. A reason is not: the motif must be what wins the man."""
    assert motif.payoff is not None
    capture = played.moves[motif.payoff]
    if motif.theme == "hangingPiece":
        return True
    if played.takes(motif.payoff - 1) and played.moves[motif.payoff - 1].to_square == capture.to_square:
        # Taking back on a square wins nothing, unless a trapped or pinned man sold itself there.
        return motif.theme in ("trappedPiece", "pin") and motif.payoff > motif.index
    if motif.theme == "fork" and chess.square_name(capture.from_square) != motif.square:
        return False
    was_there_to_take = best_capture(played.before[motif.index], chess.BB_SQUARES[capture.to_square])
    return motif.theme in ("trappedPiece", "pin", "intermezzo") or not was_there_to_take


def _pins(played: PlayedLine) -> Iterator[Motif]:
    """A man that is attacked, stays because a queen or rook stands behind it, and is taken next move."""
    for index in played.solver_moves[:-1]:
        board, capture = played.after[index], played.moves[index + 2]
        victims = board.occupied_co[board.turn]
        for pinner, pinned, behind in alignments(board, board.occupied_co[played.solver]):
            if (
                pinned == capture.to_square
                and victims & chess.BB_SQUARES[pinned]
                and victims & ~board.kings & chess.BB_SQUARES[behind]
                and worth(board, behind) > max(worth(board, pinned), worth(board, pinner))
                and takers(board, played.solver, pinned) & chess.BB_SQUARES[played.moves[index].to_square]
                and not board.is_check()
                and played.moves[index + 1].from_square != pinned
            ):
                yield played.motif("pin", index, pinner, [pinned, behind], index + 2)


def _lost_guards(played: PlayedLine) -> Iterator[Motif]:
    """A man falls because its guard has just been taken, or drawn away by a capture or a check."""
    for index in played.solver_moves[:-1][:2]:
        board, (move, answer, capture) = played.before[index], played.moves[index : index + 3]
        prize = capture.to_square
        if board.color_at(prize) != (not played.solver) or prize in (move.to_square, answer.to_square):
            continue
        guards = board.attackers_mask(not played.solver, prize)
        is_forced = answer.to_square == move.to_square or played.after[index].is_check()
        still_guards = played.after[index + 1].attacks_mask(answer.to_square) & chess.BB_SQUARES[prize]
        if guards & chess.BB_SQUARES[move.to_square] and is_forced and not still_guards:
            yield motif_on(board, "capturingDefender", index, move.to_square, [prize], index + 2)
        elif guards & chess.BB_SQUARES[answer.from_square] and is_forced and not still_guards:
            yield motif_on(board, "deflection", index, answer.from_square, [prize], index + 2)


def _in_between(played: PlayedLine) -> Iterator[Motif]:
    """A capture is answered by a check or another capture, and only then taken back."""
    square = played.moves[0].to_square
    if (
        len(played.moves) > 3
        and played.takes(0)
        and played.moves[1].to_square != square == played.moves[3].to_square
        and played.takes(1)
        and played.takes(3)
        and takers(played.before[1], played.solver, square)
    ):
        yield motif_on(played.before[1], "intermezzo", 1, played.moves[1].from_square, [square], 3)


def _motifs(board: chess.Board, line: Moves) -> list[Motif]:
    return line_motifs(*_from_last_move(board, line))


def _from_last_move(board: chess.Board, line: Moves) -> tuple[chess.Board, Moves]:
    """The line as a puzzle gives it: from one move earlier, or from a pass if no move came before."""
    earlier = board.copy(stack=1)
    if earlier.move_stack:
        return earlier, (earlier.pop(), *line)
    earlier.turn = not board.turn
    if board.ep_square is None:
        return earlier, (chess.Move.null(), *line)
    # A pass would end the right to take en passant, so the pawn goes back and makes its step again.
    step = 8 if earlier.turn else -8
    advance = chess.Move(board.ep_square - step, board.ep_square + step)
    earlier.set_piece_at(advance.from_square, earlier.remove_piece_at(advance.to_square))
    earlier.ep_square = None
    return earlier, (advance, *line)
