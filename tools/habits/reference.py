"""Public games with evaluations, parted into those that give the norms and those that test them."""

import argparse
import lzma
from collections.abc import Iterator

from app.game.game import Game
from app.pgn import Entry, index_pgn, read_entry
from app.pgn.convert import from_pgn
from tools.paths import add_data_argument

_HELD_OUT_EVERY = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser, "--evaluated", "evaluated_games.pgn.xz")
    add_data_argument(parser, "--recent", "lichess_reviewed.pgn")


def reference_games(options: argparse.Namespace, *, held_out: bool) -> Iterator[Game]:
    for data in (lzma.decompress(options.evaluated.read_bytes()), options.recent.read_bytes()):
        entries = (item for item in index_pgn(data) if isinstance(item, Entry))
        for number, entry in enumerate(entries):
            if (number % _HELD_OUT_EVERY == 0) == held_out:
                yield from (from_pgn(tree, 0) for tree in read_entry(entry).games)
