"""Each case names a list of findings, and what one entry `has` or every entry `lacks`."""

import json
import re
from pathlib import Path

import chess
import pytest

from app.analysis import analyze_development, analyze_tactics

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


def mirrored(value):
    """The same statement about the board with the ranks reversed and the colours swapped."""
    if isinstance(value, dict):
        return {mirrored(key): mirrored(item) for key, item in value.items()}
    if isinstance(value, list):
        return [mirrored(item) for item in value]
    if not isinstance(value, str):
        return value
    if value in chess.SQUARE_NAMES:
        return chess.square_name(chess.square_mirror(chess.parse_square(value)))
    if len(value) == 1:
        return value.swapcase()
    return re.sub("white|black", lambda match: "white" if match[0] == "black" else "black", value)


def matches(entry, wanted):
    return all(
        sorted(getattr(entry, key)) == sorted(value)
        if isinstance(value, list)
        else getattr(entry, key) == value
        for key, value in wanted.items()
    )


@pytest.mark.parametrize("mirror", [False, True], ids=["as given", "mirrored"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_case(case, mirror):
    board, wanted = chess.Board(case["fen"]), case.get("has", case.get("lacks"))
    if mirror:
        board, wanted = board.mirror(), mirrored(wanted)
    if case["field"] == "development":
        entries = [analyze_development(board)]
    else:
        entries = getattr(analyze_tactics(board), case["field"])
    assert any(matches(entry, wanted) for entry in entries) == ("has" in case), entries
