"""Seeded random play over a bad network. Whatever happens, everyone ends up with the same match."""

import contextlib
import json
import random

import pytest

from app.peer.actions import Offer, Verb
from app.peer.fields import RefusedError


def do_something(table, session):
    chance, game = table.chance, session.shown.round
    moves = [move.uci() for move in game.board.legal_moves]
    wishes = [(Verb.MOVE, chance.choice(moves))] * 25 if moves else []
    wishes += [(Verb.OFFER, offer) for offer in Offer]
    wishes += [(Verb.ACCEPT, offer) for offer in game.offers] * 3
    wishes += [(Verb.DECLINE, offer) for offer in game.offers if offer is not Offer.REMATCH] * 3
    wishes += [(Verb.RESIGN, ""), (Verb.CLAIM, "")] if chance.random() < 0.2 else []
    with contextlib.suppress(RefusedError):
        session.act(*chance.choice(wishes), table.now)


@pytest.mark.parametrize("seed", range(30))
def test_everyone_agrees_through_dropped_repeated_and_delayed_messages(make_table, seed):
    table = make_table(seed=seed, initial=(0, 8, 60)[seed % 3], increment=seed % 2)
    chance = table.chance
    table.loss, table.repetition, table.delay = chance.random() / 2, chance.random() / 2, chance.random() * 3
    table.add_spectator()
    for _ in range(400):
        for session in (table.host, table.guest):
            if chance.random() < 0.5:
                do_something(table, session)
        if chance.random() < 0.02:
            table.cut = set() if table.cut else {chance.choice([table.host, table.guest])}
        if chance.random() < 0.005:
            table.reload(chance.choice([table.host, table.guest]))
            table.add_spectator()
        table.wait(chance.choice([0, 0.1, 0.5]))
        for follower in (table.guest, *table.spectators):
            assert follower.match.digests[-1] == table.host.match.digests[len(follower.match.actions)]

    table.loss, table.delay, table.cut = 0, 0, set()
    table.wait(10)
    for follower in (table.guest, *table.spectators):
        assert follower.is_connected(table.now)
        assert follower.shown.actions == table.host.match.actions
        assert follower.shown.rounds == table.host.match.rounds
        assert follower.thinking == pytest.approx(table.host.thinking, abs=0.65)
    assert not table.host.doubts_clock and not table.guest.doubts_clock
    assert len(table.host.match.actions) >= 10


@pytest.mark.parametrize("victim", ["host", "guest"])
def test_no_value_in_any_field_breaks_the_receiver(make_table, victim):
    chance = random.Random(victim)
    odd = [None, True, -1, 0, 1, 2**80, 0.5, "", "host", "resign", "\ud800", [], {}, [[]], [["host"]]]
    for _ in range(300):
        table = make_table()
        session = getattr(table, victim)
        action = [session.seat.other, "offer", "draw", 0]
        message = [1, 10**6, 0, 1, 0, session.match.digests[0], [action], 0, False, False]
        for target in chance.choices([message, action], k=2):
            target[chance.randrange(len(target))] = chance.choice(odd)
        accepted = session.receive(session.partner, json.dumps(message), table.now)
        assert all(accepted and each.seat is session.seat.other for each in session.match.actions)
