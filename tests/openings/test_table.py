import random

import chess
import pytest

from app.openings.table import Continuation, OpeningTable, pack_table, position_key
from tools.openings.table import count_positions, read_scores
from tools.paths import DATA

SHIPPED = (DATA / "openings.bin").read_bytes()


def after(line):
    board = chess.Board()
    for san in line.split():
        board.push_san(san)
    return board


def rows(table, line):
    board = after(line)
    return [(board.san(c.move), c.games, c.white, c.draws, c.black) for c in table.continuations(board)]


def counted(*games):
    return OpeningTable(pack_table(count_positions(list(read_scores(games)), 2)))


def test_move_orders_add_up_most_played_first():
    table = counted(
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 1-0",
        "1. Nf3 Nc6 2. e4 e5 3. Bb5 0-1",
        "1. e3 e6 2. e4 e5 3. Nf3 Nc6 4. Bb5 1/2-1/2",
    )
    assert rows(table, "e4 e5 Nf3 Nc6") == [("Bb5", 2, 0, 1, 1), ("Bc4", 1, 1, 0, 0)]


def test_a_game_that_repeats_a_position_counts_once():
    table = counted("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 1-0", "1. Nf3 0-1")
    assert rows(table, "") == [("Nf3", 2, 1, 0, 1)]


def test_a_position_of_one_game_is_left_out():
    assert rows(counted("1. e4 e5 1-0", "1. d4 d5 0-1"), "e4") == []


def test_whatever_is_packed_is_found_again():
    chance = random.Random(1)
    board, expected = chess.Board(), {}
    while len(expected) < 200:
        if board.is_game_over():
            board.reset()
        move = chance.choice(list(board.legal_moves))
        counts = [chance.choice([0, 1, 127, 128, 16_384, 3_000_000]) for _ in range(3)]
        expected[position_key(board)] = (board.copy(stack=False), [Continuation(move, sum(counts), *counts)])
        board.push(move)
    table = OpeningTable(pack_table({key: entries for key, (_, entries) in expected.items()}))
    assert all(table.continuations(position) == entries for position, entries in expected.values())
    assert table.continuations(chess.Board.empty()) == []


@pytest.mark.parametrize("data", [b"", b"<html>", SHIPPED[:1000], SHIPPED[:-50_000]], ids=len)
def test_other_or_cut_off_data_is_refused(data):
    with pytest.raises(ValueError, match="opening table"):
        OpeningTable(data)


def test_the_shipped_table():
    table = OpeningTable(SHIPPED)
    assert len(table) >= 50_000
    assert len(SHIPPED) <= 2_000_000
    assert [row[0] for row in rows(table, "")[:4]] == ["e4", "d4", "Nf3", "c4"]
    assert rows(table, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6")[0][0] == "O-O"
    assert rows(table, "a4 h5 Ra3 Rh6") == []
