import chess

from app.game.game import Game, Player
from app.game.result import Reason, Result
from app.library import importing
from app.library.own_openings import OwnTable
from tests.library.test_importing import imported, pgn
from tests.tab import Tab


def save(profile, line, *, winner=None, side=chess.WHITE):
    players = [Player("Me", profile=profile.id), Player("Other")]
    game = Game(line, 0, *(players if side else reversed(players)))
    for san in line.split():
        game.record(game.board.parse_san(san))
    game.result = None if winner is None else Result(winner, Reason.RESIGNATION)
    profile.games.save(game)
    return game


async def rows(table, line="", side=None):
    async for _ in table.refresh():
        pass
    board = chess.Board()
    for san in line.split():
        board.push_san(san)
    return [(board.san(c.move), c.games, c.white, c.black) for c in table.continuations(board, side)]


async def test_move_orders_add_up_and_a_side_can_be_chosen():
    profile = (library := Tab().library).profile
    save(profile, "e4 e5 Nf3 Nc6 Bb5", winner=chess.WHITE)
    save(profile, "Nf3 Nc6 e4 e5 Bb5", winner=chess.BLACK, side=chess.BLACK)
    save(profile, "e4 e5 Nf3 Nc6 Bc4")
    table = OwnTable(library)
    assert await rows(table, "e4 e5 Nf3 Nc6") == [("Bb5", 2, 1, 1), ("Bc4", 1, 0, 0)]
    assert await rows(table, "e4 e5 Nf3 Nc6", chess.BLACK) == [("Bb5", 1, 0, 1)]


async def test_a_game_that_repeats_a_position_counts_once():
    profile = (library := Tab().library).profile
    save(profile, "Nf3 Nf6 Ng1 Ng8 Nf3")
    assert await rows(OwnTable(library)) == [("Nf3", 1, 0, 0)]


async def test_changed_and_deleted_games_are_followed():
    profile = (library := Tab().library).profile
    kept, deleted = save(profile, "e4"), save(profile, "d4")
    table = OwnTable(library)
    assert len(await rows(table)) == 2
    kept.resign(chess.BLACK, 0)
    profile.games.save(kept)
    profile.games.delete(deleted.id)
    assert await rows(table) == [("e4", 1, 1, 0)]


def count_reads(monkeypatch, library):
    read, parts = [], library.parts
    monkeypatch.setattr(library, "parts", lambda ids, decode: read.extend(ids) or parts(ids, decode))
    return read


async def test_a_large_import_needs_no_game_read_again_under_a_name_that_is_claimed_later(monkeypatch):
    monkeypatch.setattr(importing, "CHECKED_AT_ONCE", 0)
    lines = "1. e4 e5 2. Nf3 Nc6 3. Bb5", "1. Nf3 Nc6 2. e4 { [%clk 0:01:00] } 2... e5 3. Bb5", "1. e4 Ke7"
    await imported(tab := Tab(), "".join(map(pgn, lines)))
    tab.library.identity.answer_names({"Ben": True})
    read, table = count_reads(monkeypatch, tab.library), OwnTable(tab.library)
    assert await rows(table, "e4 e5 Nf3 Nc6", chess.BLACK) == [("Bb5", 2, 2, 0)]
    assert await rows(table, "e4") == [("e5", 1, 1, 0)]
    assert read == []


async def test_a_database_of_many_players_is_left_until_one_of_them_is_claimed(monkeypatch):
    monkeypatch.setattr(importing, "CHECKED_AT_ONCE", 0)
    games = (pgn("1. d4", White=f"White {number}", Black=f"Black {number}") for number in range(30))
    job = await imported(tab := Tab(), "".join(games))
    tab.library.identity.answer_names({"White 29": True})
    read = count_reads(monkeypatch, tab.library)
    assert await rows(OwnTable(tab.library)) == [("d4", 1, 1, 0)]
    assert read == job.ids[-1:]
