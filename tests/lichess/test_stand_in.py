"""Lichess's own client library plays against the stand-in, so that it is not true to Kibitz alone."""

import berserk

from tools.stand_in.lichess_board import LichessBoard
from tools.stand_in.server import loopback


def test_berserk_plays_a_game():
    with loopback(tls=False) as server:
        server.stand_ins.append(LichessBoard("Ada", "Bob"))

        def client(name):
            session = berserk.TokenSession(f"lip_{name}")
            session.trust_env = False  # no proxy
            return berserk.Client(session, base_url=f"http://127.0.0.1:{server.port}")

        ada, bob = client("Ada"), client("Bob")
        assert ada.account.get()["username"] == "Ada"
        ada.challenges.create("Bob", rated=False, clock_limit=600, clock_increment=5, color="white")
        events = bob.board.stream_incoming_events()
        bob.challenges.accept(next(events)["challenge"]["id"])
        id = next(events)["game"]["gameId"]
        states = bob.board.stream_game_state(id)
        assert next(states)["white"]["name"] == "Ada"
        for player, move in zip((ada, bob, ada, bob), ("f2f3", "e7e5", "g2g4", "d8h4"), strict=True):
            player.board.make_move(id, move)
        last = list(states)[-1]
        assert (last["status"], last["winner"], last["moves"]) == ("mate", "black", "f2f3 e7e5 g2g4 d8h4")
        assert next(events)["type"] == "gameFinish"
