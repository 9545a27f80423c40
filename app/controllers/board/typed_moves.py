"""Typing moves on any board."""

import chess

from app.controllers.board.board_state import BoardState
from app.pgn.typed import Typed, read_typed
from app.store.profiles import Profile

_ENTRY = "typed"  # of the session: the last moves of pieces that were typed, which tell their language
_REMEMBERED = 8


def read_moves(profile: Profile, position: chess.Board, text: str) -> Typed:
    session = profile.document("session")
    earlier = str(session.get(_ENTRY, "")).split()
    typed = read_typed(position, text, earlier)
    if words := [
        token.text for token in typed.tokens[: len(typed.moves)] if token.text[0] not in "abcdefgh0O"
    ]:
        session.set(_ENTRY, " ".join([*earlier, *words][-_REMEMBERED:]))
    return typed


def type_moves(profile: Profile, board: BoardState, text: str) -> tuple[str, Typed | None]:
    """Plays them for as long as the board takes moves. Gives the text that is left, and what stopped it."""
    typed, played = read_moves(profile, board.position, text), 0
    if board.play_line and typed.moves:
        board.play_line(*typed.moves)
        played = len(typed.moves)
    expected = board.position.copy(stack=False)
    while played < len(typed.moves) and board.input.can_move and board.position.epd() == expected.epd():
        board.play(typed.moves[played])
        expected.push(typed.moves[played])
        played += 1
    return typed.rest(text, played), typed if typed.problem and played == len(typed.moves) else None
