"""One course on the path. It unfolds to its chapters."""

import itertools
from functools import partial

import chess

from app.browser.dom import Element, el, fill
from app.drawing.sprite import icon, piece_image
from app.learn.catalogue import Catalogue
from app.learn.course import Chapter, Course, CourseError
from app.learn.own_courses import Kept
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.courses import share_chapters, title_box
from app.ui.dialogs.printing import print_worksheet
from app.ui.dialogs.results import send_results
from app.ui.kit.controls import button, field, icon_button, select
from app.ui.kit.dialogs import FormDialog
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.kit.words import counted
from app.ui.screens.learn.chapter_mark import chapter_mark
from app.wording.lessons import KINDS

# The man that stands for a course, as in FEN. Any other has a white pawn.
_EMBLEMS = {
    "pieces": "N",
    "captures": "b",
    "check": "k",
    "special": "R",
    "mates": "Q",
    "patterns": "q",
    "tactics": "n",
    "habits": "K",
    "opening": "B",
    "traps": "b",
    "before-you-move": "B",
    "calculation": "q",
    "castled-king": "k",
    "better-pieces": "N",
    "won-games": "Q",
    "opening-plans": "n",
    "rook-endings": "R",
    "races": "p",
    "piece-endings": "r",
}


class CourseCard:
    """`unfolded` holds the ids of the open courses, and outlasts a redrawing."""

    def __init__(self, app: App, catalogue: Catalogue, course: Course, unfolded: set[str]) -> None:
        self._app = app
        self._catalogue = catalogue
        self._course = course
        self._unfolded = unfolded
        self._done = catalogue.progress.done_in(course)
        done, total = len(self._done), len(course.chapters)
        self._body = el("div.course-body")
        sign = el(
            "span.course-sign",
            icon("tick")
            if done == total
            else piece_image(chess.Piece.from_symbol(_EMBLEMS.get(course.id, "P"))),
            style=f"--done: {done / (total or 1)}",
        )
        self.element = el(
            "details.course",
            el(
                "summary",
                sign,
                el(
                    "span",
                    el("strong", course.title),
                    el("span.muted", course.summary or counted(total, "chapter")),
                ),
                el("span.muted", f"{done} of {total}"),
                icon("next"),
            ),
            self._body,
            open=course.id in unfolded,
            data_done=done == total,
            on_toggle=lambda _: self._toggled(),
        )
        self._toggled()

    def _toggled(self) -> None:
        course = self._course
        if not self.element.matches("[open]"):
            self._unfolded.discard(course.id)
            return
        self._unfolded.add(course.id)
        if self._body.childElementCount:
            return
        tools = [
            button("Share", partial(share_chapters, course.title, course.chapters), icon="link"),
            button("Print", partial(print_worksheet, self._app, course.title, course.chapters), icon="print"),
        ]
        if tried := self._catalogue.progress.answers.tried_in(course):
            tools.append(button("Send results", partial(send_results, self._app, course), icon="upload"))
        if tried or self._done:
            tools.append(button("Start afresh", self._start_afresh, icon="first"))
        if course.is_own:
            tools += button("Rename", self._rename, icon="edit"), button("Delete", self._delete, icon="trash")
        ideas = itertools.groupby(enumerate(course.chapters), lambda pair: pair[1].idea)
        fill(self._body, *(self._idea(idea, list(pairs)) for idea, pairs in ideas), el("div.row", *tools))

    def _idea(self, idea: str, chapters: list[tuple[int, Chapter]]) -> Element:
        rows = el("ol.chapters", *(self._row(number, *pair) for number, pair in enumerate(chapters, 1)))
        done = sum(chapter.id in self._done for _, chapter in chapters)
        summary = el("summary", idea, " ", el("span.muted", f"{done} of {len(chapters)}"))
        is_next = self._catalogue.to_do(self._course) in [chapter for _, chapter in chapters]
        return el("details.idea", summary, rows, open=is_next) if idea else rows

    def _row(self, number: int, index: int, chapter: Chapter) -> Element:
        link = el(
            "a",
            chapter_mark(number, is_done=chapter.id in self._done),
            el("span", chapter.title),
            el("span.muted", KINDS.get(chapter.goal, "Solve")),
            href=routes.Lesson(self._course.id, chapter.id).link,
        )
        edit = icon_button(f"Edit {chapter.title}", partial(self._edit, index), "edit")
        return el("li", link, edit if self._course.is_own else None)

    def _change(self, course: Kept | None, told: str = "") -> None:
        own, id = self._catalogue.own, self._course.id
        if (old := own.kept().get(id)) is None:
            return
        if course and course.chapters:
            own.put(id, course)
        else:
            own.remove(id)
        if told:
            toast(told, action=("Undo", partial(own.put, id, old)), seconds=UNDO_SECONDS)

    async def _rename(self) -> None:
        box = title_box(self._course.title)
        dialog = FormDialog("Rename the course", "Save", field("Name", box))
        box.select()
        if await dialog.answer() and (kept := self._catalogue.own.kept().get(self._course.id)):
            self._change(Kept(" ".join(box.value.split()), kept.chapters))

    def _start_afresh(self) -> None:
        undo = self._catalogue.progress.start_afresh(self._course)
        toast(
            f"“{self._course.title}” starts from its beginning.", action=("Undo", undo), seconds=UNDO_SECONDS
        )

    def _delete(self) -> None:
        self._change(None, f"Deleted “{self._course.title}”.")

    async def _edit(self, index: int) -> None:
        course, chapter = self._course, self._course.chapters[index]
        before = self._catalogue.own.kept().get(course.id)
        title = title_box(chapter.title)
        place = el("input", type="number", value=index + 1, min=1, max=len(course.chapters), required=True)
        side = select({"white": "White", "black": "Black"}, solver := _solver(chapter))
        fields = field("Place in the course", place), field("Pupil plays", side)
        dialog = FormDialog("Edit the chapter", "Save", field("Title", title), el("div.columns", *fields))
        dialog.footer.prepend(button("Remove", partial(dialog.close, "remove"), icon="trash"))
        answer = await dialog.answer()
        if not (answer and before) or before != self._catalogue.own.kept().get(course.id):
            return
        if answer == "remove":
            self._change(before.without(index), f"Removed “{chapter.title}”.")
            return
        try:
            kept = before if side.value == solver else before.solved_by(index, side.value == "white")
        except CourseError as error:
            toast(str(error))
        else:
            self._change(kept.retitled(index, " ".join(title.value.split()), int(float(place.value)) - 1))


def _solver(chapter: Chapter) -> str:
    try:
        return chess.COLOR_NAMES[chapter.solver]
    except CourseError:  # one that cannot be read can still be removed
        return "white"
