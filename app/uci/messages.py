"""The text of UCI commands, and the meaning of an engine's replies."""

from collections.abc import Iterable, Sequence

import chess
from chess.engine import Cp, Limit, Mate, PovScore

from app.uci.interface import Line


def option_command(name: str, value: str | int | bool) -> str:
    return f"setoption name {name} value {str(value).lower() if isinstance(value, bool) else value}"


def position_command(board: chess.Board) -> str:
    """The position, with as much of its history as can matter to a repetition, or to what people play."""
    history = board.copy(stack=max(board.halfmove_clock, 2))
    while not all(history.move_stack):  # engines refuse a null move
        history = history.copy(stack=len(history.move_stack) - 1)
    moves = " ".join(move.uci() for move in history.move_stack)
    command = f"position fen {history.root().fen(shredder=board.chess960)}"
    return f"{command} moves {moves}" if moves else command


def go_command(limit: Limit, root_moves: Sequence[chess.Move] = ()) -> str:
    counts = {"depth": limit.depth, "nodes": limit.nodes, "movestogo": limit.remaining_moves}
    times = {
        "movetime": limit.time,
        "wtime": limit.white_clock,
        "btime": limit.black_clock,
        "winc": limit.white_inc,
        "binc": limit.black_inc,
    }
    words = [f"{name} {count}" for name, count in counts.items() if count is not None]
    words += [f"{name} {max(1, round(time * 1000))}" for name, time in times.items() if time is not None]
    words = words or ["infinite"]
    if root_moves:
        words += ["searchmoves", *(move.uci() for move in root_moves)]
    return " ".join(["go", *words])


def number_after(words: list[str], name: str, default: int = 0) -> int:
    return int(words[words.index(name) + 1]) if name in words else default


def legal_prefix(board: chess.Board, words: Iterable[str]) -> tuple[chess.Move, ...]:
    """The moves that the words name, up to the first that is not legal."""
    position = board.copy(stack=False)
    for word in words:
        try:
            move = position.parse_uci(word)
        except ValueError:
            break
        if not move:
            break
        position.push(move)
    return tuple(position.move_stack)


def parse_line(board: chess.Board, words: list[str]) -> Line | None:
    """The line in an `info … score … pv …` reply."""
    moves = legal_prefix(board, words[words.index("pv") + 1 :])
    if not moves:
        return None
    score = Mate(number_after(words, "mate")) if "mate" in words else Cp(number_after(words, "cp"))
    return Line(PovScore(score, board.turn), moves, number_after(words, "depth"))
