import chess
import pytest

from app.controllers.board.game import Action
from app.controllers.lichess.watch import WatchController
from app.game.result import Reason, Result
from app.library.importing import Importer
from app.pgn import read_pgn
from app.sites.lichess_play.game_requests import Pace, Wish
from tests.lichess.site import RAPID, Site, sit_at
from tests.tab import Tab, play, press, wait

FETCHED = """[Event "Rated rapid game"]
[Site "https://lichess.org/Game0001"]
[Date "2023.11.14"]
[White "Ada"]
[Black "Bob"]
[Result "1-0"]
[UTCDate "2023.11.14"]
[UTCTime "22:13:20"]
[Opening "King's Pawn Game"]

1. e4 { [%clk 0:10:00] } e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"""


async def seated(moves=""):
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", RAPID)
    site.move(game, moves)
    return site, tab, game, await sit_at(tab, game)


async def act(ada, action):
    ada.act(action, chess.WHITE)
    await wait(1)


async def test_a_won_game_changes_the_rating_and_lands_in_the_library_once():
    site, tab, game, ada = await seated("e4 e5 Bc4 Nc6 Qh5 Nf6")
    beside = await sit_at(site.connect(Tab(beside=tab)), game)
    play(ada.board, "Qxf7#")
    await wait()
    assert ada.game.result == beside.game.result == Result(chess.WHITE, Reason.CHECKMATE)
    assert ada.table.rating_changes[chess.WHITE] == 6
    assert ada.wish_for_another == Wish(Pace(10, 5), is_rated=True)
    fetched, is_new = await Importer(tab.library).add_tree(read_pgn(FETCHED).games[0])
    assert not is_new and tab.library.identity.side(fetched) is chess.WHITE
    assert [each.id for each in await tab.library.index()] == [ada.table.library_id] == [fetched.id]
    assert beside.table.library_id == fetched.id


async def test_the_clocks_are_the_servers():
    _, tab, game, ada = await seated("e4 e5")
    await wait(20)
    play(ada.board, "Nf3")
    await wait(8)
    shown = [ada.game.time_left(color, tab.now()) for color in chess.COLORS]
    assert shown == pytest.approx([game.state()["wtime"] / 1000, game.state()["btime"] / 1000], abs=0.2)
    await wait(600)
    assert ada.game.result is None  # only the server calls a flag
    game.finish("outoftime", chess.WHITE)
    await wait(1)
    assert ada.game.result == Result(chess.WHITE, Reason.TIMEOUT)


async def test_a_premove_castles_when_the_opponent_has_moved():
    site, _, game, ada = await seated("e4 e5 Nf3 Nc6 Bc4")
    press(ada.board, "e1", "g1")
    site.move(game, "Bc5")
    await wait(1)
    assert ada.game.plies[-1].san == "O-O" and game.board.king(chess.WHITE) == chess.G1


async def test_a_refused_move_is_taken_back_with_the_reason():
    site, tab, _, ada = await seated()
    site.mishaps = [400]
    play(ada.board, "e4")
    assert len(ada.game.plies) == 1
    await wait(1)
    assert not ada.game.plies and "e4 was taken back. Lichess refused" in tab.said


async def test_offers_go_both_ways():
    _, _, game, ada = await seated("e4 e5 Nf3")
    await act(ada, Action.ASK_TAKEBACK)
    assert not ada.can(Action.ASK_TAKEBACK)
    game.act("Bob", ["takeback", "yes"], {})
    game.act("Bob", ["draw", "yes"], {})
    await wait(1)
    assert len(ada.game.plies) == 2
    for _ in range(2):  # the second press must not become an offer
        ada.answer(Action.OFFER_DRAW, accept=False)
        await wait(1)
    assert not ada.offers
    await act(ada, Action.OFFER_DRAW)
    game.act("Bob", ["draw", "yes"], {})
    await wait(1)
    assert ada.game.result == Result(None, Reason.AGREEMENT)


async def test_a_game_is_aborted_before_both_have_moved_and_is_not_kept():
    _, tab, _, ada = await seated("e4")
    assert not ada.can(Action.RESIGN)
    await act(ada, Action.ABORT)
    assert ada.status == "The game was aborted." and not await tab.library.index()
    assert tab.fair_play.live_game is None


async def test_a_game_is_resigned_after_that():
    _, tab, _, ada = await seated("e4 e5")
    assert not ada.can(Action.ABORT)
    await act(ada, Action.RESIGN)
    assert ada.game.result == (await tab.library.index())[0].result == Result(chess.BLACK, Reason.RESIGNATION)


