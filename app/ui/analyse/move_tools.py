"""What can be done to the shown move: in a toolbar, and in a menu at the pointer."""

from collections.abc import Callable
from functools import partial

from chess.pgn import Arrow, GameNode

from app.browser.dom import Element, Event, el, listen, window
from app.game.tree import MOVE_MARKS, MoveTree
from app.ui.kit.controls import button, choices, field
from app.ui.kit.dialogs import Dialog
from app.ui.kit.notices import UNDO_SECONDS, toast
from app.ui.screen import Screen

_LONGEST_COMMENT = 4000


class MoveTools:
    def __init__(
        self, screen: Screen, tree: MoveTree, name: Callable[[GameNode], str], on_edit: Callable[[], None]
    ) -> None:
        self._tree = tree
        self._name = name
        self._on_edit = on_edit
        self.buttons = self._buttons("tool")
        self._menu_buttons = self._buttons("quiet")
        # Where the menu opens on the press, the release would dismiss an automatic popover.
        self.menu = el("div.move-menu", *self._menu_buttons, popover="manual")
        for kind in ("click", "keydown"):
            screen.on_leave(listen(window, kind, lambda _: self.menu.togglePopover(False)))

    def _buttons(self, style: str) -> list[Element]:
        return [
            button("Comment", self.comment, icon="comment", style=style),
            button("Promote", lambda: self._edit(self._tree.promote), icon="promote", style=style),
            button("Make main", lambda: self._edit(self._tree.make_main_line), icon="main-line", style=style),
            button("Delete", self.delete, icon="trash", style=style),
        ]

    def draw(self) -> None:
        node = self._tree.node
        for _, promote, make_main, delete in (self.buttons, self._menu_buttons):
            promote.disabled = make_main.disabled = node.is_mainline()
            delete.disabled = node.parent is None

    def open_menu(self, event: Event) -> None:
        menu = self.menu
        menu.togglePopover(True)
        menu.style.left = f"{min(event.clientX, window.innerWidth - menu.offsetWidth)}px"
        menu.style.top = f"{min(event.clientY, window.innerHeight - menu.offsetHeight)}px"

    def delete(self) -> None:
        if self._tree.node.parent is None:
            return
        name = self._name(self._tree.node)
        restore = self._tree.delete()
        self._on_edit()
        toast(f"Deleted from {name}.", action=("Undo", lambda: self._edit(restore)), seconds=UNDO_SECONDS)

    def keep_drawing(self, arrows: list[Arrow]) -> None:
        node = self._tree.node
        before = node.arrows()
        self._edit(partial(node.set_arrows, arrows))
        if not arrows:
            undo = partial(self._edit, partial(node.set_arrows, before))
            toast("The drawing was erased.", action=("Undo", undo))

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
            tree.set_comment(str(box.value))
            tree.set_mark(int(chosen[-1]))
            self._on_edit()

    def _edit(self, change: Callable[[], None]) -> None:
        change()
        self._on_edit()
