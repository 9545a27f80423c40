"""The positional feature that a move spoils and the better move does not."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board

from app.analysis import analyze_activity, analyze_king_safety, analyze_material, analyze_pawn_structure
from app.motifs.development import minor_pieces_at_home
from app.motifs.material import lead, worth
from app.motifs.pawns import ranks_ahead
from app.motifs.safety import threatened_loss
from app.review.claims import Change, Feature
from app.review.ledger import balances
from app.review.phases import Phase, phase_of
from app.review.positions import Moves, after, mate_threats

# A doubled pawn or a lost move is worth a fraction of a pawn, and cannot account for a greater fall.
_GREATEST_QUIET_FALL = 170
_GREATEST_FALL_TO_A_PASSED_PAWN = 350  # or to a trade, with many pieces still on
_LONGEST_TRADE = 4


def positional_change(board: Board, played: Moves, better: Moves, fall: int) -> Change | None:
    """`fall` is the centipawns that the move cost."""
    finders = [_mate_threat, _king_exposure, _simplification, _running_pawn, _passed_pawn, _king_activity]
    if fall > _GREATEST_FALL_TO_A_PASSED_PAWN and phase_of(board) is not Phase.ENDGAME:
        finders = [_mate_threat, _king_exposure]
    elif fall <= _GREATEST_QUIET_FALL:
        finders += [_weak_pawns, _bishop_pair, _outpost, _tempo, _passive_piece, _development, _open_file]
    return next((change for find in finders for change in find(board, played, better)), None)


def _mate_threat(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def threats(line: Moves) -> list[chess.Square]:
        return mate_threats(after(board, line[:2]), not board.turn) if len(line) > 1 else []

    if (squares := threats(played)) and not threats(better):
        yield Change(Feature.MATE_THREAT, squares[0], 2)


def _king_exposure(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    color, move = board.turn, played[0]
    if not board.pieces_mask(chess.QUEEN, not color) or phase_of(board) is Phase.ENDGAME:
        return
    position, alternative = after(board, [move]), after(board, better[:1])
    keeps_the_right = alternative.has_castling_rights(color) or board.is_castling(better[0])
    if keeps_the_right and move.from_square == board.king(color) and not board.is_castling(move):
        yield Change(Feature.CASTLING, move.to_square)
    is_checked = len(played) > 2 and position.gives_check(played[1]) and played[1] not in better[:2]
    if is_checked and position.has_castling_rights(color) and played[2].from_square == board.king(color):
        yield Change(Feature.KING_DRIVEN, played[2].to_square, 2)
    now, then, instead = (
        getattr(analyze_king_safety(each), chess.COLOR_NAMES[color])
        for each in (board.copy(stack=False), position, alternative)
    )
    fewer = len(then.pawn_shield) < min(len(now.pawn_shield), len(instead.pawn_shield))
    if now.castled and fewer and board.piece_type_at(move.from_square) == chess.PAWN:
        yield Change(Feature.KING_SHELTER, move.from_square)


def _simplification(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The queens, or the last pieces, come off in an even trade."""

    def pieces(position: Board) -> chess.Bitboard:
        return position.occupied & ~position.pawns & ~position.kings

    instead = after(board, better[: _LONGEST_TRADE + 2])
    even = [point.plies for point in balances(board, played[: _LONGEST_TRADE + 2]) if point.net == 0]
    for plies in even:
        if 1 < plies <= _LONGEST_TRADE + 1 and pieces(instead) and not pieces(after(board, played[:plies])):
            yield Change(Feature.PAWN_ENDING, played[plies - 1].to_square, plies)
    trade = _trade(board, played)
    if len(trade) in even and instead.queens.bit_count() == 2 and not after(board, trade).queens:
        yield Change(Feature.QUEEN_TRADE, trade[-1].to_square, len(trade))


