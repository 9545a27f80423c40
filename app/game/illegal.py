"""Why a man cannot go to a square."""

import enum
from dataclasses import dataclass

import chess


class Rule(enum.Enum):
    NOT_YOURS = enum.auto()
    OWN_MAN = enum.auto()
    GAIT = enum.auto()  # that kind of man never moves so
    BLOCKED = enum.auto()
    PAWN_BLOCKED = enum.auto()
    PAWN_HAS_MOVED = enum.auto()
    PAWN_NEEDS_VICTIM = enum.auto()
    EN_PASSANT_OVER = enum.auto()
    PINNED = enum.auto()
    IN_CHECK = enum.auto()
    IN_DOUBLE_CHECK = enum.auto()
    INTO_CHECK = enum.auto()
    GUARDED = enum.auto()
    KINGS_APART = enum.auto()
    CASTLING_RIGHT_LOST = enum.auto()
    CASTLING_BLOCKED = enum.auto()
    CASTLING_IN_CHECK = enum.auto()
    CASTLING_THROUGH_CHECK = enum.auto()
    CASTLING_INTO_CHECK = enum.auto()


@dataclass(frozen=True)
class Illegality:
    """`culprit` is the man that stands in the way, or that attacks the square `attacked`."""

    rule: Rule
    origin: chess.Square
    culprit: chess.Square | None = None
    attacked: chess.Square | None = None


def why_illegal(board: chess.Board, origin: chess.Square, target: chess.Square) -> Illegality:
    """For a man on `origin` that has no legal move to `target`."""
    piece = board.piece_at(origin)
    if piece is None or piece.color != board.turn:
        return Illegality(Rule.NOT_YOURS, origin)
    if piece.piece_type == chess.KING and _asks_to_castle(board, origin, target):
        return _castling(board, origin, target)
    if piece.piece_type == chess.PAWN:
        fault = _pawn(board, origin, target)
    else:
        fault = _piece(board, piece, origin, target)
    return fault or _king_left_attacked(board, chess.Move(origin, target))


def _nearest(squares: chess.Bitboard, origin: chess.Square) -> chess.Square:
    return min(chess.SquareSet(squares), key=lambda square: chess.square_distance(square, origin))


def _piece(
    board: chess.Board, piece: chess.Piece, origin: chess.Square, target: chess.Square
) -> Illegality | None:
    alone = chess.BaseBoard(None)
    alone.set_piece_at(origin, piece)
    if target not in alone.attacks(origin):
        return Illegality(Rule.GAIT, origin)
    if in_the_way := chess.between(origin, target) & board.occupied:
        return Illegality(Rule.BLOCKED, origin, _nearest(in_the_way, origin))
    return Illegality(Rule.OWN_MAN, origin, target) if board.color_at(target) == board.turn else None


def _pawn(board: chess.Board, origin: chess.Square, target: chess.Square) -> Illegality | None:
    forward = 8 if board.turn else -8
    if target in board.attacks(origin):
        if board.color_at(target) == board.turn:
            return Illegality(Rule.OWN_MAN, origin, target)
        if board.piece_at(target) or target == board.ep_square:
            return None
        is_beside = board.piece_at(target - forward) == chess.Piece(chess.PAWN, not board.turn)
        if is_beside and chess.square_rank(origin) == (4 if board.turn else 3):
            return Illegality(Rule.EN_PASSANT_OVER, origin, target - forward)
        return Illegality(Rule.PAWN_NEEDS_VICTIM, origin)
    if target not in (origin + forward, origin + 2 * forward):
        return Illegality(Rule.GAIT, origin)
    if target != origin + forward and chess.square_rank(origin) != (1 if board.turn else 6):
        return Illegality(Rule.PAWN_HAS_MOVED, origin)
    in_the_way = (chess.between(origin, target) | chess.BB_SQUARES[target]) & board.occupied
    return Illegality(Rule.PAWN_BLOCKED, origin, _nearest(in_the_way, origin)) if in_the_way else None


