"""The moves or games behind a figure: as a list, and as small boards. Each opens in the review."""

from collections.abc import Iterable, Sequence

import chess

from app.browser.dom import Element, el, fill, svg
from app.controllers.train.progress import ProgressController
from app.core.positions import numbered_san
from app.drawing.sprite import piece_reference
from app.game.result import Fate
from app.habits.diagnosis import Case
from app.habits.findings import Moment
from app.habits.selection import OwnGame
from app.ui import routes
from app.ui.kit.controls import button
from app.ui.kit.dialogs import Dialog
from app.ui.kit.words import day_of
from app.ui.screen import AnyScreen

_PAGE = 50
_RESULTS = {Fate.WON: "Won", Fate.DRAWN: "Drawn", Fate.LOST: "Lost"}

Listed = Sequence[tuple[str, int]]  # the ids of games, each with a ply, or with 0 for the whole game


def moves_of(cases: Iterable[Case]) -> Listed:
    return [(case.game.id, case.moment.ply) for case in cases]


def games_of(games: Iterable[OwnGame]) -> Listed:
    return [(game.summary.id, 0) for game in games]


class Evidence:
    def __init__(self, screen: AnyScreen, progress: ProgressController) -> None:
        self._screen = screen
        self._progress = progress
        self._boards: dict[tuple[str, Moment], Element] = {}

    def figure(self, text: str, title: str, games: Listed) -> Element:
        """A figure that opens the list of what it counts."""
        if not games:
            return el("span", text)
        return el(
            "button.figure-link",
            text,
            type="button",
            aria_label=f"{title}: {text}",
            on_click=lambda _: self._list(title, games),
        )

    def board(self, case: Case) -> Element:
        """Loading a game is slow, so the picture fills in afterwards, and is kept for the next drawing."""
        key = case.game.id, case.moment
        if key not in self._boards:
            review = routes.Review(case.game.id, case.moment.ply)
            self._boards[key] = el("a.case", el("span.case-board"), el("strong", "…"), href=review.link)
            self._screen.scope.run(self._picture(self._boards[key], case))
        return self._boards[key]

    def _opponent(self, id: str) -> str:
        own = self._progress.games.get(id)
        return own.summary.player(not own.color).name if own else "?"

    async def _picture(self, link: Element, case: Case) -> None:
        game = await self._screen.app.library.load(case.game.id)
        if game is None or case.moment.ply > len(game.plies):
            return
        ply, bottom = case.moment.ply, case.game.color
        board, move = game.position(ply - 1), game.plies[ply - 1].move
        label = numbered_san(board, move)
        board.push(move)

        def place(square: chess.Square) -> dict[str, int]:
            file, rank = chess.square_file(square), chess.square_rank(square)
            return {
                "x": file if bottom else 7 - file,
                "y": 7 - rank if bottom else rank,
                "width": 1,
                "height": 1,
            }

        picture = svg(
            "svg.case-board",
            *(svg("rect", **place(square)) for square in (move.from_square, move.to_square)),
            *(
                svg("use", href=piece_reference(piece), **place(at))
                for at, piece in board.piece_map().items()
            ),
            viewBox="0 0 8 8",
            aria_hidden=True,
        )
        fill(link, picture, el("strong", label), el("span.muted", f"vs {self._opponent(game.id)}"))

    def _list(self, title: str, games: Listed) -> None:
        rows, games = el("ul.tries"), [each for each in games if each[0] in self._progress.games]

        def add_page() -> None:
            shown = rows.childElementCount
            rows.append(*(self._row(*each) for each in games[shown : shown + _PAGE]))
            more.hidden = shown + _PAGE >= len(games)

        more = button("Show more", add_page)
        add_page()
        Dialog(f"{title} ({len(games):,})", rows, more)

    def _row(self, id: str, ply: int) -> Element:
        game = self._progress.games[id]
        facts = day_of(game.summary.started) + f" · move {(ply + 1) // 2}" * bool(ply)
        return el(
            "li",
            el(
                "a",
                el("i.side-dot", data_color=chess.COLOR_NAMES[game.color]),
                el("span", el("strong", f"vs {self._opponent(id)}"), el("span.muted", facts)),
                el("span", _RESULTS[game.fate]),
                href=routes.Review(id, ply or None).link,
            ),
        )
