"""Ways into the repertoire from other screens and from files."""

import chess
import chess.pgn

from app.controllers.learn.repertoire import add_to_repertoire, import_lines
from app.core.positions import side_name
from app.learn.repertoire.repertoire import steps_of
from app.pgn import index_pgn
from app.ui.context import App
from app.ui.dialogs.pgn_input import ask_for_pgn, read_all
from app.ui.kit.dialogs import choose
from app.ui.kit.notices import toast
from app.ui.kit.words import counted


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
        await import_lines(app, side, games)
        if problems:
            toast(f"The file has {counted(len(problems), 'problem')}. {problems[0]}", seconds=None)
        return ""

    advice = "Every variation of a PGN or a Lichess study is added, except your own moves marked ? or ??."
    ask_for_pgn(f"Import lines for {side_name(side)}", "Or paste PGN", advice, use)
