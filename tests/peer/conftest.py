import heapq
import itertools
import json
import random

import pytest

from app.game.clock import TimeControl
from app.peer import live_games
from app.peer.actions import Verb
from app.peer.match import Match
from app.peer.match_conditions import Person, Seat, Terms
from app.peer.session import Session


class Table:
    """Two players and their spectators on a simulated network, where the host plays White."""

    def __init__(self, *, seed=0, initial=60, increment=0, per_move=0, rated=False):
        self.chance = random.Random(seed)
        self.now = 0.0
        self.loss = self.repetition = self.delay = 0.0
        self.cut = set()  # the sessions that nothing reaches
        self.terms = Terms(
            "0123456789ab",
            Person("Host", 1500),
            Person("Guest", 1400),
            Seat.HOST,
            TimeControl(initial, increment, per_move),
            rated,
        )
        self.host = Session(Match(self.terms), Seat.HOST, 0)
        self.guest = Session(Match(self.terms), Seat.GUEST, 0)
        self.spectators = []
        self._in_flight = []
        self._order = itertools.count()
        self.connect()
        self.wait(1)

    def connect(self):
        self._join(self.host.connect, self.guest)

    def add_spectator(self):
        self.spectators.append(Session(Match(self.terms), None, self.now))
        self._join(self.host.admit_spectator, self.spectators[-1])
        return self.spectators[-1]

    def _join(self, admit, other):
        host = self.host
        near = admit(lambda text: self._post(other, far, text), self.now)
        far = other.connect(lambda text: self._post(host, near, text), self.now)

    def _post(self, receiver, peer, text):
        for _ in range(1 + (self.chance.random() < self.repetition)):
            if self.chance.random() >= self.loss and receiver not in self.cut:
                arrival = self.now + self.delay * self.chance.random() ** 3
                heapq.heappush(self._in_flight, (arrival, next(self._order), receiver, peer, text))

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            for session in (self.host, self.guest, *self.spectators):
                session.tick(self.now)
            while self._in_flight and self._in_flight[0][0] <= self.now:
                _, _, receiver, peer, text = heapq.heappop(self._in_flight)
                receiver.receive(peer, text, self.now)

    def act(self, session, verb, subject="", **options):
        session.act(verb, subject, self.now, **options)
        self.wait(0.1)

    def play(self, moves):
        for move in moves.split():
            self.act(self.host if self.host.match.round.mover is Seat.HOST else self.guest, Verb.MOVE, move)

    def save(self, session):
        game = live_games.new_game(session.match.round, session.seat, "main", 0)
        live_games.remember(game, session)
        game.extras = json.loads(json.dumps(game.extras))
        return game

    def reload(self, session, game=None):
        restored = live_games.recall(game or self.save(session), self.now)
        setattr(self, session.seat, restored)
        self.connect()
        if session.seat is Seat.HOST:
            self.spectators = []
        return restored


@pytest.fixture
def make_table():
    return Table


@pytest.fixture
def table():
    return Table()
