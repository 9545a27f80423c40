"""Lists of what could not be read in a file."""

from collections.abc import Sequence

from app.browser.dom import Element, el
from app.ui.kit.dialogs import Dialog
from app.ui.kit.words import counted

_MOST_LISTED = 50


def problem_list(problems: Sequence[object]) -> Element:
    return partial_problem_list(problems[:_MOST_LISTED], len(problems), "Problems")


def partial_problem_list(listed: Sequence[object], total: int, label: str) -> Element:
    unlisted = total - len(listed)
    return el(
        "ul.problems",
        *(el("li", str(problem)) for problem in listed),
        el("li", f"… and {unlisted:,} more.") if unlisted else None,
        tabindex=0,
        aria_label=label,
    )


def show_problems(problems: Sequence[object]) -> None:
    """A dialog with what could not be read, if there is anything."""
    if problems:
        dialog = Dialog(counted(len(problems), "problem"), el("div.note.problem", problem_list(problems)))
        dialog.add_button("OK", style="primary")
