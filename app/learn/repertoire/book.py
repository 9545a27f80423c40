"""A repertoire at one moment: a graph of positions, so that transpositions meet."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import chess
from chess.pgn import Arrow

Key = str
Edge = tuple[Key, str]  # a position, and a move in UCI


class Step(NamedTuple):
    """Where a move leads. `better` is the analyst's choice in UCI, if it dislikes the move.

    `drawing` has its arrows as PGN writes them, and `chapters` those in which it ends a line.
    """

    to: Key
    note: str = ""
    better: str = ""
    drawing: str = ""
    chapters: tuple[str, ...] = ()
    is_aside: bool = False

    @property
    def arrows(self) -> list[Arrow]:
        return [Arrow.from_pgn(each) for each in self.drawing.split()]

    def joined(self, other: "Step") -> "Step":
        """It keeps what its own note says."""
        note = other.note if self.note in other.note else f"{self.note} {other.note}"
        return self._replace(
            note=self.note if other.note in self.note else note,
            drawing=" ".join(dict.fromkeys([*self.drawing.split(), *other.drawing.split()])),
            chapters=tuple(dict.fromkeys([*self.chapters, *other.chapters])),
        )


def key_of(board: chess.Board) -> Key:
    digest = hashlib.sha256(board.pack(ignore_counters=True)).digest()
    return base64.b64encode(digest[:6]).decode()


START = key_of(chess.Board())


class Book:
    """Each move holds the key that it leads to, so walking thousands of positions needs no board."""

    def __init__(self, side: chess.Color, steps: Mapping[Edge, Step]) -> None:
        self.side = side
        self.steps = steps
        self.moves: dict[Key, dict[str, Step]] = {}
        for (key, uci), step in steps.items():
            self.moves.setdefault(key, {})[uci] = step

    @cached_property
    def arrivals(self) -> dict[Key, tuple[Edge | None, int]]:
        """For each position that can be reached: the last move of the shortest way there, and its length."""
        found: dict[Key, tuple[Edge | None, int]] = {START: (None, 0)}
        waiting = [START]
        for key in waiting:
            for uci, step in self.moves.get(key, {}).items():
                if step.to not in found:
                    found[step.to] = (key, uci), found[key][1] + 1
                    waiting.append(step.to)
        return found

    @cached_property
    def questions(self) -> list[Key]:
        """The positions in which the player has a move to remember, nearest first."""
        own = 0 if self.side == chess.WHITE else 1
        return [key for key, (_, ply) in self.arrivals.items() if ply % 2 == own and key in self.moves]

    def steps_at(self, board: chess.Board) -> dict[chess.Move, Step]:
        written = self.moves.get(key_of(board), {})
        return {move: written[uci] for uci in written if board.is_legal(move := chess.Move.from_uci(uci))}

    def line_to(self, key: Key) -> list[chess.Move]:
        line = []
        while edge := self.arrivals[key][0]:
            key = edge[0]
            line.append(chess.Move.from_uci(edge[1]))
        return line[::-1]

    def has_line(self, line: Iterable[chess.Move]) -> bool:
        key = START
        for move in line:
            if (step := self.moves.get(key, {}).get(move.uci())) is None:
                return False
            key = step.to
        return True

    def leading_to(self, goals: Collection[Key]) -> set[Key]:
        """The goals, and every position from which one can be reached."""
        sources = defaultdict(list)
        for (key, _), step in self.steps.items():
            sources[step.to].append(key)
        found, waiting = set(goals), list(goals)
        for key in waiting:
            new = set(sources[key]) - found
            found |= new
            waiting += new
        return found

    def following(self, start: Key) -> set[Key]:
        """That position, and every one that can be reached from it."""
        found, waiting = {start}, [start]
        for key in waiting:
            new = {step.to for step in self.moves.get(key, {}).values()} - found
            found |= new
            waiting += new
        return found

    def doubts(self) -> list[Edge]:
        return [edge for edge, step in self.steps.items() if step.better and edge[0] in self.arrivals]
