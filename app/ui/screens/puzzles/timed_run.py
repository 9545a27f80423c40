"""The screen of a timed run."""

from app.board import Badge
from app.browser.dom import Element, el, fill, set_attribute, set_text
from app.controllers.train.timed_run import RunController, Stage
from app.core.positions import side_name
from app.drawing.sprite import icon
from app.train.modes import Mode
from app.train.puzzle import Puzzle
from app.train.timed_run import LIVES, SECONDS
from app.ui import routes
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.celebration import celebrate
from app.ui.kit.controls import button, relabel
from app.ui.screen import Screen
from app.ui.screens.puzzles.tabs import tab_links
from app.wording.exercises import RIGHT_EVENTS, WRONG_EVENTS

_RULES = (
    f"Solve as many as you can in {SECONDS // 60} minutes. They get harder as you go, and {LIVES} wrong "
    "moves end the run. Your puzzle rating does not change."
)
_HURRY = 20  # seconds


class RunScreen(Screen[routes.TimedRun]):
    async def build(self) -> Element:
        self._run = run = RunController(self.app, self.scope)
        self._panel = BoardPanel(self, run.board, lists_moves=False)
        self._time = el("strong.run-time", role="timer", aria_label="Time left")
        self._lives = el("span.run-lives", role="img")
        self._score, self._best = el("strong"), el("strong")
        self._status, self._advice = el("p.status", id="status", role="status"), el("p.muted")
        self._start, self._end = button("Start", run.start, style="primary"), button("End run", run.end)
        self._is_running = False
        self._results = el("div.run-results")
        self.scope.watch(run.changed, self._draw)
        self.scope.watch(run.changed, self._reward_record)
        self.scope.watch(run.ticked, self._draw_time)
        self.scope.watch(run.board.changed, self._draw_try)
        self._feedback = el(
            "div.feedback",
            el(
                "div.feedback-words",
                el("span.feedback-sign.run-sign", icon("timer")),
                el("div", self._status, self._advice),
            ),
            el("div.row", self._start, self._end),
        )
        self._draw()
        return self._panel.lay_out(
            el("nav.tabs", *tab_links(self.app, self.route), aria_label="Kind of puzzle"),
            el(
                "div.puzzle-work",
                el("div.notes", self._feedback, self._results),
                self._panel.stepper,
            ),
            top=el("div.puzzle-strip", self._time, self._lives),
            bottom=el(
                "div.puzzle-strip.solver-strip",
                *(el("span.muted", "Solved"), self._score, el("span.muted.streak", "Best"), self._best),
            ),
            kind="run",
        )

    def _draw(self) -> None:
        run, had_focus = self._run, self._start.matches(":focus")
        is_running = run.stage is Stage.RUNNING
        status, advice = self._words()
        set_text(self._status, status)
        set_text(self._advice, advice)
        set_text(self._score, str(run.score))
        set_text(self._best, str(run.best))
        fill(
            self._lives,
            *(el("span", icon("close"), data_lost=life >= run.lives) for life in range(LIVES)[::-1]),
        )
        set_attribute(self._lives, "aria-label", f"{LIVES - run.lives} of {LIVES} wrong moves")
        self._panel.mark_stage("waiting", not is_running)
        self._start.hidden, self._end.hidden = is_running, not is_running
        relabel(self._start, "Start" if run.stage is Stage.READY else "Run again")
        fill(self._results, *(_result(*entry, is_link=not is_running) for entry in run.results))
        self._draw_time()
        if had_focus and is_running:
            self._panel.board.focus()

    def _reward_record(self) -> None:
        was_running, self._is_running = self._is_running, self._run.stage is Stage.RUNNING
        if was_running and not self._is_running and self._run.is_record:
            celebrate(self.app, self._panel.board.element)

    def _words(self) -> tuple[str, str]:
        run = self._run
        if run.attempt is None:
            return "Timed run", _RULES
        if run.stage is Stage.RUNNING:
            return f"Find the best move for {side_name(run.attempt.exercise.solver)}", ""
        ending = "Time is up" if not run.seconds_left else "The run is over"
        advice = "Open a puzzle below to go through it." if run.results else ""
        return f"{'A new best' if run.is_record else ending}: {run.score} solved", advice

    def _draw_time(self) -> None:
        minutes, seconds = divmod(self._run.seconds_left, 60)
        set_text(self._time, f"{minutes}:{seconds:02}")
        set_attribute(self._time, "data-low", self._run.seconds_left <= _HURRY)

    def _draw_try(self) -> None:
        set_attribute(self._feedback, "data-your-move", self._run.board.input.can_move)
        badges = []
        if (attempt := self._run.attempt) and attempt.outcome and (move := attempt.feedback.move):
            if attempt.feedback.event in WRONG_EVENTS:
                badges = [Badge(move.to_square, "✕", "wrong")]
            elif attempt.feedback.event in RIGHT_EVENTS:
                badges = [Badge(move.to_square, "✓", "right")]
        self._panel.board.show_badges(badges)


def _result(puzzle: Puzzle, is_solved: bool, *, is_link: bool) -> Element:
    return el(
        "a",
        icon("tick" if is_solved else "close"),
        el("span.unseen", "Solved: " if is_solved else "Failed: "),
        str(puzzle.rating),
        href=routes.Puzzles(Mode.ID, puzzle.id).link if is_link else None,
        data_solved=is_solved,
    )
