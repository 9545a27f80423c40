"""An account's games and challenges, as its event stream tells them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from app.sites.lichess_play.api import Json
from app.sites.lichess_play.game_requests import PLAYABLE_VARIANTS, Pace
from app.store.envelope import MALFORMED

T = TypeVar("T")


@dataclass(frozen=True)
class Ongoing:
    id: str
    opponent: str
    is_real_time: bool
    is_own_turn: bool
    seconds_left: float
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
    """A new connection starts with nothing, as the stream then replays all that is current."""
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
    return {"games": games, "challenges": challenges, "ended": ended}


def ongoing_games(state: Json) -> list[Ongoing]:
    """Those in which it is one's own move come first."""

    def read(game: Json) -> Ongoing:
        return Ongoing(
            game["gameId"],
            str(game.get("opponent", {}).get("username", "Anonymous")),
            game.get("speed") != "correspondence",
            bool(game.get("isMyTurn")),
            float(game.get("secondsLeft") or 0),
            _is_playable(game),
        )

    return sorted(
        _each(state.get("games", {}), read), key=lambda game: (not game.is_real_time, not game.is_own_turn)
    )


def open_challenges(state: Json, own_id: str) -> list[Challenge]:
    def read(challenge: Json) -> Challenge:
        is_own, control = challenge["challenger"]["id"] == own_id, challenge["timeControl"]
        other = (challenge.get("destUser") if is_own else challenge["challenger"]) or {"name": "Anyone"}
        pace = Pace(
            control.get("limit", 0) / 60, int(control.get("increment", 0)), int(control.get("daysPerTurn", 0))
        )
        rated, playable = bool(challenge.get("rated")), _is_playable(challenge)
        return Challenge(
            challenge["id"], str(other["name"]), other.get("rating"), is_own, pace, rated, playable
        )

    return _each(state.get("challenges", {}), read)


def _is_playable(item: Json) -> bool:
    variant = item.get("variant", {}).get("key", "standard")
    return variant in PLAYABLE_VARIANTS and bool(item.get("compat", {}).get("board", True))


def _each(items: Json, read: Callable[[Json], T]) -> list[T]:
    found = []
    for item in items.values():
        with suppress(*MALFORMED):
            found.append(read(item))
    return found
