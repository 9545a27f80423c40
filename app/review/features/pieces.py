"""What a move does to the activity of the pieces."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board

from app.analysis import analyze_activity
from app.core.positions import Moves, after, relative_rank
from app.motifs.development import minor_pieces_at_home
from app.motifs.material import worth
from app.motifs.pawns import ranks_ahead
from app.motifs.safety import threatened_loss
from app.review.claims import Change, Feature
from app.review.features.trades import first_trade
from app.review.phases import Phase, phase_of


def outpost(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """An enemy knight settles in the mover's half, backed by a pawn, where no pawn can ever attack it."""
    for index in (1, 3):
        if len(played) <= index + 2 or any(move.to_square == played[index].to_square for move in better):
            continue
        position, square = after(board, played[: index + 1]), played[index].to_square
        file = chess.BB_FILES[chess.square_file(square)]
        chasers = (chess.shift_left(file) | chess.shift_right(file)) & ranks_ahead(not board.turn, square)
        if (
            position.piece_type_at(square) == chess.KNIGHT
            and relative_rank(square, board.turn) < 4
            and position.attackers_mask(not board.turn, square) & position.pawns
            and not chasers & position.pieces_mask(chess.PAWN, board.turn)
            and after(board, played[: index + 3]).piece_at(square) == position.piece_at(square)
        ):
            yield Change(Feature.OUTPOST, square, index + 1)


def tempo(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The piece is at once attacked by a cheaper man, and moves again."""
    if len(played) < 3 or first_trade(board, played) != played[:1] or board.is_capture(played[0]):
        return
    square, position = played[0].to_square, after(board, played[:2])
    if (
        played[2].from_square == square
        and not position.is_capture(played[2])
        and not position.is_check()
        and position.attacks_mask(played[1].to_square) & BB_SQUARES[square]
        and worth(position, played[1].to_square) < worth(position, square)
        and threatened_loss(position, square)
    ):
        yield Change(Feature.TEMPO, square, 2)


def initiative(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The better move attacks a piece, which has to step away. The move played forces nothing."""
    if len(better) < 2 or board.is_check() or any(board.is_capture(line[0]) for line in (played, better)):
        return
    position, square = after(board, better[:1]), better[1].from_square
    if (
        position.piece_type_at(square) not in (chess.PAWN, chess.KING)
        and position.attacks_mask(better[0].to_square) & BB_SQUARES[square]
        and threatened_loss(position, square)
        and not (position.is_capture(better[1]) or position.gives_check(better[1]))
        and not threatened_loss(board, square)
        and not threatened_loss(after(board, played[:1]), square)
        and better[0] not in played[:3]
    ):
        yield Change(Feature.GAINS_TIME, square)


def passive_piece(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def reach(position: Board, square: chess.Square) -> int:
        return (position.attacks_mask(square) & ~position.occupied_co[board.turn]).bit_count()

    move = played[0]
    if board.piece_type_at(move.from_square) in (chess.KNIGHT, chess.BISHOP) and not board.is_capture(move):
        then = reach(after(board, [move]), move.to_square)
        same_piece = better[0].from_square == move.from_square
        instead = reach(after(board, better[:1]), better[0].to_square if same_piece else move.from_square)
        if then <= 3 and instead >= then + 3:
            yield Change(Feature.PASSIVE_PIECE, move.to_square)


def development(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    at_home = minor_pieces_at_home(board)

    def develops(move: chess.Move) -> bool:
        return board.is_castling(move) or bool(at_home & BB_SQUARES[move.from_square])

    quiet = not (board.is_capture(better[0]) or board.is_capture(played[0]) or board.is_check())
    is_early = phase_of(board) is Phase.OPENING or (board.is_castling(better[0]) and bool(board.queens))
    if is_early and quiet and develops(better[0]) and not develops(played[0]):
        yield Change(Feature.DEVELOPMENT, better[0].from_square)


def open_file(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def on_open_file(square: chess.Square) -> bool:
        return chess.FILE_NAMES[chess.square_file(square)] in analyze_activity(board).open_files

    move = better[0]
    if (
        board.piece_type_at(move.from_square) == chess.ROOK
        and phase_of(board) is not Phase.ENDGAME
        and not (
            board.is_capture(move) or board.gives_check(move) or threatened_loss(board, move.from_square)
        )
        and on_open_file(move.to_square)
        and not (on_open_file(move.from_square) or on_open_file(played[0].to_square))
    ):
        yield Change(Feature.OPEN_FILE, move.to_square)
