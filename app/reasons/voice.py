"""Who is addressed, and how moves are written: in letters, in figurines or in words."""

from dataclasses import dataclass

import chess

from app.core.material import captured_piece
from app.core.positions import Moves, numbered_san, side_name
from app.reasons.figurines import short_move
from app.reasons.men import kind_on, possessive


@dataclass(frozen=True)
class Voice:
    """The side `reader` is "you". `notation` is one of the settings' `NOTATIONS`."""

    reader: chess.Color | None = None
    notation: str = "letters"

    def whose(self, color: chess.Color) -> str:
        return possessive(color, self.reader)

    def who(self, color: chess.Color) -> str:
        return "you" if color == self.reader else side_name(color)

    def either(self, color: chess.Color, yours: str, theirs: str) -> str:
        """One of two whole sentences, since the verb changes with the person. `theirs` names {side}."""
        return yours if color == self.reader else theirs.replace("{side}", side_name(color))

    def short(self, san: str) -> str:
        return short_move(san, self.notation)

    def move(self, board: chess.Board, move: chess.Move) -> str:
        """As a noun that a verb can follow: "Nxe5", or "the knight's capture on e5"."""
        if self.notation != "words":
            return self.short(board.san(move))
        if not board.is_capture(move):
            return self._name(board, move)
        man, _, origin = _mover(board, move).partition(" ")
        place = f"{origin} on {chess.square_name(move.to_square)}".strip()
        return f"the {man}'s capture {place}{_effect(board, move)}"

    def taking(self, board: chess.Board, move: chess.Move, man: str) -> str:
        """As a clause: "Kxf7 takes your queen", or "Black's king takes your queen"."""
        taker = f"{self.whose(board.turn)} {_mover(board, move)}"
        return f"{taker if self.notation == 'words' else self.move(board, move)} takes {man}"

    def _name(self, board: chess.Board, move: chess.Move) -> str:
        if board.is_castling(move):
            return f"castling {_wing(board, move)}"
        victim, square = captured_piece(board, move), chess.square_name(move.to_square)
        deed = f"takes {chess.piece_name(victim.piece_type)} on {square}" if victim else f"to {square}"
        return f"{_mover(board, move)} {deed}{_effect(board, move)}"

    def label(self, board: chess.Board, move: chess.Move) -> str:
        """With its number: "12… Nf6", or "knight to f6 (move 12)"."""
        if self.notation != "words":
            return self.short(numbered_san(board, move))
        mate = " with checkmate" * board.san(move).endswith("#")
        return f"{self._name(board, move)}{mate} (move {board.fullmove_number})"

    def line(self, board: chess.Board, moves: Moves) -> str:
        """To follow "after" or a colon: "Nxe5 dxe5", or "your knight takes the pawn, then …"."""
        position, told = board.copy(stack=False), []
        for move in moves:
            told.append(
                self._clause(position, move) if self.notation == "words" else self.move(position, move)
            )
            position.push(move)
        return (", then " if self.notation == "words" else " ").join(told)

    def _clause(self, board: chess.Board, move: chess.Move) -> str:
        whose = self.whose(board.turn)
        if board.is_castling(move):
            return f"{whose} king castles {_wing(board, move)}"
        victim, square = captured_piece(board, move), chess.square_name(move.to_square)
        deed = (
            f"takes the {chess.piece_name(victim.piece_type)} on {square}" if victim else f"goes to {square}"
        )
        return f"{whose} {_mover(board, move)} {deed}{_effect(board, move)}"


def sentence(text: str, voice: Voice) -> str:
    """With a capital, which a pawn's move in notation must not get."""
    is_a_move = voice.notation != "words" and text[1:2] in tuple("x12345678")
    return text if is_a_move else text[:1].upper() + text[1:]


def _mover(board: chess.Board, move: chess.Move) -> str:
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    rivals = board.generate_legal_moves(board.pieces_mask(kind, board.turn), chess.BB_SQUARES[move.to_square])
    name = kind_on(board, move.from_square)
    is_alone = all(rival.from_square == move.from_square for rival in rivals)
    return name if is_alone else f"{name} from {chess.square_name(move.from_square)}"


def _wing(board: chess.Board, move: chess.Move) -> str:
    return "kingside" if board.is_kingside_castling(move) else "queenside"


def _effect(board: chess.Board, move: chess.Move) -> str:
    promotion = f" for a {chess.piece_name(move.promotion)}" if move.promotion else ""
    return promotion + (" with check" if board.san(move).endswith("+") else "")
