"""What the Progress screen shows: a diagnosis that grows as games are skimmed, and the games' results."""

import asyncio
import contextlib
from dataclasses import dataclass, replace

from app.controllers.learn.repertoire import add_to_repertoire
from app.controllers.services import Services
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.habits.diagnosis import LEAST_GAMES, Diagnosis, Leak, Recurrence
from app.habits.results import Results, results_of
from app.habits.selection import OwnGame, Selection, own_games
from app.habits.trend import Trend, trend_of
from app.habits.workout import Diary
from app.learn.repertoire.repertoire import Repertoire, steps_of
from app.learn.topics import has_lesson
from app.library.ratings import game_rating
from app.review import ReviewedMove
from app.review.habits import Habit
from app.review.one_move import judge
from app.uci.interface import EngineError

_CALM = 1  # seconds that are left for more changes to the library
_GAMES_A_SECOND = 500  # very many games are listed seldom, or that would take up the page
_GROWTH = 1.5  # while games are skimmed, the page holds still until it rests on so many times as many
_MOST_REPAIRS, _MOST_CHECKED = 2, 5


@dataclass(frozen=True)
class Repair:
    """An error of the opening that keeps coming back. The board of `move` holds the line that leads to it."""

    recurrence: Recurrence
    move: ReviewedMove


class ProgressController:
    """`left` is how many of the selected `games` the diagnosis still lacks."""

    def __init__(self, services: Services, scope: Scope, *, starts_reviews: bool = False) -> None:
        self._services, self._library = services, services.library
        self._work, self._checking = Slot(scope), Slot(scope)
        self._is_stale = self._has_new_games = True
        self._starts_reviews = starts_reviews
        self._verdicts: dict[int, ReviewedMove] = {}
        self._chosen: Habit | None = None
        self.skimmer = services.opened.skimmer
        self.selection = Selection.of(services.profile)
        self.games: dict[str, OwnGame] = {}
        self.results: Results | None = None
        self.diagnosis = Diagnosis([])
        self.left = 0
        self.repairs: list[Repair] = []
        self.diagnosed: Signal[[]] = Signal()  # or another leak was chosen
        self.listed: Signal[[]] = Signal()  # the results
        self.repairs_changed: Signal[[]] = Signal()
        self.progressed: Signal[[]] = Signal()
        scope.watch(self._library.changed, lambda _: self._outdate(has_new_games=True))
        scope.watch(self._library.identity.changed, lambda: self._outdate(has_new_games=True))
        scope.watch(self.skimmer.changed, lambda: self._outdate(has_new_games=False))
        self._start()

    @property
    def leak(self) -> Leak | None:
        """The one on show: the dearest, unless another was chosen."""
        return next(
            (each for each in self.diagnosis.leaks if each.habit is self._chosen), self.diagnosis.focus
        )

    def choose(self, habit: Habit) -> None:
        self._chosen = habit
        self.diagnosed.emit()

    def select(self, name: str, value: str) -> None:
        self.selection = replace(self.selection, **{name: value})
        self.selection.keep(self._library.profile)
        self._start()

    def lesson_topic(self, leak: Leak) -> str | None:
        rating = game_rating(self._library.profile).value
        return next((each for each in (leak.prevailing_detail, leak.habit) if has_lesson(each, rating)), None)

    def trend(self, leak: Leak) -> Trend | None:
        return trend_of(leak.games, leak.cases, Diary(self._library.profile).trained_since(leak.habit))

    def overall_trend(self) -> Trend | None:
        return trend_of(
            self.diagnosis.games, (case for leak in self.diagnosis.leaks for case in leak.cases), None
        )

    def is_repaired(self, repair: Repair) -> bool:
        book = Repertoire(self._library.profile, repair.move.color).book()
        return book.has_line([*repair.move.board.move_stack, repair.move.best_line[0]])

    def repair(self, repair: Repair) -> None:
        """The line goes into the repertoire with the better move. The error, if it is there, is doubted."""
        move, better = repair.move, repair.move.best_line[0]
        add_to_repertoire(self._services, move.color, steps_of([*move.board.move_stack, better]))
        *_, error = steps_of([*move.board.move_stack, move.move])
        Repertoire(self._library.profile, move.color).doubt(error, better)
        self.repairs_changed.emit()

    def _start(self) -> None:
        self._is_stale = self._has_new_games = True
        self._work.start(self._follow(0))
        self.skimmer.wake(self.selection)

    def _outdate(self, *, has_new_games: bool) -> None:
        self._is_stale, self._has_new_games = True, self._has_new_games or has_new_games
        if not self._work.is_busy:
            self._work.start(self._follow(_CALM if has_new_games else 0))

    async def _follow(self, pause: float) -> None:
        while self._is_stale:
            await asyncio.sleep(pause)
            has_new_games, self._is_stale, self._has_new_games = self._has_new_games, False, False
            await self._catch_up(has_new_games)
            pause = max(_CALM, len(self.games) / _GAMES_A_SECOND)
        if self._starts_reviews and not (self.skimmer.is_running or self.left):
            self._starts_reviews = False
            await self._services.opened.reviews.review_all()

    async def _catch_up(self, has_new_games: bool) -> None:
        earlier = games = list(self.games.values())
        if has_new_games:
            games = await own_games(self._library, self.selection)
            self.games = {game.summary.id: game for game in games}
        self.left = await self.skimmer.count_left(games)
        is_other = self.results is None or _ids(games) != _ids(earlier)
        is_growing = self.left and self.skimmer.is_running and self.diagnosis.has_enough_games
        if is_other or not is_growing or len(games) - self.left >= _GROWTH * len(self.diagnosis.games):
            diagnosis = await self.skimmer.diagnose(games)
            if is_other or diagnosis.games != self.diagnosis.games or not diagnosis.games:
                self.diagnosis = diagnosis
                self.diagnosed.emit()
                self._checking.start(self._check_recurrences())
        self.progressed.emit()
        if is_other:
            self.results = await results_of(self._library, self._services.openings, games)
            self.listed.emit()

    async def _check_recurrences(self) -> None:
        """A skim is too shallow to change someone's opening on."""
        repairs = list[Repair]()
        is_early = len(self.diagnosis.games) < LEAST_GAMES or self._services.fair_play.live_game
        with contextlib.suppress(EngineError):  # the skimmer tells of that
            for recurrence in () if is_early else self.diagnosis.recurrences[:_MOST_CHECKED]:
                if len(repairs) < _MOST_REPAIRS and (move := await self._verdict(recurrence)):
                    repairs += [Repair(recurrence, move)] * move.grade.is_error
        if repairs != self.repairs:
            self.repairs = repairs
            self.repairs_changed.emit()

    async def _verdict(self, recurrence: Recurrence) -> ReviewedMove | None:
        played, slip = recurrence[0]
        if slip.key not in self._verdicts and (game := await self._library.load(played.id)):
            board, move = game.position(slip.ply - 1), game.plies[slip.ply - 1].move
            self._verdicts[slip.key] = await judge(self._services.analyst, board, move)
        return self._verdicts.get(slip.key)


def _ids(games: list[OwnGame]) -> list[tuple[str, bool]]:
    return [(game.summary.id, game.color) for game in games]
