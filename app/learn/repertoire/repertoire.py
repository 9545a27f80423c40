"""One colour's repertoire, as it is kept. Each move is an entry, so that two tabs or devices merge."""

from collections.abc import Iterable, Mapping
from typing import Any

import chess

from app.learn.repertoire.book import Book, Edge, Key, Step, key_of
from app.store.profiles import Profile
from app.train.schedule import Schedule

MOST_PLIES = 80
MOST_MOVES = 20_000

Steps = dict[Edge, Step]


class RepertoireFullError(Exception):
    """The message is a sentence for the user."""


def _step(name: str, value: Any) -> Step:
    step = Step(*value[: len(Step._fields)])
    step = Step(
        str(step.to),
        str(step.note),
        str(step.better),
        str(step.drawing),
        tuple(map(str, step.chapters)),
        bool(step.is_aside),
    )
    for uci in filter(None, (name.partition(" ")[2] or "?", step.better)):
        chess.Move.from_uci(uci)
    return step._replace(drawing=" ".join(arrow.pgn() for arrow in step.arrows)) if step.drawing else step


def steps_of(line: Iterable[chess.Move]) -> Steps:
    """Of legal moves from the usual start."""
    board, steps = chess.Board(), {}
    for move in list(line)[:MOST_PLIES]:
        edge = key_of(board), move.uci()
        board.push(move)
        steps[edge] = Step(key_of(board))
    return steps


def schedule_of(profile: Profile) -> Schedule:
    """By position. Whose move it is tells the two repertoires apart."""
    return Schedule(profile.document("repertoire-schedule"))


def due_and_new(book: Book, schedule: Schedule, now: float) -> tuple[list[Key], list[Key]]:
    times = schedule.due_times()
    due = [key for key in book.questions if (time := times.get(key)) is not None and time <= now]
    return due, [key for key in book.questions if key not in times]


class Repertoire:
    def __init__(self, profile: Profile, side: chess.Color) -> None:
        self.side = side
        self._document = profile.document(f"repertoire-{chess.COLOR_NAMES[side]}")
        self.key = self._document.key

    def book(self) -> Book:
        """What is played and trained: without the moves that are set aside, and so what only they lead to."""
        return Book(self.side, {edge: step for edge, step in self.whole().steps.items() if not step.is_aside})

    def whole(self) -> Book:
        steps = self._document.parsed(_step).items()
        return Book(self.side, {name.partition(" ")[::2]: step for name, step in steps})

    def add(self, steps: Mapping[Edge, Step]) -> Steps:
        """Keeps those that can be reached from the start, and gives the new ones among them.

        A move that is known gains their note. Raises `RepertoireFullError`.
        """
        known = self.whole().steps
        reachable = Book(self.side, {**steps, **known}).arrivals
        new = {edge: step for edge, step in steps.items() if edge not in known and edge[0] in reachable}
        if len(known) + len(new) > MOST_MOVES:
            raise RepertoireFullError(f"Nothing was added: a repertoire holds at most {MOST_MOVES:,} moves.")
        noted = {edge: known[edge].joined(step) for edge, step in steps.items() if edge in known}
        self._write({**new, **{edge: step for edge, step in noted.items() if step != known[edge]}})
        return new

    def remove(self, edges: Iterable[Edge]) -> Steps:
        """Also takes out what only these moves led to. `add` the result to undo it."""
        known, edges = self.whole().steps, set(edges)
        reachable = Book(
            self.side, {edge: step for edge, step in known.items() if edge not in edges}
        ).arrivals
        gone = {edge: step for edge, step in known.items() if edge in edges or edge[0] not in reachable}
        self._write(dict.fromkeys(gone))
        return gone

    def doubt(self, edge: Edge, better: chess.Move | None) -> None:
        """None lifts the doubt."""
        if step := self.whole().steps.get(edge):
            self._write({edge: step._replace(better=better.uci() if better else "")})

    def set_aside(self, edge: Edge, *, is_aside: bool) -> None:
        if step := self.whole().steps.get(edge):
            self._write({edge: step._replace(is_aside=is_aside)})

    def _write(self, steps: Mapping[Edge, Step | None]) -> None:
        def stored(step: Step) -> list[Any]:
            fields: list[Any] = [list(value) if isinstance(value, tuple) else value for value in step]
            return fields[: max(index for index, value in enumerate(fields) if value) + 1]

        if steps:
            self._document.update({" ".join(edge): step and stored(step) for edge, step in steps.items()})
