import random
from datetime import UTC, datetime

import chess
import pytest

from app.game.clock import TimeControl
from app.game.dates import Precision, played_at
from app.game.game import Game, Player
from app.game.result import Reason, Result
from app.library.importing import index_files
from app.pgn import Problem, read_entry, read_pgn, write_pgn
from app.pgn.convert import from_pgn, to_pgn
from app.store.backend import MemoryBackend
from app.store.profiles import Store
from app.store.records import Records

NOW = 1_700_000_000
ANNOTATED = """[Event "Club"] [White "player"] [Black "?"] [Date "1858.12.20"] [WhiteElo "1500"] [ECO "C20"]
[TimeControl "60+1"] 1. e4! {Good [%clk 0:00:58]} (1. d4 d5) e5 2. -- Nc6 *"""


def tree_of(text):
    return read_pgn(text).games[0]


def test_a_played_game_is_exported_with_its_clocks_and_reads_back():
    board = chess.Board.from_chess960_pos(1)
    game = Game("a", NOW, Player('Ann "A"', rating=1400), Player("Bo"), board, TimeControl(180, 2), "Final")
    game.play(chess.Move.from_uci("e2e4"), NOW)
    game.play(chess.Move.from_uci("e7e5"), NOW + 4.5)
    game.check_flag(NOW + 999)
    text = write_pgn(to_pgn(game, UTC))
    assert '[Date "2023.11.14"]' in text
    assert "1. e4 { [%clk 0:03:02] } 1... e5 { [%clk 0:02:57.5] } 0-1" in text
    again = from_pgn(tree_of(text), NOW)
    for field in ("white", "black", "title", "time_control", "plies", "board"):
        assert getattr(again, field) == getattr(game, field)
    assert again.result == Result(chess.BLACK, Reason.TIMEOUT)


def test_an_imported_game_is_stored_once_and_exported_whole():
    backend = MemoryBackend()
    first, second = (Store(Records(backend), lambda: NOW, random.Random(0)).profile("main") for _ in range(2))
    first.games.save(game := from_pgn(tree_of(ANNOTATED), NOW))
    assert (game.white, game.black) == (Player("player", rating=1500), Player("Black"))
    assert datetime.fromtimestamp(game.started, UTC).year == 1858
    stored = second.games.load(from_pgn(tree_of(ANNOTATED), NOW + 1).id)
    assert from_pgn(tree_of(f'[Opening "Open Game"] {ANNOTATED}'), NOW).id == game.id
    assert write_pgn(to_pgn(stored)) == write_pgn(tree_of(ANNOTATED))


def test_an_imported_game_that_is_played_on_and_renamed_keeps_its_notes():
    game = from_pgn(tree_of(ANNOTATED), NOW)
    game.undo(NOW, 3)
    game.record(chess.Move.from_uci("c7c5"))
    game.title = "Two\nlines"
    tree = to_pgn(game)
    assert [node.san() for node in tree.mainline()] == ["e4", "c5"]
    assert (tree.headers["Event"], tree.headers["ECO"], tree.next().nags) == ("Two lines", "C20", {1})
    assert [node.san() for node in tree.next().variations] == ["c5", "e5"]


@pytest.mark.parametrize("tag", ['Date "????.??.??"', 'WhiteElo "²"', 'TimeControl "40/7200:3600"'])
def test_odd_tags_fall_back(tag):
    game = from_pgn(tree_of(f"[{tag}] 1. e4 {{[%clk {'9' * 30}:00:00]}}"), NOW)
    assert (game.started, game.white.rating, bool(game.time_control)) == (NOW, None, False)
    assert game.plies[0].clock is None


@pytest.mark.parametrize(
    ("date", "day", "precision"),
    [
        ("1959.??.??", "1959-01-01", Precision.YEAR),
        ("1959.03.??", "1959-03-01", Precision.MONTH),
        ("2003.04.31", "2003-04-01", Precision.MONTH),
        ("2003-4-5", "2003-04-05", Precision.DAY),
        ("25.12.2003", "2003-12-25", Precision.DAY),
        ("03/04/2003", "2003-01-01", Precision.YEAR),
        ("4 March 2025", "2025-03-04", Precision.DAY),
        ("Tue Mar 04 2025 19:12:40 GMT+0000 (Coordinated Universal Time)", "2025-03-04", Precision.DAY),
    ],
)
def test_a_date_says_as_much_as_is_known(date, day, precision):
    time, found = played_at({"Date": date})
    assert (datetime.fromtimestamp(time, UTC).date().isoformat(), found) == (day, precision)


@pytest.mark.parametrize("command", ["clk {}:00:00", "emt {}:00:00", "eval #{}"])
def test_a_number_too_long_to_compute_with_stays_as_text(command):
    command = command.format("9" * 5000)
    tree = tree_of(f"1. e4 {{[%{command}]}} *")
    assert tree.next().eval() is None
    assert tree.next().comments == [f"[{command}]"]
    assert [(ply.clock, ply.spent) for ply in from_pgn(tree, NOW).plies] == [(None, None)]


def test_of_several_files_each_problem_names_its_own():
    files = [
        ("good.pgn", b"1. e4 e5 *"),
        ("latin.pgn", '[White "Müller"]\n1. e4 Ke3 *'.encode("cp1252")),
        ("saves.json", b'{"format": "kibitz-backup", "version": 1, "records": {}}'),
    ]
    told = [
        str(problem)
        for item in index_files(files)
        for problem in ([item] if isinstance(item, Problem) else read_entry(item).problems)
    ]
    assert [text.split(":")[0] for text in told] == ["“latin.pgn”", "“saves.json”"]
    assert "Ke3" in told[0] and "backup" in told[1]


@pytest.mark.parametrize(
    "text",
    [
        '[FEN "4k3/8/8/8/8/8/4r3/4K3 w - - 0 1"] 1. Kxe2 *',
        '[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"] 1. Qg6 *',
        "1. f3 e5 2. g4 Qh4# *",
        "1. e4 e5 *",
    ],
)
def test_an_export_is_known_again_though_the_rules_gave_it_a_result(text):
    game = from_pgn(tree_of(text), NOW)
    assert from_pgn(tree_of(write_pgn(to_pgn(game))), NOW).id == game.id
