"""Making a course, taking one in, and handing one on."""

import itertools
from collections.abc import Iterable, Sequence
from functools import partial

import chess
import chess.pgn

from app.browser.dom import Element, el, fill, find, release, window
from app.browser.files import download
from app.game.goals import Goal
from app.learn import codes
from app.learn.course import Chapter, CourseError, read_course
from app.learn.homework import to_be_solved
from app.learn.own_courses import (
    MOST_CHAPTERS,
    OwnCourses,
    as_chapter,
    from_position,
    write_course,
)
from app.pgn import Entry, Problem, index_pgn, safe_file_name, write_pgn
from app.pgn.convert import to_pgn
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.pgn_input import ask_for_pgn, read_all
from app.ui.dialogs.results import take_results
from app.ui.kit.controls import button, field, select, switch
from app.ui.kit.copying import copyable, is_on_this_device
from app.ui.kit.dialogs import Dialog, FormDialog
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.kit.words import counted

_PGN_TYPE = "application/x-chess-pgn"
_KINDS = {
    Goal.SOLVE: "Find the moves",
    Goal.READ: "Read through",
    Goal.WIN: "Win against the engine",
    Goal.MATE: "Mate the engine",
    Goal.PROMOTE: "Promote against the engine",
    Goal.DRAW: "Draw against the engine",
}


def title_box(value: str = "") -> Element:
    return el("input", type="text", value=value, maxlength=100, required=True, pattern=r".*\S.*")


async def add_chapter(app: App, node: chess.pgn.GameNode, bottom: chess.Color) -> None:
    """From the analysis board, which shows `node`."""
    own, memory = OwnCourses(app.profile), app.profile.document("session")
    titles = {id: kept.title for id, kept in own.kept().items()}
    last = memory.get("course") if memory.get("course") in titles else ""
    name, title = title_box("My course"), title_box()
    name_field = field("Name of the course", name)

    def chose(id: str) -> None:
        name_field.hidden = name.disabled = bool(id)

    chose(last)
    course = select({**titles, "": "A new course"}, last, chose)
    kinds = {goal.value: label for goal, label in _KINDS.items()}
    kind = select(kinds, Goal.SOLVE if node.game().variations else Goal.WIN)
    start = select({"here": "This position", "": "The first position"}, "here" if node.variations else "")
    side = select({"": "The side to move", "white": "White", "black": "Black"}, "")
    dialog = FormDialog(
        "Add as a chapter",
        "Add",
        field("Title of the chapter", title),
        field("Course", course),
        name_field,
        field("The pupil is to", kind),
        el("div.columns", field("Start from", start) if node.parent else None, field("Pupil plays", side)),
        el("p.muted", "The main line is the answer. A comment on a variation is shown for that wrong try."),
    )
    title.focus()
    if not await dialog.answer():
        return
    game, goal = from_position(node) if start.value else node.game(), Goal(kind.value)
    solver = side.value == "white" if side.value else bottom if goal is Goal.READ else game.turn()
    if goal is Goal.SOLVE and game.end().ply() - game.ply() <= (game.turn() != solver):
        toast("There is no move to find. Play the answer on the board, and go back to where it starts.")
        return
    text = write_pgn(as_chapter(game, " ".join(title.value.split()), goal, solver))
    try:
        if id := str(course.value):
            own.append(id, text)
        else:
            id = own.add(" ".join(name.value.split()), [text])
    except CourseError as error:
        toast(str(error))
        return
    memory.set("course", id)
    kept = own.kept()[id]
    told = f"“{kept.title}” now has {counted(len(kept.chapters), 'chapter')}."
    toast(told, action=("Open", lambda: app.go(routes.Learn(id))))


def import_course(app: App) -> None:
    async def use(name: str, content: bytes | str) -> str:
        if isinstance(content, str) and codes.is_result_code(content):
            return await take_results(app, content)
        try:
            if isinstance(content, str) and codes.is_course_code(content):
                content = codes.read_course_code(content)
            app.go(await keep_course(app, name, index_pgn(content)))
        except CourseError as error:
            return str(error)
        return ""

    advice = "Any PGN becomes a course, with a chapter for each game. On Lichess, export a study as PGN."
    ask_for_pgn("Import a course", "Or paste PGN, or a code that you were sent", advice, use)


async def open_course(app: App, file_name: str, index: Iterable[Entry | Problem]) -> None:
    try:
        app.go(await keep_course(app, file_name, index))
    except CourseError as error:
        toast(str(error))


async def keep_course(app: App, file_name: str, index: Iterable[Entry | Problem]) -> routes.Route:
    """Gives the place to go to. Raises `CourseError`."""
    items = list(itertools.islice(index, MOST_CHAPTERS + 1))
    if len(items) > MOST_CHAPTERS:
        raise CourseError(f"A course holds at most {MOST_CHAPTERS} chapters.")
    games, problems = await read_all(items)
    if not games:
        raise CourseError(str(problems[0]))
    texts = [write_pgn(game) for game in games]
    title = read_course("", "".join(texts)).title or file_name.removesuffix(".pgn") or "Imported course"
    await app.profile.load()
    own = OwnCourses(app.profile)
    before, id = own.kept(), own.add(title, texts)
    if id in before and before[id] != own.kept()[id]:
        told = f"“{before[id].title}” is up to date, and what you have finished stays so."
        toast(told, action=("Undo", partial(own.put, id, before[id])), seconds=UNDO_SECONDS)
    if problems:
        toast(f"The course has {counted(len(problems), 'problem')}. {problems[0]}", seconds=None)
    return routes.Lesson(id) if len(own.kept()[id].chapters) == 1 else routes.Learn(id)


async def study_games(app: App, title: str, ids: Sequence[str]) -> None:
    """Makes a course of games in the library."""
    games = [await app.library.load(id) for id in ids[: MOST_CHAPTERS + 1]]
    try:
        texts = [game.source or write_pgn(to_pgn(game)) for game in games if game]
        app.go(routes.Learn(OwnCourses(app.profile).add(title, [f"{text.strip()}\n\n" for text in texts])))
    except CourseError as error:
        toast(str(error))


def share_chapters(title: str, chapters: Sequence[Chapter]) -> None:
    def offer(is_to_be_solved: bool) -> None:
        games = [
            to_be_solved(each) if is_to_be_solved else as_chapter(each.game, each.title) for each in chapters
        ]
        pgn = write_course(title, games)
        code, has_link = codes.course_code(pgn), not is_on_this_device()
        fits = len(code) <= codes.LONGEST_CODE
        link = codes.course_link(str(window.location.href), code)
        advice = "They paste the code, or drop the file, anywhere in their own Kibitz."
        release(ways)
        fill(
            ways,
            copyable("Course link", link, primary=True) if fits and has_link else None,
            copyable("Course code", code, primary=not has_link) if fits else None,
            button(
                "Download the file", lambda: download(safe_file_name(title), pgn, _PGN_TYPE), icon="download"
            ),
            el("p.muted", advice if fits else "This is too long for a link or a code. Send the file."),
        )

    ways = el("div.stack")
    try:
        offer(True)
    except CourseError as error:
        toast(str(error))
        return
    has_reading = any(chapter.goal is Goal.READ for chapter in chapters)
    choice = switch("Turn chapters to read into ones to solve", True, offer) if has_reading else None
    promise = el("p", "Whoever opens it finds the moves, with the answer and the engine hidden.")
    find(Dialog(f"Share “{title}”", promise, choice, ways).body, "button").focus()
