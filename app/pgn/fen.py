"""Reading a FEN, and saying why a position is illegal."""

import re
from collections.abc import Iterator

import chess

from app.pgn.problems import quoted


class FenError(ValueError):
    """The text is no FEN, or its position is illegal. The message says why, in a sentence."""


_WRAPPING = re.compile(r"\A\W*(?:FEN\b\W*)?|[\s\"“”'`\].;]+\Z", re.IGNORECASE)
_DASHES = str.maketrans("‐‑‒–—−_", "------ ")
_EPD_OPERATION = re.compile(r"[a-z][a-z0-9]+|D\d", re.ASCII)
_EPD_COUNTER = re.compile(r"\b(hmvc|fmvn) +(\d+)", re.ASCII)
_COUNTER = re.compile(r"\d{1,5}", re.ASCII)
_DEFAULTS = ["", "w", "-", "-", "0", "1"]
_MAX_LENGTH = 1000


def read_fen(text: str, *, chess960: bool = False) -> chess.Board:
    """A legal position from a FEN or an EPD line; the fields after the pieces may be missing.

    Stale castling rights and en passant squares are dropped. Chess960 is recognised by its castling
    rights; `chess960` insists on it. Raises `FenError`.
    """
    fields = _fields(text)
    try:
        board = chess.Board(" ".join(fields), chess960=True)
    except ValueError as error:
        raise FenError(f"This is not a FEN: {error}.") from error
    if len(_words(text)) == 1 and board.was_into_check():
        board.turn = chess.BLACK  # the pieces alone, as a diagram scanner gives them
    board.chess960 = chess960 or _needs_chess960(board, fields[2])
    board.castling_rights = board.clean_castling_rights()
    if board.status() & chess.STATUS_INVALID_EP_SQUARE or not board.has_legal_en_passant():
        board.ep_square = None
    if board.status() != chess.STATUS_VALID:
        raise FenError(f"This position is illegal: {'; '.join(_illegalities(board))}.")
    return board


def _illegalities(board: chess.Board) -> Iterator[str]:
    status = board.status()
    if status & chess.STATUS_EMPTY_BOARD:
        yield "the board is empty"
        return
    for color in chess.COLORS:
        side = chess.COLOR_NAMES[color].capitalize()
        kings, pawns = len(board.pieces(chess.KING, color)), len(board.pieces(chess.PAWN, color))
        if kings != 1:
            yield f"{side} has {kings} kings" if kings else f"{side} has no king"
        elif pawns > 8:
            yield f"{side} has more than 8 pawns"
        elif _alone(board, color).status() & chess.STATUS_TOO_MUCH_MATERIAL:
            yield f"{side} has more pieces than promotions could have given"
    mover, waiting = ("White", "Black") if board.turn == chess.WHITE else ("Black", "White")
    if stranded := chess.SquareSet(board.pawns & chess.BB_BACKRANKS):
        yield f"a pawn stands on the first or last rank ({', '.join(map(chess.square_name, stranded))})"
    if status & chess.STATUS_OPPOSITE_CHECK:
        yield f"{waiting} is in check, but it is {mover}'s move"
    if status & chess.STATUS_IMPOSSIBLE_CHECK:
        yield f"no move could have given this check to {mover}"


def _alone(board: chess.Board, color: chess.Color) -> chess.Board:
    return board.transform(lambda squares: squares & board.occupied_co[color])


def _words(text: str) -> list[str]:
    return _WRAPPING.sub("", text.strip()[:_MAX_LENGTH].translate(_DASHES)).split(";")[0].split()


def _fields(text: str) -> list[str]:
    """The six fields, each checked, so that a mistake is named in a player's words."""
    given = _words(text)
    if len(given) > 4 and _EPD_OPERATION.fullmatch(given[4]):
        counters = dict(_EPD_COUNTER.findall(text[:_MAX_LENGTH]))
        given = [*given[:4], counters.get("hmvc", "0"), counters.get("fmvn", "1")]
    elif len(given) > 7 and _EPD_OPERATION.fullmatch(given[6]) and ";" in text:
        given = given[:6]
    pieces, turn, castling, en_passant, clock, number = (given + _DEFAULTS[len(given) :])[:6]
    if fault := _placement_fault(pieces):
        raise FenError(f"This is not a FEN: {fault}.")
    checks = [
        (turn.lower() in ("w", "b"), "the side to move must be w or b", turn),
        (chess.FEN_CASTLING_REGEX.match(castling), "castling rights look like KQkq or -", castling),
        (en_passant in ("-", *chess.SQUARE_NAMES), "the en passant field is a square or -", en_passant),
        (_COUNTER.fullmatch(clock), "the half-move clock must be a number", clock),
        (_COUNTER.fullmatch(number), "the move number must be a number", number),
        (len(given) <= 6, "it should end after the move number", " ".join(given[6:])),
    ]
    for is_right, rule, value in checks:
        if not is_right:
            raise FenError(f"This is not a FEN: {rule}, but it has {quoted(value)}.")
    return [pieces, turn.lower(), castling, en_passant, clock, number]


def _placement_fault(pieces: str) -> str | None:
    ranks = pieces.split("/")
    if len(ranks) != 8:
        return f"it needs 8 ranks separated by /, and has {len(ranks) if pieces else 0}"
    for name, rank in zip("87654321", ranks, strict=True):
        if stranger := re.search(r"[^1-8pnbrqkPNBRQK]", rank):
            return f"{quoted(stranger[0])} on rank {name} is no piece"
        squares = sum(int(symbol) if symbol.isdigit() else 1 for symbol in rank)
        if squares != 8:
            return f"rank {name} has {squares} squares instead of 8"
        if re.search(r"\d\d", rank):
            return f"rank {name} has two digits in a row"
    return None


def _needs_chess960(board: chess.Board, castling: str) -> bool:
    """Tell Chess960 rights from the stale `KQkq` of an ordinary game whose king or rook has moved."""
    if not board.has_chess960_castling_rights():
        return False
    if set(castling) - set("KQkq"):
        return True
    rights = board.clean_castling_rights()
    kings = board.kings & chess.BB_BACKRANKS
    is_mirrored = rights == chess.flip_vertical(rights) and kings == chess.flip_vertical(kings)
    return is_mirrored and rights.bit_count() == len(castling)
