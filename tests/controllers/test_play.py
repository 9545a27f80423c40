import chess
import pytest

from app.controllers.analyse.analysis_sources import find_draft
from app.controllers.board.game import Action
from app.controllers.games.review import open_review
from app.controllers.play.play import PlayController
from app.controllers.play.starting import game_to_play, new_game, rematch, replace_game
from app.game.clock import TimeControl
from app.game.game import Origin, Player
from app.game.new_game import GameChoices
from app.game.result import Reason, Result
from app.library.drafts import Drafts
from app.library.library import HelpRefusedError
from app.library.ratings import game_rating, rating_after
from app.wording.status import status_text
from tests.games import game_after
from tests.tab import Tab, play, press, wait

ME, EASY = Player("Me", profile="main"), Player("Computer (Easy)", level="easy", rating=1050)
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
BEFORE_THE_BLUNDER = "e4 e5 Bc4 Nc6 Qh5"  # now Nf6 allows mate


async def open_play(tab, id=""):
    scope = tab.enter()
    return PlayController(tab, scope, await game_to_play(tab, id))


def sans(controller):
    return " ".join(controller.board.cursor.sans)


async def test_a_first_visit_is_a_game_against_easy_that_survives_a_reload():
    tab = Tab()
    play((await open_play(tab)).board, "e4")
    controller = await open_play(tab.reloaded())
    await wait()
    assert (len(controller.game.plies), controller.game.black.level) == (2, "easy")


async def test_undo_during_a_search_drops_its_answer_and_the_premove():
    controller = await open_play(Tab(game_after(white=ME, black=EASY)))
    play(controller.board, "e4")
    press(controller.board, "g1", "f3")
    await wait(0.05)
    controller.act(Action.UNDO, chess.WHITE)
    await wait()
    assert (sans(controller), controller.board.input.premove) == ("", None)


async def test_a_premove_follows_the_computers_move():
    controller = await open_play(Tab(game_after(white=ME, black=EASY)))
    play(controller.board, "e4")
    press(controller.board, "g1", "f3")
    await wait()
    assert controller.board.cursor.sans[::2] == ["e4", "Nf3"]


async def test_looking_back_allows_no_move_and_stays_when_the_computer_moves():
    controller = await open_play(Tab(game_after("e4 e5 Nf3", white=ME, black=EASY)))
    controller.board.seek(0)
    await wait()
    press(controller.board, "d2", "d4")
    assert (controller.board.cursor.ply, len(controller.game.plies)) == (0, 4)


@pytest.mark.parametrize(
    ("game", "move", "claimed"),
    [
        (lambda: game_after(SHUFFLE + "Nf3 Nf6 Ng1"), "Ng8", "Draw by threefold repetition."),
        (lambda: game_after(fen="7k/8/6K1/8/8/8/8/R7 w - - 99 90"), "Rb1", "Draw by the 50-move rule."),
    ],
)
async def test_a_draw_can_be_claimed_once_it_is_there(game, move, claimed):
    controller = await open_play(Tab(game()))
    controller.act(Action.CLAIM_DRAW, chess.WHITE)
    play(controller.board, move)
    assert "Draw available" in status_text(controller.game)
    controller.act(Action.CLAIM_DRAW, chess.WHITE)
    assert status_text(controller.game) == claimed


async def test_of_two_players_the_one_who_has_just_moved_can_resign_or_offer_a_draw():
    controller = await open_play(Tab(game_after("e4")))
    controller.act(Action.OFFER_DRAW, chess.WHITE)
    assert [offer.by for offer in controller.offers] == [chess.WHITE]
    controller.answer(Action.OFFER_DRAW, accept=False)
    controller.act(Action.RESIGN, chess.WHITE)
    assert (controller.offers, controller.game.result) == ([], Result(chess.BLACK, Reason.RESIGNATION))


@pytest.mark.parametrize(
    ("fen", "agrees"), [("4k3/7p/8/8/8/8/P7/3RK3 w", True), ("4k3/7p/8/q7/8/8/P7/6K1 w", False)]
)
async def test_the_computer_takes_a_draw_only_when_it_is_not_better(fen, agrees):
    tab = Tab(game_after(fen=fen, black=EASY))
    controller = await open_play(tab)
    controller.act(Action.OFFER_DRAW, chess.WHITE)
    await wait()
    assert (controller.game.result is not None, "declines" in tab.said) == (agrees, not agrees)


