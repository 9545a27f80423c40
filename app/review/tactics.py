"""Reading a tactic out of an engine's line. A motif counts only if the line cashes it in."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import chess

from app.analysis import Motif, get_piece_value, line_motifs
from app.core.positions import Moves, after
from app.motifs.checks import mating_squares
from app.motifs.line import PlayedLine
from app.motifs.material import worth
from app.motifs.rays import alignments
from app.motifs.safety import takers, threatened_loss
from app.motifs.trapped import has_no_escape
from app.review.claims import Tactic
from app.review.evaluation import DEEP, Evaluation
from app.review.grades import is_mating
from app.review.ledger import Balance, balances, best_capture, lasting_gains

# Where two motifs start on the same move, the first of these explains more.
_THEMES = ("hangingPiece", "doubleCheck", "fork", "skewer", "trappedPiece", "discoveredAttack", "pin")
_LATEST_START = 5
_LONGEST_PLAIN_LINE = 5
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


def winning_tactic(
    board: chess.Board,
    evaluation: Evaluation,
    gains: Iterable[Balance],
    fits: Callable[[Tactic], bool] = lambda tactic: True,
) -> Tactic | None:
    """How the side to move wins one of these gains in its best line.

    The first gain is the surest. A later and greater one is told only if a motif or sheer force brings it.
    """
    line, chosen = evaluation.line, None
    for gain in (_first_capture(board, line[0], each) or each for each in gains):
        played = PlayedLine(*_from_last_move(board, line[: gain.plies]))
        if _is_a_gift(played, gain) or _spurns_recapture(played):
            continue
        if evaluation.chances > _HOPELESS and _spurns_defence(played):
            continue
        threatens_mate = bool(mating_squares(played.after[1], board.turn))
        motif = _motif(board, line, played, gain)
        tactic = Tactic(line[: gain.plies], None, gain, motif, _opens_king(played, gain), threatens_mate)
        if motif is None and (evaluation.chances > _HOPELESS or board.is_check()) and _is_desperation(played):
            continue
        is_new = motif and (chosen is None or (motif.payoff or 0) > len(chosen.moves))
        is_short = played.solver_moves[-1] <= _LONGEST_PLAIN_LINE
        is_forced = _is_sheer_force(played) and (is_short or _is_relentless(played))
        may_be_quiet = (
            is_short and chosen is None and evaluation.effort == DEEP and not _is_thrown_away(played)
        )
        if (is_new or is_forced or may_be_quiet) and fits(tactic):
            chosen = tactic
    return chosen


def _first_capture(board: chess.Board, move: chess.Move, gain: Balance) -> Balance | None:
    """The part of a gain that is a piece taken for nothing at once. The rest is less sure, and not needed."""
    victim = board.piece_type_at(move.to_square)
    if not victim or victim == chess.PAWN or victim not in gain.won or gain.promoted or gain.conceded:
        return None
    if get_piece_value(victim) < get_piece_value(gain.won[0]):
        return None
    is_free = not takers(after(board, [move]), not board.turn, move.to_square)
    part = Balance(1, (victim,), gain.lost)
    return part if is_free and part.net > 0 else None


def _is_sheer_force(played: PlayedLine) -> bool:
    """Whether every move of the winner's, after the first, takes, checks or promotes."""
    return all(
        played.takes(index) or played.after[index].is_check() or played.moves[index].promotion
        for index in played.solver_moves[1:]
    )


def _is_relentless(played: PlayedLine) -> bool:
    """Whether the loser never has a free move: he is in check or takes back, unless after a first capture."""
    free = [
        index
        for index in played.solver_moves[:-1]
        if not played.after[index].is_check()
        and played.moves[index + 1].to_square != played.moves[index].to_square
    ]
    return len(free) <= played.takes(1)


def _motif(board: chess.Board, line: Moves, played: PlayedLine, gain: Balance) -> Motif | None:
    prize = max(map(get_piece_value, gain.won), default=0)
    cashed = [
        motif
        for motif in (*_motifs(board, line), *_pins(played))
        if motif.theme in _THEMES
        and motif.index <= _LATEST_START
        and motif.payoff is not None
        and motif.payoff <= min(gain.plies, motif.index + 4)
        and gain.won
        and _takings(played, motif.payoff) == prize
        and _is_the_cause(played, motif)
    ]
    first = min(cashed, key=lambda motif: (motif.index, _THEMES.index(motif.theme)), default=None)
    return _from_its_start(played, first) if first and first.theme == "trappedPiece" else first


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
    """Whether the winner is handed the material instead of forcing it. A piece is worth one quiet move."""
    if gain.won == (chess.PAWN,) and any(
        _takes_offered_pawn(played, index) for index in played.solver_moves[1:]
    ):
        return True
    quiet = sum(not _is_forcing(played, index) for index in played.solver_moves)
    return quiet > (gain.net > 1 or gain.won[:1] > (chess.PAWN,))


def _takes_offered_pawn(played: PlayedLine, index: int) -> bool:
    """Whether the winner's move takes a pawn that has just stepped into its way."""
    square = played.moves[index].to_square
    is_pawn = played.before[index].piece_type_at(square) == chess.PAWN
    return is_pawn and played.moves[index - 1].to_square == square and not played.takes(index - 1)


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
    return bool(mating_squares(position, played.solver))


def _spurns_recapture(played: PlayedLine) -> bool:
    """Whether the loser could take back a piece, and does not. Only his first answer is searched well."""
    index = played.solver_moves[-1]
    square = played.moves[index].to_square
    is_answered = played.moves[-1].to_square == square and index < len(played.moves) - 1
    return index > 1 and not is_answered and best_capture(played.after[index], chess.BB_SQUARES[square]) > 2


def _spurns_defence(played: PlayedLine) -> bool:
    """Whether a quiet answer to the first move saves everything. A lost engine may not bother with it."""
    if len(played.moves) < 4 or played.takes(1) or not played.takes(3):
        return False
    board = played.after[1]
    answers = (after(board, [move]) for move in board.legal_moves)
    return not all(
        each.is_check() or best_capture(each) or mating_squares(each, played.solver) for each in answers
    )


def _is_desperation(played: PlayedLine) -> bool:
    """Whether the loser answers a quiet move by throwing a piece at something. He need not."""
    is_quiet = not (played.takes(1) or played.after[1].is_check())
    return (
        is_quiet
        and len(played.moves) > 3
        and played.moves[2].to_square == played.moves[3].to_square
        and played.takes(2)
    )


def _is_thrown_away(played: PlayedLine) -> bool:
    """Whether the loser ends by putting the man where it is taken. He may well have a retreat."""
    index = played.solver_moves[-1]
    return index > 1 and played.moves[index - 1].to_square == played.moves[index].to_square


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
