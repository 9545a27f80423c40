"""A look at what will be printed, and a position as a picture."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import chess
import chess.pgn
from chess.pgn import Arrow

from app.browser.dom import Element, el, window
from app.drawing.diagram import picture_address
from app.learn.course import Chapter, CourseError
from app.learn.sheets import chapter_problems, mistake_problems
from app.train.repeats import Repeats
from app.uci.interface import EngineError
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.kit.dialogs import Dialog, close_dialogs
from app.ui.kit.long_work import with_progress
from app.ui.kit.notices import toast
from app.ui.kit.paper import game_sheet, put_on_paper, worksheet

_MOST_MISTAKES = 24


async def print_game(game: chess.pgn.Game, bottom: chess.Color = chess.WHITE) -> None:
    await preview(partial(game_sheet, game, bottom))


async def print_worksheet(app: App, title: str, chapters: Sequence[Chapter]) -> None:
    try:
        problems = await with_progress("Laying out", chapter_problems(chapters, app.analyst), len(chapters))
    except (CourseError, EngineError) as error:
        toast(str(error))
        return
    if problems:
        await preview(partial(worksheet, title, problems))
    else:
        toast("These chapters are games for the screen, and have nothing to print.")


async def print_mistakes(app: App) -> None:
    """Those that are due soonest."""
    cards = Repeats(app.profile).due()
    if problems := list(itertools.islice(mistake_problems(cards), _MOST_MISTAKES)):
        await preview(partial(worksheet, f"{app.profile.name}’s mistakes", problems))
    else:
        toast("There are no mistakes to print yet. Review one of your games first.")


async def save_picture(board: chess.Board, bottom: chess.Color, arrows: Iterable[Arrow] = ()) -> None:
    el("a", href=await picture_address(board, bottom, arrows), download="position.png").click()


async def preview(sheet: Callable[[], Element]) -> None:
    close_dialogs()
    dialog = Dialog("Print", el("div.sheet-preview", sheet()))
    dialog.element.classList.add("wide")
    dialog.add_button("Close")
    dialog.footer.append(button("Print", lambda: window.print(), icon="print", style="primary"))
    paper = put_on_paper(sheet())
    try:
        await dialog.answer()
    finally:
        paper.remove()
