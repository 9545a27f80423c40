"""The motif by which a line wins a man. Lichess's themes are generous; here the line must cash one in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import chess

from app.motifs.forks import can_be_taken
from app.motifs.line import Motif, PlayedLine, motif_on
from app.motifs.material import worth
from app.motifs.rays import alignments, find_ray_motifs
from app.motifs.safety import best_capture, takers
from app.motifs.themes import motifs_in
from app.motifs.trapped import has_no_escape, is_cornered

# Where two motifs start on the same move, the first of these explains more.
_THEMES = (
    "doubleCheck",
    "fork",
    "skewer",
    "trappedPiece",
    "discoveredAttack",
    "pin",
    "capturingDefender",
    "deflection",
)
_LATEST_START = 3  # a later motif depends on how the engine happens to defend


def mate_pattern(board: chess.Board, line: Sequence[chess.Move]) -> Motif | None:
    return next(
        (
            each
            for each in motifs_in(PlayedLine(board, line, has_mistake=False))
            if each.theme.endswith("Mate")
        ),
        None,
    )


def winning_motif(board: chess.Board, line: Sequence[chess.Move], capture: int) -> Motif | None:
    """That by which `line[capture]` wins its man. The motif's indexes count the line's moves from 1."""
    played, payoff = PlayedLine(board, line[: capture + 1], has_mistake=False), capture + 1
    cashed = [
        motif
        for motif in (*motifs_in(played), *_pins(played), *_skewers(played), *_lost_guards(played))
        if motif.theme in _THEMES
        and motif.payoff == payoff
        and payoff - 4 <= motif.index <= _LATEST_START
        and _is_the_cause(played, motif)
    ]
    first = min(cashed, key=lambda motif: (motif.index, _THEMES.index(motif.theme)), default=None)
    first = first or next(_traps(played, payoff), None)
    return _from_its_start(played, first) if first and first.theme == "trappedPiece" else first


def _traps(played: PlayedLine, payoff: int) -> Iterator[Motif]:
    """A piece has no way out. It may run a step further or sell itself; or another man goes to free it, and
    then the motif has no payoff."""
    for index in (index for index in played.solver_moves[:-1] if index <= _LATEST_START):
        board, attacker = played.after[index], played.moves[index].to_square
        pieces = board.attacks_mask(attacker) & board.occupied_co[board.turn] & ~board.pawns & ~board.kings
        prize = worth(played.before[payoff], played.moves[payoff].to_square)
        for square in chess.scan_forward(0 if board.is_check() or can_be_taken(board, attacker) else pieces):
            if prize <= worth(board, square) and (has_no_escape(board, square) or is_cornered(board, square)):
                yield played.motif(
                    "trappedPiece", index, attacker, [square], played.capture_of([square], index)
                )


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


def _is_the_cause(played: PlayedLine, motif: Motif) -> bool:
    assert motif.payoff is not None
    capture = played.moves[motif.payoff]
    if motif.theme == "pin" and motif.payoff == motif.index:
        return False
    if played.takes(motif.payoff - 1) and played.moves[motif.payoff - 1].to_square == capture.to_square:
        # Taking back on a square wins nothing, unless a man that was caught sold itself there.
        return motif.theme in ("trappedPiece", "pin", "skewer", "fork") and motif.payoff > motif.index
    if motif.theme == "skewer" and chess.square_name(played.moves[motif.index].to_square) != motif.square:
        return False
    if motif.theme == "fork" and chess.square_name(capture.from_square) != motif.square:
        return False
    was_there_to_take = best_capture(played.before[motif.index], chess.BB_SQUARES[capture.to_square])
    return motif.theme in ("trappedPiece", "pin") or not was_there_to_take


def _pins(played: PlayedLine) -> Iterator[Motif]:
    """A man that is attacked, stays because a dearer one stands behind it, and is taken where it stands."""
    for index in played.solver_moves[:-1]:
        board, payoff = played.after[index], len(played.moves) - 1
        victims = board.occupied_co[board.turn]
        for pinner, pinned, behind in alignments(board, board.occupied_co[played.solver]):
            if (
                pinned == played.moves[payoff].to_square
                and victims & chess.BB_SQUARES[pinned]
                and victims & chess.BB_SQUARES[behind]
                and worth(board, behind) > max(worth(board, pinned), worth(board, pinner))
                and takers(board, played.solver, pinned) & chess.BB_SQUARES[played.moves[index].to_square]
                and not board.is_check()
                and all(
                    pinned not in (each.from_square, each.to_square) for each in played.moves[index:payoff]
                )
            ):
                yield played.motif("pin", index, pinner, [pinned, behind], payoff)


def _skewers(played: PlayedLine) -> Iterator[Motif]:
    """Either man may be the one that falls."""
    for index in played.solver_moves[:-1][:2]:
        slider = played.moves[index].to_square
        for skewer in find_ray_motifs(played.after[index]).skewers:
            men = [chess.parse_square(each) for each in (skewer.front_square, skewer.back_square)]
            if skewer.attacker_square == chess.square_name(slider) and worth(played.after[index], men[1]) > 1:
                yield played.motif("skewer", index, slider, men, played.capture_of(men, index))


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
