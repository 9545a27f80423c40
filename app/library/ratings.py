"""A profile's rating from its games."""

import dataclasses
from typing import Any

import chess

from app.game.game import Game, Origin, Player
from app.game.result import Unrated
from app.levels import LEVELS, Level
from app.library.elo import NEWCOMER, Encounter, Rating, latest_rating, rating_history
from app.store.profiles import Profile, Store

_DOCUMENT = "rated-games"
_START = "starting-rating"
_PLAYS_CHESS = 600  # a rating
_LEAST_PLIES = 2  # a game in which one side never moved was not played


def _encounter(game_id: str, value: Any) -> Encounter:
    time, opponent, score = value
    return Encounter(float(time), game_id, int(opponent), int(score * 2) / 2)


def starting_rating(profile: Profile) -> Rating:
    """Where the ratings for games and for puzzles both begin."""
    return profile.document(_START).parsed(lambda _, value: Rating(int(value))).get("value", NEWCOMER)


def has_starting_rating(profile: Profile) -> bool:
    return profile.document(_START).get("value") is not None


def knows_the_rules(profile: Profile) -> bool:
    """By the answer to the welcome, or by a rating from a site."""
    return has_starting_rating(profile) and starting_rating(profile).value >= _PLAYS_CHESS


def set_starting_rating(profile: Profile, value: int) -> None:
    """The New game dialog then offers the level nearest to the rating that follows."""
    profile.document(_START).set("value", value)
    profile.document("setup").set("level", matching_level(game_rating(profile)).id)


def game_ratings(profile: Profile) -> list[tuple[Encounter, Rating]]:
    return rating_history(profile.document(_DOCUMENT).parsed(_encounter).values(), starting_rating(profile))


def game_rating(profile: Profile) -> Rating:
    return latest_rating(game_ratings(profile), starting_rating(profile))


def matching_level(rating: Rating) -> Level:
    return min(LEVELS, key=lambda level: abs(level.rating - rating.value))


def seat_profiles(game: Game, store: Store) -> None:
    """In a new game, a person with a profile's name is that profile, and each brings their rating."""
    ids = {name.casefold(): id for id, name in store.profile_names().items()}

    def seated(player: Player) -> Player:
        id = player.profile or (ids.get(player.name.casefold(), "") if player.is_here else "")
        if not id:
            return player
        rating = game_rating(store.profile(id))
        return dataclasses.replace(player, profile=id, rating=rating.value if rating.results else None)

    game.white, game.black = seated(game.white), seated(game.black)


def rated_profiles(game: Game, store: Store) -> dict[chess.Color, Profile]:
    """The profiles that play the ladder, each other, or a rated game with a friend. Else empty."""
    known = store.profile_names()
    profiles = {
        color: store.profile(id) for color in chess.COLORS if (id := game.player(color).profile) in known
    }
    is_contest = (
        len({profile.id for profile in profiles.values()}) == 2 or game.white.level or game.black.level
    )
    return profiles if game.agreed_rated or (is_contest and game.origin is Origin.HERE) else {}


def why_unrated(game: Game) -> Unrated | None:
    """For a game that has `rated_profiles`."""
    start = game.board.root()
    is_usual = start.chess960_pos() is not None if start.chess960 else start.fen() == chess.STARTING_FEN
    if game.assisted:
        return Unrated.HELPED
    if not is_usual or any(ply.spent is None for ply in game.plies):  # untimed moves were handed to it
        return Unrated.SET_POSITION
    return Unrated.NOT_PLAYED if len(game.plies) < _LEAST_PLIES else None


def rate_game(game: Game, store: Store) -> None:
    """Count a finished game towards its profiles' ratings, if it is rated and has not been counted."""
    profiles = rated_profiles(game, store)
    if game.result is None or not profiles or why_unrated(game):
        return
    before = {color: game_rating(profile).value for color, profile in profiles.items()}
    for color, profile in profiles.items():
        document, opponent = profile.document(_DOCUMENT), before.get(not color, game.player(not color).rating)
        if document.get(game.id) is None and opponent is not None:
            score = 0.5 if game.result.winner is None else int(game.result.winner == color)
            document.set(game.id, [round(store.now(), 1), opponent, score])


def rating_after(game: Game, profile: Profile) -> Rating | None:
    """None if the game was not counted, or was played on after it had been."""
    if why_unrated(game):
        return None
    return next((rating for encounter, rating in game_ratings(profile) if encounter.id == game.id), None)
