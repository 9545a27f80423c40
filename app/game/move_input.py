"""From what a person points at to moves."""

import chess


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
