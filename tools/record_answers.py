"""Asks Stockfish about the cases of tests/review/reasons.json, and writes its answers into that file."""

import asyncio
import json
from typing import Any

import chess

from app.review.encoding import encode_evaluation
from app.review.one_move import judge
from tools.engines import stockfish
from tools.paths import ROOT

CASES = ROOT / "tests" / "review" / "reasons.json"


def position_of(case: dict[str, Any]) -> tuple[chess.Board, chess.Move]:
    """Before the last of its moves, and that move."""
    board = chess.Board(case.get("fen", chess.STARTING_FEN))
    for san in case["moves"].split():
        board.push_san(san)
    return board, board.pop()


async def _record(cases: dict[str, dict[str, Any]]) -> None:
    with stockfish() as engine:
        for name, case in cases.items():
            await engine.new_game()
            move = await judge(engine, *position_of(case))
            case["answers"] = [encode_evaluation(each, whole=True) for each in (move.before, move.reply)]
            explanation = move.explanation(move.color)
            print(f"{name}: {move.grade}. {explanation.text if explanation else ''}")


def main(arguments: list[str]) -> None:
    """With names, only those. What each case `says` is the expected value, and is never rewritten."""
    cases = json.loads(CASES.read_text())
    asyncio.run(_record({name: cases[name] for name in arguments or cases}))
    lines = (f" {json.dumps(name)}: {json.dumps(case)}" for name, case in cases.items())
    CASES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