async def test_clocks_pause_on_leaving_resume_and_fall():
    tab = Tab(game_after("e4", time_control=TimeControl(600, 5)))
    controller = await open_play(tab)
    await wait(3000)
    assert controller.is_paused
    controller.act(Action.RESUME, chess.BLACK)
    await wait(120)
    controller = await open_play(tab := tab.reloaded())
    await wait(1000)
    assert controller.game.time_left(chess.BLACK, tab.now()) == pytest.approx(480)
    controller.act(Action.RESUME, chess.BLACK)
    await wait(481)
    assert tab.profile.games.summary("one").result == Result(chess.WHITE, Reason.TIMEOUT)


@pytest.mark.parametrize(
    ("minutes", "per_move", "control", "shown"),
    [
        (0, 0, TimeControl(5, 5), "0+5"),
        (0, 20, TimeControl(per_move=20), "20 s a move"),
        (0.5, 0, TimeControl(30, 5), "0.5+5"),
    ],
)
def test_a_custom_clock_with_no_minutes_is_still_a_clock(minutes, per_move, control, shown):
    choices = GameChoices(clock="custom", minutes=minutes, increment=5, per_move=per_move)
    assert (choices.time_control(), str(control)) == (control, shown)


async def test_undo_after_a_rated_loss_plays_on_in_an_unrated_copy():
    tab = Tab(game_after("e4 e5 Bc4 Nc6 Qh5 Nf6 a3", white=ME, black=EASY))
    controller, copies = await open_play(tab), []
    controller.reopened.connect(copies.append)
    controller.act(Action.RESIGN, chess.WHITE)
    rating = game_rating(tab.profile)
    controller.act(Action.UNDO, chess.WHITE)
    controller = await open_play(tab)
    play(controller.board, "Qxf7#")
    assert copies == [controller.game] and controller.game.result.winner == chess.WHITE
    assert rating_after(controller.game, tab.profile) is None
    assert game_rating(tab.profile) == rating and rating.change < 0
    assert (await tab.library.summary("one")).result == Result(chess.BLACK, Reason.RESIGNATION)


async def test_an_imported_game_is_played_on_in_a_copy():
    tab = Tab()
    chapter = await tab.add_pgn("1. e4 {best by test} e5", result="*")
    source = chapter.source
    controller = await open_play(tab, chapter.id)
    assert len(await tab.library.index()) == 1
    controller.act(Action.UNDO, chess.WHITE)
    assert (controller.game.origin, sans(controller)) == (Origin.HERE, "e4")
    assert (len(chapter.plies), chapter.source, len(await tab.library.index())) == (2, source, 2)


async def test_a_rematch_keeps_the_level_and_the_clock_and_changes_sides():
    won = game_after("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", black=EASY, time_control=TimeControl(100, 2))
    tab = Tab(won)
    replace_game(tab, won, rematch(tab, won))
    controller = await open_play(tab)
    await wait(5)
    new = controller.game
    assert (new.white.level, new.time_control, len(new.plies)) == ("easy", won.time_control, 1)
    assert controller.board.bottom == chess.BLACK and len(await tab.library.index()) == 2


async def test_a_game_with_nothing_in_it_is_not_kept():
    tab = Tab(empty := game_after())
    replace_game(tab, empty, new := new_game(tab, GameChoices()))
    await wait()
    assert [game.id for game in await tab.library.index()] == [new.id]


async def test_a_second_tab_follows_the_first_and_the_computer_moves_once():
    first = Tab(game_after(white=ME, black=EASY), coach=True)
    one, two = await open_play(first), await open_play(Tab(beside=first))
    for controller, san in ((one, "e4"), (two, "d3")):
        play(controller.board, san)
        await wait()
    assert sans(one) == sans(two) and len(one.game.plies) == 4
    assert first.profile.games.ids() == ["one"]


async def _analyse(tab):
    await find_draft(tab, Drafts(tab.profile, tab.now, tab.store.new_id), "one")


async def _review(tab):
    await open_review(tab, tab.enter(), "one")


async def _evaluation_on_and_off(tab):
    controller = await open_play(tab)
    controller.evaluation.toggle()
    controller.evaluation.toggle()


async def _insights(tab):
    (await open_play(tab)).toggle_insights()


async def _hint(tab):
    (await open_play(tab)).hints.more()
    await wait()


@pytest.mark.parametrize("help", [_analyse, _review, _evaluation_on_and_off, _insights, _hint])
async def test_any_help_unrates_an_unfinished_game_for_good(help):
    tab = Tab(game_after("e4 e5", white=ME, black=EASY))
    await help(tab)
    controller = await open_play(tab := tab.reloaded())
    controller.act(Action.RESIGN, chess.WHITE)
    assert game_rating(tab.profile).results == 0


