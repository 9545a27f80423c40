"""One written move, in any usual notation, as a legal move. python-chess decides what is legal."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import chess

from app.pgn import syntax

# King, queen, rook, bishop, knight. Where two readings tie, the earlier language is taken.
_LANGUAGES = {
    "English": "K Q R B N",
    "German": "K D T L S",
    "French": "R D T F C",
    "Spanish or Italian": "R D T A C",
    "Portuguese": "R D T B C",
    "Dutch": "K D T L P",
    "Russian": "КР Ф Л С К",
    "Ukrainian": "КР Ф Т С К",
    "Polish": "K H W G S",
    "Czech": "K D V S J",
    "Hungarian": "K V B F H",
    "Romanian": "R D T N C",
    "Finnish": "K D T L R",
    "Turkish": "Ş V K F A",
}
_ALPHABETS = {name: dict(zip(row.split(), "KQRBN", strict=True)) for name, row in _LANGUAGES.items()}
# A Russian score typed on two keyboards has Latin look-alikes among its letters.
_ALPHABETS["Russian"] |= {"KP": "K", "KР": "K", "КP": "K", "K": "N", "C": "B"}
# English letters slip into scores in other languages, and stand where these have no use for them.
_EVERYWHERE = dict(zip(syntax.FIGURINES + "KQRBNP", "KQRBNP" * 3, strict=True))

_PARTS = re.compile(syntax.MOVE_PARTS)
_USUAL_SAN = re.compile(r"(?:[KQRBN]x?|[a-h]x)?[a-h][1-8]")
_NULL_MOVE = re.compile(syntax.NULL_MOVE)
_SHORT_CAPTURE = re.compile(syntax.SHORT_CAPTURE)
_NO_LINKS = str.maketrans("", "", "x:=")
_LATIN_FILES = str.maketrans("асе", "ace")
_DECORATION = "=/()\ufe0e\ufe0f"


class MoveError(ValueError):
    """The message says why the move cannot be played. `san` is the move in English, if it is illegal."""

    def __init__(self, cause: str, san: str = "") -> None:
        super().__init__(cause)
        self.san = san


class _Written(NamedTuple):
    letter: str
    """What may be a piece letter, in capitals."""
    origin: str
    target: str
    promotion: str
    pawn_origin: str | None
    """Set where the move can be a pawn's: `bxc3` can, `bb5` cannot."""
    is_capital: bool
    is_miscased: bool

    @property
    def names_its_piece(self) -> bool:
        return self.pawn_origin is None or (self.is_capital and not self.is_miscased)


@lru_cache(maxsize=8192)
def _split(text: str) -> _Written | None:
    match = _PARTS.fullmatch("".join(text.split()))
    if not match:
        return None
    lead, origin = (match["lead"] or "").strip(_DECORATION), match["origin"]
    target = match["target"].translate(_LATIN_FILES).lower()
    promotion = (match["promotion"] or "").strip(_DECORATION).upper()
    squares = origin.translate(_LATIN_FILES).lower()
    pawn_origin = None
    if not lead:
        # Two squares name a move fully, whatever stands on the first.
        if len(origin) != 1 or abs(ord(squares) - ord(target[0])) == 1:
            pawn_origin = squares
        if origin[:1].isalpha():
            lead, squares = origin[0], squares[1:]
    is_miscased = match["target"][0].isupper() or (lead.islower() and pawn_origin is None)
    return _Written(lead.upper(), squares, target, promotion, pawn_origin, lead[:1].isupper(), is_miscased)


def _short_promotion(text: str) -> _Written | None:
    """Its letter tells the language as well as any. The rank is made up."""
    is_one = text[-1:].isupper() and _SHORT_CAPTURE.fullmatch(text)
    return _split(f"a8{text[-1]}") if is_one else None


@dataclass(frozen=True)
class Notation:
    """How one game spells its moves."""

    language: str
    ignores_case: bool

    def moves(self, board: chess.Board, text: str) -> list[chess.Move]:
        """The legal meanings of `text`, the likelier first. Only `bxc3` and its like can have two."""
        if self.language == "English" and not self.ignores_case and _USUAL_SAN.fullmatch(text):
            try:
                return [board.parse_san(text)]
            except ValueError:
                pass  # the long way finds out why
        written = _split(text)
        if _SHORT_CAPTURE.fullmatch(text):
            bare = text.translate(_NO_LINKS)
            return [_short_capture(board, bare[0], bare[1], self._piece(bare[2:]))]
        if written is None:
            return [_null_move(board) if _NULL_MOVE.fullmatch(text) else _castling(board, text)]
        moves: list[chess.Move] = []
        errors: list[MoveError] = []
        for piece, origin in self._readings(written):
            try:
                moves.append(_find(board, piece, origin, written.target, self._piece(written.promotion)))
            except MoveError as error:
                errors.append(error)
            if moves and not self.ignores_case:
                break
        if not moves:
            raise errors[0]
        return list(dict.fromkeys(moves))

    def _readings(self, written: _Written) -> list[tuple[str, str]]:
        if written.pawn_origin is None:
            return [(self._piece(written.letter), written.origin)]
        as_pawn = ("", written.pawn_origin)
        piece = _ALPHABETS[self.language].get(written.letter)
        if piece is None or (len(written.pawn_origin) == 2 and not written.is_capital):
            return [as_pawn]
        as_piece = (piece, written.origin)
        return [as_piece] if written.names_its_piece else [as_pawn, as_piece]

    def _piece(self, letter: str) -> str:
        piece = _ALPHABETS[self.language].get(letter) or _EVERYWHERE.get(letter, "")
        if letter and not piece:
            raise MoveError(f"{letter} is no piece in {self.language}, which this game seems to use")
        return piece


