"""Iterative deepening over the root moves, in slices between which the caller may do other things.

How the work is sliced never changes what is searched, so a search limited by depth or nodes gives the
same result on any machine, compiled or not.
"""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field

from app.engine.budget import Budget
from app.engine.core import INFINITE, MATE, Search

_SLICE_SECONDS = 0.002
_FIRST_SLICE = 32  # nodes; it doubles or halves to fit the time
_LARGEST_SLICE = 8192  # a browser may round its clock too coarsely to tell
_WINDOW = 18  # centipawns either side of the last depth's score
_WINDOW_DEPTH = 4
_LATE_MOVE, _LATE_MOVE_DEPTH = 3, 5  # from here on, a move is first tried one ply less deep


@dataclass
class Candidate:
    """A root move."""

    move: int
    score: int = 0
    depth: int = 0  # of the search that gave `score` and `line`; 0 if there was none
    line: list[int] = field(default_factory=list)
    nodes: int = 0


@dataclass(frozen=True)
class Impulse:
    """A move that comes to mind. It is played if it scores above `bar`, which is given the best score."""

    candidate: Candidate
    bar: Callable[[int], int]


class _SpentError(Exception):
    """The budget has run out."""


class Thinking:
    """One search of the position that `search` was prepared with. `candidates` is best first at all times.

    The `choice` is the first of `impulses` that the search does not refute, or else the best move.
    """

    def __init__(
        self,
        search: Search,
        candidates: list[Candidate],
        lines: int,
        budget: Budget,
        now: Callable[[], float],
        impulses: Sequence[Impulse] = (),
    ) -> None:
        self.candidates = candidates
        self.depth = 0  # the last that was completed
        self._impulses = impulses
        self._unrefuted: Candidate | None = None
        self._search = search
        self._lines = min(lines, len(candidates))
        self._budget = budget
        self._now = now
        self._started = self._slice_started = now()
        self._slice = self._slice_end = _FIRST_SLICE

    @property
    def nodes(self) -> int:
        return self._search.position.nodes

    @property
    def seconds(self) -> float:
        return self._now() - self._started

    @property
    def choice(self) -> Candidate:
        return self._unrefuted or self.candidates[0]

    @property
    def best_lines(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates[: self._lines] if candidate.depth]

    def slices(self) -> Iterator[None]:
        """Think, yielding every few milliseconds and after each depth. It may be dropped at any yield."""
        try:
            for depth in range(1, self._budget.depth + 1):
                earlier_score = self.candidates[0].score
                yield from self._deepen(depth)
                self._unrefuted = yield from self._first_unrefuted(depth)
                self.depth = depth
                yield
                if self._is_settled(earlier_score):
                    return
        except _SpentError:
            return

    def finish(self) -> Candidate:
        """Think to the end, without a pause."""
        for _ in self.slices():
            pass
        return self.choice

    def _is_settled(self, earlier_score: int) -> bool:
        best = self.candidates[0]
        if self.depth >= self._budget.least_depth and self.nodes >= self._budget.effort:
            return True
        timed = self._budget.seconds < math.inf
        if timed and self._lines == 1 and self.depth >= 2 * (MATE - abs(best.score)) + 4:
            return True  # a mate, and deep enough to have seen a shorter one
        # Think longer when other moves were hard to refute, or the score is falling.
        doubt = 1.6 - 1.1 * best.nodes / max(1, self.nodes)
        worry = 1 + min(max(earlier_score - best.score, 0), 60) / 100
        return self.seconds >= 0.7 * self._budget.share * doubt * worry

    def _deepen(self, depth: int) -> Iterator[None]:
        for index, candidate in enumerate(list(self.candidates)):
            if index < self._lines:
                guess = candidate.score if depth >= _WINDOW_DEPTH else None
                yield from self._resolve(candidate, depth, guess, -INFINITE)
                self._rank(index)
                continue
            bar = self.candidates[self._lines - 1].score
            shortened = depth - (depth >= _LATE_MOVE_DEPTH and index >= _LATE_MOVE)
            score = yield from self._probe(candidate, shortened, bar, bar + 1)
            if score > bar and shortened < depth:
                score = yield from self._probe(candidate, depth, bar, bar + 1)
            if score <= bar:
                continue
            try:
                improved = yield from self._resolve(candidate, depth, score, bar)
            except _SpentError:
                # Out of time, but the move is known to be better.
                candidate.score, candidate.depth, candidate.line = score, depth, [candidate.move]
                self._rank(index)
                raise
            if improved:
                self._rank(index)
        # A move that was hard to refute is the likeliest to be best next time.
        self.candidates[self._lines :] = sorted(
            self.candidates[self._lines :], key=lambda other: -other.nodes
        )

    def _first_unrefuted(self, depth: int) -> Generator[None, None, Candidate | None]:
        best = self.candidates[0]
        for impulse in self._impulses:
            candidate, bar = impulse.candidate, impulse.bar(best.score)
            if candidate is best or bar <= -MATE:
                return candidate
            if (yield from self._probe(candidate, depth, bar, bar + 1)) > bar:
                return candidate
        return None

    def _rank(self, index: int) -> None:
        """Move a newly scored candidate up, past the weaker of those scored at this depth."""
        candidate = self.candidates.pop(index)
        place = min(index, self._lines)
        while place > 0 and self.candidates[place - 1].score < candidate.score:
            place -= 1
        self.candidates.insert(place, candidate)

    def _resolve(
        self, candidate: Candidate, depth: int, guess: int | None, floor: int
    ) -> Generator[None, None, bool]:
        """Find a move's exact score, widening a window around the guess. False if it is not above `floor`."""
        width = _WINDOW
        alpha, beta = (floor, INFINITE) if guess is None else (guess - width, guess + width)
        while True:
            alpha, beta = max(alpha, floor), min(beta, INFINITE)
            score = yield from self._probe(candidate, depth, alpha, beta)
            if alpha < score < beta:
                candidate.score, candidate.depth, candidate.line = score, depth, self._search.line()
                return True
            if score <= floor:
                return False
            width *= 2
            if score <= alpha:
                alpha = score - width
            else:
                beta = score + width

    def _probe(self, candidate: Candidate, depth: int, alpha: int, beta: int) -> Generator[None, None, int]:
        search = self._search
        before = search.position.nodes
        search.start(candidate.move, depth, alpha, beta)
        # The first depth is always completed, so that even a move made in no time is a sane one.
        while not search.run(min(self._slice_end, self._budget.nodes) if self.depth else self._slice_end):
            if self.depth and (self.nodes >= self._budget.nodes or self.seconds >= self._budget.seconds):
                raise _SpentError
            brief = self._now() - self._slice_started < _SLICE_SECONDS
            self._slice = self._slice * 2 if brief else max(1, self._slice // 2)
            self._slice = min(self._slice, _LARGEST_SLICE)
            self._slice_end = self.nodes + self._slice
            yield
            self._slice_started = self._now()
        candidate.nodes += search.position.nodes - before
        return search.score()
