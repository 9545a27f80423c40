"""The positions along a game's first moves, several times quicker than `chess.Board` plays them.

The moves are taken on trust. A state is a byte for each square, then the turn, the castling rights, and
the square on which a pawn may be taken in passing.
"""

import binascii
import hashlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

import chess

from app.core.positions import after

_TURN, _RIGHTS, _PASSED = 64, 65, 66
_CORNERS = (chess.A1, chess.H1, chess.A8, chess.H8)  # a bit of the rights for each
_RIGHTS_LOST = {chess.A1: 1, chess.H1: 2, chess.E1: 3, chess.A8: 4, chess.H8: 8, chess.E8: 12}
_PAWNS, _KINGS = b"pP", b"kK"  # by colour

_Way = tuple[chess.Square, slice, str]  # from where, over which squares, and the move in UCI


def is_uci(text: str) -> bool:
    return text == "0000" or (
        len(text) >= 4 and text[0].islower() and text[1].isdigit() and text[3].isdigit()
    )


def tree_key(board: chess.Board) -> str:
    """Eight characters, the same for every move order that reaches the position."""
    return _key(_state(board))


def steps(start: chess.Board, moves: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each position's key, and the move from it in UCI. `moves` are in UCI or SAN; not for Chess960."""
    state, played = bytearray(_START_STATE if start == _START else _state(start)), list[str]()
    for text in moves:
        man, ways = _ways(text, state[_TURN])
        found = [uci for origin, path, uci in ways if state[origin] == man and not any(state[path])]
        if len(found) != 1 and man:  # a twin is pinned, or the move is wrong
            try:
                found = [after(start, map(chess.Move.from_uci, played)).parse_san(text).uci()]
            except ValueError:
                return
        played.append(found[0] if man else text)
        yield _key(state), played[-1]
        _play(state, _move(played[-1]))


def _key(state: bytes | bytearray) -> str:
    return binascii.b2a_base64(hashlib.blake2s(state, digest_size=6).digest(), newline=False).decode()


def _state(board: chess.Board) -> bytes:
    men = (ord(man.symbol()) if (man := board.piece_at(square)) else 0 for square in chess.SQUARES)
    rooks = chess.SquareSet(board.clean_castling_rights())
    rights = sum(1 << bit for bit, corner in enumerate(_CORNERS) if corner in rooks)
    return bytes((*men, board.turn, rights, (board.has_pseudo_legal_en_passant() and board.ep_square) or 0))


_START = chess.Board()
_START_STATE = _state(_START)
_move = lru_cache(maxsize=4096)(chess.Move.from_uci)


@lru_cache(maxsize=4096)
def _ways(text: str, turn: int) -> tuple[int, list[_Way]]:
    """The man that a move in SAN names, and how one could make it. 0 for a move in UCI."""
    if is_uci(text):
        return 0, []
    if text.startswith("O-O"):
        text = f"Ke{'81'[turn]}{'c' if text.startswith('O-O-O') else 'g'}{'81'[turn]}"
    if not (parts := chess.SAN_REGEX.match(text)):
        return _KINGS[turn], []
    letter, file, rank, name, promotion = (part or "" for part in parts.groups())
    man = chess.Piece(chess.Piece.from_symbol(letter or "P").piece_type, bool(turn))
    target, ways = chess.parse_square(name), []
    for origin in [chess.parse_square(file + rank)] if file and rank else _origins(man, target, bool(file)):
        if (source := chess.square_name(origin)).startswith(file) and source.endswith(rank):
            ways.append((origin, _path(origin, target), source + name + promotion[-1:].lower()))
    return ord(man.symbol()), ways


def _origins(man: chess.Piece, target: chess.Square, names_file: bool) -> Iterable[chess.Square]:
    if man.piece_type == chess.PAWN and not names_file:
        back = -8 if man.color else 8
        return [square for square in (target + back, target + 2 * back) if square in chess.SQUARES]
    board = chess.BaseBoard.empty()
    board.set_piece_at(target, chess.Piece(man.piece_type, not man.color))
    return board.attacks(target)


def _path(origin: chess.Square, target: chess.Square) -> slice:
    between = list(chess.scan_forward(chess.between(origin, target)))
    return slice(between[0], max(origin, target), between[0] - min(origin, target)) if between else slice(0)


def _play(state: bytearray, move: chess.Move) -> None:
    origin, target, turn, passed = move.from_square, move.to_square, state[_TURN], state[_PASSED]
    state[_TURN], state[_PASSED] = not turn, 0
    if origin == target:  # a pass
        return
    man, state[origin] = state[origin], 0
    if man == _PAWNS[turn]:
        if move.promotion:
            man = ord(chess.Piece(move.promotion, bool(turn)).symbol())
        elif target == passed:
            state[origin & 56 | target & 7] = 0
        elif abs(target - origin) == 16:
            neighbours = state[target - (target & 7 > 0) : target + 1 + (target & 7 < 7)]
            state[_PASSED] = (origin + target) // 2 if _PAWNS[not turn] in neighbours else 0
    elif man == _KINGS[turn] and abs(target - origin) == 2:
        corner = origin + (3 if target > origin else -4)
        state[(origin + target) // 2], state[corner] = state[corner], 0
    state[target] = man
    state[_RIGHTS] &= ~(_RIGHTS_LOST.get(origin, 0) | _RIGHTS_LOST.get(target, 0))
