"""The positions of an amateur game from which playing on is likeliest to give a wanted kind of puzzle."""

import random
from collections.abc import Callable, Collection

import chess

from app.core.material import balance
from tools.puzzles.ideas import ending_of

Sign = Callable[[chess.Board], bool]

_FIRST_PLY = 14
_PLIES_APART = 8
_FEWEST_CAPTURES = 15  # before nearly any ending
_LEAST_PAWNS = 3
_MOST_PAWNS = 9  # with more, a pawn ending is beyond a quick search
_LIVELY = range(14, 28)  # men
_FAR = {chess.WHITE: chess.BB_RANK_6 | chess.BB_RANK_7, chess.BLACK: chess.BB_RANK_3 | chess.BB_RANK_2}


def _is_uneven(board: chess.Board) -> bool:
    """The mistakes of a side that is ahead make the most puzzles, for then no second answer will do."""
    has_queens = all(board.queens & side for side in board.occupied_co)  # hard ones are rare without
    return has_queens and board.occupied.bit_count() in _LIVELY and 2 <= abs(balance(board)) <= 5


def _is_contest(board: chess.Board, ending: str) -> bool:
    return ending_of(board) == ending and board.pawns.bit_count() >= _LEAST_PAWNS and abs(balance(board)) <= 2


def _is_behind(board: chess.Board, color: chess.Color) -> bool:
    return 0 <= (-balance(board) if color else balance(board)) <= 6


def _has_a_runner(board: chess.Board) -> bool:
    """A pawn two steps or fewer from promotion, with no pawn in its way."""
    for color in chess.COLORS:
        pawns = board.pawns & board.occupied_co[color] & _FAR[color]
        if pawns and (pawns << 8 if color else pawns >> 8) & ~board.pawns and _is_behind(board, color):
            return True
    return False


def _has_a_battery(board: chess.Board) -> bool:
    """A piece that could give a check, and uncover another."""
    for color in chess.COLORS:
        king, own = board.king(not color) or 0, board.occupied_co[color]
        straight = chess.BB_RANK_ATTACKS[king][0] | chess.BB_FILE_ATTACKS[king][0]
        slanting = chess.BB_DIAG_ATTACKS[king][0]
        aimed = straight & (board.rooks | board.queens) | slanting & (board.bishops | board.queens)
        checks = {chess.KNIGHT: chess.BB_KNIGHT_ATTACKS[king], chess.BISHOP: slanting, chess.ROOK: straight}
        for slider in chess.scan_forward(aimed & own):
            between = chess.between(king, slider) & board.occupied
            if between.bit_count() == 1 and between & own and _is_behind(board, color):
                front = chess.lsb(between)
                targets = checks.get(board.piece_type_at(front) or 0, 0) & board.attacks_mask(front) & ~own
                if any(
                    not chess.between(king, each) & board.occupied for each in chess.scan_forward(targets)
                ):
                    return True
    return False


def _is_a_pawn_ending(board: chess.Board) -> bool:
    return _is_contest(board, "pawnEndgame") and board.pawns.bit_count() <= _MOST_PAWNS


def _is_a_rook_ending(board: chess.Board) -> bool:
    return _is_contest(board, "rookEndgame")


# Defences and in-between moves have no sign: they are sought wherever the others are.
_SIGNS: dict[str, Sign] = {
    "any": _is_uneven,
    "hard": _is_uneven,
    "from2000": _is_uneven,
    "from2300": _is_uneven,
    "deflection": _is_uneven,
    "sacrifice": _is_uneven,
    "pawnEndgame": _is_a_pawn_ending,
    "quietMove": _is_a_pawn_ending,
    "rookEndgame": _is_a_rook_ending,
    "promotion": _has_a_runner,
    "doubleCheck": _has_a_battery,
}
# A rare position costs more to find than to play on from.
_PLAYOUTS: dict[Sign, int] = {
    _is_uneven: 2,
    _is_a_rook_ending: 1,
    _has_a_runner: 2,
    _is_a_pawn_ending: 6,
    _has_a_battery: 16,
}


def starts_in(moves: str, wanted: Collection[str], rng: random.Random) -> tuple[list[chess.Board], set[int]]:
    """Positions a few moves apart, from a game in SAN; and the occupied squares of all its positions."""
    starts, played = list[chess.Board](), set[int]()
    signs = {_SIGNS[kind] for kind in wanted if kind in _SIGNS} or {_is_uneven}
    if signs <= {_is_a_pawn_ending, _is_a_rook_ending} and moves.count("x") < _FEWEST_CAPTURES:
        return starts, played
    board, due = chess.Board(), dict.fromkeys(signs, _FIRST_PLY + rng.randrange(_PLIES_APART))
    for san in moves.split():
        try:
            board.push_san(san)
        except ValueError:  # a few records are damaged
            break
        played.add(board.occupied)
        for sign in signs:
            if board.ply() >= due[sign] and sign(board):
                due[sign] = board.ply() + _PLIES_APART
                starts += [board.copy(stack=1)] * _PLAYOUTS[sign]
    return starts, played
