"""A live match as ordinary games in the library, with what it takes to resume it."""

import chess

from app.game.clock import Stopwatch
from app.game.game import Game, Origin, Player
from app.library.library import Library
from app.peer import fields
from app.peer.actions import MAX_TENTHS, Action, Offer
from app.peer.fields import RefusedError
from app.peer.match import Match
from app.peer.match_conditions import Seat, Terms
from app.peer.round import Round
from app.peer.session import Session

EXTRA = "live"
_MAX_SAVED_ACTIONS = 100_000


def new_game(played: Round, seat: Seat | None, profile_id: str, started: float) -> Game:
    """An empty game for this round, as the player in `seat` sees it."""

    def player(color: chess.Color) -> Player:
        whose = played.seat(color)
        name, rating = played.terms.person(whose).name, played.ratings[whose] or None
        return Player(
            name, profile=profile_id if whose is seat else "", remote=whose is not seat, rating=rating
        )

    # The seat is part of the id so that two tabs of one browser can play each other.
    id = f"{played.terms.id}-{seat or 'spectator'}-{played.number}"
    game = Game(id, started, player(chess.WHITE), player(chess.BLACK), time_control=played.terms.clock)
    game.origin, game.agreed_rated = Origin.LIVE, played.terms.rated
    return game


def update_game(game: Game, session: Session, number: int) -> None:
    """Make the game mirror a round. The guest's own move shows at once, but a result waits for the host."""
    played = session.shown.rounds[number - 1]

    def timing(mover: chess.Color, index: int) -> tuple[float, float | None]:
        clock = played.clock(mover, index + 1)
        return played.spent[index] / 10, None if clock is None else clock / 10

    game.follow(played.board.move_stack, timing)
    draw = played.offers.get(Offer.DRAW)
    game.draw_offer = played.color(draw.seat) if draw else None
    game.result = session.match.rounds[number - 1].result
    if number == session.shown.round.number:
        game.move_timer = Stopwatch(session.thinking)


def remember(game: Game, session: Session) -> None:
    """Keep the match with its latest game."""
    game.extras[EXTRA] = {
        "terms": session.match.terms.to_json(),
        "seat": session.seat,
        "actions": [action.to_json() for action in session.match.actions],
        "pending": [action.to_json() for action in session.pending],
        "thinking": round(session.thinking * 10),
    }


def has_record(game: Game) -> bool:
    """Only the latest game of a match has."""
    return EXTRA in game.extras


def recall(game: Game, now: float) -> Session:
    """The match that `remember` kept. Raises RefusedError if there is none, or it is damaged."""
    try:
        record = game.extras[EXTRA]
        match = Match(Terms.from_json(record["terms"]))
        for action in _actions(record["actions"]):
            match.apply(action)
        session = Session(match, fields.choice(record["seat"], Seat), now)
        session.restore(_actions(record["pending"]), fields.number(record["thinking"], MAX_TENTHS) / 10)
    except (KeyError, TypeError, RefusedError):
        raise RefusedError("The record of this live game is damaged, so it cannot be resumed.") from None
    return session


async def find(library: Library, terms: Terms, seat: Seat) -> Game | None:
    """The latest game of a match, as the player in `seat` saved it."""
    ids = [game.id for game in await library.index() if game.id.startswith(f"{terms.id}-{seat}-")]
    return await library.load(max(ids, key=lambda id: (len(id), id))) if ids else None


def _actions(value: object) -> list[Action]:
    return [Action.from_json(action) for action in fields.items(value, _MAX_SAVED_ACTIONS)]