def _running_pawn(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def runs(line: Moves, index: int) -> bool:
        """A passed pawn steps to its sixth rank or beyond, and is still there two moves later."""
        if len(line) <= index or line[index].promotion:
            return False
        position, move = after(board, line[:index]), line[index]
        passed = getattr(analyze_pawn_structure(position), chess.COLOR_NAMES[position.turn]).passed
        return (
            chess.square_name(move.from_square) in passed
            and _relative_rank(move.to_square, position.turn) >= 5
            and not position.is_capture(move)
            and all(later.to_square != move.to_square for later in line[index + 1 : index + 4])
        )

    if runs(played, 1) and played[1] not in better:
        yield Change(Feature.PAWN_RUNS, played[1].to_square, 2)
    if runs(better, 0) and better[0] not in played[:3]:
        yield Change(Feature.PAWN_PUSH, better[0].to_square)


def _outpost(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """An enemy knight settles in the mover's half, backed by a pawn, where no pawn can ever attack it."""
    for index in (1, 3):
        if len(played) <= index + 2 or any(move.to_square == played[index].to_square for move in better):
            continue
        position, square = after(board, played[: index + 1]), played[index].to_square
        file = chess.BB_FILES[chess.square_file(square)]
        chasers = (chess.shift_left(file) | chess.shift_right(file)) & ranks_ahead(not board.turn, square)
        if (
            position.piece_type_at(square) == chess.KNIGHT
            and _relative_rank(square, board.turn) < 4
            and position.attackers_mask(not board.turn, square) & position.pawns
            and not chasers & position.pieces_mask(chess.PAWN, board.turn)
            and after(board, played[: index + 3]).piece_at(square) == position.piece_at(square)
        ):
            yield Change(Feature.OUTPOST, square, index + 1)


def _passed_pawn(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    square = _new_pawn_trait(board, played, better, not board.turn, "passed")
    if square and (phase_of(board) is Phase.ENDGAME or _relative_rank(square, not board.turn) >= 3):
        yield Change(Feature.PASSED_PAWN, square, len(_trade(board, played)))


def _weak_pawns(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    for trait, feature in (("doubled", Feature.DOUBLED_PAWNS), ("isolated", Feature.ISOLATED_PAWN)):
        if square := _new_pawn_trait(board, played, better, board.turn, trait):
            yield Change(feature, square, len(_trade(board, played)))


def _new_pawn_trait(
    board: Board, played: Moves, better: Moves, color: chess.Color, trait: str
) -> chess.Square | None:
    """A pawn that has the trait once the played move's trade is over, and at no time in the better line."""

    def pawns(line: Moves) -> tuple[str, ...]:
        side = getattr(analyze_pawn_structure(after(board, line)), chess.COLOR_NAMES[color])
        return tuple(getattr(side, trait))

    trade = _trade(board, played)
    if lead(after(board, trade), color) != lead(board, color):
        return None  # with material in the balance, the pawn is a side issue
    elsewhere = (pawns(()), pawns(_trade(board, better)), pawns(better[: _LONGEST_TRADE + 2]))
    files = {name[0] for names in elsewhere for name in names}
    lasting = {name[0] for name in pawns(played[: len(trade) + 2])}
    found = pawns(trade)
    new = [name for name in found if name[0] in lasting - files]
    return chess.parse_square(new[0]) if new and len(found) > max(map(len, elsewhere)) else None


def _bishop_pair(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def has_pair(line: Moves, color: chess.Color) -> bool:
        material = analyze_material(after(board, line))
        return material.white_bishop_pair if color else material.black_bishop_pair

    trade, color = _trade(board, played), board.turn
    gives_bishop = board.piece_type_at(played[0].from_square) == chess.BISHOP and len(trade) > 1
    for_knight = board.piece_type_at(played[0].to_square) == chess.KNIGHT
    if gives_bishop and for_knight and has_pair(better[:_LONGEST_TRADE], color) > has_pair(trade, color):
        yield Change(Feature.BISHOP_PAIR, played[0].to_square, len(trade))


def _tempo(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """The piece is at once attacked by a cheaper man, and moves again."""
    if len(played) < 3 or _trade(board, played) != played[:1] or board.is_capture(played[0]):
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


def _passive_piece(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def reach(position: Board, square: chess.Square) -> int:
        return (position.attacks_mask(square) & ~position.occupied_co[board.turn]).bit_count()

    move = played[0]
    if board.piece_type_at(move.from_square) in (chess.KNIGHT, chess.BISHOP) and not board.is_capture(move):
        then = reach(after(board, [move]), move.to_square)
        same_piece = better[0].from_square == move.from_square
        instead = reach(after(board, better[:1]), better[0].to_square if same_piece else move.from_square)
        if then <= 3 and instead >= then + 3:
            yield Change(Feature.PASSIVE_PIECE, move.to_square)


def _development(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    at_home = minor_pieces_at_home(board)

    def develops(move: chess.Move) -> bool:
        return board.is_castling(move) or bool(at_home & BB_SQUARES[move.from_square])

    quiet = not (board.is_capture(better[0]) or board.is_capture(played[0]) or board.is_check())
    if phase_of(board) is Phase.OPENING and quiet and develops(better[0]) and not develops(played[0]):
        yield Change(Feature.DEVELOPMENT, better[0].from_square)


def _open_file(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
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


def _king_activity(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    king = board.king(board.turn)
    if king is None or board.queens or phase_of(board) is not Phase.ENDGAME or board.is_check():
        return

    def distance(move: chess.Move) -> int:
        square = move.to_square if move.from_square == king else king
        return min(chess.square_distance(square, centre) for centre in chess.SquareSet(chess.BB_CENTER))

    steps_in = distance(better[0]) < distance(chess.Move(king, king)) <= distance(played[0])
    if steps_in and not board.is_capture(better[0]) and not board.is_capture(played[0]):
        yield Change(Feature.KING_ACTIVITY, better[0].to_square)


def _relative_rank(square: chess.Square, color: chess.Color) -> int:
    """From 0, counted from that side's own end."""
    return chess.square_rank(square if color else chess.square_mirror(square))


def _trade(board: Board, line: Moves) -> Moves:
    """The first move, and the captures that follow it without a break."""
    position = after(board, line[:1])
    for move in line[1:_LONGEST_TRADE]:
        if not position.is_capture(move):
            break
        position.push(move)
    return tuple(position.move_stack)
