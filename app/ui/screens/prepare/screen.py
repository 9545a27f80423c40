"""An opponent's openings on a board, with what follows from them."""

from collections.abc import Sequence

import chess
from chess.pgn import Arrow

from app.browser.address import replace_address
from app.browser.dom import Element, el, fill, release, set_text
from app.controllers.learn.prepare import PrepareController
from app.controllers.play.sparring import start_sparring
from app.core.positions import continued, side_name
from app.drawing.sprite import icon
from app.learn.prepare.findings import Line, points_of
from app.learn.prepare.opponents import PLIES, Opponents
from app.library.ratings import load_ratings
from app.ui import routes
from app.ui.kit.board_panel import BoardPanel
from app.ui.kit.continuations import ContinuationTable
from app.ui.kit.controls import button, choices
from app.ui.kit.stage import aside, dock
from app.ui.kit.words import counted
from app.ui.screen import Screen
from app.ui.screens.prepare.choosing import Choosing

_MOST_LISTED = 5


class PrepareScreen(Screen[routes.Prepare]):
    async def build(self) -> Element:
        app, route = self.app, self.route
        if (opponent := Opponents(app.profile).all().get(route.key)) is None:
            return Choosing(self, await app.library.collections.all()).element
        color = route.color if opponent.games[route.color] else not route.color
        self._prepare = prepare = PrepareController(app, self.scope, opponent, color, route.line)
        self._panel = panel = BoardPanel(self, prepare.board)
        self._status = el("p.muted.explorer-note", id="status", role="status")
        self._table = ContinuationTable(prepare.board.play, self._point)
        self._findings = el("div.repertoire-overview", tabindex=0, role="group", aria_label="Findings")
        self.scope.watch(prepare.board.changed, self._draw)
        self.scope.watch(prepare.board.changed, lambda: replace_address(self._here.address))
        self.scope.watch(prepare.changed, self._draw_findings)
        self._draw()
        self._draw_findings()
        sides: dict[str, str] = {
            chess.COLOR_NAMES[side]: f"As {side_name(side)} ({len(games):,})"
            for side, games in opponent.games.items()
            if games
        }
        colors = choices(
            "Their colour",
            sides,
            chess.COLOR_NAMES[color],
            lambda side: app.go(routes.Prepare(route.key, side == "white")),
        )
        return panel.lay_out(
            el(
                "section.explorer",
                colors,
                self._status,
                el("div.explorer-table", self._table.element),
                aria_label="Their moves",
            ),
            aside(self._findings),
            el("div.explorer-line", panel.moves.element),
            dock(panel.stepper, *self._tools()),
            top=self._heading(),
            kind="openings.prepare",
        )

    @property
    def _here(self) -> routes.Prepare:
        return routes.Prepare(self.route.key, self._prepare.color, self._prepare.walk.line)

    def _heading(self) -> Element:
        opponent = self._prepare.opponent
        back = el(
            "a.button.quiet.icon-only",
            icon("previous"),
            href=routes.Prepare().link,
            aria_label="All opponents",
        )
        about = " · ".join(
            filter(None, [f"Rated {opponent.rating}" if opponent.rating else "", opponent.source])
        )
        spar = button("Spar", self._spar, icon="computer", style="primary")
        return el("div.lesson-heading", back, el("div", el("h1", opponent.name), el("p.muted", about)), spar)

    def _tools(self) -> tuple[Element, Element]:
        prepare, go = self._prepare, self.app.go

        def answer() -> None:
            go(routes.Repertoire(not prepare.color, prepare.walk.line))

        def analyse() -> None:
            go(routes.Analyse(shown=prepare.board.position))

        return button("Repertoire", answer, icon="openings", style="tool"), button(
            "Analyse", analyse, icon="analyse", style="tool"
        )

    async def _spar(self) -> None:
        """From the shown position."""
        prepare = self._prepare
        await load_ratings(self.app.store)
        self.app.go(
            routes.Play(
                game=start_sparring(self.app, prepare.opponent, prepare.color, prepare.board.position)
            )
        )

    def _point(self, move: chess.Move | None) -> None:
        arrows = [Arrow(move.from_square, move.to_square, color="blue")] if move else []
        self._panel.board.show_shapes("explorer", arrows)

    def _draw(self) -> None:
        prepare, position = self._prepare, self._prepare.board.position
        names, prepared = (
            prepare.names,
            prepare.book.steps_at(position) if position.turn != prepare.color else {},
        )
        opening = names.of_game(position) if names else None

        def name_of(move: chess.Move) -> str:
            name = names.after(position, move, opening) if names else ""
            return " · ".join(filter(None, ["Your move" * (move in prepared), name]))

        self._point(None)
        self._table.show(position, prepare.continuations, name_of)
        set_text(self._status, self._standing())

    def _standing(self) -> str:
        prepare = self._prepare
        games, points = prepare.standing
        if not prepare.is_counted:
            return "Counting…"
        if not games:
            is_deep = prepare.board.position.ply() >= PLIES
            return (
                f"Only the first {PLIES // 2} moves are kept."
                if is_deep
                else "None of their games went on from here."
            )
        what = "They played" if prepare.board.position.turn == prepare.color else "They met"
        score = "" if points is None else f", and scored {points:.0%}"
        return f"{what} these moves in {counted(games, 'game')}{score}."

    def _draw_findings(self) -> None:
        prepare = self._prepare
        if prepare.book.questions:
            parts = [
                *self._lines("You have no answer", prepare.unanswered),
                *self._lines("You are prepared", prepare.met),
            ]
        else:
            build = el(
                "a",
                f"Build your {side_name(not prepare.color)} repertoire",
                href=routes.Repertoire(not prepare.color).link,
            )
            parts = [el("p.muted", build, " to see where their lines meet it.")]
        errors = [
            self._row(line, f"{continued(chess.Board(), line.moves[:-1]).san(better)} was better")
            for line, better in prepare.errors[: 2 * _MOST_LISTED]
        ]
        none = "The engine finds none among the moves that they played twice."
        busy = "The engine is checking their moves…" if prepare.tree.is_whole else "Counting…"
        state = prepare.problem or (busy if prepare.is_checking else none * (not errors))
        release(self._findings)
        fill(
            self._findings,
            el(
                "div.repertoire-lists",
                *parts,
                el("h2", "Errors that they repeat"),
                *errors,
                el("p.muted", state) if state else None,
            ),
        )

    def _lines(self, title: str, lines: Sequence[Line]) -> list[Element]:
        def score(line: Line) -> str:
            points = points_of(line.last, self._prepare.color)
            return "" if points is None else f"they score {points:.0%}"

        return (
            [el("h2", title), *(self._row(line, score(line)) for line in lines[:_MOST_LISTED])]
            if lines
            else []
        )

    def _row(self, line: Line, remark: str) -> Element:
        figures = " · ".join(filter(None, [counted(line.last.games, "game"), remark]))
        return el(
            "button.repertoire-line",
            el("span", chess.Board().variation_san(line.moves)),
            el("span.muted", figures),
            type="button",
            on_click=lambda _: self._prepare.walk.follow(line.moves),
        )
