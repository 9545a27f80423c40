"""Going through a workout, item by item."""

from dataclasses import replace

import chess
from chess.pgn import Arrow

from app.controllers.board.exercise import ExerciseController
from app.controllers.board.exercise_board import ExerciseBoard
from app.controllers.play.starting import make_current, new_game
from app.controllers.services import Services
from app.controllers.train.puzzles import lesson_of, remember_hints
from app.core.assets import AssetError
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.cursor import Cursor
from app.game.game import Game
from app.game.new_game import GameChoices
from app.habits.workout import Diary, Item, Kind, Mark, Workout
from app.learn.today import last_endgame, last_rehearsed, last_studied
from app.library.ratings import game_rating, matching_level
from app.reasons.voice import Voice
from app.review.grades import INACCURACY_LOSS
from app.review.habits import Habit
from app.review.one_move import judge
from app.review.questions import PASS
from app.train.better_move import DamagedCardError, exercise_of
from app.train.dangers import danger_after
from app.train.drills_from_reviews import drill_of
from app.train.exercise import Exercise, Outcome
from app.train.repeats import Card, Repeats
from app.train.results import Attempts, record_outcome
from app.uci.interface import EngineError
from app.wording.dangers import DangerWords
from app.wording.solutions import Point


class WorkoutController(ExerciseBoard):
    """`item` is the `number`th, and stays on show once it is marked, until `next`. It is None while the next
    one is prepared. For an item from one of the person's games, `game` is that game."""

    def __init__(self, services: Services, scope: Scope, focus: Habit | None, workout: Workout) -> None:
        super().__init__(services.settings, Cursor(chess.Board(None)))
        self._services, self._scope, self._focus = services, scope, focus
        self._library, self._profile = services.library, services.profile
        self._notation = services.settings.notation
        self._diary = Diary(self._profile)
        self._preparing = Slot(scope)
        self.workout = workout
        self.number = 0
        self.item: Item | None = None
        self.game: Game | None = None
        self.mistake = ""  # the move that was played in the game
        self.danger: DangerWords | None = None  # if the item asks about one
        self.points: list[Point] = []  # what there is to learn, once the try is over
        self.problem = ""
        self.served: Signal[[]] = Signal()
        self.marked: Signal[[]] = Signal()
        self.solved: Signal[[]] = Signal()
        self.ended: Signal[[]] = Signal()
        self.board.refresh()
        self._serve()

    def next(self) -> None:
        if self.attempt and self.attempt.is_finished:
            self._serve()

    def deny_danger(self) -> None:
        if self.attempt and self.danger:
            self.attempt.play(PASS)

    @property
    def arrows(self) -> list[Arrow]:
        """A hint, or the move that is asked about."""
        attempt = self.attempt if self.danger and self.board.cursor.at_end else None
        asked = attempt.exercise.lead_in[:1] if attempt and attempt.awaits_move else ()
        return super().arrows + [Arrow(each.from_square, each.to_square, color="blue") for each in asked]

    def hint(self) -> None:
        if not self.danger:  # it would tell that there is one
            super().hint()

    def skip(self) -> None:
        if self.item and not self.attempt:
            self._mark(Mark.SKIPPED)
            self._serve()

    async def game_to_finish(self) -> Game:
        """From the position on the board, against a fitting level; or the game that was begun from it."""
        if self.workout.game_id and (begun := await self._library.load(self.workout.game_id)):
            return begun
        start = self.board.cursor.board.copy(stack=False)
        level = matching_level(game_rating(self._profile))
        game = new_game(
            self._services, GameChoices(level=level.id, color=chess.COLOR_NAMES[start.turn]), start
        )
        make_current(self._library, game)
        self._keep(replace(self.workout, game_id=game.id))
        return game

    def _catch_up(self) -> bool:
        """Take over what another tab has done. Says whether the item on show is still to be marked."""
        stored = self._diary.current(self._focus, self._services.now())
        self.workout = stored or self.workout
        return self.workout.next_item == self.item and len(self.workout.marks) == self.number - 1

    def _keep(self, workout: Workout) -> None:
        self.workout = workout
        self._diary.keep(self._focus, workout)

    def _mark(self, mark: Mark, card: Card | None = None) -> None:
        if self.item and self._catch_up():
            now = self._services.now()
            if card:
                record_outcome(self._profile, card, Outcome(mark), now)
            self._diary.note(self.workout, self.item, mark, now)
            self._keep(self.workout.marked(mark, now))
        self.marked.emit()

    def _serve(self) -> None:
        self._put_away()
        self.item = self.game = self.danger = None
        self.mistake, self.problem, self.points = "", "", []
        self._catch_up()
        self.number = min(len(self.workout.marks) + 1, len(self.workout.items))
        self._preparing.start(self._prepare_next())
        self.served.emit()
        self.board.refresh()

    async def _prepare_next(self) -> None:
        if (item := self.workout.next_item) is None:
            self.ended.emit()
            return
        try:
            is_there = await self._prepare(item)
        except (EngineError, AssetError) as error:
            is_there, self.problem = True, str(error)
        except DamagedCardError:
            is_there = False
        self.item = item
        if not is_there:
            self._diary.dismiss(item)
            if self._catch_up():
                self._keep(self.workout.without_next())
            self._serve()
        elif mark := await self._mark_from_elsewhere(item):
            self._mark(mark)
            self._serve()
        else:
            self.served.emit()
            self.board.refresh()

    async def _prepare(self, item: Item) -> bool:
        """False if its game or card has gone, or the analyst finds no fault with the move after all."""
        if item.kind in (Kind.DRILL, Kind.PUZZLE):
            if card := await self._card(item):
                self.mistake = card.origin.label if card.origin else ""
                self._present(exercise_of(card, self._services.analyst), card)
            return card is not None
        if not item.ply:
            self._show(chess.Board(), chess.WHITE)
            return True
        self.game = game = await self._library.load(item.subject)
        if game is None or not 0 < item.ply <= len(game.plies):
            return False
        move, board = game.plies[item.ply - 1].move, game.position(item.ply - 1)
        self._show(board, board.turn)
        if item.kind is Kind.FINISH:
            return True
        if item.kind.is_danger:
            return await self._ask_about_danger(board, move if item.kind is Kind.SAFETY else PASS)
        mistake = await judge(self._services.analyst, board, move)
        if mistake.loss < INACCURACY_LOSS:
            return False
        self.mistake = Voice(notation=self._notation).label(board, move)
        card = drill_of(game, mistake)  # which joins the repeats if it is failed
        self._present(exercise_of(card, self._services.analyst), card)
        return True

    async def _ask_about_danger(self, board: chess.Board, move: chess.Move) -> bool:
        if exercise := await danger_after(self._services.analyst, board, move):
            self.danger = DangerWords(exercise.start, exercise.lead_in, exercise.danger, self._notation)
            self.points = [Point(*self.danger.answer(), 0)]
            self._present(exercise, None)
        return exercise is not None

    async def _card(self, item: Item) -> Card | None:
        if item.kind is Kind.DRILL:
            return Repeats(self._profile).card(item.subject)
        puzzles = await self._services.puzzles.shipped()
        return next((Card(puzzle) for puzzle in puzzles if puzzle.id == item.subject), None)

    async def _mark_from_elsewhere(self, item: Item) -> Mark | None:
        if item.kind is Kind.FINISH and self.workout.game_id:
            game = await self._library.load(self.workout.game_id)
            if game and game.result:
                return Mark.SOLVED if game.result.winner == game.board.root().turn else Mark.FAILED
        last_done = {
            Kind.REPERTOIRE: last_rehearsed,
            Kind.LESSON: last_studied,
            Kind.ENDGAME: last_endgame,
        }.get(item.kind)
        return Mark.DONE if last_done and last_done(self._profile) > self.workout.began else None

    def _show(self, board: chess.Board, bottom: chess.Color) -> None:
        self.board.cursor.reset(board.copy(stack=False))
        self.board.bottom = bottom
        self.board.refresh()

    def _present(self, exercise: Exercise, card: Card | None) -> None:
        attempt = self._take_up(ExerciseController(self._scope, exercise, analyst=self._services.analyst))
        self.board.bottom = exercise.solver != bool(self.danger)
        attempt.decided.connect(lambda outcome: self._mark(Mark(outcome), card))
        attempt.finished.connect(lambda: self.solved.emit() if attempt.is_solved else None)
        if card:
            remember_hints(attempt, Attempts(self._profile), card.puzzle.id)
            attempt.finished.connect(lambda: self._preparing.start(self._teach(card, attempt)))
        attempt.begin()

    async def _teach(self, card: Card, attempt: ExerciseController) -> None:
        self.points = await lesson_of(self._services, card, attempt)
        self.board.refresh()
