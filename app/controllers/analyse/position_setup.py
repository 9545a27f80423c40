"""A position while it is being set up, when it need not be legal yet."""

import chess

from app.pgn import FenError, read_fen

CASTLINGS = "KQkq"


class PositionSetup:
    """`board` may be changed freely. A castling right is kept while a king or rook is away from home,
    and counts again once it is back."""

    def __init__(self, board: chess.Board) -> None:
        self.board = board.copy(stack=False)
        self.wanted_castling = {right for right in CASTLINGS if _has_right(board, right)}

    @classmethod
    def from_fen(cls, text: str) -> "PositionSetup":
        """Takes an illegal position too. Raises `FenError` for text that is no FEN."""
        try:
            return cls(read_fen(text))
        except FenError as problem:
            try:
                return cls(chess.Board(text.replace("_", " ")))
            except ValueError:
                raise problem from None

    def put(self, square: chess.Square, piece: chess.Piece | None) -> None:
        """Place a piece, or clear the square. A side has one king, so placing him moves him."""
        if piece is not None and piece.piece_type == chess.KING:
            for old in self.board.pieces(chess.KING, piece.color):
                self.board.remove_piece_at(old)
        self.board.set_piece_at(square, piece)
        self.board.halfmove_clock = 0

    def move(self, start: chess.Square, end: chess.Square) -> None:
        if piece := self.board.remove_piece_at(start):
            self.put(end, piece)

    def can_castle(self, right: str) -> bool:
        """Do king and rook stand where this one of `CASTLINGS` needs them?"""
        trial = self.board.copy(stack=False)
        trial.set_castling_fen(right)
        return _has_right(trial, right)

    def en_passant_squares(self) -> list[chess.Square]:
        """Where the side to move could take, had the last move been a pawn's double step."""
        trial = self.board.copy(stack=False)
        squares = []
        for square in chess.SquareSet(chess.BB_RANK_6 if trial.turn else chess.BB_RANK_3):
            trial.ep_square = square
            if not trial.status() & chess.STATUS_INVALID_EP_SQUARE and trial.has_legal_en_passant():
                squares.append(square)
        return squares

    def fen(self) -> str:
        board = self.board.copy(stack=False)
        rights = [right for right in CASTLINGS if right in self.wanted_castling and self.can_castle(right)]
        board.set_castling_fen("".join(rights) or "-")
        if board.ep_square not in self.en_passant_squares():
            board.ep_square = None
        return board.fen(shredder=board.chess960)

    def position(self) -> chess.Board:
        """Raises `FenError`, which says why, if the position is illegal."""
        return read_fen(self.fen(), chess960=self.board.chess960)


def _has_right(board: chess.Board, right: str) -> bool:
    on_that_wing = (
        board.has_kingside_castling_rights if right in "Kk" else board.has_queenside_castling_rights
    )
    return on_that_wing(right.isupper())
