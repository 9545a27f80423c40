"""What happens when a friend's link is opened, or their code is pasted."""

from app.browser.dom import Element, el, find
from app.controllers.live_match import begin_match, match_of
from app.game.game import Player
from app.peer import by_link, codes, live_games
from app.peer.fields import RefusedError
from app.peer.invites import Invite, Purpose
from app.peer.terms import Person, Seat
from app.ui import routes
from app.ui.context import App
from app.ui.kit.controls import switch
from app.ui.kit.dialogs import FormDialog
from app.ui.kit.notices import toast
from app.ui.screens.friend.handshake import Acceptance, Connected
from app.ui.screens.friend.own_person import name_field, own_name, own_person
from app.wording.status import side_name


async def open_code(app: App, text: str) -> None:
    """Raises RefusedError, with nothing changed."""
    kind, payload = codes.decode(text)
    if kind is codes.Kind.REPLY:
        raise RefusedError(
            "This is a reply. Paste it in the page that shows your invite. "
            "If that was closed, make a new invite."
        )
    if kind is codes.Kind.MOVE:
        await _open_letter(app, by_link.Letter.from_payload(payload))
        return
    invite = Invite.from_payload(payload)
    await {Purpose.PLAY: _join, Purpose.RESUME: _resume, Purpose.WATCH: _watch}[invite.purpose](app, invite)


def open_match(app: App, connected: Connected, seat: Seat | None) -> None:
    app.go(routes.Live(begin_match(app, connected.connection, connected.terms, seat).game.id))


async def _open_letter(app: App, letter: by_link.Letter) -> None:
    library = app.library
    if game := await library.load(letter.game_id):
        if by_link.read(letter, game):
            library.save(game)
        else:
            toast("You have opened this link before. Nothing has changed.")
    else:
        sender = letter.white if letter.sender else letter.black
        game = by_link.adopt(letter, Player(""), app.now())  # refuses a bad letter before any question
        news = (
            "invites you to a game by link"
            if len(letter.moves) < 2
            else "sent a game that is new to this profile"
        )
        if not await _ask(
            app, "Play by link?", f"{sender} {news}. You have {side_name(not letter.sender)}.", "Join"
        ):
            return
        game = by_link.adopt(letter, Player(own_name(app), profile=app.profile.id), app.now())
        library.save(game)
    app.go(routes.Link(game.id))


async def _join(app: App, invite: Invite) -> None:
    terms = invite.terms
    if await live_games.find(app.library, terms, Seat.GUEST):
        raise RefusedError(
            "This invite has been used. To go on with that game, ask for a new invite from its screen."
        )
    rated = switch("Rated: the result moves both ratings", checked=True) if terms.rated else None
    side = side_name(terms.white is Seat.GUEST)
    clock = f"The clock is {terms.clock}" if terms.clock else "There is no clock"
    text = f"{terms.host.name} invites you to a live game. You have {side}. {clock}."
    if await _ask(app, "Play a friend?", text, "Join", rated):
        agrees = rated is not None and bool(find(rated, "input").checked)
        if connected := await Acceptance(app, invite, own_person(app), rated=agrees).complete():
            open_match(app, connected, Seat.GUEST)


async def _resume(app: App, invite: Invite) -> None:
    seat = invite.sender.other
    game = await live_games.find(app.library, invite.terms, seat)
    match = await match_of(app, game.id) if game else None
    if match is None:
        raise RefusedError(
            "This invite resumes a game that is not in this profile. "
            "Open it in the browser and profile that played it."
        )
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
