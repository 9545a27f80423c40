"""Large files for the benchmarks of storage."""

import lzma
import random
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import chess
import chess.pgn

from app.pgn import write_pgn

PLAYER = "Player"


def repertoire(variations: int) -> str:
    """One game with so many variations, each of one to five random moves, which branch in the first 24."""
    rng, game = random.Random(1), chess.pgn.Game()
    places: list[tuple[chess.pgn.GameNode, chess.Board]] = [(game, chess.Board())]
    count = -1
    while count < variations:
        node, board = rng.choice(places)
        board, is_new = board.copy(stack=False), False
        for _ in range(40 if count < 0 else rng.randint(1, 5)):
            if not (moves := [move for move in board.legal_moves if move not in node]):
                break
            board.push(move := rng.choice(moves))
            if node.variations or count < 0 or is_new:
                node, is_new = node.add_variation(move), True
                if board.ply() < 24:
                    places.append((node, board.copy(stack=False)))
            else:
                break
        count += is_new
    return write_pgn(game)


def online_games(table: Path) -> Iterator[str]:
    """Real games, as Lichess exports one person's. Names, dates, openings and clocks are made up."""
    rng = random.Random(1)
    with lzma.open(table, "rt") as lines:
        for number, line in enumerate(lines):
            *cells, moves = line.rstrip("\n").split("\t")
            if not cells[0].isdigit():
                continue
            white_elo, black_elo, _, result = cells[:4]
            names = [PLAYER, f"opponent{number}"][:: rng.choice([1, -1])]
            tags = {
                "Event": "Rated rapid game",
                "Site": f"https://lichess.org/{number:08}",
                "Date": f"{date(2015, 1, 1) + timedelta(days=number // 6):%Y.%m.%d}",
                "White": names[0],
                "Black": names[1],
                "Result": result,
                "WhiteElo": white_elo,
                "BlackElo": black_elo,
                "TimeControl": "600+0",
                "Opening": f"{moves.split()[0]} Game",
            }
            left, parts = [600, 600], []
            for ply, san in enumerate(moves.split()):
                seconds = left[ply % 2] = max(1, left[ply % 2] - rng.randrange(14))
                dots = "..." if ply % 2 else "."
                parts.append(
                    f"{ply // 2 + 1}{dots} {san} {{ [%clk 0:{seconds // 60:02}:{seconds % 60:02}] }}"
                )
            heading = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
            yield f"{heading}\n{' '.join(parts)} {result}\n\n"
