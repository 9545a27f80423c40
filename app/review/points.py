"""The point of a move, as the engine's line goes on to show it. It claims no result.

A move does many things at once. Only one that the next moves follow up is its point, so a trade counts for
what the recapture leaves behind, and an attack for what it drives away.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

import chess
from chess import BB_SQUARES, Board, Move, Square

from app.core.positions import Moves, after, is_recapture, relative_rank
from app.motifs.endings import passed_pawns
from app.motifs.material import lead, worth
from app.motifs.rays import alignments
from app.motifs.safety import capture_gain, threatened_loss
from app.motifs.trapped import is_cornered
from app.review.claims import Aim, Purpose
from app.review.ledger import balances, owed_by, tally
from app.review.terms import doubled, is_sheltering, king_danger

_Found = Iterator[Purpose]
_CLEAR_LEAD = 2  # pawns
_UNDER_ATTACK = 6  # the queen and another piece
_WIDE_CENTRE = chess.BB_FILE_D | chess.BB_FILE_E
_SOON = 7  # plies


def sharp_point(board: Board, line: Moves) -> Purpose | None:
    """A blow on the first move, or on the next. A small one on the way yields to a greater."""
    first = next(_blows(board, line), None)
    later = _later_blow(board, line)
    if first is None or later is None:
        return first or later
    if first.aim is Aim.DOUBLES_PAWNS:
        return later
    is_a_pawn = first.aim is Aim.TAKES and worth(board, first.square) == 1
    return later if is_a_pawn and later.aim is Aim.ATTACKS_TWO else first


def quiet_point(board: Board, line: Moves) -> Purpose | None:
    """Time, space or a good trade."""
    return next(_gains(board, line), None) or _prepared(board, line) or next(_advances(board, line), None)


def _later_blow(board: Board, line: Moves) -> Purpose | None:
    """One that follows a forced answer, or that the first move has made possible."""
    if len(line) < 3:
        return None
    (move, answer, blow), position = line[:3], after(board, line[:1])
    is_forced = answer.to_square == move.to_square or position.is_check() or bool(attacked_by(board, move))
    for point in _blows(after(board, line[:2]), line[2:]):
        if point.aim is Aim.DOUBLES_PAWNS:
            is_told = False
        elif point.aim is not Aim.TAKES:
            is_told = is_forced or (point.aim is Aim.ATTACKS_TWO and blow.from_square == move.to_square)
        else:
            is_new = is_forced or blow.from_square == move.to_square or not board.is_legal(blow)
            is_told = is_new and _is_kept(board, line, 3)
        if is_told:
            return replace(point, way=line[:3])
    return None


def _is_kept(board: Board, line: Moves, plies: int) -> bool:
    """Whether the mover is ahead once the captures that follow so many plies have died down."""
    points = balances(board, line, owed_by(board, line[0], ()))
    return next((point.net > 0 for point in points if point.plies >= plies), True)


def attacked_by(board: Board, move: Move) -> list[Square]:
    """The men that the move puts in danger, dearest first. One that can trade itself for the mover is not."""
    position = after(board, [move])
    men = chess.scan_forward(position.occupied_co[position.turn] & ~position.kings)
    hit = [
        square
        for square in men
        if threatened_loss(position, square) > threatened_loss(board, square)
        and position.piece_type_at(square) != position.piece_type_at(move.to_square)
    ]
    return sorted(hit, key=lambda square: -worth(board, square))


def _blows(board: Board, line: Moves) -> _Found:
    move, position = line[0], after(board, line[:1])
    is_taken = any(answer.to_square == move.to_square for answer in line[1:2])
    hit = [] if is_taken else attacked_by(board, move)
    takes = board.color_at(move.to_square) == position.turn and not is_recapture(board, move)
    if len(hit) > 1 and worth(board, hit[1]) > max(1, worth(board, move.to_square)):
        yield Purpose(Aim.ATTACKS_TWO, hit[0], other=hit[1])
    yield from (
        Purpose(Aim.CORNERS, man) for man in hit if worth(board, man) > 1 and is_cornered(position, man)
    )
    if takes and _is_free(board, line) and _is_kept(board, line, 1):
        yield Purpose(Aim.TAKES, move.to_square)
    for man in (later.to_square for later in line[2:3] if later.to_square in hit):
        if position.is_check():
            yield Purpose(Aim.CHECKS_AND_ATTACKS, man)
        elif len(hit) > 1:
            yield Purpose(Aim.ATTACKS_TWO, hit[0], other=hit[1] if man == hit[0] else man)
    if len(line) > 1:
        yield from _by_the_answer(position, move, line[1])


def _is_free(board: Board, line: Moves) -> bool:
    """Whether the line's captures on the first move's square leave the mover ahead."""
    trade = tuple(takewhile(lambda move: move.to_square == line[0].to_square, line))
    if len(trade) == len(line):
        return capture_gain(board, line[0].from_square, line[0].to_square) > 0
    return tally(board, trade).net > 0


def _by_the_answer(position: Board, move: Move, answer: Move) -> _Found:
    """What the other side must do to its king or its pawns."""
    color, then = position.turn, after(position, [answer])
    takes_back, has_queen = answer.to_square == move.to_square, then.pieces_mask(chess.QUEEN, not color)
    is_king = position.kings & BB_SQUARES[answer.from_square]
    if is_king and position.is_check() and position.has_castling_rights(color) and has_queen:
        yield Purpose(Aim.DRIVES_KING, answer.to_square)
    if takes_back and doubled(then, color) > doubled(position, color) and worth(position, move.to_square) > 1:
        is_opened = has_queen and is_sheltering(position, answer.from_square)
        yield Purpose(Aim.OPENS_KING if is_opened else Aim.DOUBLES_PAWNS, answer.to_square)


def _gains(board: Board, line: Moves) -> _Found:
    move, position, color = line[0], after(board, line[:1]), board.turn
    square, is_pawn = move.to_square, board.pawns & BB_SQUARES[move.from_square]
    own_later = [later.to_square for later in line[2:_SOON:2]]
    yield from _good_trades(board, line)
    if board.is_capture(move):
        # The man that takes back is drawn to where it can be chased.
        for point in _gains(after(board, line[:2]), line[2:]) if len(line) > 3 else ():
            if point.aim is Aim.DRIVES_AWAY and point.square == square and not point.way:
                yield replace(point, way=line[:3])
        return
    if move.from_square in passed_pawns(board, color) and relative_rank(square, color) > 3:
        yield Purpose(Aim.PUSHES_PASSER, square)
    for _, pinned, behind in alignments(position, BB_SQUARES[square]):
        is_dearer = worth(position, behind) > max(worth(position, pinned), worth(position, square))
        is_theirs = position.color_at(pinned) == position.color_at(behind) == position.turn
        stays = all(answer.from_square != pinned and answer.to_square != square for answer in line[1:2])
        if is_theirs and is_dearer and stays and worth(position, pinned) > 1:
            yield Purpose(Aim.PINS, pinned)
    for man in attacked_by(board, move):
        flees = any(answer.from_square == man and not position.is_capture(answer) for answer in line[1:2])
        if position.is_pinned(not color, man):
            yield Purpose(Aim.ATTACKS_PINNED, man)
        elif flees and worth(board, man) > 1:
            yield Purpose(Aim.DRIVES_AWAY, man)
        elif man in own_later:
            yield Purpose(Aim.ATTACKS, man)
    targets = position.attacks_mask(square) & position.occupied_co[not color]
    for man in chess.scan_forward(
        targets & position.bishops if board.knights & BB_SQUARES[move.from_square] else 0
    ):
        if Move(square, man) in line[2:_SOON:2]:
            yield Purpose(Aim.HUNTS_BISHOP, man)
    for man in chess.scan_forward(targets & position.pawns if is_pawn else 0):
        if man in own_later or any(answer.from_square == man for answer in line[1:_SOON:2]):
            yield Purpose(Aim.BREAKS, man)
    if board.rooks & BB_SQUARES[move.from_square] and relative_rank(square, color) == 6:
        is_new = relative_rank(move.from_square, color) < 6
        if is_new and position.pieces_mask(chess.PAWN, not color) & chess.BB_RANKS[chess.square_rank(square)]:
            yield Purpose(Aim.INVADES, square)


def _good_trades(board: Board, line: Moves) -> _Found:
    """A trade of pieces, made or offered, that the line carries out."""
    move, color = line[0], board.turn
    if len(line) < 2 or is_recapture(board, move) or not 1 < worth(board, move.from_square) < 10:
        return
    is_taken = line[1].to_square == move.to_square
    man = move.to_square if board.is_capture(move) else line[1].from_square
    if not is_taken or worth(board, man) != worth(board, move.from_square):
        return
    if board.queens & BB_SQUARES[man] and king_danger(board, color) >= _UNDER_ATTACK:
        yield Purpose(Aim.TRADES_ATTACKER, man)
    elif lead(board, color) >= _CLEAR_LEAD:
        yield Purpose(Aim.TRADES_AHEAD, man)
    elif relative_rank(man, color) < 4 and not board.queens & BB_SQUARES[man]:
        yield Purpose(Aim.TRADES_INTRUDER, man)


def _prepared(board: Board, line: Moves) -> Purpose | None:
    """The line goes on with a pawn that could not advance before, or not safely."""
    if len(line) < 3 or board.gives_check(line[0]) or board.is_capture(line[0]):
        return None
    move, position = line[2], after(board, line[:2])
    was_there = board.is_legal(move) and not threatened_loss(after(board, [move]), move.to_square)
    if was_there or not position.pawns & BB_SQUARES[move.from_square]:
        return None
    found = (point for point in _gains(position, line[2:]) if point.aim in (Aim.BREAKS, Aim.PUSHES_PASSER))
    return next((replace(point, way=line[:3]) for point in found), None)


def _advances(board: Board, line: Moves) -> _Found:
    """A knight or a pawn that gains ground, and is neither traded nor chased back."""
    move, square = line[0], line[0].to_square
    is_far = relative_rank(square, board.turn) > 3 or BB_SQUARES[square] & chess.BB_CENTER
    is_forward = relative_rank(square, board.turn) > relative_rank(move.from_square, board.turn)
    stays = len(line) > 3 and all(later.to_square != square for later in line[1:4])
    if not (is_far and is_forward and stays) or board.is_capture(move):
        return
    if board.pawns & BB_SQUARES[move.from_square]:
        yield Purpose(Aim.TAKES_CENTRE if BB_SQUARES[square] & _WIDE_CENTRE else Aim.GAINS_SPACE, square)
    elif board.knights & BB_SQUARES[move.from_square] and line[2].from_square != square:
        yield Purpose(Aim.POSTS_KNIGHT, square)
