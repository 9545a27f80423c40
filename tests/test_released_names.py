"""The released manual, followed as an outside program would: by its own paths and arguments."""

import asyncio
import importlib
import random

import chess
import pytest

from app.ui import routes

OFFERED = {
    "app.ai": "STYLES Opponent Style",
    "app.analysis": "analyze_tactics analyze_material analyze_pawn_structure analyze_king_safety "
    "analyze_development analyze_activity get_piece_value line_motifs line_themes Motif",
    "app.game.result": "Reason Result",
    "app.levels": "LEVELS",
    "app.openings.names": "Opening OpeningNames",
    "app.openings.table": "Continuation OpeningTable",
    "app.pgn": "Entry FenError Problem Reading fen_link game_file_name index_pgn parse_link "
    "pgn_link read_entry read_fen read_pgn safe_file_name write_pgn",
    "app.pgn.convert": "from_pgn to_pgn",
    "app.review": "Explanation Grade Phase Review ReviewError ReviewedMove analyse is_reviewed "
    "load_review progress review_game",
    "app.store.envelope": "VERSION unseal",
    "app.uci.interface": "Engine EngineError Limit Line SearchResult",
    "tools.engines": "kibitz_engine stockfish",
}


@pytest.mark.parametrize("module", OFFERED)
def test_a_released_name_can_be_imported(module):
    found = importlib.import_module(module)
    assert [name for name in OFFERED[module].split() if not hasattr(found, name)] == []


def test_a_program_reads_stores_reviews_and_writes_a_game():
    from app.openings.table import OpeningTable
    from app.pgn import read_pgn, write_pgn
    from app.pgn.convert import from_pgn, to_pgn
    from app.review import load_review, review_game
    from app.store.backend import MemoryBackend
    from app.store.profiles import Store
    from app.store.records import Records
    from app.uci.interface import Limit
    from tools.engines import stockfish
    from tools.paths import DATA

    profile = Store(Records(MemoryBackend()), lambda: 0, random.Random(0)).last_profile()
    tree = read_pgn('[Black "Player"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#').games[0]
    game = from_pgn(tree, 0)

    async def review():
        with stockfish() as engine:
            assert (await engine.search(game.position(6), Limit(depth=3))).move == game.plies[6].move
            await review_game(game, engine, book=OpeningTable((DATA / "openings.bin").read_bytes()))

    asyncio.run(review())
    profile.games.save(game)
    (move,) = load_review(profile.games.load(game.id)).mistakes(chess.BLACK)
    assert game.extras["review"]
    assert (move.ply, move.grade, move.phase, move.theme) == (6, "blunder", "opening", "mateIn1")
    assert "Qxf7#" in move.explanation(chess.BLACK).text and move.best_line
    assert "4. Qxf7# 1-0" in write_pgn(to_pgn(game))


@pytest.mark.parametrize(
    "address",
    [
        *(
            "play",
            "play/a1",
            "review/a1",
            "review/a1/7",
            "analyse",
            "analyse/a1/0",
            "editor/8/8/8/8/8/8/8/K7_w",
        ),
        *(
            "openings/e2e4,c7c5",
            "puzzles",
            "puzzles/due",
            "puzzles/theme/fork",
            "puzzles/id/kz-1",
            "puzzles/game/a1",
        ),
        *(
            "repertoire",
            "repertoire/black/e2e4",
            "lesson/pieces/1",
            "today/hanging",
            "progress",
            "games",
            "import",
            "profile",
            "settings",
            "about",
            "friend/link",
            "friend/paste",
            "live/a1",
            "link/a1",
        ),
    ],
)
def test_a_released_address_leads_to_itself(address):
    assert routes.parse_address(address).address == address


def test_released_links_keep_what_they_carry():
    assert routes.parse_address("fen=8/8") == routes.Analyse(fragment="fen=8/8")
    assert routes.parse_address("friend=Kibitz1xab") == routes.Friend(code="Kibitz1xab")
    assert routes.parse_address("nowhere/1") == routes.Play()
