"""What can be done to the shown move."""

from collections.abc import Callable, Mapping
from functools import partial

from chess.pgn import GameNode

from app.browser.dom import Element, Event, el, on, set_text
from app.controllers.analyse.analysis import AnalysisController
from app.controllers.board.typed_moves import type_moves
from app.game.tree import MOVE_MARKS, SIGNS
from app.pgn.typed import LONGEST_TEXT
from app.store.profiles import Profile
from app.ui.kit.controls import button, choices, field
from app.ui.kit.dialogs import Dialog
from app.ui.kit.menu import Item, Items, open_menu

_LONGEST_COMMENT = 4000


class MoveTools:
    def __init__(
        self, analysis: AnalysisController, name: Callable[[GameNode], str], profile: Profile
    ) -> None:
        self._profile = profile
        self._analysis = analysis
        self._tree = analysis.tree
        self._name = name

    def items(self) -> Items:
        analysis, node = self._analysis, self._tree.node
        is_aside = not node.is_mainline()
        return (
            Item("Comment", self.comment, "comment"),
            Item("Type moves", self._type, "keyboard"),
            Item("Replace move", partial(self._mend, inserts=False), "edit") if node.parent else None,
            Item("Insert moves", partial(self._mend, inserts=True), "plus") if node.parent else None,
            Item("Promote", analysis.promote, "promote") if is_aside else None,
            Item("Make main line", analysis.make_main_line, "main-line") if is_aside else None,
            Item("Delete from here", analysis.delete, "trash") if node.parent else None,
        )

    def open_menu(self, event: Event) -> None:
        open_menu(self._name(self._tree.node), (event.clientX, event.clientY), self.items())

    async def comment(self) -> None:
        tree = self._tree
        box = el("textarea", tree.comment, rows=4, maxlength=_LONGEST_COMMENT)
        chosen = {"Mark": tree.nag_among(MOVE_MARKS), "Position": tree.nag_among(SIGNS)}

        def row(legend: str, group: Mapping[int, str]) -> Element | None:
            options = {"0": "None", **{str(nag): symbol for nag, symbol in group.items()}}
            tiles = choices(
                legend, options, str(chosen[legend] or 0), lambda nag: chosen.update({legend: int(nag)})
            )
            tiles.classList.add("signs")
            return tiles if tree.node.parent else None

        dialog = Dialog(
            self._name(tree.node), field("Comment", box), row("Mark", MOVE_MARKS), row("Position", SIGNS)
        )
        on(box, "keydown", partial(_on_enter, partial(dialog.close, "save")))
        dialog.add_button("Cancel")
        dialog.add_button("Save", "save", style="primary")
        box.focus()
        box.selectionStart = box.selectionEnd = box.textLength
        if await dialog.answer():
            self._analysis.annotate(box.value, chosen["Mark"], chosen["Position"])

    def _type(self) -> None:
        def use(box: Element) -> str:
            box.value, stopped = type_moves(self._profile, self._analysis.board, box.value.strip())
            so_far = f"The board is at {self._name(self._tree.node)}. " if self._tree.ply else ""
            return so_far + stopped.problem if stopped else ""

        advice = "Type them as they were written, with or without their numbers: 1. e4 c5 2. Sf3 d6 3. d4 cd."
        _ask_for_moves("Type moves", advice, "Add", use)

    def _mend(self, *, inserts: bool) -> None:
        name, later = self._name(self._tree.node), "The later moves stay, as far as they are legal."
        _ask_for_moves(
            f"Insert before {name}" if inserts else f"Replace {name}",
            f"Type the {'moves that were left out' if inserts else 'move that was played'}. {later}",
            "Insert" if inserts else "Replace",
            lambda box: self._analysis.mend(box.value.strip(), inserts=inserts),
        )


def _on_enter(action: Callable[[], object], event: Event) -> None:
    if event.key == "Enter" and not (event.shiftKey or event.isComposing):
        event.preventDefault()
        action()


def _ask_for_moves(title: str, advice: str, action: str, use: Callable[[Element], str]) -> None:
    """The dialog stays for as long as `use` gives a problem."""

    def submit() -> None:
        words = use(box) if box.value.strip() else "Type a move, such as Nf3."
        set_text(problem, words)
        problem.hidden = not words
        if not words:
            dialog.close()

    box = el(
        "textarea.code",
        rows=3,
        maxlength=LONGEST_TEXT + 1,
        spellcheck="false",
        autocapitalize="off",
        autocorrect="off",
        on_keydown=partial(_on_enter, submit),
    )
    problem = el("p.note.problem", role="alert", hidden=True)
    dialog = Dialog(title, el("p.muted", advice), field("Moves", box), problem)
    dialog.add_button("Cancel")
    dialog.footer.append(button(action, submit, style="primary"))
    box.focus()
