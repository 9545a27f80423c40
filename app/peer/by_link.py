"""Play by link: each link holds the whole game, and is checked against the copy in the library.

A letter is the game's id, a byte for the sender's colour and `Note`, the two names, and a byte for each move:
its place among the legal moves.
"""

import enum
from dataclasses import dataclass
from typing import Self

import chess

from app.game.game import Game, Origin, Player
from app.game.result import Reason, Result, automatic_result, claimable_draw
from app.peer import codes, fields
from app.peer.fields import RefusedError

EXTRA = "link"
_ID_SIZE = 6
_ID_PREFIX = "link-"


class Note(enum.IntEnum):
    NONE = 0
    OFFERS_DRAW = 1
    ACCEPTS_DRAW = 2
    CLAIMS_DRAW = 3
    RESIGNS = 4


_ENDINGS = {
    Reason.AGREEMENT: Note.ACCEPTS_DRAW,
    Reason.REPETITION: Note.CLAIMS_DRAW,
    Reason.FIFTY_MOVES: Note.CLAIMS_DRAW,
    Reason.RESIGNATION: Note.RESIGNS,
}


@dataclass(frozen=True)
class Letter:
    """A player ends a game on their own turn, and offers a draw with a move, so letters never cross."""

    id: str
    sender: chess.Color
    note: Note
    white: str
    black: str
    moves: tuple[chess.Move, ...]

    @property
    def game_id(self) -> str:
        return _ID_PREFIX + self.id

    @property
    def code(self) -> str:
        payload = bytearray.fromhex(self.id)
        payload.append(self.note << 1 | self.sender)
        for name in (self.white, self.black):
            encoded = fields.name(name).encode()
            payload += bytes([len(encoded)]) + encoded
        board = chess.Board()
        for move in self.moves:
            payload.append(_ordered_moves(board).index(move))
            board.push(move)
        return codes.encode(codes.Kind.MOVE, bytes(payload))

    @classmethod
    def from_payload(cls, payload: bytes) -> Self:
        board, names = chess.Board(), []
        try:
            flags, rest = payload[_ID_SIZE], payload[_ID_SIZE + 1 :]
            note = Note(flags >> 1)
            for _ in chess.COLORS:
                names.append(fields.name(rest[1 : 1 + rest[0]].decode()))
                rest = rest[1 + rest[0] :]
            for place in rest:
                if automatic_result(board):
                    raise fields.MalformedError
                board.push(_ordered_moves(board)[place])
        except (IndexError, ValueError):
            raise RefusedError("This link does not hold a legal game. It has been altered.") from None
        return cls(
            payload[:_ID_SIZE].hex(), bool(flags & 1), note, names[0], names[1], tuple(board.move_stack)
        )

    @classmethod
    def from_game(cls, game: Game) -> Self:
        color = game.local_colors[0]
        note = Note.OFFERS_DRAW if game.draw_offer == color else Note.NONE
        if game.result:
            note = _ENDINGS.get(game.result.reason, Note.NONE)
        id = fields.identifier(game.extras[EXTRA])
        return cls(id, color, note, game.white.name, game.black.name, tuple(game.board.move_stack))


def new_game(id: str, started: float, color: chess.Color, me: Player, friend: str) -> Game:
    players = {color: me, not color: Player(fields.name(friend), remote=True)}
    return Game(
        _ID_PREFIX + id,
        started,
        players[chess.WHITE],
        players[chess.BLACK],
        extras={EXTRA: id},
        origin=Origin.LINK,
    )


def play(game: Game, move: chess.Move) -> None:
    """Make a legal move of one's own. It is not timed, and it declines a draw."""
    game.record(move)
    game.result, game.draw_offer = automatic_result(game.board), None


def has_letter(game: Game) -> bool:
    """Whether this side did the last thing in the game, which the friend has to be sent."""
    ended_on_own_turn = game.result is not None and game.result.reason in _ENDINGS
    return (game.board.turn == game.local_colors[0]) == ended_on_own_turn


def adopt(letter: Letter, me: Player, now: float) -> Game:
    """The game of a letter that is new to this library. Raises RefusedError."""
    game = new_game(letter.id, now, not letter.sender, me, letter.white if letter.sender else letter.black)
    _write(game, letter, _result(letter))
    return game


def read(letter: Letter, game: Game) -> bool:
    """Continue the game, and say whether the letter held anything new. A RefusedError changes nothing."""
    if letter.sender == game.local_colors[0]:
        raise RefusedError(
            "This is your own link. Send it to your friend, and open the one that they send back."
        )
    held, moves = tuple(game.board.move_stack), letter.moves
    for ply, (ours, theirs) in enumerate(zip(held, moves, strict=False)):
        if ours != theirs:
            raise RefusedError(
                f"This link differs from your game at move {ply // 2 + 1}. It has been altered."
            )
    result = _result(letter)
    has_answered = has_letter(game) and result is None
    if has_answered and len(moves) == len(held) - (game.board.turn == letter.sender):
        return False  # still their latest
    if len(moves) < len(held):
        raise RefusedError(
            "This link is an old one: the game has moved on since. Open your friend's latest link."
        )
    if len(moves) > len(held) + (game.board.turn == letter.sender):
        raise RefusedError(
            "This link holds moves for your side that were not played in this browser. "
            "If you played them on another device, delete this copy under Games and open the link again."
        )
    offers_anew = letter.note is Note.OFFERS_DRAW and game.draw_offer is None
    if moves == held and result == game.result and not offers_anew:
        return False
    if game.result:
        raise RefusedError("This link is an old one: the game is already over.")
    if letter.note is Note.ACCEPTS_DRAW and game.draw_offer != game.local_colors[0]:
        raise RefusedError("This link accepts a draw that you did not offer.")
    _write(game, letter, result)
    return True


def _result(letter: Letter) -> Result | None:
    board = chess.Board()
    for move in letter.moves:
        board.push(move)
    automatic = automatic_result(board)
    if letter.note in (Note.NONE, Note.OFFERS_DRAW):
        if board.turn != letter.sender:
            return automatic
    elif board.turn == letter.sender and automatic is None:
        if letter.note is Note.RESIGNS:
            return Result(not letter.sender, Reason.RESIGNATION)
        if reason := Reason.AGREEMENT if letter.note is Note.ACCEPTS_DRAW else claimable_draw(board):
            return Result(None, reason)
    raise RefusedError("This link does something that the rules do not allow now. It has been altered.")


def _write(game: Game, letter: Letter, result: Result | None) -> None:
    if len(game.plies) < 2:  # the friend's first letter brings the name that they go by
        if letter.sender:
            game.white = Player(letter.white, remote=True)
        else:
            game.black = Player(letter.black, remote=True)
    for move in letter.moves[len(game.plies) :]:
        game.record(move)
    game.result = result
    game.draw_offer = letter.sender if letter.note is Note.OFFERS_DRAW and result is None else None


def _ordered_moves(board: chess.Board) -> list[chess.Move]:
    """In an order that does not depend on the version of python-chess."""
    return sorted(board.legal_moves, key=lambda move: (move.from_square, move.to_square, move.promotion or 0))
