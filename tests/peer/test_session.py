import json
import random

import chess
import pytest

from app.game.result import Reason, Result
from app.library.ratings import game_rating, rate_game
from app.peer import live_games
from app.peer.actions import Offer, Verb
from app.peer.fields import RefusedError
from app.peer.match_conditions import Seat
from app.peer.wire import BURST, SILENCE
from app.store.backend import MemoryBackend
from app.store.profiles import Store
from app.store.records import Records

FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"


def moves(session):
    return " ".join(move.uci() for move in session.match.round.board.move_stack)


def results(table):
    return {session.match.round.result for session in (table.host, table.guest, *table.spectators)}


def test_a_game_ends_alike_for_players_and_a_late_spectator(table):
    table.play(FOOLS_MATE)
    spectator = table.add_spectator()
    table.wait(1)
    assert moves(spectator) == FOOLS_MATE
    assert results(table) == {Result(chess.BLACK, Reason.CHECKMATE)}
    with pytest.raises(RefusedError, match="only watch"):
        spectator.act(Verb.OFFER, Offer.REMATCH, table.now)


def test_clocks_start_with_the_first_move_and_add_the_increment(make_table):
    table = make_table(increment=2)
    table.wait(5)
    table.play("e2e4")
    table.wait(10)
    table.play("e7e5")
    for session in (table.host, table.guest):
        assert session.match.round.clock(chess.WHITE) == 620
        assert session.match.round.clock(chess.BLACK) == pytest.approx(520, abs=1)


@pytest.mark.parametrize(("line", "winner"), [("e2e4", chess.WHITE), ("e2e4 e7e5", chess.BLACK)])
def test_a_flag_falls_on_both_devices(table, line, winner):
    table.play(line)
    table.wait(59)
    assert results(table) == {None}
    table.wait(2)
    assert results(table) == {Result(winner, Reason.TIMEOUT)}


def test_a_limit_for_each_move_counts_without_a_game_clock(make_table):
    table = make_table(initial=0, per_move=5)
    table.play("e2e4")
    table.wait(4)
    table.play("e7e5")
    table.wait(6)
    assert results(table) == {Result(chess.BLACK, Reason.TIMEOUT)}


@pytest.mark.parametrize("deaf", ["host", "guest"])
def test_a_break_in_one_direction_pauses_both_clocks_and_heals(table, deaf):
    spectator = table.add_spectator()
    table.play("e2e4")
    table.cut = {getattr(table, deaf)}
    table.wait(SILENCE + 1)
    everyone = (table.host, table.guest, spectator)
    assert not any(session.is_connected(table.now) for session in everyone)
    with pytest.raises(RefusedError, match="paused"):
        table.act(table.guest, Verb.MOVE, "e7e5")
    table.wait(300)
    table.cut = set()
    table.wait(1.5)
    assert all(session.thinking < SILENCE + 2 for session in everyone)
    table.play("e7e5")
    assert moves(spectator) == "e2e4 e7e5"


def test_a_draw_offer_stands_until_the_other_side_moves(table):
    table.act(table.host, Verb.OFFER, Offer.DRAW)
    table.play("e2e4")
    assert Offer.DRAW in table.guest.match.round.offers
    table.play("e7e5")
    with pytest.raises(RefusedError, match="no such offer"):
        table.act(table.guest, Verb.ACCEPT, Offer.DRAW)


def test_a_declined_offer_cannot_be_repeated_in_the_same_position(table):
    table.act(table.guest, Verb.OFFER, Offer.DRAW)
    table.act(table.host, Verb.DECLINE, Offer.DRAW)
    with pytest.raises(RefusedError, match="cannot be offered"):
        table.act(table.guest, Verb.OFFER, Offer.DRAW)


def test_draw_offers_that_cross_are_an_agreement(table):
    for session in (table.host, table.guest):
        session.act(Verb.OFFER, Offer.DRAW, table.now)
    table.wait(1)
    assert results(table) == {Result(None, Reason.AGREEMENT)}


