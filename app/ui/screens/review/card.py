"""What the review says about one move, with lines to step through on the board; and a second try at it."""

from functools import partial

from chess.engine import PovScore

from app.board import Badge
from app.browser.dom import Element, el, set_attribute, set_text
from app.controllers.games.review import Retry, ReviewController
from app.core.positions import Moves, numbered_san, side_name
from app.core.scores import format_score
from app.game.clock import format_time
from app.reasons.men import listed
from app.reasons.voice import Voice
from app.review import Grade, ReviewedMove
from app.review.habits import habit_of
from app.ui.kit.controls import button
from app.ui.screens.review.symbols import grade_badge, grade_symbol
from app.wording.exercises import WRONG_EVENTS, acceptance, advice, headline
from app.wording.habits import habit_title
from app.wording.verdicts import findability, remark, verdict


class MoveCard:
    """What goes wrong, why the move made it possible, and what the better move does."""

    def __init__(self, review: ReviewController, move: ReviewedMove) -> None:
        self._review = review
        self._move = move
        self._voice = Voice(review.reader, review.notation)
        self._explanation = review.explanation
        self._buttons: dict[tuple[Moves, int], Element] = {}
        self._back = _way_back(review)
        self._retry = button("Retry", partial(review.start_retry, move), icon="undo")
        self._verdict = verdict(move, review.notation)
        said = self._explanation.text if self._explanation else remark(move, review.reader, review.notation)
        self.parts = [
            self._heading(),
            *self._reason(said),
            self._repeats(),
            el("div.row", self._play_out(), self._obvious_move()),
        ]
        self.spoken = f"{self._verdict}. {said}"

    def draw(self) -> list[Badge]:
        """Gives the badges that go with it on the board."""
        line = self._review.side_line
        self._back.hidden = line is None and self._review.trial is None
        self._retry.hidden = not (self._back.hidden and self._move.grade.is_error and self._move.best_line)
        for place, control in self._buttons.items():
            set_attribute(control, "aria-current", line is not None and place == (line.moves, line.index))
        return [] if line else [grade_badge(self._move)]

    def _heading(self) -> Element:
        move, is_tried = self._move, self._review.trial is not None
        facts = [format_score(PovScore(move.reply.score, not move.color))] * self._review.shows_scores
        if is_tried:
            facts.append("not played")
        elif (spent := self._review.game.plies[move.ply - 1].spent) is not None:
            facts.append(f"{spent:.{0 if spent >= 10 else 1}f} s" if spent < 60 else format_time(spent))
        if move.grade.is_error and move.reason and not move.question:
            facts.append(habit_title(habit_of(move)))
        return el(
            "div.verdict",
            grade_symbol(move.grade),
            el("div", el("h2", self._verdict), el("p.muted", " · ".join(facts))),
            self._retry,
            self._back,
        )

    def _reason(self, said: str) -> list[Element]:
        if (explanation := self._explanation) is None:
            return [el("p.remark", said)]
        if not explanation.better:
            return [el("p.explanation", said), self._line("Could follow", explanation.played)]
        return [
            el(
                "div.explanation",
                el("p.harm", el("strong", explanation.harm), f" {explanation.cause}")
                if explanation.harm or explanation.cause
                else None,
                el("p.remedy", explanation.remedy, el("span.muted", f" {findability(self._move)}")),
            ),
            self._line("Could follow", explanation.played),
            self._line("Better", explanation.better),
        ]

    def _repeats(self) -> Element | None:
        later = [str(move.board.fullmove_number) for move in self._review.repeats]
        return el("p.muted", f"The same oversight comes again at move {listed(later)}.") if later else None

    def _play_out(self) -> Element | None:
        reason = self._move.reason
        is_open = reason and reason.better and reason.cause is None
        return button("Play it out", self._review.play_out, icon="resume") if is_open else None

    def _obvious_move(self) -> Element | None:
        if (obvious := self._review.obvious_move) is None:
            return None
        label = f"Why not {self._voice.move(self._move.board, obvious)}?"
        return button(label, partial(self._review.ask_why_not, obvious), style="quiet")

    def _line(self, name: str, line: Moves) -> Element:
        position, row = self._move.board.copy(stack=False), el("div")
        for index, move in enumerate(line):
            text = numbered_san(position, move) if position.turn or not index else position.san(move)
            show = partial(self._review.show_line, line, index)
            self._buttons[line, index] = el(
                "button", self._voice.short(text), type="button", on_click=lambda _, show=show: show()
            )
            row.append(self._buttons[line, index])
            position.push(move)
        return el("div.side-line", el("span.muted", name), row, role="group", aria_label=name)


class TrialCard:
    """Before there is a verdict: it waits for a move to try, or for the analyst."""

    def __init__(self, review: ReviewController) -> None:
        if trial := review.trial:
            self.spoken = f"Checking {Voice(notation=review.notation).move(trial.board, trial.move)}…"
        else:
            self.spoken = (
                f"Make any move for {side_name(review.board.position.turn)} to get its grade and reason."
            )
        self.parts = [
            el("div.verdict", el("div", el("h2", "Try another move")), _way_back(review)),
            el("p.remark", self.spoken),
        ]

    def draw(self) -> list[Badge]:
        return []


def _way_back(review: ReviewController) -> Element:
    return button("Back to game", partial(review.board.step, 0))


class RetryCard:
    """The answer stays out of sight."""

    def __init__(self, review: ReviewController, retry: Retry) -> None:
        self._attempt, ply = retry.attempt, retry.mistake.ply
        self._notation = review.notation
        self._message = el("p.note", role="alert")
        self._again = button("Try again", retry.attempt.try_again, style="primary")
        number = review.moment_number if retry.is_key_moment else 0
        has_more = not number and review.mistake_after(ply)
        onward = button("Next mistake", partial(review.retry_after, ply)) if has_more else None
        label = Voice(notation=review.notation).label(retry.mistake.board, retry.mistake.move)
        self.spoken = f"Find a better move than {label}"
        self.parts = [
            el("p.muted", f"Key moment {number} of {len(review.moments)}") if number else None,
            el("div.verdict", el("h2", self.spoken)),
            self._message,
            el("div.row", self._again, onward),
        ]

    def draw(self) -> list[Badge]:
        attempt, feedback = self._attempt, self._attempt.feedback
        is_wrong, accepted = feedback.event in WRONG_EVENTS, feedback.verdict if attempt.is_finished else None
        said = (
            acceptance(accepted, self._notation)
            if accepted
            else f"{headline(feedback, attempt.exercise.solver, self._notation)} "
            f"{advice(feedback, notation=self._notation)}"
        )
        set_text(self._message, said.strip())
        self._message.className = f"note {'good' if accepted else 'problem' if is_wrong else 'plain'}"
        self._again.hidden = not is_wrong
        if accepted is None:
            return []
        return [grade_badge(accepted, Grade.BEST if accepted.before.prefers(accepted.move) else Grade.GOOD)]
