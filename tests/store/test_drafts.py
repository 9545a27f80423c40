import itertools
import random

import chess
import pytest

from app.game.tree import MoveTree
from app.library.drafts import Draft, Drafts
from app.pgn import read_pgn
from app.store.backend import MemoryBackend
from app.store.profiles import Store
from app.store.records import Records


@pytest.fixture
def store():
    return Store(Records(MemoryBackend({})), itertools.count().__next__, random.Random(0))


@pytest.fixture
def drafts(store):
    return Drafts(store.last_profile(), store.now, store.new_id)


def edit(drafts, draft, san):
    draft.tree.play(draft.tree.board.parse_san(san))
    drafts.save_edit(draft)
    return draft


def titles(drafts):
    return [entry.title for entry in drafts.recent().values()]


def test_a_draft_comes_back_at_the_same_move_and_way_up(drafts):
    draft = Draft(MoveTree(read_pgn("1. e4 e5 (1... c5 2. Nf3) *").games[0], [0, 1]), chess.BLACK)
    drafts.save_place(draft)
    again = drafts.last()
    assert (again.tree.path, again.bottom, str(again.tree.game)) == (
        [0, 1],
        chess.BLACK,
        str(draft.tree.game),
    )


def test_looking_at_something_else_loses_no_analysis(drafts):
    edit(drafts, Draft(MoveTree()), "d4")
    drafts.save_place(Draft(MoveTree(read_pgn("1. e4 *").games[0])))
    assert titles(drafts) == ["1. d4"]
    assert drafts.last().tree.game.next().san() == "e4"


def test_two_tabs_keep_both_versions(drafts):
    one = edit(drafts, Draft(MoveTree()), "e4")
    two, idle = drafts.load(one.id), drafts.load(one.id)
    edit(drafts, one, "e5")
    edit(drafts, two, "c5")
    drafts.save_place(idle)
    assert titles(drafts) == ["1. e4 c5", "1. e4 e5"]


def test_none_makes_way_for_a_new_one(drafts):
    ids = [edit(drafts, Draft(MoveTree()), "e4").id for _ in range(30)]
    assert list(drafts.recent()) == ids[::-1]


@pytest.mark.parametrize("stored", [7, {"pgn": 7}, {"pgn": "no game here"}])
def test_an_entry_that_makes_no_sense_is_no_draft(store, drafts, stored):
    store.last_profile().document("analyses").set("x", stored)
    assert drafts.load("x") is None


def test_a_game_with_a_null_move_is_kept(drafts):
    drafts.save_edit(Draft(MoveTree(read_pgn("1. e4 -- 2. d4 *").games[0])))
    assert [entry.title for entry in drafts.recent().values()] == ["1. e4"]
    assert [node.san() for node in drafts.last().tree.game.mainline()] == ["e4", "--", "d4"]
