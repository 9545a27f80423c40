"""From a finished game to its findings."""

import contextlib
from collections.abc import Iterator

import chess

from app.coach.causes import Error, causes_of
from app.coach.course import Course, annotated_course, counted_course, reviewed_course
from app.coach.findings import Findings, Moment
from app.coach.habit import Habit
from app.coach.pace import Speed, duration, is_hasty, is_time_trouble, speed_of
from app.game.game import Game, Origin
from app.game.result import Reason
from app.library.site_ratings import lichess_rating
from app.openings.names import OpeningNames
from app.review import Review, ReviewError, is_reviewed, load_review
from app.review.accuracy import game_accuracy, move_accuracy, move_weights
from app.review.grades import MISTAKE_LOSS
from app.review.phases import Phase, phase_of

_WON = 75  # win%: three pawns up
_WON_BY_COUNT_TURNS = 3  # a lead in material must last so long, or it may be the other side's sacrifice
_OPENING_PLIES = 24
_NAMING_PLIES = 12
_BAD_OPENING = 37  # win%: a pawn and a half down
_LEAST_ENDGAME_PLIES = 6
_COUNTED_LOSS = 15  # two pawns in a level game; by the count alone, one pawn may be a gambit
_FROM_THE_BOARD = (Habit.HANGING, Habit.THREATS, Habit.KING_SAFETY)


def examine(
    game: Game, color: chess.Color, names: OpeningNames | None, course: Course | None = None
) -> Findings | None:
    """None for a game that says nothing of habits: an unfinished one, or one from a set position."""
    start = game.board.root()
    was_handed_moves = game.origin is Origin.HERE and any(ply.spent is None for ply in game.plies)
    if not game.result or len(game.plies) < 2 or start.chess960_pos() is None or was_handed_moves:
        return None
    if not all(ply.move for ply in game.plies):
        return None
    review = _whole_review(game)
    course = course or (reviewed_course(review) if review else annotated_course(game) or counted_course(game))
    return _Examination(game, color, course, review).findings(names)


def _whole_review(game: Game) -> Review | None:
    with contextlib.suppress(ReviewError):
        if is_reviewed(game) and (review := load_review(game)).is_complete:
            return review
    return None


