"""What can be done to the shown move: in a toolbar, and in a menu at the pointer."""

from collections.abc import Callable

from chess.pgn import GameNode

from app.browser.dom import Element, Event, el, listen, window
from app.controllers.analysis import AnalysisController
from app.game.tree import MOVE_MARKS
from app.ui.kit.controls import button, choices, field
from app.ui.kit.dialogs import Dialog
from app.ui.screen import AnyScreen

_LONGEST_COMMENT = 4000


class MoveTools:
    def __init__(
        self, screen: AnyScreen, analysis: AnalysisController, name: Callable[[GameNode], str]
    ) -> None:
        self._analysis = analysis
        self._tree = analysis.tree
        self._name = name
        self.buttons = self._buttons("tool")
        self._menu_buttons = self._buttons("quiet")
        self.menu = el("div.move-menu", *self._menu_buttons, hidden=True)
        for kind in ("click", "keydown"):
            screen.scope.on_close(listen(window, kind, lambda _: setattr(self.menu, "hidden", True)))

    def _buttons(self, style: str) -> list[Element]:
        return [
            button("Comment", self.comment, icon="comment", style=style),
            button("Promote", self._analysis.promote, icon="promote", style=style),
            button("Make main", self._analysis.make_main_line, icon="main-line", style=style),
            button("Delete", self._analysis.delete, icon="trash", style=style),
        ]

    def draw(self) -> None:
        node = self._tree.node
        for _, promote, make_main, delete in (self.buttons, self._menu_buttons):
            promote.disabled = make_main.disabled = node.is_mainline()
            delete.disabled = node.parent is None

    def open_menu(self, event: Event) -> None:
        menu = self.menu
        menu.hidden = False
        menu.style.left = f"{min(event.clientX, window.innerWidth - menu.offsetWidth)}px"
        menu.style.top = f"{min(event.clientY, window.innerHeight - menu.offsetHeight)}px"

    async def comment(self) -> None:
        tree = self._tree
        box = el(
            "textarea", tree.comment, rows=4, maxlength=_LONGEST_COMMENT, on_keydown=lambda event: key(event)
        )
        marks = {"0": "None", **{str(nag): symbol for nag, symbol in MOVE_MARKS.items()}}
        chosen = [str(tree.mark or 0)]
        is_move = tree.node.parent is not None
        dialog = Dialog(
            self._name(tree.node),
            field("Comment", box),
            choices("Mark", marks, chosen[0], chosen.append) if is_move else None,
        )

        def key(event: Event) -> None:
            if event.key == "Enter" and not (event.shiftKey or event.isComposing):
                event.preventDefault()
                dialog.close("save")

        dialog.add_button("Cancel")
        dialog.add_button("Save", "save", style="primary")
        box.focus()
        box.selectionStart = box.selectionEnd = box.textLength
        if await dialog.answer():
            self._analysis.annotate(box.value, int(chosen[-1]))
