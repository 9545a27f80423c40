"""The games behind a figure: as a list, and as small boards. Each opens in the review."""

from collections.abc import Sequence

import chess

from app.browser.dom import Element, el, fill, svg
from app.coach.diagnosis import Case, Played
from app.coach.findings import Moment
from app.controllers.progress import ProgressController
from app.core.positions import numbered_san
from app.drawing.sprite import piece_reference
from app.ui import routes
from app.ui.kit.controls import button
from app.ui.kit.dialogs import Dialog
from app.ui.kit.words import counted, day_of
from app.ui.screen import AnyScreen

_PAGE = 50
_RESULTS = {1: "Won", 0.5: "Drawn", 0: "Lost"}

Listed = Sequence[Case] | Sequence[Played]


class Evidence:
    def __init__(self, screen: AnyScreen, progress: ProgressController) -> None:
        self._screen = screen
        self._progress = progress
        self._boards: dict[tuple[str, Moment], Element] = {}

    def figure(self, text: str, title: str, games: Listed) -> Element:
        """A figure that opens the list of its games."""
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
            review = routes.Review(case.game.id, case.moment.ply or None)
            self._boards[key] = el("a.case", el("span.case-board"), el("strong", "…"), href=review.link)
            self._screen.scope.run(self._picture(self._boards[key], case))
        return self._boards[key]

    def _opponent(self, game: Played) -> str:
        own = self._progress.games.get(game.id)
        return own.summary.player(not own.color).name if own else "?"

    async def _picture(self, link: Element, case: Case) -> None:
        game = await self._screen.app.library.load(case.game.id)
        if game is None or not game.plies:
            return
        ply, bottom = case.moment.ply or min(12, len(game.plies)), case.game.findings.color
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
        fill(link, picture, el("strong", label), el("span.muted", f"vs {self._opponent(case.game)}"))

    def _list(self, title: str, games: Listed) -> None:
        rows = el("ul.tries")

        def add_page() -> None:
            shown = rows.childElementCount
            rows.append(*map(self._row, games[shown : shown + _PAGE]))
            more.hidden = shown + _PAGE >= len(games)

        more = button("Show more", add_page)
        add_page()
        Dialog(f"{title}: {counted(len(games), 'game')}", rows, more)

    def _row(self, item: Case | Played) -> Element:
        game, ply = (item.game, item.moment.ply) if isinstance(item, Case) else (item, 0)
        facts = filter(
            None, (day_of(game.started), game.findings.opening, f"move {(ply + 1) // 2}" if ply else "")
        )
        return el(
            "li",
            el(
                "a",
                el("i.side-dot", data_color=chess.COLOR_NAMES[game.findings.color]),
                el("span", el("strong", f"vs {self._opponent(game)}"), el("span.muted", " · ".join(facts))),
                el("span", _RESULTS[game.findings.score]),
                href=routes.Review(game.id, ply or None).link,
            ),
        )