def _king_left_attacked(board: chess.Board, move: chess.Move) -> Illegality:
    later = board.copy(stack=False)
    later.push(move)
    king, origin = later.king(board.turn), move.from_square
    attackers = 0 if king is None else later.attackers_mask(later.turn, king)
    if king is None or not attackers:
        return Illegality(Rule.GAIT, origin)
    if king == move.to_square:
        by_king = attackers & board.kings
        rule = Rule.GUARDED if board.piece_at(king) else Rule.KINGS_APART if by_king else Rule.INTO_CHECK
        return Illegality(rule, origin, _nearest(by_king or attackers, king), king)
    if checkers := attackers & board.checkers_mask():
        rule = Rule.IN_DOUBLE_CHECK if len(board.checkers()) > 1 else Rule.IN_CHECK
        return Illegality(rule, origin, _nearest(checkers, king), king)
    return Illegality(Rule.PINNED, origin, _nearest(attackers, king), king)


def _home(board: chess.Board) -> chess.Bitboard:
    return chess.BB_RANK_1 if board.turn else chess.BB_RANK_8


def _asks_to_castle(board: chess.Board, king: chess.Square, target: chess.Square) -> bool:
    if chess.BB_SQUARES[king] & ~_home(board) or chess.BB_SQUARES[target] & ~_home(board):
        return False
    is_on_rook = board.piece_at(target) == chess.Piece(chess.ROOK, board.turn)
    if board.chess960:
        return is_on_rook
    is_in_corner = bool(chess.BB_SQUARES[target] & chess.BB_CORNERS)
    return chess.square_file(king) == 4 and (abs(target - king) == 2 or (is_on_rook and is_in_corner))


def _castling(board: chess.Board, king: chess.Square, target: chess.Square) -> Illegality:
    rooks = chess.SquareSet(board.clean_castling_rights() & _home(board))
    rook = next((square for square in rooks if (square > king) == (target > king)), None)
    if rook is None or (board.chess960 and rook != target):
        return Illegality(Rule.CASTLING_RIGHT_LOST, king)
    rank = chess.square_rank(king)
    king_to, rook_to = (chess.square(file, rank) for file in ((6, 5) if rook > king else (2, 3)))
    others = board.occupied & ~chess.BB_SQUARES[king] & ~chess.BB_SQUARES[rook]
    paths = chess.between(king, king_to) | chess.between(rook, rook_to)
    if in_the_way := (paths | chess.BB_SQUARES[king_to] | chess.BB_SQUARES[rook_to]) & others:
        return Illegality(Rule.CASTLING_BLOCKED, king, _nearest(in_the_way, king))
    if checkers := board.checkers_mask():
        return Illegality(Rule.CASTLING_IN_CHECK, king, _nearest(checkers, king), king)
    for square in (*chess.SquareSet(chess.between(king, king_to)), king_to):
        if attackers := board.attackers_mask(not board.turn, square, others):
            rule = Rule.CASTLING_INTO_CHECK if square == king_to else Rule.CASTLING_THROUGH_CHECK
            return Illegality(rule, king, _nearest(attackers, square), square)
    return Illegality(Rule.CASTLING_INTO_CHECK, king)


def why_not_playable(board: chess.Board, san: str) -> Illegality | None:
    """Known where a written move points at one man and one square."""
    if san.startswith("O-O"):
        king = board.king(board.turn)
        if king is None or board.chess960 or king not in (chess.E1, chess.E8):
            return None
        return why_illegal(board, king, king + (2 if san == "O-O" else -2))
    if not (parts := chess.SAN_REGEX.match(san)) or parts[5]:
        return None
    letter, file, rank, target = parts[1], parts[2], parts[3], chess.parse_square(parts[4])
    men = board.occupied_co[board.turn]
    if letter or not (file and rank):
        men &= board.pieces_mask(chess.PIECE_SYMBOLS.index((letter or "p").lower()), board.turn)
    if file or not letter:
        men &= chess.BB_FILES[chess.FILE_NAMES.index(file or parts[4][0])]
    if rank:
        men &= chess.BB_RANKS[int(rank) - 1]
    origins = [square for square in chess.SquareSet(men) if square != target]
    faults = [why_illegal(board, origin, target) for origin in origins]
    # Of two knights, the one that has the square in its reach was meant.
    return next((fault for fault in faults if fault.culprit is not None), faults[0] if faults else None)