async def test_help_is_refused_while_someone_elsewhere_is_playing():
    tab = Tab(game := game_after("e4", white=ME, black=Player("Friend", remote=True), origin=Origin.SITE))
    with pytest.raises(HelpRefusedError):
        tab.library.grant_help(game)
    draft = await find_draft(tab, Drafts(tab.profile, tab.now, tab.store.new_id), "one")
    assert not draft.tree.line and "no help" in tab.said
    game.resign(chess.WHITE, 0)
    assert not tab.library.grant_help(game) and not game.assisted


async def test_a_limited_hint_has_three_steps_and_outlasts_the_screen_and_a_reload():
    tab = Tab(game_after(f"{BEFORE_THE_BLUNDER} Nf6"), hints="1")
    hints = (await open_play(tab)).hints
    hints.more()
    await wait()
    assert (hints.shown[0].mate_in, hints.arrows, hints.left) == (1, [], 0)
    (await open_play(tab)).hints.more()
    controller = await open_play(tab.reloaded())
    assert [arrow.pgn() for arrow in controller.hints.arrows] == ["Gh5"]
    controller.hints.more()
    assert [arrow.pgn() for arrow in controller.hints.arrows] == ["Gh5f7"]
    play(controller.board, "a3")
    assert controller.hints.shown is None and not controller.hints.can_say_more


def coached(**fields):
    return Tab(game_after(BEFORE_THE_BLUNDER, white=EASY, black=ME, **fields), coach=True)


async def test_the_coach_stops_a_blunder_and_lets_a_good_move_pass():
    controller = await open_play(coached())
    play(controller.board, "Nf6")
    await wait()
    assert "Qxf7#" in controller.coach.warning.explanation().text and len(controller.game.plies) == 6
    controller.act(Action.UNDO, chess.BLACK)
    assert controller.coach.warning is None
    play(controller.board, "g6")
    await wait()
    assert controller.coach.warning is None and len(controller.game.plies) == 7


async def test_the_coachs_offer_outlasts_the_screen_and_a_reload():
    tab = coached()
    play((await open_play(tab)).board, "Nf6")
    await wait()
    for _ in range(2):
        controller = await open_play(tab)
        await wait()
        assert controller.coach.warning and len(controller.game.plies) == 6
        tab = tab.reloaded()
    controller = await open_play(tab)
    controller.coach.play_on()
    await wait()
    assert controller.game.board.is_checkmate()


async def test_the_coach_thinks_on_nobodys_clock():
    tab = coached(time_control=TimeControl(60))
    tab.engines[0].seconds = 20
    controller = await open_play(tab)
    left = controller.game.time_left(chess.WHITE, tab.now())
    play(controller.board, "g6")
    await wait(35)
    assert controller.game.time_left(chess.WHITE, tab.now()) == left and not controller.is_paused
    while len(controller.game.plies) < 7:
        await wait(1)
    assert left - 2 < controller.game.plies[-1].clock <= left


async def test_the_evaluation_follows_the_position_shown():
    controller = await open_play(Tab(game_after(f"{BEFORE_THE_BLUNDER} Nf6"), evaluation_in_play=True))
    await wait()
    assert controller.evaluation.score.is_mate()
    controller.board.step(-1)
    await wait()
    assert not controller.evaluation.score.is_mate()


async def test_a_second_tab_gives_a_running_clock_no_time_back():
    here = Tab(game_after("e4", time_control=TimeControl(60)))
    first = await open_play(here)
    play(first.board, "e5")
    await wait(7)
    second = await open_play(there := Tab(beside=here))
    assert second.game.time_left(chess.WHITE, there.now()) == pytest.approx(53, abs=0.2)
    play(second.board, "Nf3")
    await wait(10)
    for controller in (first, second):
        clocks = [controller.game.time_left(color, here.now()) for color in chess.COLORS]
        assert clocks == pytest.approx([53, 50], abs=0.3)
    await wait(60)
    assert [game.result.reason for game in await here.library.index()] == [Reason.TIMEOUT]


async def test_a_clock_does_not_run_on_after_its_page_has_crashed():
    here = Tab(game_after("e4", time_control=TimeControl(60)))
    play((await open_play(here)).board, "e5")
    later = Tab()
    later.backend.items.update(here.backend.items)
    await wait(30)
    controller = await open_play(later)
    assert controller.is_paused and controller.game.time_left(chess.WHITE, later.now()) == 60


@pytest.mark.parametrize("is_left_on", [False, True])
async def test_the_bar_costs_the_rating_only_once_a_move_is_played_with_it(is_left_on):
    controller = await open_play(Tab(game_after(white=ME, black=EASY), evaluation_in_play=True))
    await wait()
    if not is_left_on:
        controller.evaluation.toggle()
    play(controller.board, "e4")
    assert controller.game.assisted == is_left_on