def likely_notations(moves: Iterable[str], start: chess.Board) -> list[Notation]:
    """The notations that explain most of a game's piece letters, leaving out those that read them alike."""
    written = [each for move in moves if (each := _split(move) or _short_promotion(move))]
    ignores_case = any(move.is_miscased for move in written)
    movers = [move.letter for move in written if move.names_its_piece]
    letters = Counter(movers + [move.promotion for move in written])
    known = {
        language: sum(letters[letter] for letter in alphabet) for language, alphabet in _ALPHABETS.items()
    }
    most = max(known.values())
    # An illegal English move must not pass as a legal foreign one. Without rooks, though, R may be a king.
    if known["English"] == most and (start.rooks or "R" not in movers):
        return [Notation("English", ignores_case)]
    if len(movers) == len(written):  # P may be no Dutch knight, where every move has a letter
        known["English"] = min(most, known["English"] + letters["P"])
    distinct: dict[tuple[str | None, ...], Notation] = {}
    for language, alphabet in _ALPHABETS.items():
        if known[language] == most:
            distinct.setdefault(tuple(map(alphabet.get, letters)), Notation(language, ignores_case))
    return list(distinct.values())


def push_written(board: chess.Board, move: chess.Move, text: str) -> str:
    """`board.san_and_push`, at less cost if the move was written as English SAN writes it."""
    letter = chess.piece_symbol(board.piece_type_at(move.from_square) or chess.PAWN).upper()
    is_capture, target = board.is_capture(move), chess.SQUARE_NAMES[move.to_square]
    lead = letter if letter != "P" else chess.SQUARE_NAMES[move.from_square][0] * is_capture
    if not move or move.promotion or letter == "K" or text != f"{lead}{'x' * is_capture}{target}":
        return board.san_and_push(move)
    board.push(move)
    return text + ("#" if board.is_checkmate() else "+") if board.is_check() else text


def _find(board: chess.Board, piece: str, origin: str, target: str, promotion: str) -> chess.Move:
    if len(origin) == 2 and piece:
        standing = board.piece_at(chess.parse_square(origin))
        if standing is None or standing.symbol().upper() != piece:
            raise MoveError(f"{_mover(board)} has no {_piece_name(piece)} on {origin}")
    letter = "" if piece == "P" or len(origin) == 2 else piece
    try:
        return board.parse_san(letter + origin + target + promotion)
    except chess.AmbiguousMoveError:
        options = " or ".join(sorted(map(board.san, _reaching(board, piece, origin, target, legal=True))))
        raise MoveError(f"it is ambiguous, and could be {options}") from None
    except ValueError:
        is_in_reach = _reaching(board, piece, origin, target, legal=True)  # so only the promotion is wrong
        san = "" if is_in_reach else letter + origin + target
        raise MoveError(_why_illegal(board, piece, origin, target), san) from None


def _short_capture(board: chess.Board, origin: str, target: str, promotion: str) -> chess.Move:
    origins, targets = (chess.BB_FILES[chess.FILE_NAMES.index(file)] for file in (origin, target))
    moves = board.generate_legal_moves(board.pawns & origins, targets)
    squares = sorted({chess.square_name(move.to_square) for move in moves})
    if not squares:
        raise MoveError(f"it is illegal, as no pawn on the {origin}-file can take on the {target}-file")
    if len(squares) > 1:
        raise MoveError(
            f"it is ambiguous, and could be {' or '.join(f'{origin}x{each}' for each in squares)}"
        )
    return _find(board, "", origin, squares[0], promotion)


def _reaching(board: chess.Board, piece: str, origin: str, target: str, *, legal: bool) -> list[chess.Move]:
    generate = board.generate_legal_moves if legal else board.generate_pseudo_legal_moves
    movers = board.pieces_mask(chess.PIECE_SYMBOLS.index(piece.lower() or "p"), board.turn)
    if piece in ("", "P") and not origin:
        origin = target[0]
    moves = generate(
        chess.BB_ALL if len(origin) == 2 else movers, chess.BB_SQUARES[chess.parse_square(target)]
    )
    return [move for move in moves if origin in chess.square_name(move.from_square)]


def _why_illegal(board: chess.Board, piece: str, origin: str, target: str) -> str:
    if not any(board.legal_moves):
        return f"the game has already ended in {'checkmate' if board.is_check() else 'stalemate'}"
    if moves := _reaching(board, piece, origin, target, legal=True):
        if moves[0].promotion:
            return "it must say whether the pawn becomes a queen, rook, bishop or knight"
        return "it is illegal, as only a pawn that reaches the last rank is promoted"
    if _reaching(board, piece, origin, target, legal=False):
        return f"it is illegal, as {_mover(board)}'s king would be in check"
    name = "piece" if len(origin) == 2 and not piece else _piece_name(piece)
    source = f" from {origin}" if len(origin) == 2 else ""
    return f"it is illegal, as no {_mover(board).lower()} {name} can go to {target}{source}"


def _castling(board: chess.Board, text: str) -> chess.Move:
    is_long = sum(map(str.isalnum, text)) == 3
    san = "O-O-O" if is_long else "O-O"
    try:
        return board.parse_san(san)
    except ValueError:
        side = "queenside" if is_long else "kingside"
        raise MoveError(f"it is illegal, as {_mover(board)} cannot castle {side} here", san) from None


def _null_move(board: chess.Board) -> chess.Move:
    if board.is_check():
        raise MoveError(f"it is illegal, as {_mover(board)} cannot pass while in check")
    return chess.Move.null()


def _mover(board: chess.Board) -> str:
    return chess.COLOR_NAMES[board.turn].capitalize()


def _piece_name(piece: str) -> str:
    return chess.piece_name(chess.PIECE_SYMBOLS.index(piece.lower() or "p"))
