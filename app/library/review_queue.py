"""The one place where games get reviewed. Each keeps its own review, so a stopped run loses nothing."""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.game import Game
from app.game.pace import hasty_moves
from app.library.library import HelpRefusedError, Library
from app.library.ratings import game_rating
from app.openings.table import OpeningTable
from app.review import Review, ReviewError, analyse, progress, review_game
from app.review.of_game import keep_review
from app.review.peoples_choice import add_peoples_choices
from app.store.game_record import Summary
from app.uci.interface import AskOdds, EngineError
from app.uci.pool import Lane

_SAVE_SECONDS = 5  # saving takes time from the search when both share a core
_UNFINISHED = "reviewing_all"


@dataclass
class Batch:
    """A run of Review all. `refusals` says why any games were passed over."""

    total: int
    left: set[str]
    refusals: list[str] = field(default_factory=list)


@dataclass
class _Desk:
    """One engine, and the game that it is working on."""

    engine: Lane
    slot: Slot
    id: str | None = None
    game: Game | None = None
    review: Review | None = None
    saved_at: float = 0


class ReviewQueue:
    def __init__(
        self,
        library: Library,
        engines: Sequence[Lane],
        book: Callable[[], Awaitable[OpeningTable | None]],
        odds: AskOdds | None = None,
    ) -> None:
        self._library = library
        self._book = book
        self._odds = odds
        self._ahead: tuple[str, Review] | None = None  # of a game that is still being played, by its id
        self._looking_ahead = Slot(Scope())
        self._session = library.profile.document("session")
        self._desks = [_Desk(engine, Slot(Scope())) for engine in engines]
        self._waiting: list[str] = []
        self.batch: Batch | None = None
        self.changed: Signal[[]] = Signal()  # games were added, finished or taken out
        self.progressed: Signal[[str, Review]] = (
            Signal()
        )  # with the game's id; a whole review is saved by then
        self.reviewed: Signal[[str]] = Signal()
        self.batch_done: Signal[[Batch]] = Signal()
        self.failed: Signal[[str]] = Signal()  # with the cause; the queue has been emptied

    def __contains__(self, id: str) -> bool:
        return id in self._waiting or any(desk.id == id for desk in self._desks)

    @property
    def batch_progress(self) -> float:
        """How many games of the batch are done, those under way in part."""
        if self.batch is None:
            return 0
        begun = (desk.review for desk in self._desks if desk.id in self.batch.left)
        return self.batch.total - len(self.batch.left) + sum(progress(each) for each in begun if each)

    @property
    def is_awaited(self) -> bool:
        """Whether a game is under review that someone has opened."""
        return any(desk.id and not (self.batch and desk.id in self.batch.left) for desk in self._desks)

    @property
    def was_interrupted(self) -> bool:
        return self.batch is None and bool(self._session.get(_UNFINISHED))

    async def backlog(self) -> list[Summary]:
        """The finished games that lack a whole review: the person's own first, and the newest of them."""
        games = [
            game
            for game in await self._library.index()
            if game.result and game.plies and not (game.is_reviewed or game.is_chapter)
        ]
        sides = self._library.identity.sides_of(games)
        return sorted(games, key=lambda game: sides[game.id] is None)

    async def review_all(self) -> None:
        ids = [game.id for game in await self.backlog()]
        if ids and self.batch is None:
            self.batch = Batch(len(ids), set(ids))
            self._session.set(_UNFINISHED, True)
            queued = {*self._waiting, *(desk.id for desk in self._desks)}
            self._waiting += [id for id in ids if id not in queued]
            self._go_on()

    def review_now(self, id: str) -> None:
        """Put a game before all others, because someone is looking at it."""
        if any(desk.id == id for desk in self._desks):
            return
        displaced = [] if any(desk.id is None for desk in self._desks) else self._vacate(self._desks[0])
        self._waiting = [id, *displaced, *(other for other in self._waiting if other != id)]
        self._go_on()

    def look_ahead(self, game: Game) -> None:
        """Review a game against the computer while it is played, if an engine is spare.

        Nothing of it is shown or saved until the game's review is asked for, so it is no help.
        """
        desk = self._desks[-1]
        if len(self._desks) > 1 and desk.id is None:
            self._looking_ahead.start(self._look_ahead(game, desk.engine))

    def deepen(self, game: Game, review: Review) -> None:
        """Take up a whole review whose reasons an earlier release did not test."""
        review.is_complete = False
        self._library.amend(game, partial(keep_review, review=review))
        self.review_now(game.id)

    def withdraw(self, id: str) -> None:
        for desk in self._desks:
            if desk.id == id:
                self._vacate(desk)
        self._waiting = [other for other in self._waiting if other != id]
        self._strike_off(id)
        self._go_on()

    def pause(self) -> None:
        self._looking_ahead.clear()
        for desk in self._desks:
            self._vacate(desk)
        self._waiting, self.batch = [], None
        self.changed.emit()

    def save_progress(self) -> None:
        for desk in self._desks:
            self._save(desk)

    def _go_on(self) -> None:
        for desk in self._desks:
            if desk.id is None and self._waiting:
                desk.id = self._waiting.pop(0)
                desk.slot.start(self._review(desk, desk.id))
        self.changed.emit()

    async def _look_ahead(self, game: Game, engine: Lane) -> None:
        with contextlib.suppress(ReviewError, EngineError):  # the review proper will say so
            book, review = await self._book(), Review(game.board)
            review.hasty = hasty_moves(game)
            if earlier := self._begun(game.id):
                review.carry_over(earlier)
            if book:
                review.consult(book)
            self._ahead = game.id, review
            await analyse(review, engine)

    def _begun(self, id: str) -> Review | None:
        return self._ahead[1] if self._ahead and self._ahead[0] == id else None

    async def _review(self, desk: _Desk, id: str) -> None:
        self._looking_ahead.clear()
        desk.engine.start()
        desk.game, desk.saved_at = await self._library.load(id), self._library.store.now()
        if self.batch and desk.game and not await self._library.make_room():
            self.pause()
            self.failed.emit("Storage is nearly full, and the rest is kept for play. Delete some games.")
            return
        review = None
        if game := desk.game:
            try:
                self._library.grant_help(game)
                report = partial(self._progressed, desk)
                review = desk.review = await review_game(
                    game, desk.engine, book=await self._book(), on_progress=report, begun=self._begun(id)
                )
                await self._ask_people(desk, game, review)
            except (ReviewError, HelpRefusedError) as error:
                if self.batch:
                    self.batch.refusals.append(f"{game.white.name} – {game.black.name}: {error}")
            except EngineError as error:
                self.pause()
                self.failed.emit(str(error))
                return
        self._vacate(desk)
        if review:
            self.progressed.emit(id, review)
            self.reviewed.emit(id)
        self._strike_off(id)
        self._go_on()

    async def _ask_people(self, desk: _Desk, game: Game, review: Review) -> None:
        """The review is shown first, since the engine that knows what people play may have to start."""
        if self._odds:
            self._save(desk)
            self.progressed.emit(game.id, review)
            with contextlib.suppress(EngineError):  # the review is whole without it
                await add_peoples_choices(game, review, self._odds, game_rating(self._library.profile).value)

    def _progressed(self, desk: _Desk, review: Review) -> None:
        desk.review = review
        if desk.id and not review.is_complete:
            if self._library.store.now() - desk.saved_at >= _SAVE_SECONDS:
                self._save(desk)
            self.progressed.emit(desk.id, review)

    def _vacate(self, desk: _Desk) -> list[str]:
        """Save and stop its work, and give the id that it had, if any."""
        self._save(desk)
        desk.slot.clear()
        id, desk.id, desk.game, desk.review = desk.id, None, None, None
        return [id] if id else []

    def _save(self, desk: _Desk) -> None:
        if desk.game and desk.review:
            self._library.amend(desk.game, partial(keep_review, review=desk.review))
            desk.saved_at = self._library.store.now()

    def _strike_off(self, id: str) -> None:
        if batch := self.batch:
            batch.left.discard(id)
            if not batch.left:
                self.batch = None
                self._session.set(_UNFINISHED, None)
                self.batch_done.emit(batch)
