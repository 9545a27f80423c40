"""Preparing for an opponent."""

import asyncio
import random
from collections import Counter

import chess
import pytest

from app.controllers.learn.opponent_search import OpponentSearch
from app.controllers.learn.prepare import PrepareController
from app.controllers.play.computer import Computer
from app.controllers.play.sparring import start_sparring, usual_move
from app.controllers.play.starting import game_to_play, rematch
from app.learn.prepare.tree import GameTree
from app.library.importing import Importer
from app.pgn import index_pgn
from app.sites.games.accounts import SITES
from tests.habits.test_site_games import online
from tests.learn.test_repertoire import line, prepared
from tests.tab import Tab, wait
from tools.stand_in.game_archives import Archived, Archives

LINES = [
    *["1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0"] * 4,
    "1. Nf3 {odd} (1. c4) Nc6 2. e4 e5 3. Bb5 0-1",
    "1. e4 e5 2. Sf3 Sc6 3. Lc4 1/2-1/2",
    *["1. f3 e5 2. g4 a6 0-1"] * 2,
]


def pgn(moves, number, white="Rival", black=""):
    tags = {
        "White": white,
        "Black": black or f"P{number}",
        "WhiteElo": 1800 + number,
        "Result": moves.split()[-1],
    }
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


GAMES = [*(pgn(moves, number) for number, moves in enumerate(LINES)), pgn("1. d4 d5 1-0", 9, "Zed", "RIVAL")]


async def found(tab, way="file"):
    online(Archives("Rival", [Archived(10**9 + n, text) for n, text in enumerate(GAMES)]), tab)
    search, keys = OpponentSearch(tab, tab.enter()), []
    search.chosen.connect(keys.append)
    if way == "file":
        search.read_file("rival", index_pgn("".join(GAMES)))
    elif way == "collection":
        await (job := Importer(tab.library)).add_text("".join(GAMES))
        tab.library.identity.answer_names({"Rival": True})
        search.read_collection(await job.collect("Rival"))
    else:
        search.fetch(way, "rival", 200)
    await wait()
    if search.names:
        search.choose(search.names[0][0])
    return search.opponents.all()[keys[0]]


def sans(moves):
    return chess.Board().variation_san(moves)


@pytest.mark.parametrize("way", ["file", "collection", *SITES])
async def test_every_way_gives_the_same_tree_and_no_game_of_ones_own(way):
    opponent = await found(tab := Tab(), way)
    assert (opponent.name.casefold(), opponent.size, opponent.rating) == ("rival", 9, 1804)
    assert not any(
        side is not None for side in tab.library.identity.sides_of(await tab.library.index()).values()
    )
    prepare = PrepareController(tab, tab.enter(), opponent, chess.WHITE, line("e4 e5 Nf3 Nc6"))
    await wait()
    assert [(each.move.uci(), each.games) for each in prepare.continuations] == [("f1b5", 5), ("f1c4", 1)]
    assert prepare.standing == (6, 0.75)


async def test_it_shows_where_the_repertoire_answers_where_not_and_the_repeated_errors():
    opponent = await found(tab := Tab())
    prepared(tab, "e4 e5 Nf3 Nc6 Bc4 Bc5", side=chess.BLACK)
    prepare = PrepareController(tab, tab.enter(), opponent, chess.WHITE, ())
    await wait()
    assert [(sans(each.moves), each.last.games) for each in prepare.met] == [("1. e4 e5 2. Nf3", 5)]
    assert [sans(each.moves) for each in prepare.unanswered] == ["1. e4 e5 2. Nf3 Nc6 3. Bb5", "1. f3"]
    assert [(sans(each.moves), each.last.games) for each, _ in prepare.errors] == [("1. f3 e5 2. g4", 2)]
    searched = len(tab.engines[0].searched)
    again = PrepareController(tab, tab.enter(), opponent, chess.WHITE, ())
    await wait()
    assert again.errors == prepare.errors and len(tab.engines[0].searched) == searched


async def test_sparring_follows_their_openings_as_often_as_they_do_also_after_a_reload():
    opponent = await found(tab := Tab())
    start_sparring(tab, opponent, chess.WHITE, chess.Board())
    game = rematch(tab := tab.reloaded(), await game_to_play(tab))
    assert (game.white.name, game.white.level) == ("Computer (as Rival)", "rated-1804")
    firsts = Counter([(await usual_move(tab, game)).uci() for _ in range(800)])
    assert firsts == pytest.approx({"e2e4": 500, "f2f3": 200, "g1f3": 100}, abs=60)
    for move in line("e4 a6"):
        game.record(move)
    assert await usual_move(tab, game) is None and await Computer(tab).choose_move(game)


async def test_a_name_that_is_not_there_or_a_file_without_games_is_told():
    tab, _ = online(Archives("Rival", []))
    search = OpponentSearch(tab, tab.enter())
    for start, words in (
        (lambda: search.fetch("lichess", "Nobody", 200), "no player called"),
        (lambda: search.fetch("lichess", "Rival", 200), "no games"),
        (lambda: search.read_file("x", index_pgn("1. e4 *")), "named player"),
    ):
        start()
        await wait()
        assert words in search.problem and not search.opponents.all()


async def test_growing_that_is_broken_off_counts_each_game_once(monkeypatch):
    monkeypatch.setattr("app.core.slices._SLICE_SECONDS", -1)
    rng, games = random.Random(1), []
    for _ in range(40):
        board = chess.Board()
        moves = [board.san_and_push(rng.choice(list(board.legal_moves)[:3])) for _ in range(6)]
        games.append(" ".join(["1-0", *moves]))
    tree = GameTree([*games, "1-0 e2e5", "1-0 0000", "1-0 Qz9", ""], chess.WHITE)
    while not tree.is_whole:
        task = asyncio.ensure_future(tree.grow_past(99))
        for _ in range(3):
            await wait(0)
        task.cancel()
    assert sum(each.games for node in tree.nodes.values() for each in node.continuations) == 240
