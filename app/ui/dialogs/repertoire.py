"""Ways into the repertoire from other screens and from files."""

from collections.abc import Sequence

import chess
import chess.pgn

from app.controllers.repertoire import add_to_repertoire
from app.core.slices import in_slices
from app.learn.repertoire.repertoire import steps_of
from app.learn.repertoire.trees import steps_in
from app.pgn import index_pgn
from app.ui.context import App
from app.ui.dialogs.pgn_input import ask_for_pgn, read_all
from app.ui.kit.dialogs import choose
from app.ui.kit.notices import toast
from app.ui.kit.words import counted
from app.wording.status import side_name


async def add_line(app: App, position: chess.Board) -> None:
    """The moves that led to this position."""
    start, moves = position.root(), position.move_stack
    if not moves or start.chess960 or start != chess.Board() or not all(moves):
        toast("A repertoire takes lines from the usual starting position. Play some moves from there first.")
        return
    sides = {"white": "For White", "black": "For Black"}
    if side := await choose("Add to your repertoire", start.variation_san(moves), sides):
        add_to_repertoire(app, side == "white", steps_of(moves))


def import_repertoire(app: App, side: chess.Color) -> None:
    async def use(_: str, content: bytes | str) -> str:
        games, problems = await read_all(index_pgn(content))
        if not games:
            return str(problems[0])
        await _add_games(app, side, games)
        if problems:
            toast(f"The file has {counted(len(problems), 'problem')}. {problems[0]}", seconds=None)
        return ""

    advice = "Every variation of a PGN or a Lichess study is added, except your own moves marked ? or ??."
    ask_for_pgn(f"Import lines for {side_name(side)}", "Or paste PGN", advice, use)


async def _add_games(app: App, side: chess.Color, games: Sequence[chess.pgn.Game]) -> None:
    steps = {}
    async for (edge, step), _ in in_slices(each for game in games for each in steps_in(game, side)):
        if step.note or edge not in steps:
            steps[edge] = step
    add_to_repertoire(app, side, steps)
