"""The form that seeks a stranger or challenges someone by name."""

from app.browser.dom import Element, Event, el, fill, find, release, set_text
from app.controllers.lichess.lobby import LobbyController
from app.sites.lichess_play.game_requests import PACES, Wish
from app.store.document import Document
from app.ui.kit.controls import choices, field, select, switch

_WHO = {"anyone": "A stranger", "name": "Someone by name"}
_SPREADS = {"0": "Any rating", **{str(spread): f"Within {spread} of mine" for spread in (100, 200, 400)}}
_COLORS = {"random": "Random", "white": "White", "black": "Black"}
_PACES = {str(pace).removesuffix(" a move"): pace for pace in PACES}
_USUAL_PACE = "10+0"


def wish_form(lobby: LobbyController, remembered: Document) -> Element:
    chosen = {"who": "anyone", "pace": str(remembered.get("pace", _USUAL_PACE))}
    name = el(
        "input", type="text", autocomplete="off", autocapitalize="off", spellcheck="false", maxlength=80
    )
    spread, color = select(_SPREADS, str(remembered.get("spread", "0"))), select(_COLORS, "random")
    rated = switch("Rated", bool(remembered.get("rated")))
    for_stranger = el(
        "div.explained",
        field("Opponent's rating", spread),
        el("p.muted", "Lichess allows blitz only against someone by name."),
    )
    for_name = el("div.columns", field("Their Lichess name", name), field("Your colour", color))
    paces, send = el("div.lichess-paces"), el("button.button.primary", type="submit")

    def choose_who(who: str) -> None:
        offered = {key: key for key, pace in _PACES.items() if who == "name" or pace.can_be_sought}
        chosen.update(who=who, pace=chosen["pace"] if chosen["pace"] in offered else _USUAL_PACE)
        for_stranger.hidden, for_name.hidden = who == "name", who != "name"
        release(paces)
        fill(paces, choices("Time", offered, chosen["pace"], lambda pace: chosen.update(pace=pace)))
        set_text(send, "Send challenge" if who == "name" else "Find an opponent")

    def submit(event: Event) -> None:
        event.preventDefault()
        wish = Wish(_PACES[chosen["pace"]], find(rated, "input").checked, int(spread.value), color.value)
        remembered.update({"pace": chosen["pace"], "spread": spread.value, "rated": wish.is_rated})
        if chosen["who"] == "name":
            lobby.challenge(name.value, wish)
        else:
            lobby.seek(wish)

    choose_who(chosen["who"])
    who = choices("Opponent", _WHO, chosen["who"], choose_who)
    return el("form.stack", who, paces, for_stranger, for_name, rated, el("div.row", send), on_submit=submit)
