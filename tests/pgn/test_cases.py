import json
from pathlib import Path

import pytest

from app.pgn import read_pgn

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_case(case):
    reading = read_pgn(case["text"].encode(case["encoding"]))
    assert [" ".join(node.san() for node in game.mainline()) for game in reading.games] == case["games"]
    assert bool(reading.problems) == case["problem"]
    if "white" in case:
        assert reading.games[0].headers["White"] == case["white"]
