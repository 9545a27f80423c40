"""One chapter of a course: read, solved or played out."""

from functools import partial

import chess
import chess.pgn
from chess.pgn import Arrow

from app.controllers.board.exercise import ExerciseController
from app.controllers.board.exercise_board import ExerciseBoard
from app.controllers.learn.repertoire import import_lines
from app.controllers.play.welcome import show_notation_and_scores
from app.controllers.services import Services
from app.core.assets import AssetError
from app.core.signals import Signal
from app.core.tasks import Scope, Slot
from app.game.cursor import Cursor
from app.game.goals import Goal
from app.game.tree import MoveTree
from app.learn.catalogue import Catalogue, Place
from app.learn.collecting import Collecting
from app.learn.course import CourseError, Page, pages_of, words_of
from app.learn.exercises import exercise_of
from app.learn.fresh import fresh_chapter
from app.learn.own_courses import from_position
from app.learn.placements import placements
from app.learn.play_out import PlayOut
from app.learn.reports import exercises_in
from app.learn.solved_chapters import Remarked
from app.train.exercise import Outcome
from app.uci.interface import EngineError
from app.wording import lessons
from app.wording.exercises import WRONG_EVENTS, advice


class LessonController(ExerciseBoard):
    """Raises `CourseError` for a chapter that cannot be read. There is no `attempt` while one reads."""

    def __init__(self, services: Services, scope: Scope, catalogue: Catalogue, place: Place) -> None:
        self._services = services
        self._scope = scope
        self._progress = catalogue.progress
        self._preparing = Slot(scope)
        self._is_scheduled = self._is_noted = False
        self.course, self.chapter = place
        self._posed = self.chapter  # or on a repeat, a puzzle that stands in for it
        self._page: tuple[chess.pgn.GameNode, int] | None = None
        self.problem = ""
        self.returns_at: float | None = None
        self.completed: Signal[[]] = Signal()  # solved, or read to its end for the first time
        self._placements = placements(self.chapter)
        self._placement = self._placements[0]
        self._tree = MoveTree(self.chapter.game)
        super().__init__(services.settings, self._tree, self.chapter.solver)
        self.board.refreshing.connect(self._note_reading)
        self.is_reading = self.goal is Goal.READ or (self.goal.needs_moves and not self.chapter.has_question)
        if self.is_reading:
            self.board.refresh()
        else:
            self.start(varied=self._progress.is_done(*place))

    @property
    def goal(self) -> Goal:
        return self.chapter.goal

    @property
    def is_finished(self) -> bool:
        if self.is_reading:
            return self._tree.at_end and self._tree.node.is_mainline() and len(self._pages_left) == 1
        return bool(self.attempt and self.attempt.is_finished)

    @property
    def is_varied_next(self) -> bool:
        """Whether another try should have another position."""
        return self.is_finished and (self.goal.is_played_out or (self.is_solved and bool(self.chapter.fresh)))

    @property
    def _pages_left(self) -> list[Page]:
        """Of the move that is being read, from the one shown on."""
        node = self._tree.node
        return pages_of(node)[self._page[1] if self._page and self._page[0] is node else 0 :]

    @property
    def is_solved(self) -> bool:
        return bool(self.attempt and self.attempt.is_solved)

    @property
    def analysis(self) -> chess.Board | chess.pgn.Game:
        """What the analysis board may have, to change as it likes."""
        return self.board.position if self.goal.is_played_out else from_position(self._posed.game)

    @property
    def is_wrong(self) -> bool:
        return bool(self.attempt and self.attempt.feedback.event in WRONG_EVENTS)

    @property
    def is_stopped(self) -> bool:
        """At a move that spoils an ending, which stays on the board."""
        return self.is_wrong and self.goal.is_played_out

    @property
    def ends_homework(self) -> bool:
        """Whether every exercise of a course that the person was given has now been tried."""
        is_last = self.course.is_own and self.is_finished
        return is_last and 0 < self._progress.answers.tried_in(self.course) == len(exercises_in(self.course))

    @property
    def can_quiz(self) -> bool:
        return self.is_reading and self.chapter.has_question

    @property
    def branches(self) -> list[chess.pgn.ChildNode]:
        """The moves to choose from, where what is being read forks."""
        moves = self._tree.node.variations
        return list(moves) if self.is_reading and len(moves) > 1 and len(self._pages_left) == 1 else []

    @property
    def headline(self) -> str:
        if self.is_reading:
            return ""
        goal, solver = Goal.SOLVE if self.goal is Goal.READ else self.goal, self._placement.solver
        if self.attempt is None:
            return self.problem or lessons.task(goal, solver)
        return lessons.headline(self.attempt.feedback.event, goal, solver, len(self.stars))

    @property
    def words(self) -> str:
        """The author's, for the position shown, or the reason why a move was wrong."""
        attempt = self.attempt
        if self.is_reading:
            return self._pages_left[0].words or ("" if self._tree.ply else lessons.TASKS[Goal.READ])
        if attempt is None:
            return "" if self._preparing.is_busy and self.chapter.fresh else words_of(self._posed.game)
        if self.is_wrong:
            remark = attempt.judgement.remark if isinstance(attempt.judgement, Remarked) else ""
            if attempt.feedback.verdict and not remark:
                return advice(attempt.feedback, notation=self._services.settings.notation)
            return remark or self._story(attempt)
        return self._afterword(attempt) if attempt.is_finished else self._story(attempt)

    @property
    def tally(self) -> str:
        ending = self.attempt.exercise if self.attempt else None
        if not (self.attempt and isinstance(ending, PlayOut) and ending.move_limit):
            return ""
        return lessons.moves_counted(self.goal, ending.moves_made(self.attempt.played), ending.move_limit)

    @property
    def arrows(self) -> list[Arrow]:
        attempt = self.attempt
        if self.is_reading:
            return self._pages_left[0].arrows
        if attempt is None or not self.board.cursor.at_end:
            return []
        if attempt.tried:
            answer = attempt.judgement.answer if isinstance(attempt.judgement, Remarked) else None
            return (
                [Arrow(answer.from_square, answer.to_square, color="red")] if answer and self.is_wrong else []
            )
        if self.goal.is_played_out:
            return attempt.arrows or ([] if attempt.played.move_stack else list(self._placement.arrows))
        node = self._posed.node_after(attempt.played.move_stack)
        # What was drawn to be read would give a quiz's answer away.
        return attempt.arrows or (node.arrows() if node and self.goal is not Goal.READ else [])

    @property
    def stars(self) -> chess.SquareSet:
        game = self.attempt.exercise if self.attempt else None
        return game.stars_left(self.board.position) if isinstance(game, Collecting) else chess.SquareSet()

    def start(self, *, varied: bool = False) -> None:
        """A new try. With `varied`, an ending starts from another placement, and a tactic is another one."""
        self._put_away()
        if varied and self.goal.is_played_out:
            others = [each for each in self._placements if each is not self._placement]
            self._placement = self._services.rng.choice(others)
        self.problem, self.is_reading, self._is_scheduled = "", False, False
        self._is_noted = False
        self.board.cursor = Cursor(chess.Board(None) if self.goal is Goal.COLLECT else self._placement.start)
        self.board.bottom = self._placement.solver
        self._preparing.start(self._begin(varied=varied))
        self.board.refresh()

    def take_back(self) -> None:
        if self.attempt:
            self.attempt.try_again()

    def give_up(self) -> None:
        if self.attempt:
            self.attempt.give_up()

    def follow(self, branch: chess.pgn.ChildNode) -> None:
        self._tree.go_to(branch)
        self.board.note_move(self._tree.board)
        self.board.note_step()

    def read_on(self) -> None:
        """To the next page or move; after a side line, to the move that it was an alternative to."""
        node = self._tree.node
        if len(left := self._pages_left) > 1:
            self._page = node, len(pages_of(node)) - len(left) + 1
            self.board.refresh()
            return
        if self._tree.at_end and not self.is_finished:
            while node.parent and node.is_main_variation():
                node = node.parent
            node = node.parent or node
        if node.variations:
            self.follow(node.variations[0])

    async def add_to_repertoire(self) -> None:
        if (side := self.chapter.repertoire_side) is not None:
            await import_lines(self._services, side, [self.chapter.game])

    async def _begin(self, *, varied: bool) -> None:
        services = self._services
        try:
            if varied and self.chapter.fresh:
                self._posed = fresh_chapter(self.chapter, await services.puzzles.shipped(), services.rng)
                self._placement = placements(self._posed)[0]
            exercise = await exercise_of(self._posed, self._placement, services.analyst)
        except (AssetError, CourseError, EngineError) as error:
            self.problem = str(error)
            self.board.refresh()
            return
        analyst = services.analyst if self.chapter.fresh else None  # in a tactic, any wrong try has a reason
        attempt = self._take_up(
            ExerciseController(self._scope, exercise, takes_back=not self.goal.is_played_out, analyst=analyst)
        )
        attempt.decided.connect(self._schedule)
        attempt.decided.connect(self._note_answer)
        attempt.hinted.connect(lambda: self._note_answer(Outcome.FAILED))
        attempt.refused.connect(partial(self._progress.answers.note_wrong, self.course, self.chapter))
        attempt.finished.connect(self._finish)
        attempt.begin()

    def _movable(self) -> tuple[chess.Color, ...]:
        return (self._tree.board.turn,) if self.is_reading and not self._tree.at_end else super()._movable()

    def _play(self, move: chess.Move) -> None:
        if self.attempt:
            self.attempt.play(move)
        elif self._tree.node.has_variation(move):
            self.follow(self._tree.node.variation(move))
        else:
            self._services.say(lessons.NOT_IN_CHAPTER)
            self.board.refresh()

    def _story(self, attempt: ExerciseController) -> str:
        """The comments on the last two moves. The one that sets the task stands only before the first."""
        moves = attempt.played.move_stack
        is_first = len(moves) <= len(attempt.exercise.lead_in)
        if self.goal is Goal.READ and not attempt.is_finished:
            return ""
        has_reply = attempt.played.turn == attempt.exercise.solver
        ends = range(0 if is_first else len(moves) - has_reply, len(moves) + 1)
        nodes = filter(None, (self._posed.node_after(moves[:end]) for end in ends))
        words = " ".join(filter(None, map(words_of, nodes)))
        # The small games and the endings have no other words than their task.
        is_long = self.goal.is_played_out or self.goal is Goal.COLLECT
        return words or (words_of(self.chapter.game) if is_long and not attempt.is_finished else "")

    def _afterword(self, attempt: ExerciseController) -> str:
        if isinstance(game := attempt.exercise, Collecting):
            made = sum(map(bool, attempt.played.move_stack))
            return "" if attempt.has_given_up else lessons.route_length(made, game.fewest_moves)
        if self.goal.is_played_out:
            return lessons.ending_reached(self.goal, attempt.played)
        if self._posed.node_after(attempt.played.move_stack) is None:
            return lessons.ALSO_GOOD
        return self._story(attempt)

    def _note_reading(self) -> None:
        if self.is_reading and self.is_finished and not self._progress.is_done(self.course, self.chapter):
            self._progress.finish(self.course, self.chapter, self._services.now())
            if "scores" in self.chapter.teaches:
                show_notation_and_scores(self._services)
            self.completed.emit()

    def _note_answer(self, outcome: Outcome) -> None:
        self._progress.answers.note(self.course, self.chapter, outcome, is_new_try=not self._is_noted)
        self._is_noted = True

    def _finish(self) -> None:
        if self.attempt and self.attempt.outcome and self.is_solved:
            self._progress.finish(self.course, self.chapter, self._services.now())
            self._schedule(self.attempt.outcome)
            self.completed.emit()

    def _schedule(self, outcome: Outcome) -> None:
        """Once for each try, and only for an ending that has been finished at some time."""
        place = self.course, self.chapter
        if self.goal.is_played_out and self._progress.is_done(*place) and not self._is_scheduled:
            self._is_scheduled = True
            self.returns_at = self._progress.schedule(*place, outcome, self._services.now())
