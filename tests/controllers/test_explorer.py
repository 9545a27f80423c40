import chess
import pytest

from app.controllers.learn.explorer import ExplorerController, Source
from app.openings.data import OpeningData
from app.openings.names import Opening
from app.uci.interface import EngineError
from tests.tab import Tab, load_openings, wait
from tools.paths import DATA


async def exploring(line, tab=None):
    tab, board = tab or Tab(), chess.Board()
    tab.openings = OpeningData(load_openings)
    explorer = ExplorerController(tab, tab.enter(), [board.push_san(san) for san in line.split()])
    await wait()
    return explorer


def test_the_amateurs_table_stays_small():
    assert (DATA / "amateur-openings.bin").stat().st_size <= 1_000_000


@pytest.mark.parametrize(
    "line",
    [
        "e4 e5 Qh5 Nc6 Bc4 g6 Qf3 Nf6 g4 Nd4",
        "e4 e5 Nf3 Nf6 Nxe5 Nc6 Nxc6 dxc6 d3 Bc5 Bg5 Nxe4",
        "d4 e5 dxe5 Nc6 Nf3 Qe7 Bf4 Qb4+ Bd2 Qxb2 Bc3 Bb4",
    ],
)
async def test_amateurs_lines_are_never_blank(line):
    explorer = await exploring(line)
    for source in (Source.MASTERS, Source.AMATEURS):
        explorer.choose_source(source)
        for ply in range(len(line.split()) + 1):
            explorer.board.seek(ply)
            await wait()
            assert bool(explorer.continuations) != bool(explorer.odds)
            assert explorer.continuations or ply > 6
            assert set(explorer.odds) <= set(explorer.board.position.legal_moves)


async def test_odds_for_a_position_that_was_left_never_arrive():
    explorer = await exploring("a4 h5 Ra3 Rh6")
    assert explorer.odds
    explorer.board.step(-1)
    explorer.board.seek(0)
    await wait()
    assert not explorer.odds and explorer.shown_source is Source.MASTERS


async def test_an_engine_that_fails_is_named_and_asked_once():
    tab, asked = Tab(), []

    async def failing(board, rating):
        asked.append(rating)
        raise EngineError("It stopped.")

    tab.opponent.move_odds = failing
    assert (await exploring("a4 h5 Ra3 Rh6", tab)).problem == "It stopped."
    assert len(asked) == 1


async def test_a_row_names_only_what_is_new():
    explorer, e4 = await exploring(""), chess.Move.from_uci("e2e4")
    assert explorer.name_after(e4, None) == "King's Pawn: Main"
    assert explorer.name_after(e4, Opening("B00", "King's Pawn", ())) == "Main"
    assert explorer.name_after(e4, Opening("B00", "King's Pawn: Main", ())) == ""
    assert explorer.name_after(chess.Move.from_uci("a2a3"), None) == ""
