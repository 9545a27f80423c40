"""Works out every position of king and pawn against king, and writes app/motifs/pawn_table.py."""

import base64
import itertools
import textwrap
import zlib

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, WHITE

from tools.paths import APP

PAWNS = [chess.square(file, rank) for rank in range(1, 7) for file in range(4)]  # the rest are mirror images

# For each square of White's king, the squares of Black's king with which White wins.
Wins = list[chess.Bitboard]


def _around(squares: chess.Bitboard) -> chess.Bitboard:
    sideways = chess.shift_left(squares) | chess.shift_right(squares)
    return sideways | chess.shift_up(sideways | squares) | chess.shift_down(sideways | squares)


def _promotions(king: chess.Square, square: chess.Square) -> chess.Bitboard:
    """Where Black's king can neither take a new queen or rook, nor is stalemated by it."""
    wins = 0
    for other, kind in itertools.product(chess.SQUARES, (chess.QUEEN, chess.ROOK)):
        if len({king, other, square}) == 3:
            board = chess.Board(None)
            board.turn = chess.BLACK
            for place, symbol in ((king, "K"), (other, "k"), (square, chess.piece_symbol(kind).upper())):
                board.set_piece_at(place, chess.Piece.from_symbol(symbol))
            is_drawn = board.is_stalemate() or any(board.generate_legal_captures())
            wins |= 0 if is_drawn else BB_SQUARES[other]
    return wins


def _solve(pawn: chess.Square, solved: dict[chess.Square, tuple[Wins, Wins]]) -> tuple[Wins, Wins]:
    """With White to move, and with Black to move. `solved` has the squares ahead."""
    guarded, ahead = chess.BB_PAWN_ATTACKS[WHITE][pawn], pawn + 8
    free = [chess.BB_ALL & ~(BB_KING_ATTACKS[king] | BB_SQUARES[king]) for king in chess.SQUARES]
    white, black = [0] * 64, [0] * 64
    for king in set(chess.SQUARES) - {pawn, ahead}:
        white[king] = _promotions(king, ahead) if ahead >= chess.A8 else solved[ahead][1][king]
        if pawn < chess.A3:
            white[king] |= solved[pawn + 16][1][king] & ~BB_SQUARES[ahead]
    before = None
    while before != (white, black):
        before = list(white), list(black)
        for king in set(chess.SQUARES) - {pawn}:
            legal = free[king] & ~BB_SQUARES[pawn]
            for step in chess.scan_forward(BB_KING_ATTACKS[king]):
                white[king] |= black[step]
            white[king] &= legal & ~guarded
            flights = free[king] & ~guarded  # the pawn's own square is one, and White never wins there
            black[king] = legal & _around(flights) & ~_around(flights & ~white[king])
    return white, black


def table() -> bytes:
    solved: dict[chess.Square, tuple[Wins, Wins]] = {}
    for pawn in reversed(PAWNS):
        solved[pawn] = _solve(pawn, solved)
    return b"".join(wins.to_bytes(8, "little") for pawn in PAWNS for side in solved[pawn] for wins in side)


def main(arguments: list[str]) -> None:
    lines = textwrap.wrap(base64.b64encode(zlib.compress(table(), 9)).decode(), 100)
    packed = "".join(f'    "{line}"\n' for line in lines)
    heading = '"""King and pawn against king. `python3 run.py tool endings.pawn` writes this file."""'
    (APP / "motifs" / "pawn_table.py").write_text(f"{heading}\n\nPACKED = (\n{packed})\n")
