"""The meaning of the commands that a GUI sends. Each parser raises `ValueError` with the cause."""

import math
from dataclasses import dataclass

import chess

from app.engine.budget import MAX_DEPTH, UNLIMITED_NODES, Budget, clock_budget
from app.engine.notation import refuse_impossible

_NUMBERED = ("depth", "nodes", "mate", "movetime", "wtime", "btime", "winc", "binc", "movestogo")
_GO_WORDS = (*_NUMBERED, "infinite", "ponder", "searchmoves")
_LARGEST_NUMBER = 2**53
_MOVETIME_RESERVE = 0.003  # seconds, for the last slice and the reply


@dataclass(frozen=True)
class Go:
    """`waits` holds the answer back until `stop`. One that `ponders` spends its budget only from `ponderhit`
    on. `problems` names the words that were ignored."""

    budget: Budget
    root_moves: tuple[chess.Move, ...]
    waits: bool
    ponders: bool
    problems: tuple[str, ...]


def parse_position(words: list[str], *, chess960: bool) -> chess.Board:
    split = words.index("moves") if "moves" in words else len(words)
    match words[:split]:
        case ["startpos"]:
            board = chess.Board(chess960=chess960)
        case ["fen", *fields] if fields:
            board = chess.Board(" ".join(fields), chess960=chess960)
        case _:
            raise ValueError("expected startpos, or fen and a FEN")
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    refuse_impossible(board)
    for word in words[split + 1 :]:
        move = board.parse_uci(word)
        if not move and board.is_check():
            raise ValueError("a side in check cannot pass")
        board.push(move)
    return board


def parse_go(words: list[str], board: chess.Board, overhead: float) -> Go:
    """Never raises: a `go` must be answered, so what makes no sense in it is left out."""
    numbers: dict[str, int] = {}
    root_moves: list[chess.Move] = []
    problems: list[str] = []
    keyword = ""
    for word in words:
        try:
            if word in _GO_WORDS:
                keyword = word
            elif keyword in _NUMBERED and keyword not in numbers:
                numbers[keyword] = max(0, min(int(word), _LARGEST_NUMBER))
            elif keyword == "searchmoves" and (move := board.parse_uci(word)):
                root_moves.append(move)
            else:
                problems.append(word)
        except ValueError:
            problems.append(word)
    problems += [word for word in words if word in _NUMBERED and word not in numbers]
    if problems and not numbers and "infinite" not in words:
        numbers["movetime"] = 1000  # a mistyped limit should not start an endless search
    budget = _budget(numbers, board.turn, overhead)
    return Go(budget, tuple(root_moves), "infinite" in words, "ponder" in words, tuple(problems))


def _budget(numbers: dict[str, int], turn: chess.Color, overhead: float) -> Budget:
    budget = Budget(
        depth=max(1, min(MAX_DEPTH, numbers.get("depth", 2 * numbers.get("mate", MAX_DEPTH) + 6))),
        nodes=numbers.get("nodes", UNLIMITED_NODES),
        seconds=numbers.get("movetime", math.inf) / 1000 - _MOVETIME_RESERVE,
    )
    side = "w" if turn == chess.WHITE else "b"
    if f"{side}time" not in numbers:
        return budget
    left, increment = numbers[f"{side}time"] / 1000, numbers.get(f"{side}inc", 0) / 1000
    return budget.within(clock_budget(left, increment, numbers.get("movestogo"), overhead))


def parse_option(words: list[str]) -> tuple[str, str]:
    """The name, in lower case, and the value."""
    if words[:1] != ["name"] or "value" not in words:
        raise ValueError("expected name, an option, value and its value")
    split = words.index("value")
    return " ".join(words[1:split]).lower(), " ".join(words[split + 1 :])


def parse_number(text: str) -> int:
    if not text.removeprefix("-").isdecimal():
        raise ValueError(f"expected a whole number, not {text!r}")
    return int(text)


def parse_switch(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise ValueError(f"expected true or false, not {text!r}")
    return text.lower() == "true"
