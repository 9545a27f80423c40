import chess
import chess.pgn

from app.controllers.analyse.analysis import AnalysisController
from app.controllers.analyse.analysis_sources import find_draft
from app.controllers.analyse.engine_lines import Activity
from app.game.score_sheet import sheet_in_view
from app.library.chapters import find_chapter
from app.library.drafts import Drafts
from app.library.importing import Importer
from app.library.saving_analyses import Saved
from app.openings.data import OpeningData
from app.pgn import parse_link, read_pgn
from app.pgn.convert import to_pgn
from tests.games import EASY, game_after
from tests.tab import Tab, load_openings, play, wait
from tools.bench.storage.inputs import repertoire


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


async def saved_games(tab):
    return [to_pgn(await tab.library.load(game.id)) for game in await tab.library.index()]


async def test_save_updates_one_game_also_after_a_reload_and_a_copy_is_separate():
    analysis = await open_analysis(tab := Tab())
    for san, expected in (("e4", Saved.ADDED), ("e5", Saved.UPDATED)):
        play(analysis.board, san)
        assert (await analysis.save_to_library())[1] is expected
    analysis = await open_analysis(tab := tab.reloaded())
    play(analysis.board, "Nf3")
    await analysis.save_to_library()
    play(analysis.board, "Nc6")
    copy, _ = await analysis.save_to_library(as_copy=True)
    assert sorted(game.end().ply() for game in await saved_games(tab)) == [3, 4] and copy.title == "Copy"


async def test_a_new_analysis_never_overwrites_one_that_began_the_same():
    tab = Tab()
    for more in ("e5", "c5"):
        analysis = await open_analysis(tab, chess.Board())
        for san in ("e4", more):
            play(analysis.board, san)
            await analysis.save_to_library()
    assert sorted(game.end().san() for game in await saved_games(tab)) == ["c5", "e5"]


async def test_saving_never_changes_the_moves_of_a_finished_game():
    game = game_after("e4 e5")
    game.resign(chess.BLACK, 0)
    analysis = await open_analysis(tab := Tab(game), "one")
    play(analysis.board, "Nf3 Nc6")
    analysis.make_main_line()
    await analysis.save_to_library()
    await wait()
    (tree,) = await saved_games(tab.reloaded())
    assert (tree.end().ply(), tree.headers["Result"], len(game.plies)) == (2, "1-0", 2)
    assert "Nf3 Nc6 )" in str(tree)


async def test_saving_over_another_tabs_changes_makes_a_copy():
    here = Tab()
    id = (await here.add_pgn("1. e4 e5")).id
    boards = [await open_analysis(tab, id) for tab in (here, Tab(beside=here))]
    outcomes = []
    for analysis, words in zip(boards, ("solid", "dull"), strict=True):
        analysis.annotate(words, None)
        outcomes.append((await analysis.save_to_library())[1])
        await wait()
    assert outcomes == [Saved.UPDATED, Saved.KEPT_APART]
    assert sorted(game.end().comments[0] for game in await saved_games(here)) == ["dull", "solid"]


async def test_a_chapter_opens_at_its_start_and_knows_its_neighbours():
    tab = Tab()
    await (job := Importer(tab.library)).add_text(
        "".join(f'[ChapterName "{name}"]\n\n1. e4 *\n' for name in "ABCD")
    )
    await job.collect("Study")
    await tab.library.delete(job.ids[2])
    analysis = await open_analysis(tab, job.ids[1])
    chapter = await find_chapter(tab.library, analysis.draft.game_id)
    assert (analysis.tree.ply, chapter.number, chapter.previous.title, chapter.next.title) == (0, 2, "A", "D")


async def test_of_a_large_tree_one_line_is_drawn_and_edits_outlast_a_reload():
    text = repertoire(600)
    analysis = await open_analysis(tab := Tab(), read_pgn(text).games[0])
    assert analysis.tree.is_large and len(sheet_in_view(analysis.tree)) < 100
    analysis.board.seek(2)
    analysis.annotate("Here", None)
    await wait()
    again = await open_analysis(tab.reloaded())
    assert (again.tree.comment, moves(again)) == ("Here", moves(analysis))
    assert len(tab.store.records.text("doc:main:analyses")) < 500


async def test_the_explorer_follows_the_board_takes_the_place_of_insights_and_stays_open():
    analysis = await open_analysis(tab := Tab())
    tab.openings = OpeningData(load_openings)
    analysis.toggle_explorer()
    play(analysis.board, "e4")
    await wait()
    assert analysis.explorer.continuations[0].move.uci() == "c7c5" and not analysis.shows_insights
    again = await open_analysis(tab.reloaded())
    assert again.explorer is not None
    again.toggle_insights()
    assert (again.explorer, again.shows_insights) == (None, True)
