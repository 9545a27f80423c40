"""What a move wins by force, and what it threatens. A gain must come against every reasonable defence."""

from collections.abc import Iterator
from dataclasses import replace

import chess
from chess import BB_SQUARES

from app.analysis import Motif, get_piece_value
from app.core.positions import Moves, after
from app.core.scores import centipawns
from app.motifs.checks import mating_squares
from app.motifs.material import worth
from app.motifs.safety import takers, threatened_loss
from app.review.claims import Tactic
from app.review.evaluation import Evaluation
from app.review.grades import is_mated, is_mating
from app.review.ledger import (
    Balance,
    Pieces,
    at_horizon,
    balances,
    best_capture,
    lasting_gains,
    secured,
    tally,
)
from app.review.probes import PASS
from app.review.tactics import mating_tactic, winning_motif

_FELT, _FELT_PER_PAWN = 80, 50  # centipawns that a threat must be worth
_PAWN_HORIZON = 5  # plies; a pawn that falls later is seldom the point
_QUIET_PAWN_HORIZON, _QUIET_HORIZON = 3, 6
_LONGEST_THREAT = 3  # plies to win material, or moves to mate


def opportunity(board: chess.Board, evaluation: Evaluation) -> Tactic | None:
    """The mate or the material that the side to move gets by force."""
    if is_mating(evaluation.score):
        return mating_tactic(board, evaluation)
    return forced_gain(board, (), evaluation)


def forced_gain(board: chess.Board, start: Moves, evaluation: Evaluation, owed: Pieces = ()) -> Tactic | None:
    """The least that the best move wins. `evaluation` is of the position after `start`: one move, or none.

    Material is counted from `board`, where the side to move has `owed` lost already. Until the defences
    are probed, only what lies on the surface is told.
    """
    position = after(board, start) if start else board

    def counted(line: Moves) -> list[Balance]:
        points = balances(board, (*start, *line), owed)
        return [-point for point in points] if start else points

    def tactics(line: Moves) -> list[Tactic]:
        gains = (replace(gain, plies=gain.plies - len(start)) for gain in lasting_gains(counted(line)))
        found = (_tactic(position, line, gain) for gain in gains if gain.plies > 0)
        return [tactic for tactic in found if tactic]

    told = tactics(evaluation.line)
    if evaluation.line[:1] not in evaluation.probes:
        return next((tactic for tactic in told if _is_on_the_surface(tactic)), None)
    found = told
    # A capture that wins on its own square needs only the best defence; a combination must meet them all.
    defences = list(_defences(evaluation))
    for line in defences[: 1 if told[0].is_outright else None] if told else ():
        others = tactics(line)
        points = counted(line)
        kept = max([at_horizon(points).net, *(other.worth for other in others)])
        if not points or points[-1].plies < tally(board, (*start, *line)).plies:  # it breaks off unsettled
            kept = max(kept, secured(board, (*start, *line), owed, position.turn))
        told = [tactic for tactic in told if _is_borne_out(tactic, kept)] or others[:1]
        if not told:
            break
    if not told:
        ends = [at_horizon(counted(line)) for line in (evaluation.line, *defences)]
        return _mixed_gain(evaluation.line, ends, found[-1].motif if found else None, len(start))
    # The first gain is the surest. A later and greater one is told if a motif brings it, or it is a piece.
    greater = (each for each in told[1:] if each.motif or (each.worth > 2 and not told[0].motif))
    return next(greater, told[0])


def _mixed_gain(line: Moves, ends: list[Balance], motif: Motif | None, skipped: int) -> Tactic | None:
    """The main line and several defences each shed something else, and every one at least two pawns."""
    least = min(ends, key=lambda end: end.net)
    if len(ends) < 3 or least.net < 2 or not least.won or least.promoted or ends[0].plies <= skipped:
        return None
    moves = line[: ends[0].plies - skipped]
    is_in_line = motif is not None and motif.index <= len(moves) and motif.theme != "hangingPiece"
    return Tactic(moves, gain=replace(least, is_mixed=True), motif=motif if is_in_line else None)


