"""The build that is shipped, inside Pyodide."""

import ast
import itertools
import subprocess
import sysconfig

import chess
import chess.engine
import pytest

from tests.engine.helpers import TANGLED
from tools.compile import engine_files, package
from tools.compile.pyodide import pyodide_command
from tools.compile.translate import TranslationError, translate

SEARCHES = f"""\
setoption name Hash value 1
position fen {TANGLED}
go nodes 1500
position fen 8/5pk1/6p1/3P4/1p6/6PK/8/8 w - - 0 50
go depth 9
position fen 8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1
go depth 4
setoption name UCI_Chess960 value true
setoption name MultiPV value 2
position fen 1rk3r1/ppp3pp/2n2b2/4p3/8/2N2N2/PPP3PP/R4KR1 w GAgb - 0 1 moves f1g1
go depth 4
"""


def answers(command, script):
    """Each search's last `info` line, without its timing, and its move."""
    lines = subprocess.run(
        command, input=script, text=True, capture_output=True, check=True
    ).stdout.splitlines()
    found = []
    for info, line in itertools.pairwise(lines):
        if line.startswith("bestmove"):
            found.append((info.partition(" nps ")[0], info.partition(" pv ")[2], line))
    return found


def test_compiled_and_interpreted_search_the_same_nodes():
    assert "app/engine/core.abi3.so" in engine_files()
    compiled = answers(pyodide_command(), SEARCHES)
    assert len(compiled) == 4
    assert all(" nodes " in info for info, _, _ in compiled)
    assert compiled == answers(pyodide_command(compiled=False), SEARCHES)


@pytest.fixture(scope="module")
def gui():
    with chess.engine.SimpleEngine.popen_uci(pyodide_command(), timeout=120) as engine:
        yield engine


@pytest.mark.parametrize("level", ["first-steps", "easy", "full"])
@pytest.mark.parametrize("pieces", ["3QK3", "R3K3", "2B1KB2"])
def test_a_bare_king_is_mated(gui, pieces, level):
    board = chess.Board(f"8/8/8/4k3/8/8/8/{pieces} w - - 0 1")
    while not board.is_game_over() and not board.is_fifty_moves():
        hunter = board.turn == chess.WHITE
        limit = chess.engine.Limit(nodes=15000 if hunter else 2000)
        board.push(gui.play(board, limit, game=board, options={"Level": level if hunter else "full"}).move)
    assert board.is_checkmate()


def test_without_headers_the_sources_are_shipped_and_the_cure_is_named(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(package, "_CACHE", tmp_path)
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path))
    files = engine_files()
    assert "app/engine/search.py" in files
    assert not any(name.endswith(".so") for name in files)
    assert "python3-dev" in capsys.readouterr().err


def test_a_name_in_two_modules_is_refused():
    module = "__all__ = []\ndef twin() -> int:\n    return 1"
    with pytest.raises(TranslationError, match="twin"):
        translate([ast.parse(module), ast.parse(module)])
