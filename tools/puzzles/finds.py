"""The miner's raw output: one JSON object a line, appended as it is found."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Find:
    fen: str
    moves: str  # in UCI; the mistake comes first
    gap: int  # the least that a solver's move beats the second best by, in points of win%
    source: str
    lead: str
    game: int


def append_find(path: Path, find: Find) -> None:
    with path.open("a", encoding="utf-8") as file:
        # The line break comes first, to close a line that a stopped run has cut.
        file.write("\n" + json.dumps(asdict(find)))


def read_finds(path: Path) -> list[Find]:
    if not path.exists():
        return []
    lines = path.read_text(encoding="utf-8").splitlines()
    return [Find(**json.loads(line)) for line in lines if line.endswith("}")]
