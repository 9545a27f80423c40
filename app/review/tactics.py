"""Reading a tactic out of an engine's line. A motif counts only if the line cashes it in."""

from collections.abc import Iterable, Iterator

import chess

from app.analysis import Motif, get_piece_value, line_motifs
from app.motifs.line import PlayedLine
from app.motifs.material import worth
from app.motifs.rays import alignments
from app.motifs.safety import takers, threatened_loss
from app.review.claims import Tactic
from app.review.evaluation import Evaluation
from app.review.grades import is_mating
from app.review.ledger import Balance, balances, best_capture, lasting_gains
from app.review.positions import Moves, after, mate_threats

# Where two motifs start on the same move, the first of these explains more.
_THEMES = ("hangingPiece", "doubleCheck", "fork", "skewer", "trappedPiece", "discoveredAttack", "pin")
_LATEST_START = 5
_LAST_RANKS = {
    chess.WHITE: chess.BB_RANK_6 | chess.BB_RANK_7 | chess.BB_RANK_8,
    chess.BLACK: chess.BB_RANK_3 | chess.BB_RANK_2 | chess.BB_RANK_1,
}
_HOPELESS = 88  # win% for the other side


def opportunity(board: chess.Board, evaluation: Evaluation) -> Tactic | None:
    """The mate or the material that the side to move gets by force."""
    if is_mating(evaluation.score):
        return mating_tactic(board, evaluation)
    return winning_tactic(board, evaluation, lasting_gains(balances(board, evaluation.line)))


def mating_tactic(board: chess.Board, evaluation: Evaluation) -> Tactic:
    named = (motif for motif in _motifs(board, evaluation.line) if motif.theme.endswith("Mate"))
    return Tactic(evaluation.line, mate_in=evaluation.score.mate(), motif=next(named, None))


def winning_tactic(board: chess.Board, evaluation: Evaluation, gains: Iterable[Balance]) -> Tactic | None:
    """How the side to move, in its best line, makes the first of these gains that is no gift."""
    line = evaluation.line
    for gain in gains:
        played = PlayedLine(*_from_last_move(board, line[: gain.plies]))
        is_spite = evaluation.chances > _HOPELESS and _spurns_recapture(board, line, gain)
        if not is_spite and not _is_a_gift(played, gain):
            return Tactic(
                line[: gain.plies],
                gain=gain,
                motif=_motif(board, line, played, gain),
                opens_king=_opens_king(played, gain),
                threatens_mate=bool(mate_threats(played.after[1], board.turn)),
            )
    return None


def _motif(board: chess.Board, line: Moves, played: PlayedLine, gain: Balance) -> Motif | None:
    prize = max(map(get_piece_value, gain.won), default=0)
    cashed = [
        motif
        for motif in (*_motifs(board, line), *_pins(played))
        if motif.theme in _THEMES
        and motif.index <= _LATEST_START
        and motif.payoff is not None
        and motif.payoff <= min(gain.plies, motif.index + 4)
        and _takings(played, motif.payoff) >= prize > 0
        and _is_the_cause(played, motif)
    ]
    return min(cashed, key=lambda motif: (motif.index, _THEMES.index(motif.theme)), default=None)


def _opens_king(played: PlayedLine, gain: Balance) -> bool:
    """Whether the last move takes a pawn from before the king, with the winner's queen on the board."""
    board, square = played.before[-2], played.moves[-1].to_square
    king = board.king(not played.solver)
    return (
        gain.won[:1] == (chess.PAWN,)
        and board.piece_at(square) == chess.Piece(chess.PAWN, not played.solver)
        and king is not None
        and abs(chess.square_file(king) - chess.square_file(square)) <= 1
        and chess.square_distance(king, square) <= 2
        and chess.square_rank(king) == (7 if played.solver else 0)
        and bool(board.pieces_mask(chess.QUEEN, played.solver))
    )


def suffers(board: chess.Board, line: Moves, motif: Motif) -> bool:
    """Whether the side to move falls to the same motif, on the same men, in this line too."""
    return any(
        (other.theme, other.targets) == (motif.theme, motif.targets) and other.payoff is not None
        for other in line_motifs(board, line)
    )


def _is_a_gift(played: PlayedLine, gain: Balance) -> bool:
    """Whether the winner waits for the material instead of forcing it. A piece is worth one quiet move."""
    quiet = sum(not _is_forcing(played, index) for index in played.solver_moves)
    return quiet > (gain.net > 1)


def _is_forcing(played: PlayedLine, index: int) -> bool:
    """Whether a move takes, checks, runs for promotion or makes a new threat."""
    before, move, position = played.before[index], played.moves[index], played.after[index]
    if before.is_capture(move) or position.is_check():
        return True
    if (
        before.piece_type_at(move.from_square) == chess.PAWN
        and chess.BB_SQUARES[move.to_square] & _LAST_RANKS[played.solver]
    ):
        return True
    targets = chess.scan_forward(position.occupied_co[not played.solver] & ~position.kings)
    if any(threatened_loss(position, square) > threatened_loss(before, square) for square in targets):
        return True
    return bool(mate_threats(position, played.solver))


def _spurns_recapture(board: chess.Board, line: Moves, gain: Balance) -> bool:
    """In a lost game an engine may decline to take back, as all is one to it. No player would."""
    last = line[gain.plies - 1]
    is_winners = gain.plies % 2 == 1
    return is_winners and best_capture(after(board, line[: gain.plies]), chess.BB_SQUARES[last.to_square]) > 1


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
