"""Lone defenders: those with too much to do, and those that can be taken."""

from collections import defaultdict
from dataclasses import dataclass

import chess
from chess import BB_SQUARES, Board, Square, square_name

from app.motifs.evidence import ColorName, color_name, letter, names
from app.motifs.material import worth
from app.motifs.safety import capture_gain, defenders, owner, takers, threatened_loss, with_turn

Duties = dict[Square, list[Square]]


@dataclass(frozen=True)
class OverloadedPiece:
    square: str
    piece: str
    defended_squares: tuple[str, ...]
    color: ColorName


@dataclass(frozen=True)
class RemovableDefender:
    """Taking this defender, even at a price, wins the piece that it guards."""

    square: str
    piece: str
    defended_square: str
    attacker_square: str
    color: ColorName


def lone_duties(board: Board) -> Duties:
    """For each defender, the attacked men that are safe only thanks to it."""
    duties: Duties = defaultdict(list)
    for square in chess.scan_forward(board.occupied & ~board.kings):
        if board.attackers_mask(not owner(board, square), square):
            guards = defenders(board, square)
            attacked = guards.bit_count() == 1 and takers(board, not owner(board, square), square)
            if attacked and not threatened_loss(board, square):
                duties[chess.lsb(guards)].append(square)
    return duties


def find_overloaded(board: Board, duties: Duties) -> list[OverloadedPiece]:
    return [
        OverloadedPiece(
            square_name(guard), letter(board, guard), names(wards), color_name(owner(board, guard))
        )
        for guard, wards in duties.items()
        if any(
            _wins_after_trade(board, taker, first, guard, second)
            for first in wards
            for second in wards
            if first != second
            for taker in chess.scan_forward(takers(board, not owner(board, guard), first))
        )
    ]


def find_removable_defenders(board: Board, duties: Duties) -> list[RemovableDefender]:
    found = []
    for guard, wards in duties.items():
        if board.kings & BB_SQUARES[guard]:
            continue
        color = owner(board, guard)
        for taker in chess.scan_forward(takers(board, not color, guard)):
            if capture_gain(board, taker, guard) > 0:
                continue  # the defender is simply lost
            recapturers = list(chess.scan_forward(defenders(board, guard)))
            found += [
                RemovableDefender(
                    square_name(guard),
                    letter(board, guard),
                    square_name(ward),
                    square_name(taker),
                    color_name(color),
                )
                for ward in wards
                if ward not in recapturers
                and all(_wins_after_trade(board, taker, guard, other, ward) for other in recapturers)
            ]
    return found


def _wins_after_trade(board: Board, taker: Square, square: Square, recapturer: Square, prize: Square) -> bool:
    """After a capture and a recapture on `square`, does winning `prize` more than pay for the trade?"""
    price = worth(board, taker) - worth(board, square)
    if price >= worth(board, prize):
        return False
    trial = with_turn(board, owner(board, taker))
    trial.push(chess.Move(taker, square))
    trial.push(chess.Move(recapturer, square))
    return threatened_loss(trial, prize) > max(price, 0)
