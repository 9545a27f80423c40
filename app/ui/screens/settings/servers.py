"""The section of Settings for STUN and TURN servers."""

from dataclasses import replace
from functools import partial

from app.browser.dom import Element, Event, el, fill
from app.browser.webrtc import Connection, WebRtcError
from app.peer.servers import keep_servers, read_servers
from app.ui.context import App
from app.ui.kit.controls import button, field


def servers_section(app: App) -> Element:
    outcome = el("div", aria_live="polite")

    def say(text: str, tone: str) -> None:
        fill(outcome, el(f"p.note.{tone}", text))

    def changed(name: str, event: Event) -> None:
        keep_servers(app.store, replace(read_servers(app.store), **{name: str(event.target.value)}))
        fill(outcome)

    def entry(name: str, label: str, placeholder: str | None = None) -> Element:
        box = el(
            "input",
            type="password" if name == "password" else "text",
            value=getattr(read_servers(app.store), name),
            placeholder=placeholder,
            maxlength=256,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            on_input=partial(changed, name),
        )
        return field(label, box)

    async def test() -> None:
        servers = read_servers(app.store)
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
        el("div.row", button("Test servers", test)),
        outcome,
    )
    return el(
        "section.card", el("details.folded", el("summary", "Servers for friends on other networks"), fields)
    )