def test_a_mate_that_crosses_a_resignation_is_no_result_until_confirmed(table):
    table.play("f2f3 e7e5 g2g4")
    game = live_games.new_game(table.guest.match.round, Seat.GUEST, "main", 0)
    table.guest.act(Verb.MOVE, "d8h4", table.now)
    live_games.update_game(game, table.guest, 1)
    assert (len(game.plies), game.result) == (4, None)
    table.act(table.host, Verb.RESIGN)
    live_games.update_game(game, table.guest, 1)
    assert (len(game.plies), game.result) == (3, Result(chess.BLACK, Reason.RESIGNATION))


@pytest.mark.parametrize(("asker", "other", "left"), [("guest", "host", "e2e4"), ("host", "guest", "")])
def test_a_takeback_returns_to_the_turn_of_whoever_asked(table, asker, other, left):
    table.play("e2e4 e7e5")
    table.act(getattr(table, asker), Verb.OFFER, Offer.TAKEBACK)
    table.act(getattr(table, other), Verb.ACCEPT, Offer.TAKEBACK)
    assert moves(table.host) == moves(table.guest) == left


def test_a_repetition_can_be_claimed(table):
    table.play("g1f3 g8f6 f3g1 f6g8 " * 2)
    table.act(table.guest, Verb.CLAIM)
    assert results(table) == {Result(None, Reason.REPETITION)}


def test_a_rematch_swaps_colours_and_brings_the_new_ratings(table):
    table.play(FOOLS_MATE)
    table.act(table.host, Verb.OFFER, Offer.REMATCH, rating=1480)
    table.act(table.guest, Verb.ACCEPT, Offer.REMATCH, rating=1420)
    game = live_games.new_game(table.host.match.round, Seat.HOST, "main", 0)
    assert (game.white.name, game.white.rating, game.white.remote) == ("Guest", 1420, True)
    assert (game.black.profile, game.black.rating) == ("main", 1480)


@pytest.mark.parametrize("deaf", ["host", "guest"])
def test_a_move_that_was_under_way_survives_a_reload(table, deaf):
    table.play("e2e4")
    table.wait(7)
    table.cut = {getattr(table, deaf)}
    table.act(table.guest, Verb.MOVE, "e7e5")
    table.cut = set()
    table.reload(table.guest)
    table.wait(1)
    assert moves(table.host) == moves(table.guest) == "e2e4 e7e5"
    assert table.host.match.round.clock(chess.BLACK) == pytest.approx(530, abs=1)


@pytest.mark.parametrize("rated", [True, False])
def test_only_a_rated_game_moves_the_rating_and_only_once(make_table, rated):
    table = make_table(rated=rated)
    table.play(FOOLS_MATE)
    for session, sign in ((table.host, -1), (table.guest, 1)):
        store = Store(Records(MemoryBackend()), lambda: 0, random.Random(0))
        game = live_games.new_game(session.match.round, session.seat, store.last_profile().id, 0)
        live_games.update_game(game, session, 1)
        rate_game(game, store)
        rate_game(game, store)
        rating = game_rating(store.last_profile())
        assert (rating.results, rating.change * sign > 0) == (int(rated), rated)


def test_a_reload_gives_no_time_back(table):
    table.play("e2e4")
    table.wait(20)
    assert table.reload(table.guest).thinking == pytest.approx(20, abs=0.3)


@pytest.mark.parametrize("seat", ["host", "guest"])
def test_an_older_copy_is_not_merged(table, seat):
    old = table.save(getattr(table, seat))
    table.play("e2e4 e7e5")
    table.reload(getattr(table, seat), old)
    table.wait(2)
    assert table.host.partner.differs and table.guest.partner.differs
    assert not table.host.is_connected(table.now) and not table.guest.is_connected(table.now)
    assert {moves(table.host), moves(table.guest)} == {"", "e2e4 e7e5"}


def test_another_history_is_not_continued(table, make_table):
    other = make_table()
    other.play("d2d4 e7e5")
    table.play("e2e4 e7e5 g1f3")
    table.reload(table.guest, other.save(other.guest))
    table.wait(2)
    assert table.host.partner.differs and table.guest.partner.differs
    assert (moves(table.host), moves(table.guest)) == ("e2e4 e7e5 g1f3", "d2d4 e7e5")


