"""Starting a game with a friend, and what a friend's code leads to. Refusals are `RefusedError`s."""

import chess

from app.controllers.lasting.live_match import Channel, LiveMatch
from app.controllers.play.starting import last_choices
from app.controllers.services import Services
from app.game.game import Game, Origin, Player
from app.library.ratings import game_rating
from app.peer import by_link, codes, fields, live_games
from app.peer.fields import RefusedError
from app.peer.invites import Invite, Purpose
from app.peer.match import Match
from app.peer.match_conditions import Person, Seat, Terms
from app.peer.session import Session
from app.store.game_record import Summary


class FriendLobby:
    """`setup` and `is_rated` are for the form to change."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.setup, self.is_rated = last_choices(services, "friend"), False

    async def unfinished(self) -> list[Summary]:
        games = await self._services.library.index()
        return [game for game in games if not game.result and game.origin in (Origin.LIVE, Origin.LINK)]

    def start_by_link(self) -> Game:
        services = self._services
        game = by_link.new_game(
            services.store.new_id(), services.now(), self._color(), _own_player(services), ""
        )
        services.library.save(game)
        return game

    def live_terms(self) -> Terms:
        id, white = self._services.store.new_id(), Seat.HOST if self._color() else Seat.GUEST
        return Terms(
            id, own_person(self._services), Person(""), white, self.setup.time_control(), self.is_rated
        )

    def _color(self) -> chess.Color:
        """It also keeps the choices for the next time."""
        self._services.profile.document("friend").update(vars(self.setup))
        return (
            self._services.rng.choice(chess.COLORS)
            if self.setup.color == "random"
            else self.setup.color != "black"
        )


def typed_name(services: Services) -> str:
    return str(services.profile.document("friend").get("name", ""))


def type_name(services: Services, name: str) -> None:
    services.profile.document("friend").set("name", name)


def own_person(services: Services) -> Person:
    name = fields.name(typed_name(services).strip() or services.profile.name)
    return Person(name, game_rating(services.profile).value)


def _own_player(services: Services) -> Player:
    return Player(own_person(services).name, profile=services.profile.id)


async def read_code(services: Services, text: str) -> by_link.Letter | Invite:
    """It changes nothing."""
    kind, payload = codes.decode(text)
    if kind is codes.Kind.REPLY:
        raise RefusedError(
            "This is a reply. Paste it in the page that shows your invite. "
            "If that was closed, make a new invite."
        )
    if kind is codes.Kind.MOVE:
        return by_link.Letter.from_payload(payload)
    invite = Invite.from_payload(payload)
    if invite.purpose is Purpose.PLAY and await live_games.find(services.library, invite.terms, Seat.GUEST):
        raise RefusedError(
            "This invite has been used. To go on with that game, ask for a new invite from its screen."
        )
    return invite


async def follow_letter(services: Services, letter: by_link.Letter) -> bool:
    """False if its game is new here, and has yet to be joined."""
    if (game := await services.library.load(letter.game_id)) is None:
        by_link.adopt(letter, Player(""), services.now())  # a bad letter is refused before any question
    elif by_link.read(letter, game):
        services.library.save(game)
    else:
        services.say("You have opened this link before. Nothing has changed.")
    return game is not None


def join_by_link(services: Services, letter: by_link.Letter) -> None:
    services.library.save(by_link.adopt(letter, _own_player(services), services.now()))


def begin_match(services: Services, connection: Channel, terms: Terms, seat: Seat | None) -> LiveMatch:
    match = LiveMatch(services, services.library, Session(Match(terms), seat, services.platform.monotonic()))
    services.live_matches.append(match)
    match.open(connection)
    return match


async def match_to_resume(services: Services, invite: Invite) -> LiveMatch:
    game = await live_games.find(services.library, invite.terms, invite.sender.other)
    if game is None or (match := await match_of(services, game.id)) is None:
        raise RefusedError(
            "This invite resumes a game that is not in this profile. "
            "Open it in the browser and profile that played it."
        )
    return match


async def match_of(services: Services, game_id: str) -> LiveMatch | None:
    """The match whose latest game this is: running in this page, or else as saved."""
    for match in services.live_matches[::-1]:
        if match.library.profile is services.profile and match.game.id == game_id:
            if match.session.partner or match.session.spectators or match.session.seat is None:
                return match
            services.live_matches.remove(match)  # another tab may have played on since
    game = await services.library.load(game_id)
    if game is None or not live_games.has_record(game):
        return None
    session = live_games.recall(game, services.platform.monotonic())
    services.live_matches.append(match := LiveMatch(services, services.library, session, game))
    return match
