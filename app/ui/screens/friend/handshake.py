"""The two dialogs that lead to a connection: one for who invites, one for who is invited."""

import asyncio
from functools import partial
from typing import NamedTuple

from app.browser.dom import Element, el, fill
from app.browser.webrtc import Connection, WebRtcError
from app.core import tasks
from app.peer import codes
from app.peer.fields import RefusedError
from app.peer.invites import Invite, Purpose, Reply
from app.peer.match_conditions import Person, Seat, Terms
from app.peer.servers import why_no_connection
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import button
from app.ui.kit.dialogs import Dialog
from app.ui.screens.friend.sharing import paste_form, share_box

_SECONDS_TO_CONNECT = 15
# Whoever is invited cannot know when their reply has been entered, so they are given longer.
_SECONDS_TO_BE_ANSWERED = 60

_TITLES = {
    Purpose.PLAY: "Invite a friend",
    Purpose.RESUME: "Resume the game",
    Purpose.WATCH: "Invite a spectator",
}


class Connected(NamedTuple):
    connection: Connection
    terms: Terms


class _Handshake:
    """Its dialog can be closed and shown again, while the connection goes on waiting."""

    def __init__(self, app: App, title: str, *, offers_link: bool) -> None:
        self._app = app
        self._title = title
        self._offers_link = offers_link
        self._dialog: Dialog | None = None
        self._connection: Connection | None = None
        self._status = el("div.stack", aria_live="polite")
        self._problem = ""
        self._waiting = "Getting ready…"
        self._task: asyncio.Task[Connected | None] = tasks.spawn(self._run())

    async def show(self, close_label: str = "Cancel") -> None:
        """Until there is a connection, or the person closes the dialog."""
        self._dialog = dialog = Dialog(self._title)
        dialog.element.classList.add("wide")
        dialog.add_button(close_label)
        self._draw()
        await dialog.answer()

    async def complete(self) -> Connected | None:
        """Show the dialog once. Closing it gives up."""
        try:
            await self.show()
        finally:
            gave_up = not self._task.done()
            if gave_up:
                self.cancel()
        return None if gave_up else self._task.result()

    async def outcome(self) -> Connected | None:
        return await self._task

    @property
    def has_failed(self) -> bool:
        return bool(self._problem)

    def cancel(self) -> None:
        self._task.cancel()
        if self._connection:
            self._connection.close()

    async def _connect(self, connection: Connection) -> Terms:
        raise NotImplementedError

    def _steps(self) -> Element | None:
        raise NotImplementedError

    async def _run(self) -> Connected | None:
        try:
            self._connection = Connection(self._app.servers.read())
            terms = await self._connect(self._connection)
        except WebRtcError as error:
            self._say(problem=str(error))
            if self._connection:
                self._connection.close()
            return None
        if self._dialog:
            self._dialog.close()
        return Connected(self._connection, terms)

    async def _wait_until_open(self, connection: Connection, seconds: float, late: str) -> None:
        outcomes = [asyncio.ensure_future(event.wait()) for event in (connection.opened, connection.failed)]
        try:
            await asyncio.wait(outcomes, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for outcome in outcomes:
                outcome.cancel()
        if not connection.opened.is_set():
            self._say(problem=late)
            await connection.opened.wait()

    def _draw(self) -> None:
        if self._dialog:
            fill(self._dialog.body, self._steps(), self._status)
            self._say(self._waiting, problem=self._problem)

    def _say(self, waiting: str = "", *, problem: str = "") -> None:
        self._waiting, self._problem = waiting, problem
        by_link = button(
            "Play by link instead", partial(self._app.go, routes.Friend(by_link=True)), icon="link"
        )
        fill(
            self._status,
            el("p.waiting", waiting) if waiting else None,
            el("p.note.problem", problem) if problem else None,
            el("div.row", by_link) if problem and self._offers_link else None,
        )
        if problem:
            self._status.scrollIntoView()


class Invitation(_Handshake):
    def __init__(self, app: App, purpose: Purpose, sender: Seat, terms: Terms) -> None:
        super().__init__(app, _TITLES[purpose], offers_link=purpose is not Purpose.WATCH)
        self._make_invite = partial(Invite, purpose, sender, terms)
        self._invite: Invite | None = None
        self._reply: asyncio.Future[Reply] = asyncio.get_event_loop().create_future()

    async def _connect(self, connection: Connection) -> Terms:
        self._invite = invite = self._make_invite(await connection.offer())
        self._waiting = ""
        self._draw()
        reply = await self._reply
        self._waiting = "Connecting…"
        self._draw()
        await connection.accept(reply.endpoint)
        late = f"No connection has come. {why_no_connection(invite.endpoint, reply.endpoint)}"
        await self._wait_until_open(connection, _SECONDS_TO_CONNECT, late)
        return invite.settle(reply)

    def _steps(self) -> Element | None:
        if self._invite is None or self._reply.done():
            return None
        return el(
            "ol.steps",
            el(
                "li",
                el("h3", "Send this invite, by any messenger"),
                el(
                    "p.muted",
                    "They open the link, or paste the code under Play a friend. Keep this page open.",
                ),
                share_box("Invite", self._invite.code),
            ),
            el(
                "li",
                el("h3", "Paste the reply that they send back"),
                paste_form("Reply code", "Connect", partial(self._take_reply, self._invite)),
            ),
        )

    async def _take_reply(self, invite: Invite, text: str) -> None:
        kind, payload = codes.decode(text)
        if kind is not codes.Kind.REPLY:
            raise RefusedError("This is not a reply. Your friend gets the reply code by opening your invite.")
        reply = Reply.from_payload(payload)
        invite.settle(reply)
        if not self._reply.done():
            self._reply.set_result(reply)


class Acceptance(_Handshake):
    def __init__(self, app: App, invite: Invite, person: Person, *, rated: bool) -> None:
        super().__init__(app, "Send your reply", offers_link=invite.purpose is not Purpose.WATCH)
        self._invite = invite
        self._make_reply = partial(invite.reply, person, rated=rated)
        self._reply: Reply | None = None
        self._sender = invite.terms.person(invite.sender).name

    async def _connect(self, connection: Connection) -> Terms:
        self._reply = reply = self._make_reply(await connection.answer(self._invite.endpoint))
        self._waiting = f"Waiting for {self._sender} to enter it…"
        self._draw()
        cause = why_no_connection(reply.endpoint, self._invite.endpoint)
        late = f"Still waiting. If {self._sender} has entered your reply, the connection has failed. {cause}"
        await self._wait_until_open(connection, _SECONDS_TO_BE_ANSWERED, late)
        return self._invite.settle(self._reply)

    def _steps(self) -> Element | None:
        if self._reply is None:
            return None
        return el(
            "div.stack",
            el("p", f"Send this code back to {self._sender}, and keep this page open."),
            share_box("Reply", self._reply.code, with_link=False),
        )