def test_a_damaged_save_is_named(table):
    game = table.save(table.host)
    game.extras[live_games.EXTRA]["actions"] = [["host", "move", "e2e5", 0]]
    with pytest.raises(RefusedError, match="damaged"):
        live_games.recall(game, 0)


def forged(session, *actions, stamp=10**9, version=1, thinking=0):
    held = len(session.match.actions)
    history = [held + len(actions), held, session.match.digests[-1], actions]
    return json.dumps([version, stamp, 0, *history, thinking, False, False])


@pytest.mark.parametrize("victim", ["host", "guest"])
@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (["move", "e7e4", 0], "not legal"),
        (["move", "", 0], "not legal"),
        (["move", "MOVE", -5], "malformed"),
        (["move", "MOVE", 1.5], "malformed"),
        (["move", "MOVE", 600], "time ran out"),
        (["accept", "draw", 0], "no such offer"),
        (["accept", "takeback", 0], "no such offer"),
        (["offer", "rematch", 0], "cannot be offered"),
        (["offer", "money", 0], "malformed"),
        (["claim", "", 0], "no draw"),
        (["win", "", 0], "malformed"),
    ],
)
def test_an_action_against_the_rules_is_refused(table, victim, action, reason):
    line, legal = ("e2e4", "e7e5") if victim == "host" else ("e2e4 e7e5", "g1f3")
    table.play(line)
    session = getattr(table, victim)
    action = [session.seat.other, *(legal if part == "MOVE" else part for part in action)]
    assert not session.receive(session.partner, forged(session, action), table.now)
    assert reason in session.partner.refusal
    table.play(legal)
    assert moves(table.host) == moves(table.guest) == f"{line} {legal}"


@pytest.mark.parametrize(
    "action", [["guest", "move", "e2e4", 0], ["guest", "flag", "", 0], ["host", "resign", "", 0]]
)
def test_the_guest_cannot_act_out_of_turn_or_for_the_host(table, action):
    assert not table.host.receive(table.host.partner, forged(table.host, action), table.now)
    assert table.host.match.actions == []


def test_the_host_cannot_act_for_the_guest(table):
    table.guest.receive(table.guest.partner, forged(table.guest, ["guest", "resign", "", 0]), table.now)
    assert table.guest.match.actions == []
    assert table.guest.partner.differs


@pytest.mark.parametrize("seat", ["host", "guest"])
def test_a_spectator_cannot_act(table, seat):
    table.add_spectator()
    assert not table.host.receive(
        table.host.spectators[0], forged(table.host, [seat, "resign", "", 0]), table.now
    )
    assert table.host.match.actions == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "malformed"),
        (b"[]", "malformed"),
        ("[" * 5000, "malformed"),
        ("9" * 5000, "malformed"),
        ('{"move": "e2e4"}', "malformed"),
        ("[1,NaN,0,0,0,0,0,0,0,0]", "malformed"),
        (" " * 10_000, "too long"),
        ('[2, "a later format"]', "another version"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_what_is_no_message_is_refused(table, text, reason):
    assert not table.host.receive(table.host.partner, text, table.now)
    assert reason in table.host.partner.refusal
    table.play("e2e4 e7e5")
    assert moves(table.host) == "e2e4 e7e5"


def test_a_repeated_message_is_refused(table):
    text = forged(table.host, ["guest", "offer", "draw", 0])
    assert table.host.receive(table.host.partner, text, table.now)
    assert not table.host.receive(table.host.partner, text, table.now)
    assert "repeated" in table.host.partner.refusal


def test_a_flood_is_refused(table):
    host = table.host
    accepted = sum(host.receive(host.partner, forged(host, stamp=10**6 + n), table.now) for n in range(1000))
    assert 0 < accepted <= BURST
    assert "too often" in host.partner.refusal


def test_a_clock_that_stands_still_is_pointed_out(table):
    table.play("e2e4")
    for _ in range(20):
        table.guest.thinking = 0
        table.wait(1)
    assert table.host.doubts_clock
