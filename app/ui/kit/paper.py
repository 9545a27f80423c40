"""Pages to print. While `#paper` is in the page, it is all that the printer gets."""

from collections.abc import Sequence

import chess
import chess.pgn

from app.browser.dom import Element, document, el, listen, window
from app.controllers.board.board_state import BoardState
from app.core.positions import side_name
from app.drawing.diagram import diagram
from app.game.tree import MoveTree
from app.learn.sheets import Diagram, MoveRun, Problem, Remark, game_blocks, game_heading


def game_sheet(game: chess.pgn.Game, bottom: chess.Color) -> Element:
    def block(part: MoveRun | Remark | Diagram) -> Element:
        if isinstance(part, Diagram):
            return el("figure", diagram(part.board, bottom, part.arrows), el("figcaption", part.caption))
        return el("p.sheet-moves" if isinstance(part, MoveRun) else "p", part.text)

    title, details = game_heading(game)
    header = el("header", el("h2", title), el("p", details))
    return el("article.sheet", header, el("div.sheet-text", *map(block, game_blocks(game))))


def worksheet(title: str, problems: Sequence[Problem]) -> Element:
    """The answers get a page of their own, the last."""
    figures = (
        el(
            "figure",
            el("h3", f"{number}. {problem.title}"),
            diagram(problem.board, problem.board.turn),
            el("figcaption", el("strong", f"{side_name(problem.board.turn)} to move. "), problem.question),
        )
        for number, problem in enumerate(problems, 1)
    )
    answers = [
        el("p", el("strong", f"{number}. {problem.title}: "), problem.answer)
        for number, problem in enumerate(problems, 1)
        if problem.answer
    ]
    return el(
        "article.sheet",
        el("header", el("h2", title), el("p.sheet-name", "Name")),
        el("div.sheet-problems", *figures),
        el("section.sheet-answers", el("h2", "Answers"), *answers) if answers else None,
    )


def put_on_paper(*sheets: Element) -> Element:
    """Remove the result when it is no longer wanted."""
    paper = el("div", *sheets, id="paper")
    document.body.prepend(paper)  # the style sheet hides all that follows it
    return paper


def put_board_on_paper(state: BoardState, game: chess.pgn.Game | None) -> None:
    """For one printing, unless a dialog has put something there."""
    if document.getElementById("paper"):
        return
    if game is None and isinstance(state.cursor, MoveTree):
        game = state.cursor.game
    if game is None:
        game = chess.pgn.Game()
        game.setup(state.cursor.start)
        game.add_line(state.cursor.line)
    paper = put_on_paper(game_sheet(game, state.bottom))

    def clear(_: object) -> None:
        paper.remove()
        stop()

    stop = listen(window, "afterprint", clear)
