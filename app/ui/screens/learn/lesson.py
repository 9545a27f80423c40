"""One chapter: the board, the teacher's words, and the one thing to do next."""

from functools import partial

from app.board import Badge
from app.browser.address import replace_address
from app.browser.dom import Element, el, fill, find, release, set_attribute, set_text
from app.controllers.learn.lesson import LessonController
from app.core.assets import AssetError
from app.drawing.sprite import icon
from app.game.goals import Goal
from app.habits.workout import Kind
from app.learn.catalogue import Catalogue, Place
from app.learn.course import CourseError
from app.train.modes import Mode
from app.train.repeats import wait_in_words
from app.ui import routes
from app.ui.dialogs.courses import share_chapters
from app.ui.dialogs.results import send_results
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.celebration import celebrate
from app.ui.kit.controls import button, empty_state, icon_button, relabel
from app.ui.kit.way_back import way_back_to_workout
from app.ui.screen import Screen
from app.ui.screens.learn.chapter_mark import chapter_mark
from app.wording.themes import THEMES


class LessonScreen(Screen[routes.Lesson]):
    async def build(self) -> Element:
        app = self.app
        try:
            self._catalogue = await Catalogue.load(app.profile, app.platform.load_asset)
            if (place := self._place()) is None:
                return self._nothing()
            self._lesson = lesson = LessonController(app, self.scope, self._catalogue, place)
        except (AssetError, CourseError) as error:
            return _vacancy("This lesson cannot be opened", str(error))
        if self.route != routes.Lesson.due():
            replace_address(routes.Lesson(lesson.course.id, lesson.chapter.id).address)
        is_game = lesson.goal is Goal.COLLECT
        self._panel = panel = BoardPanel(self, lesson.board, lists_moves=not is_game)
        panel.moves.element.hidden = panel.stepper.hidden = is_game
        self._status = el("p.status", id="status", role="status")
        self._words, self._tally = el("p.teacher", aria_live="polite"), el("p.muted")
        self._branches, self._chapters = el("div.row"), el("nav.chapter-list", aria_label="Chapters")
        self._make_buttons()
        self.keys.update(
            h=self._hint, n=lambda: self._buttons["next"].click() if lesson.is_finished else None
        )
        self.scope.watch(lesson.board.changed, self._draw)
        self.scope.watch(
            lesson.completed, lambda: celebrate(app, panel.board.element, is_big=self._is_course_done)
        )
        self.on_entering(self._show_own_chapter)
        self._was_finished: bool | None = None
        self._draw()
        buttons = el("div.row.lesson-buttons", *self._buttons.values())
        self._box = el("div.teaching", self._status, self._words, self._branches, buttons, self._tally)
        return panel.lay_out(
            self._box, self._chapters, panel.moves.element, panel.stepper, top=self._heading(), kind="taught"
        )

    @property
    def _is_course_done(self) -> bool:
        course, done = self._lesson.course, self._catalogue.progress.done_in(self._lesson.course)
        return all(chapter.id in done for chapter in course.chapters)

    def _place(self) -> Place | None:
        catalogue, route = self._catalogue, self.route
        if route == routes.Lesson.about(route.chapter):
            return catalogue.teaching(route.chapter)
        if route == routes.Lesson.due():
            return next(iter(catalogue.due(self.app.now())), None)
        return catalogue.find(route.course, route.chapter) if route.course else catalogue.next_up()

    def _nothing(self) -> Element:
        if self.route == routes.Lesson.due():
            return _vacancy("No endgame is due", "The endgames that you finish come back from time to time.")
        if not self.route.course:
            return _vacancy("Every lesson is done", "You can play any of them again.")
        return _vacancy("No such lesson", "It may be in another profile, or have been removed.")

    def _heading(self) -> Element:
        course, chapter = self._lesson.course, self._lesson.chapter
        back = el(
            "a.button.quiet.icon-only",
            icon("previous"),
            href=routes.Learn(course.id).link,
            aria_label=f"Back to {course.title}",
        )
        siblings = [each for each in course.chapters if each.idea == chapter.idea]
        number = f"{chapter.idea or course.title} · {siblings.index(chapter) + 1} of {len(siblings)}"
        share = icon_button("Share this chapter", partial(share_chapters, chapter.title, [chapter]), "link")
        return el(
            "div.lesson-heading", back, el("div", el("h1", chapter.title), el("p.muted", number)), share
        )

    def _make_buttons(self) -> None:
        lesson, go = self._lesson, self.app.go
        theme = routes.Puzzles(Mode.THEME, lesson.chapter.practice)
        self._buttons = {
            "send": button(
                "Send results", partial(send_results, self.app, lesson.course), icon="upload", style="primary"
            ),
            "next": way_back_to_workout(
                self.app, Kind.ENDGAME if self.route == routes.Lesson.due() else Kind.LESSON
            )
            or button("Next lesson", self._go_on, icon="next", style="primary"),
            "read": button("Go on", lesson.read_on, icon="next", style="primary"),
            "back": button("Take it back", lesson.take_back, icon="undo", style="primary"),
            "hint": button("Hint", self._hint, icon="bulb"),
            "answer": button("Show answer", lesson.give_up, icon="eye"),
            "again": button("Start again", lambda: lesson.start(varied=lesson.is_varied_next), icon="first"),
            "keep": button("Add to repertoire", lesson.add_to_repertoire, icon="plus"),
            "quiz": button("Try it yourself", lesson.start, icon="puzzles"),
            "practise": button("Practise", partial(go, theme), icon="puzzles"),
            "analyse": button("Analyse", lambda: go(routes.Analyse(shown=lesson.analysis)), icon="analyse"),
        }

    def _hint(self) -> None:
        if self._lesson.attempt:
            self._lesson.attempt.hint()

    def _go_on(self) -> None:
        lesson = self._lesson
        if self.route == routes.Lesson.due():
            self.app.go(self.route)
        elif following := self._catalogue.following(lesson.course, lesson.chapter):
            self.app.go(routes.Lesson(following[0].id, following[1].id))
        else:
            self.app.go(routes.Learn(lesson.course.id))

    def _draw(self) -> None:
        lesson, board = self._lesson, self._panel.board
        set_text(self._status, lesson.headline)
        mood = "wrong" if lesson.is_wrong else "right" if lesson.is_solved else None
        set_attribute(self._status, "data-mood", mood)
        self._panel.mark_stage("solved", lesson.is_solved)
        set_text(self._words, lesson.words)
        wait = lesson.returns_at and wait_in_words(lesson.returns_at - self.app.now())
        set_text(
            self._tally, f"This ending returns in {wait}." if wait and lesson.is_finished else lesson.tally
        )
        board.show_shapes("lesson", lesson.arrows)
        board.show_stars(lesson.stars)
        board.show_badges(self._badges())
        position = lesson.board.position
        release(self._branches)
        fill(
            self._branches,
            *(button(position.san(each.move), partial(lesson.follow, each)) for each in lesson.branches),
        )
        self._draw_buttons()
        if self._was_finished != lesson.is_finished:
            self._was_finished = lesson.is_finished
            self._draw_chapters()

    def _badges(self) -> list[Badge]:
        lesson, position = self._lesson, self._lesson.board.position
        move = lesson.attempt.feedback.move if lesson.attempt else None
        if move is None or position.move_stack[-1:] != [move] or not lesson.board.cursor.at_end:
            return []
        if lesson.is_wrong:
            return [Badge(move.to_square, "✕", "wrong")]
        return [Badge(move.to_square, "✓", "right")] if lesson.is_solved else []

    def _draw_buttons(self) -> None:
        lesson, is_over, goal = self._lesson, self._lesson.is_finished, self._lesson.goal
        is_solving = not (lesson.is_reading or is_over or lesson.is_stopped or lesson.problem)
        is_long = goal.is_played_out or goal is Goal.COLLECT
        shown = {
            "send": lesson.ends_homework,
            "next": is_over or bool(lesson.problem),
            "read": lesson.is_reading and not is_over,
            "back": lesson.is_stopped,
            "hint": is_solving,
            "answer": is_solving and not is_long,
            "again": not lesson.is_reading
            and (is_long or lesson.is_varied_next or (is_over and not lesson.is_solved)),
            "keep": lesson.chapter.repertoire_side is not None and lesson.is_reading,
            "quiz": lesson.can_quiz
            and (is_over or lesson.course.is_own)
            and lesson.chapter.repertoire_side is None,
            "practise": is_over and lesson.chapter.practice in THEMES,
            "analyse": lesson.course.is_own and goal is not Goal.COLLECT and (is_over or lesson.is_reading),
        }
        self._buttons["hint"].disabled = lesson.attempt is None
        had_focus = any(each.matches(":focus") and not shown[name] for name, each in self._buttons.items())
        for name, control in self._buttons.items():
            control.hidden = not shown[name]
        set_attribute(self._buttons["next"], "class", "button plain" if shown["send"] else "button primary")
        relabel(self._buttons["again"], "Another position" if lesson.is_varied_next else "Start again")
        if had_focus:
            next(each for name, each in self._buttons.items() if shown[name]).focus()

    def _show_own_chapter(self) -> None:
        box = self._chapters
        box.scrollTop = find(box, "[aria-current]").offsetTop - box.clientHeight / 2

    def _draw_chapters(self) -> None:
        course, done = self._lesson.course, self._catalogue.progress.done_in(self._lesson.course)
        idea = self._lesson.chapter.idea
        links = (
            el(
                "a",
                chapter_mark(number, is_done=chapter.id in done),
                el("span", chapter.title),
                href=routes.Lesson(course.id, chapter.id).link,
                aria_current="step" if chapter is self._lesson.chapter else None,
            )
            for number, chapter in enumerate((each for each in course.chapters if each.idea == idea), 1)
        )
        fill(self._chapters, *links)


def _vacancy(title: str, advice: str) -> Element:
    back = el("a.button.primary", "All lessons", href=routes.Learn().link)
    return el("div.page", empty_state("learn", title, advice, back))