def threat_of(board: chess.Board, evaluation: Evaluation) -> Tactic | None:
    """What the best move would go on to do if it were not answered, and could not do before."""
    move = evaluation.line[0]
    probe = evaluation.probes.get((move, PASS))
    if probe is None or not probe.line:
        return None
    position, blow = after(board, [move, PASS]), probe.line[0]
    if is_mating(probe.score):
        is_new = blow.to_square not in mating_squares(board, board.turn)
        is_near = (probe.score.mate() or 0) <= _LONGEST_THREAT + 1
        return mating_tactic(position, probe) if is_new and is_near else None
    if board.is_legal(blow) and best_capture(board, BB_SQUARES[blow.to_square]):
        return None
    gains = (gain for gain in lasting_gains(balances(position, probe.line)) if gain.plies <= _LONGEST_THREAT)
    tactic = next(filter(None, (_tactic(position, probe.line, gain) for gain in gains)), None)
    # The line of so short a search may shed a piece that the score knows nothing of.
    doubtful = min(tactic.worth, 5) if tactic and not tactic.is_outright else 0
    rise = centipawns(probe.score) - centipawns(evaluation.score)
    return tactic if rise >= max(_FELT, _FELT_PER_PAWN * doubtful) else None


def _defences(evaluation: Evaluation) -> Iterator[Moves]:
    first = evaluation.line[:1]
    return (first + each.line for each in evaluation.probes[first].ranked() if not is_mated(each.score))


def _is_borne_out(tactic: Tactic, kept: int) -> bool:
    """A piece that is simply taken stays taken, though a pawn or two are had for it."""
    if tactic.is_outright and tactic.worth > 1:
        return kept >= max(1, tactic.worth // 2)
    return kept >= max(1, tactic.worth - 1 - tactic.worth // 5)


def _is_on_the_surface(tactic: Tactic) -> bool:
    return tactic.is_outright or (tactic.worth > 1 and tactic.motif is not None and tactic.motif.index == 1)


def _tactic(board: chess.Board, line: Moves, gain: Balance) -> Tactic | None:
    gain = _first_capture(board, line[0], gain) or gain
    moves, motif = line[: gain.plies], winning_motif(board, line, gain)
    if _is_too_far(board, moves, gain, motif) or (not motif and _is_handed_over(board, moves, gain)):
        return None
    victim = board.piece_type_at(line[0].to_square)
    is_the_prize = victim and gain.won and get_piece_value(victim) == get_piece_value(gain.won[0])
    is_outright = bool(is_the_prize) and best_capture(board, BB_SQUARES[line[0].to_square]) > 0
    if motif and motif.theme == "intermezzo" and board.gives_check(line[0]):
        is_outright = False
    elif is_outright and motif and motif.theme != "hangingPiece":
        motif = None
    return Tactic(moves, gain=gain, motif=motif, is_outright=is_outright)


def _is_too_far(board: chess.Board, moves: Moves, gain: Balance, motif: Motif | None) -> bool:
    """After a quiet move both sides have choices, and a longer search finds other ones."""
    is_forcing = board.is_capture(moves[0]) or board.gives_check(moves[0])
    if set(gain.won) == {chess.PAWN} and not gain.promoted:
        return len(moves) > (_PAWN_HORIZON + len(gain.won) if is_forcing else _QUIET_PAWN_HORIZON)
    return len(moves) > _QUIET_HORIZON and not (is_forcing or gain.promoted or (motif and motif.index == 1))


def _first_capture(board: chess.Board, move: chess.Move, gain: Balance) -> Balance | None:
    """The part of a gain that is a piece taken for nothing at once. The rest is less sure, and not needed."""
    victim = board.piece_type_at(move.to_square)
    if not victim or victim == chess.PAWN or not gain.won or gain.promoted or gain.conceded:
        return None
    if get_piece_value(victim) != get_piece_value(gain.won[0]):
        return None
    is_free = not takers(after(board, [move]), not board.turn, move.to_square)
    part = Balance(1, (victim,), gain.lost, debt=gain.debt)
    return part if is_free and part.net > 0 else None


def _is_handed_over(board: chess.Board, moves: Moves, gain: Balance) -> bool:
    """Whether the dearest man that is won stood safe, and stepped to where it is taken of its own accord."""
    position, stepped = board.copy(stack=False), set()
    for index, move in enumerate(moves):
        if index % 2:
            is_free = not (position.is_check() or threatened_loss(position, move.from_square))
            is_a_trade = worth(position, move.to_square) >= worth(position, move.from_square)
            if is_free and not is_a_trade and move.to_square != moves[index - 1].to_square:
                stepped.add(move.to_square)
        elif move.to_square in stepped and (position.piece_type_at(move.to_square),) == gain.won[:1]:
            return True
        position.push(move)
    return False
