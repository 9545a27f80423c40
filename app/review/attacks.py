"""An attack on a king that wins nothing by force within sight, and is the point all the same."""

import chess
from chess import BB_SQUARES

from app.core.positions import Moves, after
from app.review.claims import Tactic
from app.review.evaluation import Evaluation
from app.review.gains import threat_of
from app.review.probes import PASS
from app.review.terms import king_danger, king_zone

_PLIES = 9
_LEAST_PRESSURE = 4.5
_LEAST_DIFFERENCE = 3
_ALLOWANCE = 1.5
_DESPAIR = 88  # win% for the attacker


def king_attack(
    board: chess.Board, start: Moves, evaluation: Evaluation, other: Moves, *, is_grave: bool
) -> Tactic | None:
    """The attack that the side to move has after `start`, one move or none, and lacks in the `other` line.

    A defender in despair sheds material instead of being checked, so the probes' lines count too. If the
    fall in the score `is_grave`, with no material to show for it, fewer blows are evidence enough.
    """
    position, first = after(board, start), evaluation.line[:1]
    threat = threat_of(position, evaluation)
    if threat and threat.mate_in and first[0] not in other[:3]:
        return Tactic(first, threat=threat)
    lines = [evaluation.line]
    for way in (first, (*first, PASS)) if is_grave and evaluation.chances >= _DESPAIR else ():
        lines += (
            [way + each.line for each in evaluation.probes[way].ranked()] if way in evaluation.probes else []
        )
    pressure, last, line = max(
        ((*_pressure(board, start + line, position.turn), line) for line in lines), key=lambda each: each[0]
    )
    needed = max(_LEAST_PRESSURE, _pressure(board, other, position.turn)[0] + _LEAST_DIFFERENCE)
    if not last or pressure + _ALLOWANCE * is_grave < needed:
        return None
    return Tactic(first if PASS in line else line[: last - len(start)])


def _pressure(board: chess.Board, line: Moves, attacker: chess.Color) -> tuple[float, int]:
    """How hard the king is pressed, and after how many plies the first blow falls.

    A check or a capture beside the king counts most, and less the later it comes. A mere trade does not.
    """
    position, total, first = board.copy(stack=False), 0.0, 0
    for index, move in enumerate(line[:_PLIES]):
        is_attackers = position.turn == attacker
        breaks_in = position.pawns & king_zone(position, not attacker) & BB_SQUARES[move.to_square]
        position.push(move)
        pieces = position.occupied_co[attacker] & ~position.pawns & ~position.kings & ~position.promoted
        if not is_attackers or pieces.bit_count() + (pieces & position.queens).bit_count() < 3:
            continue
        is_traded = [each.to_square for each in line[index + 1 : index + 2]] == [move.to_square]
        blows = bool(breaks_in) + (position.is_check() and not is_traded)
        total += blows * (2 - index / 8) + king_danger(position, not attacker) / 8
        if blows and not first:
            first = index + 1
    return total, first
