"""A review as JSON data, small enough for a thousand games to share localStorage.

Each position is one word list: effort, score, then moves, such as "1 -35 e7e5 g1f3". A runner-up follows
after a slash, and a sequel after a bar. Only the lines that an explanation needs are kept whole.
"""

import zlib
from collections.abc import Iterable
from typing import Any

import chess
from chess.engine import Cp, Mate

from app.core.positions import after
from app.review.evaluation import DEEP, QUICK, Evaluation
from app.review.review import Review
from app.uci.messages import legal_prefix

_VERSION = 1


def encode(review: Review) -> dict[str, Any]:
    explained = {
        ply
        for move in review.moves()
        if move.grade.is_error or move.grade.is_praise
        for ply in (move.ply - 1, move.ply)
    }
    return {
        "version": _VERSION,
        "game": _fingerprint(review.positions[0], review.played),
        "analyst": review.analyst,
        "book": review.book_plies,
        "nodes": review.nodes,
        "complete": review.is_complete,
        "positions": [
            encode_evaluation(evaluation, whole=ply in explained or not review.is_complete)
            if evaluation and evaluation.effort >= QUICK
            else ""
            for ply, evaluation in enumerate(review.evaluations)
        ],
    }


def decode(board: chess.Board, data: object) -> Review:
    """The saved review of the game on `board`. Damaged data, or that of other moves, gives an empty one."""
    review = Review(board)
    try:
        match data:
            case {
                "version": version,
                "game": game,
                "analyst": str(analyst),
                "book": int(book_plies),
                "nodes": int(nodes),
                "complete": bool(is_complete),
                "positions": list(texts),
            } if (version, game) == (_VERSION, _fingerprint(board.root(), board.move_stack)):
                evaluations = [
                    decode_evaluation(position, str(text), may_be_over=position is review.positions[-1])
                    if text
                    else None
                    for position, text in zip(review.positions, texts, strict=True)
                ]
                review.evaluations, review.analyst = evaluations, analyst
                review.book_plies, review.nodes = book_plies, nodes
                review.is_complete = is_complete and all(evaluations)
    except ValueError:
        pass  # the engine can say it all again
    return review


def is_complete(board: chess.Board, data: object) -> bool:
    """Whether `data` says that it is a whole review of the game on `board`. No move is replayed."""
    fingerprint = _fingerprint(board.root(), board.move_stack)
    wanted = {"version": _VERSION, "game": fingerprint, "complete": True}
    return isinstance(data, dict) and all(data.get(key) == value for key, value in wanted.items())


def covers(data: object, plies: int) -> bool:
    """Whether `data` says that it is a whole review of so many moves, for a caller without the moves."""
    return (
        isinstance(data, dict)
        and data.get("complete") is True
        and len(data.get("positions", ())) == plies + 1
    )


def _fingerprint(start: chess.Board, moves: Iterable[chess.Move]) -> int:
    return zlib.crc32(start.fen().encode() + b"".join(move.pack() for move in moves))


def encode_evaluation(evaluation: Evaluation, *, whole: bool) -> str:
    score = evaluation.score
    words = [str(evaluation.effort), f"#{score.mate()}" if score.is_mate() else str(score.score())]
    words += [move.uci() for move in evaluation.line[: None if whole else 1]]
    if evaluation.runner_up:
        words += ["/", encode_evaluation(evaluation.runner_up, whole=False)]
    if evaluation.sequel and whole:
        words += ["|", encode_evaluation(evaluation.sequel, whole=True)]
    return " ".join(words)


def decode_evaluation(board: chess.Board, text: str, *, may_be_over: bool = False) -> Evaluation:
    text, _, sequel = text.partition("|")
    best, _, runner_up = text.partition("/")
    effort, score, *words = best.split()
    line = legal_prefix(board, words)
    if len(line) < len(words) or not (line or may_be_over) or not QUICK <= int(effort) <= DEEP:
        raise ValueError(f"not an evaluation of this position: {text}")
    return Evaluation(
        Mate(int(score[1:])) if score.startswith("#") else Cp(int(score)),
        line,
        int(effort),
        decode_evaluation(board, runner_up) if runner_up else None,
        decode_evaluation(after(board, line[:1]), sequel, may_be_over=True) if sequel and line else None,
    )
