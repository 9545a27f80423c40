"""The section of Settings for STUN and TURN servers."""

from dataclasses import replace
from functools import partial
from typing import Any

from app.browser.dom import Element, el, fill
from app.browser.webrtc import Connection, WebRtcError
from app.ui.context import App
from app.ui.kit.controls import button, field, switch

_WHY_NOT_KEPT = (
    "Other files opened from this disk may be able to read what Kibitz stores. "
    "If the password is not kept, type it again after a reload."
)


def servers_section(app: App) -> Element:
    outcome = el("div", aria_live="polite")

    def say(text: str, tone: str) -> None:
        fill(outcome, el(f"p.note.{tone}", text))

    def change(name: str, value: Any) -> None:
        app.servers.keep(replace(app.servers.read(), **{name: value}))
        fill(outcome)

    def entry(name: str, label: str, placeholder: str | None = None) -> Element:
        box = el(
            "input",
            type="password" if name == "password" else "text",
            value=getattr(app.servers.read(), name),
            placeholder=placeholder,
            maxlength=256,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            on_input=lambda event: change(name, str(event.target.value)),
        )
        return field(label, box)

    async def test() -> None:
        servers = app.servers.read()
        try:
            if not servers.ice_servers():
                say("No server is entered. Live games then work within one network.", "plain")
                return
            say("Asking the server…", "plain")
            connection = Connection(servers)
            try:
                works, verdict = servers.verdict(await connection.offer())
            finally:
                connection.close()
        except (ValueError, WebRtcError) as problem:
            works, verdict = False, str(problem)
        say(verdict, "good" if works else "problem")

    fields = el(
        "div.stack",
        el(
            "p.muted",
            "A live game needs no server while you share a network. Between networks, a STUN server "
            "helps two browsers find each other, and a TURN server carries the game where that is not "
            "enough. Kibitz contacts only those that you enter here. They see your network address, but not "
            "your moves.",
        ),
        entry("stun", "STUN server", "stun:example.org:3478"),
        entry("turn", "TURN server", "turn:example.org:3478"),
        el("div.columns", entry("user", "TURN user name"), entry("password", "TURN password")),
        el(
            "div.explained",
            switch(
                "Keep the password on this device",
                app.servers.read().keeps_password,
                partial(change, "keeps_password"),
            ),
            el("p.muted", _WHY_NOT_KEPT),
        )
        if app.servers.is_file
        else None,
        el("div.row", button("Test servers", test)),
        outcome,
    )
    return el(
        "section.card", el("details.folded", el("summary", "Servers for friends on other networks"), fields)
    )
