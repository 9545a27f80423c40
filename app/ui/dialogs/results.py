"""Sending one's results to a teacher, and taking in those of pupils."""

from functools import partial

from app.browser.dom import el
from app.browser.files import copy_text, download
from app.controllers.learn.homework import receive_results
from app.controllers.profile.profiles import name_profile
from app.learn.codes import LONGEST_CODE
from app.learn.course import Course
from app.learn.reports import Answers
from app.pgn import safe_file_name
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.naming import ask_for_name
from app.ui.dialogs.pgn_input import ask_for_pgn
from app.ui.kit.controls import button
from app.ui.kit.copying import copyable
from app.ui.kit.dialogs import Dialog


async def send_results(app: App, course: Course) -> None:
    """The press itself copies the code."""
    name = app.profile.own_name or await ask_for_name("Your name, for your teacher", "Continue")
    if not name:
        return
    if app.profile.is_nameless:
        name_profile(app, name)
    code = Answers(app.profile).report(course, name, app.store.new_id).code()
    fits, file_name = len(code) <= LONGEST_CODE, safe_file_name(f"{name} {course.title}").removesuffix(".pgn")
    if not fits:
        advice = "This is too long for a code. Send your teacher the file."
    elif await copy_text(code):
        advice = "The code is copied. Paste it into a message to your teacher."
    else:
        advice = "Send your teacher the code or the file."
    Dialog(
        "Send your results",
        el("p", advice),
        copyable("Result code", code, primary=True) if fits else None,
        button(
            "Download the file", partial(download, f"{file_name}.txt", code, "text/plain"), icon="download"
        ),
        el("p.muted", "It holds your name, how each exercise went, and the wrong moves that you tried."),
    ).add_button("Close")


async def take_results(app: App, text: str) -> str:
    """Gives a problem, or else goes to the tables."""
    await app.profile.load()
    if not (problem := receive_results(app, text)):
        app.go(routes.Learn(routes.Learn.PUPILS))
    return problem


def ask_for_results(app: App) -> None:
    async def use(_: str, content: bytes | str) -> str:
        return await take_results(
            app, content if isinstance(content, str) else content.decode(errors="replace")
        )

    advice = (
        "Share a course with your pupils. When they have finished, “Send results” gives them a code for you."
    )
    ask_for_pgn(
        "Add pupils’ results", "Or paste one code, or several", advice, use, file_label="Choose a file"
    )
