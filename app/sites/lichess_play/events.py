"""An account's games and challenges, as its event stream tells them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from app.sites.client import Json
from app.sites.lichess_play.game_requests import PLAYABLE_VARIANTS, Pace
from app.store.envelope import MALFORMED

T = TypeVar("T")
_PAIRINGS = ("lobby", "pool", "arena", "tournament", "swiss", "simul")


@dataclass(frozen=True)
class Ongoing:
    id: str
    opponent: str
    is_real_time: bool
    is_own_turn: bool
    is_playable: bool


@dataclass(frozen=True)
class Challenge:
    """`other` is who sent it, or with `is_own` who it went to."""

    id: str
    other: str
    rating: int | None
    is_own: bool
    pace: Pace
    is_rated: bool
    is_playable: bool


def fold_events(state: Json, event: Json | None, now: float) -> Json:
    """A new connection starts with nothing, as the stream then replays games and challenges to the account.

    `ended` has the ids of the last games and challenges that did.
    """
    if event is None:
        return {"games": {}, "challenges": {}, "ended": state.get("ended", [])}
    games, challenges, ended = dict(state["games"]), dict(state["challenges"]), state["ended"]
    match event:
        case {"type": "gameStart", "game": {"gameId": str(id)} as game}:
            games[id] = game
            challenges.pop(id, None)
        case {"type": "gameFinish", "game": {"gameId": str(id)}}:
            games.pop(id, None)
            ended = [*ended[-9:], id]
        case {"type": "challenge", "challenge": {"id": str(id)} as challenge}:
            challenges[id] = {"compat": event.get("compat", {}), **challenge}
        case {"type": "challengeCanceled" | "challengeDeclined", "challenge": {"id": str(id)}}:
            challenges.pop(id, None)
            ended = [*ended[-9:], id]
    return {"games": games, "challenges": challenges, "ended": ended}


def ongoing_games(games: Iterable[Json]) -> list[Ongoing]:
    """From `gameStart` events, or the list of games that are being played."""

    def read(game: Json) -> Ongoing:
        # Blitz may be played here only where it began as a challenge.
        is_paired_blitz = game.get("speed") == "blitz" and game.get("source") in _PAIRINGS
        return Ongoing(
            game["gameId"],
            str(game.get("opponent", {}).get("username", "Anonymous")),
            game.get("speed") != "correspondence",
            bool(game.get("isMyTurn")),
            _is_playable(game, game.get("speed", "")) and not is_paired_blitz,
        )

    return _each(games, read)


def open_challenges(challenges: Iterable[Json], own_id: str) -> list[Challenge]:
    def read(challenge: Json) -> Challenge:
        is_own, control = challenge["challenger"]["id"] == own_id, challenge["timeControl"]
        other = (challenge.get("destUser") if is_own else challenge["challenger"]) or {"name": "Anyone"}
        pace = Pace(
            control.get("limit", 0) / 60, int(control.get("increment", 0)), int(control.get("daysPerTurn", 0))
        )
        rated, playable = bool(challenge.get("rated")), _is_playable(challenge, pace.speed)
        return Challenge(
            challenge["id"], str(other["name"]), other.get("rating"), is_own, pace, rated, playable
        )

    return _each(challenges, read)


def _is_playable(item: Json, speed: str) -> bool:
    """Lichess does not always say, in `compat`."""
    variant, is_bullet = item.get("variant", {}).get("key", "standard"), speed in ("bullet", "ultraBullet")
    return variant in PLAYABLE_VARIANTS and not is_bullet and bool(item.get("compat", {}).get("board", True))


def _each(items: Iterable[Json], read: Callable[[Json], T]) -> list[T]:
    found = []
    for item in items:
        with suppress(*MALFORMED):
            found.append(read(item))
    return found
