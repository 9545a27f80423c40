"""Which moves a person would play, in two looks.

A small network judges every move by what is seen at once. A wider one judges again the few that come to mind
first, with what a little calculation shows, and says how likely it is that none of them is played.
"""

from typing import Final

from app.engine.bits import ALL_SQUARES
from app.engine.facts import MOVE_FACTS, MOVE_ROWS, QUICK_FACTS, QUICK_ROWS, Facts
from app.engine.glance import Glance
from app.engine.move_facts import MoveFacts
from app.engine.movegen import ANY_MOVE, MoveList
from app.engine.network import Network
from app.engine.position import Position
from app.engine.position_facts import PositionFacts
from app.engine.recollection import Recollection
from app.engine.second_look import SHORTLIST, SecondLook

FIRST_WIDTH: Final = 24
FIRST_HEAD: Final = 12
SECOND_WIDTH: Final = 128
SECOND_HEAD: Final = 48
_SHORTLIST_RATING: Final = 1700  # one shortlist serves every rating, so that its facts are found once


class Intuition:
    """`look`, then `look_again`, then ask for the `odds`. The moves are in the order of `legal_moves`."""

    def __init__(self, position: Position, weights: bytearray) -> None:
        self._position: Position = position
        self._legal: MoveList = MoveList()
        self._past: Recollection = Recollection(position)
        self.facts: Facts = Facts()
        glance = Glance(position)
        self._position_facts: PositionFacts = PositionFacts(position, self.facts, glance, self._past)
        self._move_facts: MoveFacts = MoveFacts(position, self.facts, glance, self._past)
        self._second_look: SecondLook = SecondLook(position, self.facts, glance, self._past, self._legal)
        self._first: Network = Network(weights, 0, FIRST_WIDTH, FIRST_HEAD, QUICK_FACTS, QUICK_ROWS)
        self._second: Network = Network(
            weights, self._first.end, SECOND_WIDTH, SECOND_HEAD, MOVE_FACTS, MOVE_ROWS
        )
        self.weight_bytes: int = self._second.end  # `weights` must be as long
        self._shortlist: list[int] = [0] * (SHORTLIST + 1)
        self._listed: int = 0

    def look(self, their_move: int, own_move: int, taken: int, ply: int, is_recent: bool) -> None:
        """The two moves are the last that were made on the position, or NO_MOVE, and `taken` is what the
        opponent's took. `is_recent` tells today's ratings from the lower ones before 2018."""
        self._past.recall(their_move, own_move)
        self._legal.count = 0
        self._legal.add_legal(self._position, ANY_MOVE, ALL_SQUARES)
        self._position_facts.describe(taken, ply, is_recent)
        self._move_facts.describe(self._legal, taken, ply)
        self._list_all()

    def look_again(self) -> None:
        self._first.judge(self.facts, _SHORTLIST_RATING)
        for line in range(self._legal.count):
            self._second_look.shares[line] = 1000.0 * self._first.odds[line]
        self._second_look.describe()
        self._listed = self.facts.count
        for place in range(self._listed):
            self._shortlist[place] = self.facts.lines[place]

    def place_of(self, line: int) -> int:
        """On the shortlist. All other moves share the place after it."""
        place = 0
        while place < SHORTLIST and self._shortlist[place] != line:
            place += 1
        return place

    def odds(self, rating: int) -> list[float]:
        self._list_all()
        self._first.judge(self.facts, rating)
        self.facts.count = self._listed
        for place in range(self._listed):
            self.facts.lines[place] = self._shortlist[place]
        self._second.judge(self.facts, rating)
        rest: float = 0.0
        for line in range(self._legal.count):
            if self.place_of(line) == SHORTLIST:
                rest += self._first.odds[line]
        return [self._odds_of(line, rest) for line in range(self._legal.count)]

    def _odds_of(self, line: int, rest: float) -> float:
        place = self.place_of(line)
        return self._second.odds[place] * (self._first.odds[line] / rest if place == SHORTLIST else 1.0)

    def _list_all(self) -> None:
        self.facts.count = self._legal.count
        for line in range(self._legal.count):
            self.facts.lines[line] = line
