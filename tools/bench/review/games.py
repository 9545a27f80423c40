"""The games that the review is measured on, and their reviews."""

import argparse
import itertools
import json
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


def read_games(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            yield game


async def reviewed_games(options: argparse.Namespace, engine: UciEngine) -> AsyncIterator[Reviewed]:
    """With `--keep`, each review is saved as it ends, and a later run starts from it."""
    book = shipped_book()
    numbered = enumerate(read_games(options.pgn), 1)
    for number, game in itertools.islice(numbered, options.skip, options.skip + options.games):
        kept: Path | None = options.keep and options.keep / f"{number}.json"
        data = json.loads(kept.read_text()) if kept and kept.exists() else None
        review = encoding.decode(game.end().board(), data)
        review.consult(book)
        await engine.new_game()
        await analyse(review, engine)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(encoding.encode(review)))
        yield Reviewed(number, game, review)
