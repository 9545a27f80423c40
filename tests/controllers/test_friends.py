import asyncio

import chess
import pytest

from app.controllers.board.game import Action
from app.controllers.friend.invitations import begin_match, match_of
from app.controllers.friend.link import LinkController
from app.controllers.friend.live import Contact, LiveController
from app.core.signals import Signal
from app.game.game import Origin, Player
from app.library.ratings import game_rating
from app.peer import by_link
from app.peer.fields import RefusedError
from app.peer.match_conditions import Person, Seat, Terms
from tests.tab import Tab, play, press, wait


class Channel:
    def __init__(self):
        self.received, self.closed = Signal(), Signal()
        self.other = None

    def send(self, text):
        if self.other:
            asyncio.get_running_loop().call_later(0.02, self.other.received.emit, text)

    def close(self):
        self.other = None
        self.closed.emit()


def connected():
    one, two = Channel(), Channel()
    one.other, two.other = two, one
    return one, two


async def live_game(*, rated=False):
    terms = Terms("0123456789ab", Person("Ann", 1000), Person("Ben", 1000), rated=rated)
    controllers = []
    for seat, channel in zip(Seat, channels := connected(), strict=True):
        tab = Tab()
        controllers.append(LiveController(tab, tab.enter(), begin_match(tab, channel, terms, seat)))
    await wait(2)
    return *controllers, channels


async def move(controller, san):
    play(controller.board, san)
    await wait(1)


async def test_an_accepted_take_back_does_not_play_the_waiting_premove():
    host, guest, _ = await live_game()
    await move(host, "e4")
    press(host.board, "g1", "f3")
    host.act(Action.ASK_TAKEBACK, chess.WHITE)
    await wait(1)
    assert host.board.input.premove and [offer.answerable for offer in (*host.offers, *guest.offers)] == [
        False,
        True,
    ]
    guest.answer(Action.ASK_TAKEBACK, accept=True)
    await wait(1)
    assert host.game.plies == guest.game.plies == [] and host.board.input.premove is None


async def test_a_premove_follows_the_friends_move():
    host, guest, _ = await live_game()
    await move(host, "e4")
    press(host.board, "g1", "f3")
    await move(guest, "e5")
    assert guest.board.cursor.sans == ["e4", "e5", "Nf3"]


async def test_a_rated_game_counts_and_each_round_of_a_match_is_a_live_game():
    host, guest, _ = await live_game(rated=True)
    await move(host, "e4")
    await move(guest, "e5")
    host.act(Action.OFFER_DRAW, chess.WHITE)
    await wait(1)
    guest.answer(Action.OFFER_DRAW, accept=False)
    guest.act(Action.RESIGN, chess.BLACK)
    await wait(1)
    assert "Ben declines the draw." in host.services.said
    assert [game_rating(each.services.profile).value for each in (host, guest)] == [1100, 900]
    for each in (host, guest):
        each.act(Action.OFFER_REMATCH, chess.WHITE)
        await wait(1)
    assert [game.origin for game in await host.services.library.index()] == [Origin.LIVE] * 2


async def test_a_lost_connection_stops_the_game_and_a_new_one_resumes_it_after_a_reload():
    host, guest, (hosts, guests) = await live_game()
    await move(host, "e4")
    guests.other = None
    await wait(6)
    assert host.contact is guest.contact is Contact.INTERRUPTED and not guest.board.input.can_move
    hosts.close()
    assert host.contact is Contact.GONE and not host.can(Action.RESIGN)
    tab = guest.services.reloaded()
    guest = LiveController(tab, tab.enter(), await match_of(tab, guest.game.id))
    for each, channel in zip((host, guest), connected(), strict=True):
        each.match.open(channel)
    await wait(2)
    await move(guest, "c5")
    assert host.board.cursor.sans == ["e4", "c5"]


async def link_game():
    white, black = Tab(game := by_link.new_game("0123456789ab", 0, chess.WHITE, Player("Ann"), "")), Tab()
    white = LinkController(white, white.enter(), game)
    play(white.board, "e4")
    return white, LinkController(black, black.enter(), by_link.adopt(white.letter, Player("Ben"), 0))


@pytest.mark.parametrize("answer", ["move", "resign", "accept", "decline by moving"])
async def test_the_friends_latest_link_is_not_called_old_once_it_is_answered(answer):
    white, black = await link_game()
    if answer in ("accept", "decline by moving"):
        white.act(Action.OFFER_DRAW, chess.WHITE)
        assert by_link.read(white.letter, black.game)
    if answer == "resign":
        black.act(Action.RESIGN, chess.BLACK)
    elif answer == "accept":
        black.answer(Action.OFFER_DRAW, accept=True)
    else:
        play(black.board, "e5")
    sent = black.letter
    assert not by_link.read(white.letter, black.game)
    assert black.letter == sent is not None


async def test_the_link_before_the_latest_is_old():
    white, black = await link_game()
    first = white.letter
    play(black.board, "e5")
    by_link.read(black.letter, white.game)
    white.play(chess.Move.from_uci("g1f3"))
    by_link.read(white.letter, black.game)
    with pytest.raises(RefusedError, match="an old one"):
        by_link.read(first, black.game)
