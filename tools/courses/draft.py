"""Prints shipped puzzles as exercises that lack only their words, each with the likeliest wrong try."""

import argparse
import asyncio
import random

import chess

from app.core.positions import continued, numbered_san
from app.human.model import move_odds
from app.motifs.mates import find_mate_patterns
from app.train.puzzle import Puzzle, read_puzzles
from app.uci.interface import Engine, Limit
from tools.compile.native import natively
from tools.courses.files import course_texts
from tools.engines import stockfish
from tools.puzzles.publish import PUZZLES

_LIMIT = Limit(nodes=20_000)


async def _draft(engine: Engine, puzzle: Puzzle) -> str:
    mistake, *line = puzzle.line()
    board = continued(puzzle.board(), [mistake])
    wrong = next((move for move in move_odds(board, puzzle.rating) if move != line[0]), None)
    parts = [
        f"rated {puzzle.rating}: {' '.join(puzzle.themes)}; after {numbered_san(puzzle.board(), mistake)}",
        board.fen(),
        *(
            f"{name}: {_men(board, color)}"
            for name, color in (("White", chess.WHITE), ("Black", chess.BLACK))
        ),
        f"solution: {board.variation_san(line)}",
    ]
    if wrong and not (tried := continued(board, [wrong])).is_game_over():
        answer = (await engine.search(tried, _LIMIT)).lines[0]
        score = answer.score.pov(board.turn)
        parts.append(f"likely wrong try: {board.variation_san([wrong, *answer.moves[:3]])} ({score})")
    patterns = [found.pattern for found in find_mate_patterns(continued(board, line))]
    return "\n".join([*parts, *(f"mate: {pattern}" for pattern in patterns), ""])


def _men(board: chess.Board, color: chess.Color) -> str:
    return " ".join(
        f"{chess.piece_symbol(kind).upper().strip('P')}{chess.square_name(square)}"
        for kind in reversed(chess.PIECE_TYPES)
        for square in board.pieces(kind, color)
    )


async def _print(puzzles: list[Puzzle]) -> None:
    with stockfish() as engine:
        for puzzle in puzzles:
            print(await _draft(engine, puzzle), flush=True)


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool courses.draft", description=__doc__)
    parser.add_argument("themes", nargs="*", help="it must have them all")
    parser.add_argument("--ratings", nargs=2, type=int, default=[600, 1500], metavar=("FROM", "TO"))
    parser.add_argument("--moves", nargs=2, type=int, default=[1, 3], metavar=("FROM", "TO"), help="to find")
    parser.add_argument("--men", type=int, default=24, help="at most so many on the board")
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    taught = "".join(course_texts().values())
    fitting = [
        puzzle
        for puzzle in read_puzzles(PUZZLES.read_text("utf-8"))
        if set(options.themes) <= set(puzzle.themes)
        and options.ratings[0] <= puzzle.rating <= options.ratings[1]
        and options.moves[0] <= len(puzzle.moves) // 2 <= options.moves[1]
        and sum(map(str.isalpha, puzzle.fen.split()[0])) <= options.men
    ]
    random.Random(options.seed).shuffle(fitting)
    new = (each for each in fitting if continued(each.board(), each.line()[:1]).board_fen() not in taught)
    chosen = [puzzle for puzzle, _ in zip(new, range(options.count), strict=False)]
    asyncio.run(_print(sorted(chosen, key=lambda puzzle: puzzle.rating)))
