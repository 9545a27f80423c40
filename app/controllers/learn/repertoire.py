"""Building a repertoire: walk through it on a board, add and remove lines, and see what it leaves open."""

import contextlib
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import chess
import chess.pgn

from app.controllers.learn.explorer import ExplorerController
from app.controllers.services import Services
from app.core.positions import continued, numbered_san
from app.core.signals import Signal
from app.core.slices import in_slices
from app.core.tasks import Scope, Slot
from app.learn.course import titles_in
from app.learn.repertoire.book import Book, Edge, Step, key_of
from app.learn.repertoire.coverage import Coverage, coverage_of
from app.learn.repertoire.from_games import better_move, habitual_lines
from app.learn.repertoire.repertoire import (
    MOST_PLIES,
    Repertoire,
    RepertoireFullError,
    Steps,
    due_and_new,
    schedule_of,
    steps_of,
)
from app.learn.repertoire.trees import steps_in
from app.library.ratings import game_rating
from app.uci.interface import EngineError
from app.wording.repertoire import left_out, second_choices

HORIZONS = (3, 5, 8, 12)  # moves
_SUGGESTED = 4


class PeoplesOdds:
    """How people of the player's rating move. It keeps its answers."""

    def __init__(self, services: Services) -> None:
        self._opponent = services.opponent
        self.rating = round(game_rating(services.profile).value)
        self._known: dict[str, Mapping[chess.Move, float]] = {}

    async def __call__(self, board: chess.Board) -> Mapping[chess.Move, float]:
        """Raises `EngineError`."""
        if (key := key_of(board)) not in self._known:
            self._known[key] = await self._opponent.move_odds(board.copy(stack=2), self.rating)
        return self._known[key]


@dataclass(frozen=True)
class Choice:
    """A move in the shown position. It has a `step` if it is in the repertoire."""

    move: chess.Move
    step: Step | None
    share: float | None


def add_to_repertoire(services: Services, side: chess.Color, steps: Mapping[Edge, Step]) -> Steps:
    """Gives the new moves, and tells the person."""
    repertoire = Repertoire(services.profile, side)
    try:
        new = repertoire.add(steps)
    except RepertoireFullError as refusal:
        services.say(str(refusal))
        return {}
    whose = f"your {chess.COLOR_NAMES[side].capitalize()} repertoire"
    if new:
        count = f"{len(new):,} move{'s' * (len(new) > 1)}"
        told = f"Added {count} to {whose}. {second_choices(*_rivals(repertoire.book(), new))}".strip()
        services.say(told, action=("Undo", partial(repertoire.remove, new)), seconds=20)
    elif steps and steps.keys() <= repertoire.whole().steps.keys():
        services.say(f"That is already in {whose}.")
    else:
        services.say(f"Nothing was added: no new move follows from the start or from {whose}.")
    return new


def _rivals(book: Book, new: Steps) -> tuple[int, list[str]]:
    """In how many positions a new move of one's own has joined an older one, and the moves of the first."""
    grown = {key for key, _ in new}
    keys = [
        key
        for key in book.questions
        if key in grown and any((key, uci) not in new for uci in book.moves[key])
    ]
    board = continued(chess.Board(), book.line_to(keys[0]) if keys else [])
    return len(keys), [numbered_san(board, move) for move in book.steps_at(board)]


