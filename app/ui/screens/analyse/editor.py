"""The position editor."""

import contextlib
from functools import partial

import chess

from app.browser.address import replace_address
from app.browser.dom import Element, Event, el, fill, find, set_attribute, set_text
from app.controllers.analyse.position_setup import PositionSetup
from app.core.positions import side_name
from app.game.result import automatic_result
from app.pgn import FenError
from app.ui import routes
from app.ui.kit.controls import button, choices, field, select, switch
from app.ui.kit.notices import toast
from app.ui.kit.stage import stage
from app.ui.screen import Screen
from app.ui.screens.analyse.editor_board import EditorBoard
from app.ui.screens.analyse.palette import Palette
from app.wording.status import result_text

_CASTLINGS = {"K": "White O-O", "Q": "White O-O-O", "k": "Black O-O", "q": "Black O-O-O"}


class EditorScreen(Screen[routes.Editor]):
    """The address holds the position, legal or not, so it outlives a reload."""

    async def build(self) -> Element:
        start = self.route.board or chess.Board()
        self._board = EditorBoard(PositionSetup(start), self._changed)
        self._palette = Palette(self._board, self._changed)
        self._top, self._bottom = el("div"), el("div")
        self._status = el("p.note", id="status", role="status")
        self._turn = choices("Side to move", {"white": "White", "black": "Black"}, "white", self._set_turn)
        self._castlings = {
            right: switch(label, False, partial(self._set_castling, right))
            for right, label in _CASTLINGS.items()
        }
        self._en_passant = select({}, "", self._set_en_passant)
        self._en_passant_field = field("En passant", self._en_passant)
        self._fen = el(
            "input.fen",
            type="text",
            spellcheck="false",
            on_input=self._fen_typed,
            on_change=self._fen_entered,
        )
        self._analyse = button(
            "Analyse",
            lambda: self.app.go(routes.Analyse(shown=self._setup.position())),
            icon="analyse",
            style="primary",
        )
        self._play = button(
            "Play from here", lambda: self.app.go(routes.Play(start=self._setup.position())), icon="play"
        )
        self.keys["f"] = self._flip
        if self.route.fen:
            self._load(self.route.fen)
        self._place_palettes()
        self._changed()
        content = stage(self._board.element, *self._panel(), top=self._top, bottom=self._bottom)
        content.classList.add("editor")
        return content

    def _panel(self) -> tuple[Element, ...]:
        castling = el(
            "fieldset.choices", el("legend", "May castle"), el("div.castlings", *self._castlings.values())
        )
        advice = "Drag a piece on or off the board, or choose one and tap squares."
        return (
            el(
                "header.panel-head",
                el("h1.status", "Position editor"),
                el("a.button", "Cancel", href="#analyse"),
            ),
            el(
                "div.stack.editor-form",
                self._status,
                el("div.row", self._play, self._analyse),
                self._turn,
                castling,
                self._en_passant_field,
                field("FEN", self._fen),
                el("p.muted", advice),
            ),
            el(
                "div.toolbar",
                button("Starting position", lambda: self._replace(chess.Board()), icon="undo", style="tool"),
                button("Clear board", lambda: self._replace(chess.Board(None)), icon="trash", style="tool"),
                button("Flip board", self._flip, icon="flip", style="tool"),
            ),
        )

    @property
    def _setup(self) -> PositionSetup:
        return self._board.setup

    def _replace(self, board: chess.Board) -> None:
        self._board.setup = PositionSetup(board)
        self._changed()

    def _load(self, fen: str) -> bool:
        try:
            self._board.setup = PositionSetup.from_fen(fen)
        except FenError as problem:
            toast(str(problem), seconds=10)
            return False
        return True

    def _fen_typed(self, _: Event) -> None:
        """Follow the text whenever it is a FEN. What is wrong with it is said only once it is entered."""
        with contextlib.suppress(FenError):
            self._board.setup = PositionSetup.from_fen(str(self._fen.value))
            self._changed(keep_text=True)

    def _fen_entered(self, _: Event) -> None:
        if self._load(str(self._fen.value)):
            self._changed()

    def _set_turn(self, side: str) -> None:
        self._setup.board.turn = side == "white"
        self._changed()

    def _set_castling(self, right: str, allowed: bool) -> None:
        (self._setup.wanted_castling.add if allowed else self._setup.wanted_castling.discard)(right)
        self._changed()

    def _set_en_passant(self, square: str) -> None:
        self._setup.board.ep_square = chess.parse_square(square) if square else None
        self._changed()

    def _flip(self) -> None:
        self._board.flip()
        self._place_palettes()
        self._changed()

    def _place_palettes(self) -> None:
        fill(self._top, self._palette.rows[not self._board.bottom])
        fill(self._bottom, self._palette.rows[self._board.bottom])

    def _changed(self, *, keep_text: bool = False) -> None:
        replace_address(routes.Editor(self._setup.fen()).address)
        self._draw(keep_text=keep_text)

    def _draw(self, *, keep_text: bool = False) -> None:
        setup = self._setup
        self._board.draw()
        self._palette.draw()
        find(self._turn, f"[value={chess.COLOR_NAMES[setup.board.turn]}]").checked = True
        for right, control in self._castlings.items():
            box, is_possible = find(control, "input"), setup.can_castle(right)
            box.disabled, box.checked = not is_possible, is_possible and right in setup.wanted_castling
            set_attribute(control, "data-disabled", not is_possible)
        fen = setup.fen()
        if not keep_text:
            self._fen.value = fen
        self._draw_en_passant()
        self._draw_verdict()

    def _draw_en_passant(self) -> None:
        squares, chosen = self._setup.en_passant_squares(), self._setup.board.ep_square
        options = (el("option", chess.square_name(square), selected=square == chosen) for square in squares)
        fill(self._en_passant, el("option", "Not possible", value=""), *options)
        self._en_passant_field.hidden = not squares

    def _draw_verdict(self) -> None:
        try:
            position = self._setup.position()
        except FenError as problem:
            verdict, is_legal, is_over = str(problem), False, True
        else:
            result = automatic_result(position)
            state = result_text(result, position.turn) if result else f"{side_name(position.turn)} to move."
            verdict, is_legal, is_over = f"This position is legal. {state}", True, result is not None
        set_text(self._status, verdict)
        self._status.className = "note good" if is_legal else "note problem"
        self._analyse.disabled, self._play.disabled = not is_legal, is_over
