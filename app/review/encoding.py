"""A review as compact JSON data.

Each position is a text: effort, score, then the line at two letters a move, such as "1 -35~0kGV". A score
that came with the game starts with "=". A runner-up follows after a slash, and each probe after a semicolon:
its moves, a colon and its answer. Each future follows after "+", and what people play comes last, after "@".
Only the lines that an explanation needs are kept whole.

Version 1 spelled its moves as in UCI. Its probes, after a bar, are passed over, as are the further
answers, after commas, of those of version 2. Neither has futures.
"""

import re
import string
import zlib
from collections.abc import Iterable
from typing import Any

import chess
from chess.engine import Cp, Mate, Score

from app.core.positions import Moves, after
from app.review.evaluation import DEEP, QUICK, Evaluation, PeoplesChoice
from app.review.review import Review
from app.uci.messages import legal_prefix

_VERSION = 3
_READABLE = (1, 2, _VERSION)
_SQUARES = string.ascii_letters + string.digits + "-_"
_PROMOTIONS = dict(zip("!$%&", (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN), strict=True))
_PACKED_MOVE = re.compile(r"(.)(.)([!$%&]?)")


def encode(review: Review) -> dict[str, Any]:
    explained = {
        ply
        for move in review.moves()
        if move.grade.is_error or move.grade.is_praise or move.may_give_away
        for ply in (move.ply - 1, move.ply)
    }
    return {
        "version": _VERSION,
        "game": _fingerprint(review.positions[0], review.played),
        "analyst": review.analyst,
        "book": review.book_plies,
        "nodes": review.nodes,
        "complete": review.is_complete,
        "tested": review.is_probed,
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
                **others,
            } if version in _READABLE and game == _fingerprint(board.root(), board.move_stack):
                evaluations = [
                    decode_evaluation(position, str(text), may_be_over=position is review.positions[-1])
                    if text
                    else None
                    for position, text in zip(review.positions, texts, strict=True)
                ]
                review.evaluations, review.analyst = evaluations, analyst
                review.book_plies, review.nodes = book_plies, nodes
                review.is_complete = is_complete and all(evaluations)
                review.is_probed = others.get("tested") is True
    except ValueError:
        pass  # the engine can say it all again
    return review


def is_complete(board: chess.Board, data: object) -> bool:
    """Whether `data` says that it is a whole review of the game on `board`. No move is replayed."""
    fingerprint = _fingerprint(board.root(), board.move_stack)
    if not isinstance(data, dict) or data.get("version") not in _READABLE:
        return False
    return data.get("game") == fingerprint and data.get("complete") is True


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
    text = f"{'=' * evaluation.is_given}{evaluation.effort} {_words(evaluation, None if whole else 1)}"
    if evaluation.runner_up:
        text += f"/{encode_evaluation(evaluation.runner_up, whole=False)}"
    for moves, answer in evaluation.probes.items() if whole else ():
        text += f";{_packed(moves)}:{_words(answer, None)}"
    text += "".join(f"+{_packed(future)}" for future in evaluation.futures if whole)
    if peoples_choice := evaluation.peoples_choice:
        text += f"@{peoples_choice.rating} {peoples_choice.percent} {_packed((peoples_choice.obvious,))}"
    return text


def decode_evaluation(board: chess.Board, text: str, *, may_be_over: bool = False) -> Evaluation:
    text, _, people = text.partition("@")
    is_given = text.startswith("=")
    text, *futures = text.removeprefix("=").split("+")
    text, *probes = text.split(";")
    best, _, runner_up = text.partition("|")[0].partition("/")
    effort, _, words = best.strip().partition(" ")
    score, line = _read(board, words)
    if not (line or may_be_over or is_given) or not QUICK <= int(effort) <= DEEP:
        raise ValueError(f"not an evaluation of this position: {text}")
    answers = dict(_decode_probe(board, probe) for probe in probes)
    second = decode_evaluation(board, runner_up) if runner_up else None
    return Evaluation(
        score,
        line,
        int(effort),
        second,
        answers,
        is_given,
        _decode_peoples_choice(board, people) if people else None,
        tuple(_unpacked(board, future) for future in futures),
    )


def _decode_peoples_choice(board: chess.Board, text: str) -> PeoplesChoice:
    rating, percent, packed = text.split()
    (obvious,) = _unpacked(board, packed)
    return PeoplesChoice(int(rating), int(percent), obvious)


def _decode_probe(board: chess.Board, text: str) -> tuple[Moves, Evaluation]:
    way, lines = text.split(":")
    moves = _unpacked(board, way, may_pass=True)
    return moves, Evaluation(*_read(after(board, moves), lines.partition(",")[0]), QUICK)


def _words(evaluation: Evaluation, plies: int | None) -> str:
    score = evaluation.score
    number = f"#{score.mate()}" if score.is_mate() else str(score.score())
    return f"{number}~{_packed(evaluation.line[:plies])}"


def _read(board: chess.Board, text: str) -> tuple[Score, Moves]:
    text, _, packed = text.strip().partition("~")
    score, *words = text.split()
    line = _unpacked(board, packed) if packed else legal_prefix(board, words)
    if len(line) < len(words):
        raise ValueError(f"not a line in this position: {text}")
    return Mate(int(score[1:])) if score.startswith("#") else Cp(int(score)), line


def _packed(moves: Moves) -> str:
    signs: dict[int | None, str] = {kind: sign for sign, kind in _PROMOTIONS.items()}
    return "".join(
        _SQUARES[each.from_square] + _SQUARES[each.to_square] + signs.get(each.promotion, "")
        for each in moves
    )


def _unpacked(board: chess.Board, text: str, *, may_pass: bool = False) -> Moves:
    position = board.copy(stack=False)
    for origin, target, sign in _PACKED_MOVE.findall(text):
        move = chess.Move(_SQUARES.index(origin), _SQUARES.index(target), _PROMOTIONS.get(sign))
        if not (position.is_legal(move) or (may_pass and not move)):
            raise ValueError(f"not a line in this position: {text}")
        position.push(move)
    return tuple(position.move_stack)
