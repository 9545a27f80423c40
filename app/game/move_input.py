"""From what a person points at or types to moves."""

import re

import chess

from app.game.illegal import Illegality, why_illegal

# As books print moves, and as a phone's keyboard may change them.
_TYPOGRAPHY = str.maketrans("♔♕♖♗♘♚♛♜♝♞×–—", "KQRBNKQRBNx--")
_COORDINATES = re.compile(r"[a-h][1-8][-x]?[a-h][1-8]")


class IllegalTypedMoveError(ValueError):
    """`fault` is known where the text points at one man and one square."""

    def __init__(self, message: str, fault: Illegality | None) -> None:
        super().__init__(message)
        self.fault = fault


def moves_from(board: chess.Board, square: chess.Square) -> dict[chess.Square, list[chess.Move]]:
    """The legal moves of a piece, by the square that asks for them; promotions give four.

    The king may be put on its rook to castle. In Chess960 only that way is never ambiguous.
    """
    found: dict[chess.Square, list[chess.Move]] = {}
    for move in board.generate_legal_moves(from_mask=chess.BB_SQUARES[square]):
        found.setdefault(move.to_square, []).append(move)
        if not board.chess960 and board.is_castling(move):
            corner = chess.square(7 if move.to_square > square else 0, chess.square_rank(square))
            found[corner] = [move]
    return found


def premove_targets(board: chess.Board, square: chess.Square) -> chess.SquareSet:
    """Where a piece might be able to go after the other side's move."""
    piece = board.piece_at(square)
    if piece is None:
        return chess.SquareSet()
    alone = chess.Board(None)
    alone.set_piece_at(square, piece)
    alone.turn = piece.color
    targets = alone.attacks(square) | chess.SquareSet(move.to_square for move in alone.pseudo_legal_moves)
    if piece.piece_type == chess.KING:
        home = chess.BB_RANK_1 if piece.color else chess.BB_RANK_8
        for rook in chess.SquareSet(board.clean_castling_rights() & home):
            targets.add(rook)
            if not board.chess960:
                targets.add(square + (2 if rook > square else -2))
    return targets


def resolve_premove(board: chess.Board, premove: chess.Move) -> chess.Move | None:
    """The legal move that a premove has become, if any. A pawn promotes to a queen."""
    moves = moves_from(board, premove.from_square).get(premove.to_square, [])
    return next((move for move in moves if move.promotion in (None, chess.QUEEN)), None)


def parse_typed_move(board: chess.Board, typed: str) -> chess.Move:
    """A move in SAN or coordinates, in any letter case. Raises ValueError with a sentence for the typist."""
    text = "".join(typed.translate(_TYPOGRAPHY).split()).rstrip("!?+#")
    bare = text.lower().replace("0", "o").replace("-", "")
    castling = {"oo": "O-O", "ooo": "O-O-O"}.get(bare)
    spellings = [castling] if castling else [text, text.lower()]
    if not castling and not _COORDINATES.match(text):  # b3c4 is no bishop's move from the third rank
        spellings.append(text.capitalize())
    problem = f"“{typed}” is not a move. Type one such as e4, Nf3, O-O or e2e4."
    fault = None
    for spelling in spellings:
        try:
            if move := board.parse_san(spelling):
                return move
        except chess.AmbiguousMoveError:
            problem = f"More than one piece can play {typed}. Add the file or rank it comes from, as in Nbd2."
            raise ValueError(problem) from None
        except chess.IllegalMoveError:
            problem = f"{typed} is not legal here."
            if _is_legal(board, f"{spelling}q"):
                raise ValueError(f"Add the piece to promote to, as in {typed}=Q.") from None
            fault = fault or _typed_fault(board, spelling)
        except chess.InvalidMoveError:
            continue
    raise IllegalTypedMoveError(problem, fault)


def _typed_fault(board: chess.Board, san: str) -> Illegality | None:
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


def _is_legal(board: chess.Board, san: str) -> bool:
    try:
        return bool(board.parse_san(san))
    except ValueError:
        return False