class _Examination:
    def __init__(self, game: Game, color: chess.Color, course: Course, review: Review | None) -> None:
        assert game.result
        self._game, self._color, self._course, self._review = game, color, course, review
        self._result = game.result
        self._score = 0.5 if game.result.winner is None else float(game.result.winner == color)
        self._scores, self._chances = course.of(color), course.chances(color)
        self._own_plies = range(1 if color else 2, len(game.plies) + 1, 2)
        self._losses = {ply: self._loss(ply) for ply in self._own_plies}
        self._endgame_ply: int | None = None
        self._endgame_kind = ""
        self._opening = ""

    def findings(self, names: OpeningNames | None) -> Findings:
        game, color = self._game, self._color
        errors = list(self._replay(names))
        by_habit = {
            Habit.OPENING: None if game.board.chess960 else list(self._bad_opening()),
            Habit.ENDGAME: self._endgame(errors),
            Habit.CONVERSION: self._conversion(),
            Habit.CLOCK: list(self._time_trouble(errors)) if self._is_timed else None,
            Habit.HASTE: list(self._haste(errors)) if self._is_timed else None,
        }
        occasions = [
            *_FROM_THE_BOARD,
            *([Habit.MISSED_TACTICS] if self._course.is_evaluated else []),
            *(habit for habit, moments in by_habit.items() if moments is not None),
        ]
        moments = [
            *(moment for ply, error in errors for moment in self._causes(ply, error)),
            *(moment for moments in by_habit.values() for moment in moments or ()),
        ]
        return Findings(
            color,
            self._score,
            lichess_rating(game, color),
            lichess_rating(game, not color),
            round(duration(game.time_control)),
            self._course.is_evaluated,
            self._accuracy(),
            self._opening,
            tuple(occasions),
            tuple(moment for moment in moments if moment.habit in occasions),
        )

    def _loss(self, ply: int) -> float:
        if self._review and (move := self._review.move(ply)):
            return move.loss
        return max(0, self._chances[ply - 1] - self._chances[ply])

    def _accuracy(self) -> float | None:
        if not self._course.is_evaluated:
            return None
        weights = move_weights(self._chances)
        accuracies = [move_accuracy(loss) for loss in self._losses.values()]
        return round(game_accuracy(accuracies, [weights[ply - 1] for ply in self._own_plies]), 3)

    def _replay(self, names: OpeningNames | None) -> Iterator[tuple[int, Error]]:
        """The errors by ply. On the way it notes the opening, and where the endgame begins."""
        board, plies, scores = self._game.board.root(), self._game.plies, self._scores
        least = MISTAKE_LOSS if self._course.is_evaluated else _COUNTED_LOSS
        for ply, played in enumerate(plies, 1):
            if self._losses.get(ply, 0) >= least:
                around = scores[max(0, ply - 2)], scores[ply - 1], scores[ply]
                yield (
                    ply,
                    Error(board.copy(stack=1), played.move, plies[ply:], *around, self._course.is_evaluated),
                )
            board.push(played.move)
            if names and ply == min(_NAMING_PLIES, len(plies)) and (opening := names.of_game(board)):
                self._opening = opening.family
            if played.captured and self._endgame_ply is None and phase_of(board) is Phase.ENDGAME:
                self._endgame_ply, self._endgame_kind = ply, _endgame_kind(board)

    def _moment(self, habit: Habit, ply: int, detail: str = "", loss: float | None = None) -> Moment:
        """By default it costs what the move lost."""
        own = self._losses[ply]
        return Moment(habit, ply, round(own if loss is None else loss), detail, own >= MISTAKE_LOSS)

    def _causes(self, ply: int, error: Error) -> Iterator[Moment]:
        for habit, detail in causes_of(error):
            move = self._review.move(ply) if self._review and habit is Habit.MISSED_TACTICS else None
            theme = move.theme if move and move.reason and move.reason.is_missed_chance else None
            yield self._moment(habit, ply, theme or detail)

    def _worst_ply(self, first: int, last: int) -> int:
        return max((ply for ply in self._own_plies if first <= ply <= last), key=self._losses.__getitem__)

    def _bad_opening(self) -> Iterator[Moment]:
        end = min(_OPENING_PLIES, len(self._game.plies))
        # At moves 10 and 12, and for two plies on end: a blunder that goes unpunished does not count.
        chances = min(max(self._chances[ply : ply + 2]) for ply in (min(end, _OPENING_PLIES - 4), end))
        if chances <= _BAD_OPENING:
            yield self._moment(Habit.OPENING, self._worst_ply(1, end), self._opening, 50 - chances)

    def _endgame(self, errors: list[tuple[int, Error]]) -> list[Moment] | None:
        start, end = self._endgame_ply, len(self._game.plies)
        if start is None or end - start < _LEAST_ENDGAME_PLIES:
            return None
        if self._course.is_evaluated:
            late = ((ply, error) for ply, error in errors if ply > start)
            return [self._moment(Habit.ENDGAME, ply, _endgame_kind(error.board)) for ply, error in late]
        # An endgame is seldom lost by a count of material, so its result speaks.
        lost = round(self._chances[start] - 100 * self._score)
        if lost < 50 - _COUNTED_LOSS or self._has_flagged:
            return []
        return [self._moment(Habit.ENDGAME, self._worst_ply(start + 1, end), self._endgame_kind, lost)]

    def _conversion(self) -> list[Moment] | None:
        """The moment is the worst error that was made in a won position, or else the last move in one."""
        turns = 1 if self._course.is_evaluated else _WON_BY_COUNT_TURNS
        is_won = [chances >= _WON for chances in self._chances]
        if not any(sum(is_won[ply - 1 : ply + 2 * turns - 1]) == 2 * turns for ply in self._own_plies):
            return None
        if self._score == 1:
            return []
        from_won = (ply for ply in self._own_plies if is_won[ply - 1])
        turn = max(from_won, key=lambda ply: (max(self._losses[ply], MISTAKE_LOSS), ply))
        return [self._moment(Habit.CONVERSION, turn, loss=_WON - 100 * self._score)]

    @property
    def _is_timed(self) -> bool:
        """Bullet is all time trouble and haste, and the norms hold none of it."""
        control, plies = self._game.time_control, self._game.plies
        has_clocks = all(ply.clock is not None for ply in plies[2:-1]) and len(plies) > 3
        return has_clocks and bool(control.initial) and speed_of(control) is not Speed.BULLET

    def _time_left(self, ply: int) -> float:
        """Before the `ply`th move."""
        clock = self._game.plies[ply - 3].clock if ply > 2 else None
        return self._game.time_control.initial if clock is None else clock

    @property
    def _has_flagged(self) -> bool:
        """Where the game does not say how it ended, a loss on the move in time trouble is taken for one."""
        if self._score or self._result.reason not in (Reason.TIMEOUT, Reason.UNSTATED):
            return False
        due = len(self._game.plies) + 1
        is_short = self._is_timed and is_time_trouble(self._game.time_control, self._time_left(due))
        return self._result.reason is Reason.TIMEOUT or (is_short and due - 2 in self._own_plies)

    def _time_trouble(self, errors: list[tuple[int, Error]]) -> Iterator[Moment]:
        for ply, _ in errors:
            if is_time_trouble(self._game.time_control, self._time_left(ply)):
                yield self._moment(Habit.CLOCK, ply)
        if self._has_flagged and self._chances[-1] >= MISTAKE_LOSS:
            yield self._moment(Habit.CLOCK, self._own_plies[-1], "flag", self._chances[-1])

    def _haste(self, errors: list[tuple[int, Error]]) -> Iterator[Moment]:
        for ply, _ in errors:
            spent = self._game.plies[ply - 1].spent
            if spent is not None and is_hasty(self._game.time_control, self._time_left(ply), spent):
                yield self._moment(Habit.HASTE, ply)


def _endgame_kind(board: chess.Board) -> str:
    minors = board.knights | board.bishops
    if board.queens:
        return "queenEndgame"
    if board.rooks:
        return "rookAndMinorEndgame" if minors else "rookEndgame"
    return "minorPieceEndgame" if minors else "pawnEndgame"
