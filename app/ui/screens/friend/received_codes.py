"""What happens when a friend's link is opened, or their code is pasted."""

from app.browser.dom import Element, el, find
from app.controllers.friend import invitations
from app.core.positions import side_name
from app.peer import by_link
from app.peer.invites import Invite, Purpose
from app.peer.match_conditions import Person, Seat
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import switch
from app.ui.kit.dialogs import FormDialog
from app.ui.screens.friend.handshake import Acceptance, Connected
from app.ui.screens.friend.parts import name_field


async def open_code(app: App, text: str) -> None:
    """Raises RefusedError, with nothing changed."""
    code = await invitations.read_code(app, text)
    if isinstance(code, by_link.Letter):
        await _open_letter(app, code)
    else:
        await {Purpose.PLAY: _join, Purpose.RESUME: _resume, Purpose.WATCH: _watch}[code.purpose](app, code)


def open_match(app: App, connected: Connected, seat: Seat | None) -> None:
    app.go(routes.Live(invitations.begin_match(app, connected.connection, connected.terms, seat).game.id))


async def _open_letter(app: App, letter: by_link.Letter) -> None:
    if not await invitations.follow_letter(app, letter):
        sender = letter.white if letter.sender else letter.black
        is_invite = len(letter.moves) < 2
        news = "invites you to a game by link" if is_invite else "sent a game that is new to this profile"
        text = f"{sender} {news}. You have {side_name(not letter.sender)}."
        if not await _ask(app, "Play by link?", text, "Join"):
            return
        invitations.join_by_link(app, letter)
    app.go(routes.Link(letter.game_id))


async def _join(app: App, invite: Invite) -> None:
    terms = invite.terms
    rated = switch("Rated: the result moves both ratings", checked=True) if terms.rated else None
    side = side_name(terms.white is Seat.GUEST)
    clock = f"The clock is {terms.clock}" if terms.clock else "There is no clock"
    text = f"{terms.host.name} invites you to a live game. You have {side}. {clock}."
    if await _ask(app, "Play a friend?", text, "Join", rated):
        agrees = rated is not None and bool(find(rated, "input").checked)
        if connected := await Acceptance(app, invite, invitations.own_person(app), rated=agrees).complete():
            open_match(app, connected, Seat.GUEST)


async def _resume(app: App, invite: Invite) -> None:
    seat, match = invite.sender.other, await invitations.match_to_resume(app, invite)
    text = f"{invite.terms.person(invite.sender).name} wants to go on with your game."
    if not await _ask(app, "Resume the game?", text, "Resume", asks_name=False):
        return
    if connected := await Acceptance(app, invite, invite.terms.person(seat), rated=False).complete():
        match.open(connected.connection)
        app.go(routes.Live(match.game.id))


async def _watch(app: App, invite: Invite) -> None:
    text = f"{invite.terms.host.name} invites you to watch a game against {invite.terms.guest.name}."
    if not await _ask(app, "Watch a game?", text, "Watch", asks_name=False):
        return
    if connected := await Acceptance(app, invite, Person("Spectator"), rated=False).complete():
        open_match(app, connected, None)


async def _ask(
    app: App, title: str, text: str, yes: str, extra: Element | None = None, *, asks_name: bool = True
) -> bool:
    """No link makes this page contact anyone, or save anything, until the person agrees."""
    dialog = FormDialog(title, yes, el("p", text), name_field(app) if asks_name else None, extra)
    return bool(await dialog.answer())