class RepertoireController:
    """One side's repertoire, along the line on an explorer's board."""

    def __init__(
        self, services: Services, scope: Scope, side: chess.Color, explorer: ExplorerController
    ) -> None:
        self.explorer, self.board = explorer, explorer.board
        self._services = services
        self._repertoire = Repertoire(services.profile, side)
        self._preferences = services.profile.document("repertoire")
        self._measuring, self._asking = Slot(scope), Slot(scope)
        self._shares: tuple[str, Mapping[chess.Move, float]] = "", {}
        self.side = side
        self.odds = PeoplesOdds(services)
        self.book, self.whole = self._repertoire.book(), self._repertoire.whole()
        self.coverage: Coverage | None = None
        self.problem = ""
        self.changed: Signal[[]] = Signal()  # the book or its coverage
        self.board.refreshing.connect(self._ask_for_shares)
        scope.watch(services.store.records.changed, self._record_changed)
        self._ask_for_shares()
        self._measure()

    @property
    def can_add(self) -> bool:
        return len(self.explorer.line) <= MOST_PLIES and not self.whole.has_line(self.explorer.line)

    @property
    def horizon(self) -> int:
        chosen = self._preferences.get("horizon")
        return int(chosen) if chosen in HORIZONS else HORIZONS[0]

    @property
    def choices(self) -> list[Choice]:
        """The repertoire's moves, and then the likeliest others: people's replies or masters' choices."""
        board = self.board.position
        steps = self.whole.steps_at(board)
        shares = self._shares[1] if self._shares[0] == key_of(board) else {}
        others = [] if steps and board.turn == self.side else [move for move in shares if move not in steps]
        prepared = sorted(steps, key=lambda move: (steps[move].is_aside, -shares.get(move, 0)))
        return [Choice(move, steps.get(move), shares.get(move)) for move in (*prepared, *others[:_SUGGESTED])]

    def due_and_new(self) -> tuple[int, int]:
        due, new = due_and_new(self.book, schedule_of(self._services.profile), self._services.now())
        return len(due), len(new)

    def set_horizon(self, moves: int) -> None:
        self._preferences.set("horizon", moves)
        self._measure()

    def add_line(self) -> None:
        add_to_repertoire(self._services, self.side, steps_of(self.explorer.line))

    def remove(self, move: chess.Move) -> None:
        """With all that follows it."""
        board = self.board.position
        if gone := self._repertoire.remove([(key_of(board), move.uci())]):
            text = f"Removed {board.san(move)}{' and what follows it' if len(gone) > 1 else ''}."
            self._services.say(text, action=("Undo", partial(self._repertoire.add, gone)), seconds=20)

    def set_aside(self, move: chess.Move, *, is_aside: bool) -> None:
        self._repertoire.set_aside((key_of(self.board.position), move.uci()), is_aside=is_aside)

    def start_afresh(self) -> None:
        """The moves from the shown position on are new again."""
        schedule, here = schedule_of(self._services.profile), key_of(self.board.position)
        keys = [
            key
            for key in self.whole.following(here).intersection(self.whole.questions)
            if schedule.has_seen(key)
        ]
        if not keys:
            self._services.say("No move from here on has been trained yet.")
            return
        told = f"{len(keys):,} move{'s are' if len(keys) > 1 else ' is'} new again."
        self._services.say(told, action=("Undo", schedule.forget(keys)), seconds=20)

    def keep(self, move: chess.Move) -> None:
        """In spite of the analyst's doubt."""
        self._repertoire.doubt((key_of(self.board.position), move.uci()), None)

    def replace(self, move: chess.Move, better: chess.Move) -> None:
        gone = self._repertoire.remove([(key_of(self.board.position), move.uci())])
        new = self._repertoire.add(steps_of((*self.explorer.line, better)))

        def undo() -> None:
            self._repertoire.remove(new)
            self._repertoire.add(gone)

        self._services.say(f"You now play {self.board.position.san(better)} here.", action=("Undo", undo))

    async def lines_from_games(self) -> list[chess.Board]:
        """Adds what the player usually plays, and gives the new lines for `check`."""
        table = self._services.opened.own_openings
        async with self._services.library.awaited_reading:
            async for _ in in_slices(table.refresh()):
                pass
        lines = habitual_lines(self.whole, lambda board: table.continuations(board, self.side))
        steps = {edge: step for line in lines for edge, step in steps_of(line.move_stack).items()}
        if not steps:
            name = chess.COLOR_NAMES[self.side].capitalize()
            self._services.say(f"None of your games as {name} has a move to add. Play or import some first.")
            return []
        return lines if add_to_repertoire(self._services, self.side, steps) else []

    async def check(self, lines: list[chess.Board]) -> AsyncIterator[bool]:
        """Flags each line's last move if the analyst dislikes it, and yields whether it did."""
        for line in lines:
            board, move = continued(chess.Board(), line.move_stack[:-1]), line.peek()
            if better := await better_move(self._services.analyst, board, move):
                self._repertoire.doubt((key_of(board), move.uci()), better)
            yield better is not None

    def _record_changed(self, key: str) -> None:
        if key == self._repertoire.key:
            self.book, self.whole = self._repertoire.book(), self._repertoire.whole()
            self._measure()
            self.board.refresh()
        elif key == schedule_of(self._services.profile).key:
            self.changed.emit()

    def _measure(self) -> None:
        async def measure() -> None:
            try:
                self.coverage = await coverage_of(self.book, self.odds, self.horizon)
            except EngineError as error:
                self.problem = str(error)
            self.changed.emit()

        self._measuring.start(measure())
        self.changed.emit()

    def _ask_for_shares(self) -> None:
        async def ask(board: chess.Board) -> None:
            with contextlib.suppress(EngineError):  # the coverage reports it
                self._shares = key_of(board), await self._shares_in(board)
                self.board.refresh()

        if self._shares[0] != key_of(self.board.position):
            self._asking.start(ask(self.board.position))

    async def _shares_in(self, board: chess.Board) -> Mapping[chess.Move, float]:
        if board.turn != self.side:
            return await self.odds(board)
        masters = await self._services.openings.book()
        played = masters.continuations(board) if masters else []
        total = sum(each.games for each in played)
        return {each.move: each.games / total for each in played}


def _is_for(game: chess.pgn.Game, side: chess.Color) -> bool:
    return game.headers.get("Orientation", "").lower() != chess.COLOR_NAMES[not side]


async def import_lines(services: Services, side: chess.Color, games: Sequence[chess.pgn.Game]) -> None:
    """Tells the person what was added, and what was left out."""
    # Lichess marks every chapter for White until its author turns the board.
    is_unmarked = side == chess.BLACK and all(_is_for(game, chess.WHITE) for game in games)
    own = [game for game in games if is_unmarked or _is_for(game, side)]
    steps: Steps = {}
    async for (edge, step), _ in in_slices(each for game in own for each in steps_in(game, side)):
        steps[edge] = steps.get(edge, step).joined(step)
    if own:
        add_to_repertoire(services, side, steps)
    reached = Repertoire(services.profile, side).whole().arrivals
    causes = {
        "side": [game for game in games if game not in own],
        "start": [each for each in own if each.board().chess960 or key_of(each.board()) not in reached],
        "length": [game for game in own if game.end().ply() > MOST_PLIES],
    }
    for cause, chapters in causes.items():
        if titles := [titles_in(each.headers)[1] or f"Game {games.index(each) + 1}" for each in chapters]:
            services.say(left_out(cause, titles, side, MOST_PLIES // 2), seconds=None)
