"""The games that the review is measured on, and their reviews."""

import argparse
import itertools
import json
import lzma
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path

import chess.pgn

from app.review import Review, analyse, encoding
from app.uci.client import UciEngine
from tools.commands.review import shipped_book


@dataclass(frozen=True)
class Reviewed:
    number: int
    game: chess.pgn.Game
    review: Review


def read_games(path: Path, skip: int = 0, step: int = 1) -> Iterator[tuple[int, chess.pgn.Game]]:
    """With their numbers in the file, from 1."""
    with lzma.open(path, "rt") if path.suffix == ".xz" else path.open(encoding="utf-8") as file:
        for index in itertools.count():
            if index < skip or (index - skip) % step:
                if not chess.pgn.skip_game(file):
                    return
            elif game := chess.pgn.read_game(file):
                yield index + 1, game
            else:
                return


async def reviewed_games(options: argparse.Namespace, engine: UciEngine) -> AsyncIterator[Reviewed]:
    """With `--keep`, each review is saved as it ends, and a later run starts from it."""
    book = shipped_book()
    for number, game in itertools.islice(read_games(options.pgn, options.skip, options.step), options.games):
        kept: Path | None = options.keep and options.keep / f"{number}.json"
        data = json.loads(kept.read_text()) if kept and kept.exists() else None
        review = encoding.decode(game.end().board(), data)
        review.consult(book)
        review.is_complete = False  # changed rules may have new questions
        await engine.new_game()
        await analyse(review, engine)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(encoding.encode(review)))
        yield Reviewed(number, game, review)
