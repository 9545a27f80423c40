"""What can be done to the shown move."""

from collections.abc import Callable

from chess.pgn import GameNode

from app.browser.dom import Event, el
from app.controllers.analyse.analysis import AnalysisController
from app.game.tree import MOVE_MARKS
from app.ui.kit.controls import choices, field
from app.ui.kit.dialogs import Dialog
from app.ui.kit.menu import Item, Items, open_menu

_LONGEST_COMMENT = 4000


class MoveTools:
    def __init__(self, analysis: AnalysisController, name: Callable[[GameNode], str]) -> None:
        self._analysis = analysis
        self._tree = analysis.tree
        self._name = name

    def items(self) -> Items:
        analysis, node = self._analysis, self._tree.node
        is_aside = not node.is_mainline()
        return (
            Item("Comment", self.comment, "comment"),
            Item("Promote", analysis.promote, "promote") if is_aside else None,
            Item("Make main line", analysis.make_main_line, "main-line") if is_aside else None,
            Item("Delete from here", analysis.delete, "trash") if node.parent else None,
        )

    def open_menu(self, event: Event) -> None:
        open_menu(self._name(self._tree.node), (event.clientX, event.clientY), self.items())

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
