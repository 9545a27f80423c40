"""One walk along the rays of every line piece: pins, skewers, x-rays and discovered attacks."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
from chess import BB_SQUARES, Board, Square, square_name

from app.motifs.evidence import ColorName, color_name, letter
from app.motifs.forks import can_be_taken
from app.motifs.material import get_piece_value, worth
from app.motifs.safety import defenders, is_worth_winning, owner, with_turn


@dataclass(frozen=True)
class Pin:
    pinned_square: str
    pinner_square: str
    pinned_to: str
    is_absolute: bool
    color: ColorName  # of the pinned piece


@dataclass(frozen=True)
class Skewer:
    attacker_square: str
    front_square: str
    back_square: str
    color: ColorName


@dataclass(frozen=True)
class DiscoveredAttack:
    """An attack that is ready: moving the blocker uncovers it."""

    attacker_square: str
    blocker_square: str
    target_square: str
    target_piece: str
    is_check: bool
    color: ColorName


@dataclass(frozen=True)
class XRay:
    """A line piece bears through an enemy man, on another enemy or, as a defence, on a friend."""

    attacker_square: str
    through_square: str
    target_square: str
    is_defence: bool
    color: ColorName


@dataclass(frozen=True)
class RayMotifs:
    pins: list[Pin] = field(default_factory=list)
    skewers: list[Skewer] = field(default_factory=list)
    discovered_attacks: list[DiscoveredAttack] = field(default_factory=list)
    x_rays: list[XRay] = field(default_factory=list)


def alignments(board: Board, men: chess.Bitboard) -> Iterator[tuple[Square, Square, Square]]:
    """Each line piece among `men`, with the first and the second man on one of its rays."""
    for slider in chess.scan_forward(men & (board.bishops | board.rooks | board.queens)):
        fronts = board.attacks_mask(slider) & board.occupied
        thinned = board.occupied ^ fronts
        reach = 0
        if not board.rooks & BB_SQUARES[slider]:
            reach |= chess.BB_DIAG_ATTACKS[slider][chess.BB_DIAG_MASKS[slider] & thinned]
        if not board.bishops & BB_SQUARES[slider]:
            reach |= chess.BB_RANK_ATTACKS[slider][chess.BB_RANK_MASKS[slider] & thinned]
            reach |= chess.BB_FILE_ATTACKS[slider][chess.BB_FILE_MASKS[slider] & thinned]
        for back in chess.scan_forward(reach & thinned):
            yield slider, chess.lsb(chess.between(slider, back) & fronts), back


def find_ray_motifs(board: Board) -> RayMotifs:
    found = RayMotifs()
    for slider, front, back in alignments(board, board.occupied):
        color = owner(board, slider)
        enemies = board.occupied_co[not color]
        squares = square_name(slider), square_name(front), square_name(back)
        at_king = bool(board.kings & BB_SQUARES[back])
        if not enemies & BB_SQUARES[front]:
            if enemies & BB_SQUARES[back] and _can_uncover(board, slider, front, back):
                attack = DiscoveredAttack(*squares, letter(board, back), at_king, color_name(color))
                found.discovered_attacks.append(attack)
        elif not enemies & BB_SQUARES[back]:
            if not at_king and defenders(board, back) & BB_SQUARES[slider]:
                found.x_rays.append(XRay(*squares, True, color_name(color)))
        elif worth(board, back) > worth(board, front) and _is_exposed(board, slider, front, back):
            found.pins.append(Pin(squares[1], squares[0], squares[2], at_king, color_name(not color)))
        elif _is_skewer(board, slider, front, back):
            found.skewers.append(Skewer(*squares, color_name(color)))
        else:
            found.x_rays.append(XRay(*squares, False, color_name(color)))
    return found


def _is_exposed(board: Board, slider: Square, front: Square, back: Square) -> bool:
    """Would the piece behind be worth taking once the one in front has left?"""
    return worth(board, back) > worth(board, slider) or not defenders(board, back) & ~BB_SQUARES[front]


def _is_skewer(board: Board, slider: Square, front: Square, back: Square) -> bool:
    return (
        worth(board, front) >= max(worth(board, back), get_piece_value(chess.KNIGHT))
        and is_worth_winning(board, slider, front)
        and _is_exposed(board, slider, front, back)
        and not can_be_taken(board, slider)
    )


def _can_uncover(board: Board, slider: Square, blocker: Square, target: Square) -> bool:
    if not is_worth_winning(board, slider, target):
        return False
    color = owner(board, slider)
    if not board.kings & BB_SQUARES[target] and not board.pin_mask(color, slider) & BB_SQUARES[target]:
        return False
    off_the_line = chess.BB_ALL & ~chess.ray(slider, target) & ~board.kings
    return any(with_turn(board, color).generate_legal_moves(BB_SQUARES[blocker], off_the_line))
