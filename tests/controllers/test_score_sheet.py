"""Entering a game that was played over the board."""

from dataclasses import replace

import chess
import pytest

from app.controllers.board.typed_moves import type_moves
from app.library.details import Details
from app.library.saving_analyses import Saved, change_details, details_of
from tests.controllers.test_analysis import moves, open_analysis, undo
from tests.games import EASY, game_after
from tests.tab import Tab, wait

DETAILS = Details("Lee, Ann", "Ben", "1912", "", "1-0", "2026-03-14", "Club night", "3", chess.WHITE)


async def entered(text, tab=None):
    analysis = await open_analysis(tab := tab or Tab(), chess.Board())
    assert type_moves(tab.profile, analysis.board, text) == ("", None)
    return tab, analysis


def mend(analysis, ply, text, *, inserts=False):
    analysis.board.seek(ply)
    return analysis.mend(text, inserts=inserts)


async def test_the_language_outlasts_a_reload():
    tab, _ = await entered("e4 e5 Cf3 Cc6 Fc4 Fc5")
    analysis = await open_analysis(tab := tab.reloaded())
    type_moves(tab.profile, analysis.board, "Rf1")
    assert moves(analysis).endswith("4. Kf1 *")


async def test_a_wrong_move_is_replaced_and_the_later_ones_keep_their_notes():
    tab, analysis = await entered("e4 e6 d4 d5 Nc3 dxe4 Nxe4 Nd7")
    analysis.annotate("solid", 5, 14)
    before = moves(analysis)
    assert mend(analysis, 5, "Nd2") == ""
    assert moves(analysis) == "1. e4 e6 2. d4 d5 3. Nd2 dxe4 4. Nxe4 Nd7 $5 $14 { solid } *"
    undo(tab)
    assert moves(analysis) == before


async def test_a_forgotten_pair_is_inserted():
    _, analysis = await entered("e4 e5 Nf3 Nc6 Bb5 Nf6 O-O")
    assert "each side" in mend(analysis, 6, "a6", inserts=True)
    assert "no white knight" in mend(analysis, 6, "a6 Na4", inserts=True)
    assert mend(analysis, 6, "a6 Ba4", inserts=True) == ""
    assert moves(analysis) == "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O *"


async def test_moves_that_no_longer_fit_are_named_and_not_lost():
    tab, analysis = await entered("e4 e5 Nf3 Nc6 Bb5 a6")
    mend(analysis, 1, "d4")
    assert moves(analysis) == "1. d4 ( 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 ) 1... e5 2. Nf3 Nc6 *"
    assert "3. Bb5" in tab.said and analysis.tree.ply == 4


async def test_details_are_saved_and_can_be_changed_on_the_board_and_in_games():
    tab, analysis = await entered("e4 e5 Nf3")
    game, _ = await analysis.save_with(await analysis.details(), DETAILS)
    assert details_of(tab.library, game) == await analysis.details() == DETAILS
    assert (game.white.rating, game.title, game.result.score) == (1912, "Club night", "1-0")

    await analysis.save_with(DETAILS, changed := replace(DETAILS, black="Cy", result="0-1", white_rating=""))
    assert details_of(tab.library, game) == changed and (game.black.name, game.result.score) == ("Cy", "0-1")
    tab.enter()
    last = replace(changed, date="2026-03-15", result="1/2-1/2", side=chess.BLACK)
    change_details(tab.library, analysis.drafts, game, changed, last)
    await wait()

    analysis = await open_analysis(tab := tab.reloaded())
    analysis.annotate("later", None)
    game, saved = await analysis.save_to_library()
    assert (saved, details_of(tab.library, game)) == (Saved.UPDATED, last)
    assert [each.result.score for each in await tab.library.index()] == ["1/2-1/2"]


async def test_leaving_the_side_open_disowns_no_name():
    tab, analysis = await entered("e4")
    tab.store.rename_profile(tab.profile.id, "Ben")
    game, _ = await analysis.save_with(await analysis.details(), replace(DETAILS, side=None))
    assert tab.library.identity.side(game) is chess.BLACK


@pytest.mark.parametrize("was_played_here", [False, True])
async def test_a_saved_sheet_can_be_mended_after_a_reload_and_a_played_game_cannot(was_played_here):
    if was_played_here:
        analysis = await open_analysis(tab := Tab(game := game_after("e4 e5 Nf3", black=EASY)), game.id)
    else:
        tab, analysis = await entered("e4 e5 Nf3")
        await analysis.save_with(await analysis.details(), DETAILS)
    mend(analysis, 2, "c5")
    await wait()
    game, saved = await (await open_analysis(tab.reloaded())).save_to_library()
    assert [ply.san for ply in game.plies] == ["e4", "e5" if was_played_here else "c5", "Nf3"]
    assert saved is Saved.UPDATED and (was_played_here or game.result.score == "1-0")
