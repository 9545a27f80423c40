"""The dialog for a game's players, result and the like."""

import chess

from app.browser.dom import Element, el
from app.library.details import Details
from app.ui.kit.controls import choices, field
from app.ui.kit.dialogs import FormDialog

_RESULTS = {"1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1", "": "None"}
_SIDES = {"white": chess.WHITE, "black": chess.BLACK, "": None}


def _text(value: str, longest: int = 100) -> Element:
    return el("input", type="text", value=value, maxlength=longest, autocomplete="off")


def _rating(value: str) -> Element:
    return el("input", type="number", value=value, min=10, max=4000, inputmode="numeric")


async def ask_for_details(title: str, old: Details, own_name: str) -> Details | None:
    """Choosing one's side fills in `own_name`, where that side has none."""
    names = {"white": _text(old.white), "black": _text(old.black)}
    ratings = _rating(old.white_rating), _rating(old.black_rating)
    date = el("input", type="date", value=old.date, min="1000-01-01", max="2999-12-31")
    event, round = _text(old.event), _text(old.round, 12)
    results, sides = [old.result], [next(name for name, side in _SIDES.items() if side == old.side)]

    def choose_side(side: str) -> None:
        if sides[-1] and names[sides[-1]].value == own_name != getattr(old, sides[-1]):
            names[sides[-1]].value = ""
        if side and not names[side].value.strip():
            names[side].value = own_name
        sides.append(side)

    def number(box: Element) -> str:
        return str(int(float(box.value))) if box.value else ""

    dialog = FormDialog(
        title,
        "Save",
        choices("Your side", {"white": "White", "black": "Black", "": "Neither"}, sides[0], choose_side),
        el("div.with-figure", field("White’s name", names["white"]), field("White’s rating", ratings[0])),
        el("div.with-figure", field("Black’s name", names["black"]), field("Black’s rating", ratings[1])),
        choices("Result", _RESULTS, old.result, results.append),
        el("div.with-figure", field("Event", event), field("Round", round)),
        field("Date", date),
    )
    if not await dialog.answer():
        return None
    players = names["white"].value, names["black"].value, number(ratings[0]), number(ratings[1])
    return Details(*players, results[-1], date.value, event.value, round.value, _SIDES[sides[-1]])
