"""A profile's rating from its games, and where its ratings start."""

import dataclasses
import math
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import chess

from app.game.game import Game, Origin, Player
from app.game.result import Unrated
from app.levels import LEVELS, Level
from app.library.elo import NEWCOMER, Encounter, Rating, latest_rating, order_after, rating_history
from app.library.library import Library
from app.store.document import Document
from app.store.profiles import Profile, Store

GAMES, PUZZLES = "rated-games", "puzzle-history"  # the documents of results
_STARTS = "starting-rating"
# Of the levels, in the release whose results name none.
_FIRST_RATINGS = (450, 750, 1050, 1200, 1450, 1750, 2000, 2250, 2550, 2800, 3100, 3250, 3400, 3650)
_PLAYS_CHESS = 600  # a rating
_LEAST_PLIES = 2  # a game in which one side never moved was not played

RatingHistory = list[tuple[Encounter, Rating]]


class _Start(NamedTuple):
    """A rating that was stated at `time`, for those `documents` that had no result yet."""

    time: float
    rating: int
    documents: tuple[str, ...]
    name: str


def _start(name: str, value: Any) -> _Start:
    if name == "value":  # the second release had this one alone
        return _Start(-math.inf, int(value), (GAMES, PUZZLES), name)
    return _Start(float(name), int(value[0]), tuple(value[1:]), name)


def _starts(profile: Profile) -> list[_Start]:
    return sorted(profile.document(_STARTS).parsed(_start).values())


def _encounter(game_id: str, value: Any) -> Encounter:
    time, opponent, score, *later = value
    order = later[1] if len(later) > 1 else time
    return Encounter(float(order), game_id, int(opponent), int(score * 2) / 2, float(time))


async def load_ratings(store: Store) -> None:
    """Those of games, for every profile: any of them may sit down to play."""
    for id in store.profile_names():
        await store.profile(id).load(GAMES)


def are_ratings_loaded(store: Store) -> bool:
    return all(store.profile(id).document(GAMES).is_ready for id in store.profile_names())


def starting_rating(profile: Profile, document: str, first_result: float = math.inf) -> Rating:
    """An earned rating stays: what was stated after the first result, on any device, does not count."""
    fitting = [each for each in _starts(profile) if document in each.documents and each.time <= first_result]
    return Rating(fitting[-1].rating) if fitting else NEWCOMER


def next_order(profile: Profile, latest: Encounter | None, now: float) -> float:
    """That of a new result."""
    return order_after(latest.order if latest else max([0, *(each.time for each in _starts(profile))]), now)


def has_starting_rating(profile: Profile) -> bool:
    return bool(_starts(profile))


def knows_the_rules(profile: Profile) -> bool:
    """By the answer to the welcome, or by a rating from a site."""
    return any(each.rating >= _PLAYS_CHESS for each in _starts(profile)[-1:])


def is_new_to_chess(profile: Profile) -> bool:
    """By the answer to the welcome, until games have shown otherwise."""
    return (
        bool(_starts(profile)) and not knows_the_rules(profile) and game_rating(profile).value < _PLAYS_CHESS
    )


def _unearned(profile: Profile) -> list[str]:
    documents = {name: profile.document(name) for name in (GAMES, PUZZLES)}
    return [name for name, each in documents.items() if not (each.is_paged or each.entries())]


def set_starting_rating(profile: Profile, value: int) -> list[str]:
    """Gives which of `GAMES` and `PUZZLES` now start there. New game then offers the nearest level."""
    starts, documents = profile.document(_STARTS), _unearned(profile)
    starts.set(str(next_order(profile, None, starts.now())), [value, *documents])
    if GAMES in documents:
        profile.document("setup").set("level", matching_level(Rating(value)).id)
    return documents


def withdraw_starting_rating(profile: Profile, value: int) -> None:
    """It was someone else's. Where results have been earned from it, it stays."""
    unearned = _unearned(profile)
    for start in [each for each in _starts(profile) if each.rating == value][-1:]:
        earned = [name for name in start.documents if name not in unearned]
        if start.name != "value" or not earned:
            profile.document(_STARTS).set(start.name, [value, *earned] if earned else None)
        if GAMES in unearned:
            profile.document("setup").set("level", matching_level(game_rating(profile)).id)


# A finished game asks at each step through its moves, and there may be ten years of results.
_histories: WeakKeyDictionary[Document, tuple[object, RatingHistory]] = WeakKeyDictionary()


def game_ratings(profile: Profile) -> RatingHistory:
    document = profile.document(GAMES)
    state = len(document.stamped()), document.revision, _starts(profile)
    if document not in _histories or _histories[document][0] != state:
        encounters = sorted(document.parsed(_encounter).values())
        start = starting_rating(profile, GAMES, encounters[0].order if encounters else math.inf)
        _histories[document] = state, rating_history(encounters, start)
    return _histories[document][1]


def game_rating(profile: Profile) -> Rating:
    return latest_rating(game_ratings(profile), starting_rating(profile, GAMES))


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
        document, opponent = profile.document(GAMES), before.get(not color, game.player(not color).rating)
        if document.get(game.id) is None and opponent is not None:
            score = 0.5 if game.result.winner is None else int(game.result.winner == color)
            history, now = game_ratings(profile), round(store.now(), 1)
            order = next_order(profile, history[-1][0] if history else None, now)
            document.set(game.id, [now, opponent, score, game.player(not color).level, order])


def rating_after(game: Game, profile: Profile) -> Rating | None:
    """None if the game was not counted, or was played on after it had been."""
    if why_unrated(game):
        return None
    return next(
        (rating for encounter, rating in game_ratings(profile)[::-1] if encounter.id == game.id), None
    )


async def beaten_levels(library: Library) -> set[str]:
    """Their ids. Only a rated game counts: one from the usual start, with no help."""
    results, levels = library.profile.document(GAMES), set()
    wins = [encounter for encounter, _ in game_ratings(library.profile) if encounter.score == 1]
    unnamed = {}  # the first releases kept the opponent's rating alone
    for win in wins:
        if level := results.get(win.id)[3:4]:
            levels.add(str(level[0]))
        else:
            unnamed[win.opponent] = win.id
    for rating, id in unnamed.items():
        game = await library.summary(id)
        rated_so = (level.id for level, was in zip(LEVELS, _FIRST_RATINGS, strict=True) if was == rating)
        levels.update([game.white.level, game.black.level] if game else rated_so)
    return levels - {""}