async def test_victory_is_claimed_once_the_opponent_has_been_gone_long_enough():
    _, tab, game, ada = await seated("e4 e5 Nf3")
    game.leave(30)
    await wait(10)
    assert ada.claim_in == pytest.approx(20) and not ada.can(Action.CLAIM_VICTORY)
    await wait(21)
    await act(ada, Action.CLAIM_VICTORY)
    assert ada.game.result == (await tab.library.index())[0].result == Result(chess.WHITE, Reason.ABANDONMENT)


async def test_chat_can_be_muted():
    _, _, game, ada = await seated()
    ada.write("  good\nluck ")
    await wait(1)
    game.act("Bob", ["chat"], {"room": "player", "text": "<b>ü</b>"})
    game.act("Bob", ["chat"], {"room": "spectator", "text": "play Qh5"})
    await wait(1)
    assert ada.chat == [("Ada", "good luck"), ("Bob", "<b>ü</b>")]
    ada.mute(True)
    assert not ada.chat


async def test_a_game_goes_on_and_calls_while_another_screen_is_open():
    site, tab, game, _ = await seated("e4")
    calls = []
    tab.game_calls.connect(lambda origin, id, news: calls.append((id, "ended" in news)))
    tab.enter()
    site.move(game, "e5")
    await wait(1)
    game.finish("resign", chess.WHITE)
    await wait(5)
    assert calls == [(game.id, False), (game.id, True)] and len(await tab.library.index()) == 1


@pytest.mark.parametrize("id", ["", "Game0001"], ids=["tv", "by link"])
async def test_a_game_is_watched_without_signing_in(id):
    site = Site()
    game, tab = site.start_game("Ada", "Bob", RAPID), site.connect(Tab())
    site.move(game, "e4 e5 Nf3 Nf6")
    watch = WatchController(tab, tab.enter(), id)
    await wait(1)
    site.move(game, "Bc4 Bc5 O-O")
    await wait(1)
    assert watch.board.position.board_fen() == game.board.board_fen()
    assert watch.board.cursor.line[-1].uci() == "e1g1" and watch.players[chess.BLACK].name == "Bob"
    assert not any("Authorization" in request.headers for request in site.requests)


@pytest.mark.parametrize("by_moving", [False, True])
async def test_a_declined_draw_offer_goes_in_every_tab_and_cannot_be_accepted(by_moving):
    site, tab, game, ada = await seated("e4 e5")
    beside = await sit_at(site.connect(Tab(beside=tab)), game)
    game.act("Bob", ["draw", "yes"], {})
    await wait(1)
    assert ada.offers and beside.offers
    play(ada.board, "Nf3") if by_moving else ada.answer(Action.OFFER_DRAW, accept=False)
    for _ in range(20):
        ada.answer(Action.OFFER_DRAW, accept=True)
        await wait(0.03)
    assert not (ada.offers or beside.offers or game.is_over or game.state().get("wdraw"))


async def test_ones_own_declined_offer_goes_and_one_that_is_not_allowed_gets_a_word():
    _, tab, game, ada = await seated("e4 e5")
    await act(ada, Action.OFFER_DRAW)
    assert ada.offers
    game.act("Bob", ["draw", "no"], {})
    await wait(6)
    assert not ada.offers and not tab.said
    await act(ada, Action.OFFER_DRAW)
    await wait(5)
    assert "did not pass on" in tab.said and not ada.offers


async def test_each_first_move_has_a_deadline():
    site, _, game, ada = await seated()
    await wait(10)
    assert ada.first_move_in == pytest.approx(20, abs=1)
    site.move(game, "e4")
    await wait(1)
    assert ada.first_move_in == pytest.approx(29, abs=1)
    site.move(game, "e5")
    await wait(1)
    assert ada.first_move_in is None


async def test_chat_outlasts_a_reload_and_a_break_with_each_line_once():
    site, tab, game, _ = await seated()

    def say(text):
        game.act("Bob", ["chat"], {"room": "player", "text": text})

    say("one")
    ada = await sit_at(site.reloaded(tab), game)
    say("two")
    await wait(1)
    site.streams["Ada", game.id].cut()
    say("three")
    for _ in range(40):
        await wait(0.05)
        assert [text for _, text in ada.chat][:2] == ["one", "two"]
    say("four")
    await wait(1)
    assert [text for _, text in ada.chat] == ["one", "two", "three", "four"]
