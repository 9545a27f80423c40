"""The games that habits are measured on, and their findings."""

import json
import lzma
from collections.abc import Sequence
from pathlib import Path

from app.game.game import Game
from app.habits.findings import Findings, Sides
from app.pgn import Entry, index_pgn, read_entry
from app.pgn.convert import from_pgn
from tools.examining import examine_all


def read_games(path: Path, step: int = 1) -> list[Game]:
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    entries = [item for item in index_pgn(data) if isinstance(item, Entry)]
    return [from_pgn(tree, 0) for entry in entries[::step] for tree in read_entry(entry).games]


def examined(games: Sequence[Game], keep: Path, *, reviewing: bool = False) -> list[tuple[Game, Sides]]:
    """Each game's findings are added to a file in `keep` as they come, so a run can be resumed."""
    keep.mkdir(parents=True, exist_ok=True)
    with (keep / ("reviewed.jsonl" if reviewing else "skimmed.jsonl")).open("a+") as file:
        file.seek(0)
        known = dict(map(json.loads, file))
        new = [game for game in games if game.id not in known]
        for game, sides in zip(new, examine_all(new, reviewing=reviewing), strict=True):
            known[game.id] = sides
            print(json.dumps([game.id, sides]), file=file, flush=True)
    return [
        (game, (Findings.from_json(sides[0]), Findings.from_json(sides[1])))
        for game in games
        if (sides := known[game.id])
    ]
