"""Reading a tactic out of an engine's line. A motif counts only if the line cashes it in."""

from collections.abc import Iterator

import chess

from app.analysis import Motif, get_piece_value, line_motifs
from app.motifs.line import PlayedLine
from app.motifs.material import worth
from app.motifs.rays import alignments
from app.motifs.safety import takers
from app.review.claims import Moves, Tactic
from app.review.evaluation import Evaluation
from app.review.grades import is_mating
from app.review.ledger import Balance, balances, best_capture, lasting_gain

# Where two motifs start on the same move, the first of these explains more.
_THEMES = ("hangingPiece", "doubleCheck", "fork", "skewer", "trappedPiece", "discoveredAttack", "pin")
_LATEST_START = 5


def opportunity(board: chess.Board, evaluation: Evaluation) -> Tactic | None:
    """The mate or the material that the side to move gets by force."""
    if is_mating(evaluation.score):
        return mating_tactic(board, evaluation)
    gain = lasting_gain(balances(board, evaluation.line))
    return winning_tactic(board, evaluation.line, gain) if gain else None


def mating_tactic(board: chess.Board, evaluation: Evaluation) -> Tactic:
    named = (motif for motif in _motifs(board, evaluation.line) if motif.theme.endswith("Mate"))
    return Tactic(evaluation.line, mate_in=evaluation.score.mate(), motif=next(named, None))


def winning_tactic(board: chess.Board, line: Moves, gain: Balance) -> Tactic:
    """The tactic by which the side to move makes `gain` in `line`."""
    moves = line[: gain.plies]
    played = PlayedLine(*_from_last_move(board, moves))
    prize = max(map(get_piece_value, gain.won), default=0)
    cashed = [
        motif
        for motif in (*_motifs(board, line), *_pins(played))
        if motif.theme in _THEMES
        and motif.index <= _LATEST_START
        and motif.payoff is not None
        and motif.payoff <= min(len(moves), motif.index + 4)
        and _takings(played, motif.payoff) >= prize > 0
        and _is_the_cause(played, motif)
    ]
    motif = min(cashed, key=lambda motif: (motif.index, _THEMES.index(motif.theme)), default=None)
    return Tactic(moves, gain=gain, motif=motif)


def suffers(board: chess.Board, line: Moves, motif: Motif) -> bool:
    """Whether the side to move falls to the same motif, on the same men, in this line too."""
    return any(
        (other.theme, other.targets) == (motif.theme, motif.targets) and other.payoff is not None
        for other in line_motifs(board, line)
    )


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
    return motif.theme in ("trappedPiece", "pin") or not was_there_to_take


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
