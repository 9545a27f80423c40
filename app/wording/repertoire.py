"""What is said about a repertoire."""

from collections.abc import Sequence

import chess

from app.core.positions import numbered_san
from app.wording.exercises import Event, Feedback


def _either(board: chess.Board, moves: Sequence[chess.Move]) -> str:
    return " or ".join(map(board.san, moves))


def departure_text(
    board: chess.Board, move: chess.Move | None, prepared: Sequence[chess.Move], side: chess.Color
) -> str:
    if move is None:
        return "The whole game is in your repertoire."
    played = numbered_san(board, move)
    if not prepared:
        return f"You followed your repertoire to its end. The first new move was {played}."
    if board.turn == side:
        return f"You left your repertoire with {played}. You had prepared {_either(board, prepared)}."
    return f"Your opponent left your repertoire with {played}."


def prompt(*, is_own: bool, is_prepared: bool, is_new: bool) -> str:
    if is_own:
        return "You play:" if is_prepared else "What will you play here?"
    return "This line is not saved yet." if is_new else "Your opponent may play:"


def doubt_text(board: chess.Board, move: chess.Move, better: chess.Move) -> str:
    return f"The engine dislikes {numbered_san(board, move)}, and prefers {board.san(better)}."


def coverage_text(share: float, moves: int) -> str:
    return (
        f"You should be prepared up to move {moves} in about {share:.0%} of games. This is an estimate "
        "from how people of your rating play, not a count of your games."
    )


def how_often(share: float) -> str:
    return f"≈{share:.{int(share < 0.01)}%} of games"


NOW_FROM_MEMORY = "That is the line. Next, play it from memory."


def new_move_text(board: chess.Board, move: chess.Move) -> str:
    return f"A new move: play {board.san(move)}."


def rehearsal_text(feedback: Feedback, prepared: Sequence[chess.Move]) -> str:
    board, move = feedback.board, feedback.move
    match feedback.event:
        case Event.WRONG if move:
            return f"Not {board.san(move)}. You play {_either(board, prepared)} here."
        case Event.RIGHT if move:
            return f"Yes, {board.san(move)}. And now?"
        case Event.HINT_PIECE:
            return "Move the piece in the circle."
        case Event.HINT_MOVE:
            return f"You play {_either(board, prepared)} here."
        case Event.SOLVED | Event.SOLVED_WITH_HINT | Event.SOLVED_AFTER_ERROR:
            return "That is the line."
    return "What do you play here?"


_LEFT_OUT = {
    "side": "Left out as marked for {other}: {titles}. Import the same text as {other} to add those lines.",
    "start": "Left out, as your repertoire does not reach the position that they start from: {titles}.",
    "length": "A repertoire ends at move {moves}, so later moves were left out of: {titles}.",
}
_TITLES_NAMED = 3


def left_out(cause: str, titles: list[str], side: chess.Color, moves: int) -> str:
    named = ", ".join(f"“{title}”" for title in titles[:_TITLES_NAMED])
    more = f" and {len(titles) - _TITLES_NAMED} more" if titles[_TITLES_NAMED:] else ""
    other = chess.COLOR_NAMES[not side].capitalize()
    return _LEFT_OUT[cause].format(titles=named + more, other=other, moves=moves)


def second_choices(positions: int, moves: list[str]) -> str:
    """`moves` are those of the first such position."""
    if not positions:
        return ""
    count = "two" if len(moves) == 2 else len(moves)
    where = "one position" if positions == 1 else f"{positions} positions, such as this"
    return f"You now have {count} moves of your own in {where}: {' and '.join(moves)}. Each counts as right."
