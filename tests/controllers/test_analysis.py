import chess
import chess.pgn

from app.controllers.analysis import AnalysisController
from app.controllers.analysis_sources import find_draft
from app.controllers.engine_lines import Activity
from app.library.drafts import Drafts
from app.pgn import parse_link
from tests.games import EASY, game_after
from tests.tab import Tab, play, wait


async def open_analysis(tab, source="", ply=None):
    scope, drafts = tab.enter(), Drafts(tab.profile, tab.now, tab.store.new_id)
    return AnalysisController(tab, scope, drafts, await find_draft(tab, drafts, source, ply))


def moves(analysis):
    return analysis.tree.game.accept(chess.pgn.StringExporter(headers=False, columns=None))


def undo(tab):
    tab.notices[-1].action[1]()


async def test_edits_and_the_place_outlast_a_reload():
    analysis = await open_analysis(tab := Tab())
    play(analysis.board, "e4 e5")
    analysis.board.step(-1)
    play(analysis.board, "c5")
    analysis.annotate("sharp", 5)
    analysis.board.flip()
    again = await open_analysis(tab.reloaded())
    assert moves(again) == "1. e4 e5 ( 1... c5 $5 { sharp } ) *"
    assert (again.tree.path, again.board.bottom) == ([0, 1], chess.BLACK)


async def test_undo_of_a_deletion_merges_with_what_was_played_again():
    analysis = await open_analysis(tab := Tab())
    play(analysis.board, "e4 e5 Nf3 Nc6")
    analysis.board.seek(2)
    analysis.annotate("solid", None)
    analysis.delete()
    play(analysis.board, "e5 Bc4")
    undo(tab)
    assert moves(analysis) == "1. e4 e5 { solid } 2. Bc4 ( 2. Nf3 Nc6 ) *"
    assert analysis.board.cursor.sans[: analysis.board.cursor.ply] == ["e4", "e5"]


async def test_undo_works_after_the_screen_was_left():
    analysis = await open_analysis(tab := Tab())
    play(analysis.board, "e4 e5")
    analysis.delete()
    tab.enter()
    undo(tab)
    assert moves(await open_analysis(tab)) == "1. e4 e5 *"


async def test_the_engine_follows_the_board_and_remembers_what_it_found():
    analysis = await open_analysis(tab := Tab(), chess.Board("6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w"))
    await wait()
    analysis.play_best()
    assert analysis.engine.activity is Activity.NO_MOVES
    analysis.board.step(-1)
    await wait()
    assert (analysis.engine.activity, len(tab.engines[0].searched)) == (Activity.RESTING, 1)
    analysis.engine.turn(False)
    assert analysis.engine.score is None


async def test_a_game_opens_from_ones_own_side_and_a_bad_link_loses_nothing():
    tab = Tab(game_after("d4 d5 c4", white=EASY))
    analysis = await open_analysis(tab, "one", 2)
    assert (analysis.board.cursor.ply, analysis.board.bottom) == (2, chess.BLACK)
    after = await open_analysis(tab, parse_link("#fen=8/8/8/8/8/8/8/K7_w"))
    assert after.board.position == analysis.board.position and "Black has no king" in tab.said
