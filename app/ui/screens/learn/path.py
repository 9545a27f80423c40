"""The Learn screen: what comes next, and every course with what is done."""

import itertools

from app.browser.address import replace_address
from app.browser.dom import Element, el, fill, release
from app.core.assets import AssetError
from app.drawing.sprite import icon
from app.learn.catalogue import AFTER_THE_RULES, Catalogue
from app.learn.codes import read_course_code
from app.learn.course import CourseError
from app.learn.pupils import Pupils
from app.pgn import index_pgn
from app.ui import routes
from app.ui.dialogs.courses import import_course, keep_course
from app.ui.dialogs.printing import print_mistakes
from app.ui.dialogs.results import ask_for_results
from app.ui.kit.controls import button, empty_state
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.learn.course_card import CourseCard
from app.ui.screens.learn.pupil_table import PupilTable


class PathScreen(Screen[routes.Learn]):
    async def build(self) -> Element:
        app = self.app
        try:
            self._catalogue = catalogue = await Catalogue.load(app.profile, app.platform.load_asset)
        except AssetError as error:
            again = button("Try again", lambda: app.go(self.route))
            return el("div.page", empty_state("learn", "No courses", str(error), again))
        self._unfolded = {self.route.course}
        self._problem = el("p.note.problem", role="alert", hidden=True)
        self._content = el("div.stack")
        self._pupils = Pupils(app.profile)
        keys = (*catalogue.progress.keys, catalogue.own.key, self._pupils.key)
        self.scope.watch(app.store.records.changed, lambda key: self._draw() if key in keys else None)
        self._draw()
        self.on_entering(self._receive if self.route.code else self._scroll_to_course)
        return el("div.page.path", el("h1", "Learn"), self._problem, self._content)

    async def _receive(self) -> None:
        replace_address(routes.Learn().address)
        try:
            self.app.go(await keep_course(self.app, "", index_pgn(read_course_code(self.route.code))))
        except CourseError as error:
            self._problem.textContent, self._problem.hidden = str(error), False

    def _scroll_to_course(self) -> None:
        if card := self._content.querySelector(
            "#pupils" if self.route.course == routes.Learn.PUPILS else "details[open]"
        ):
            card.scrollIntoView()

    def _draw(self) -> None:
        app, catalogue = self.app, self._catalogue
        own = [CourseCard(app, catalogue, each, self._unfolded).element for each in catalogue.own.all()]
        sections = (
            _section(title, *(CourseCard(app, catalogue, each, self._unfolded).element for each in courses))
            for title, courses in itertools.groupby(catalogue.built_in, lambda course: course.section)
        )
        tools = el(
            "section.card",
            el("h2", "Make your own"),
            el("p", "Import a Lichess study or any PGN, or add chapters from the analysis board."),
            el(
                "div.row",
                button("Import a course", lambda: import_course(app), icon="upload"),
                button("Add pupils’ results", lambda: ask_for_results(app), icon="plus"),
                button("Print your mistakes", lambda: print_mistakes(app), icon="print"),
            ),
        )
        tables = [PupilTable(app, self._pupils, table).element for table in self._pupils.tables()]
        pupils = el("section.path-section", el("h2", "Your pupils"), *tables, id="pupils") if tables else None
        release(self._content)
        fill(
            self._content,
            self._next_up(),
            _section("Your courses", *own) if own else None,
            pupils,
            *sections,
            tools,
        )

    def _next_up(self) -> Element:
        catalogue = self._catalogue
        due = len(catalogue.due(self.app.now()))
        repeat = el("a.button", f"Repeat {counted(due, 'endgame')}", href=routes.Lesson.due().link)
        if (place := catalogue.next_up()) is None:
            advice = "Endgames will come back here when it is time to repeat them."
            return el(
                "div.card", empty_state("tick", "Every lesson is done", advice, repeat if due else None)
            )
        course, chapter = place
        is_first = not catalogue.progress.latest()[0]
        go = el("a.button.primary", "Start" if is_first else "Continue", href=routes.Lesson(course.id).link)
        skip = el("a.button", "I know the rules", href=routes.Lesson(AFTER_THE_RULES).link)
        return el(
            "section.card.next-up",
            el("span.next-up-sign", icon("learn")),
            el("div", el("p.muted", f"Next, in {course.title}"), el("h2", chapter.title)),
            el(
                "div.row",
                go,
                skip if is_first and not catalogue.skips_the_rules else None,
                repeat if due else None,
            ),
        )


def _section(title: str, *cards: Element) -> Element:
    return el("section.path-section", el("h2", title), el("div.card", *cards))
