"""The ratings in imported games, on one scale."""

from collections import Counter
from collections.abc import Iterable

import chess

from app.game.fingerprint import source_tags
from app.game.game import Game
from app.library.library import Library
from app.library.ratings import GAMES, PUZZLES, has_starting_rating, set_starting_rating
from app.store.profiles import Profile

RATED_BY = 7  # games
_STARTED = {GAMES: "opponents", PUZZLES: "puzzles"}
LICHESS, CHESS_COM = "Lichess", "Chess.com"
_SITES = {"lichess.org": LICHESS, "chess.com": CHESS_COM}


def site_of(source: str) -> str:
    """By the tags of a game's PGN. Empty for any other site."""
    site = source_tags(source).get("Site", "").lower()
    return next((name for host, name in _SITES.items() if host in site), "")


def lichess_rating(game: Game, color: chess.Color) -> int | None:
    """By a rule of thumb, Chess.com's ratings run 400 lower at 1000, and meet Lichess's at 2200."""
    rating = game.player(color).rating
    if rating is None or site_of(game.source) != CHESS_COM:
        return rating
    return max(rating, round(1400 + (rating - 1000) * 2 / 3))


def usual_rating(seats: Iterable[tuple[Game, chess.Color]]) -> int | None:
    """Of a person's games, newest first: the latest rating at their usual time control."""
    rated = [(game.time_control, rating) for game, color in seats if (rating := lichess_rating(game, color))]
    usual = [control for control, _ in Counter(control for control, _ in rated).most_common(1)]
    return next((rating for control, rating in rated if control in usual), None)


def start_at(profile: Profile, rating: int) -> str:
    """Says which ratings start there: an earned one stays as it is."""
    started = [_STARTED[document] for document in set_starting_rating(profile, rating)]
    return f"{' and '.join(started).capitalize()} now start near {rating}." if started else ""


async def start_from_own_games(library: Library, ids: Iterable[str]) -> str:
    """Where nothing has set the starting rating yet, the person's games among these do. As `start_at`."""
    if has_starting_rating(library.profile):
        return ""
    wanted = set(ids)
    sides = library.identity.sides_of(game for game in await library.index() if game.id in wanted)
    own = [(id, side) for id, side in sides.items() if side is not None][:RATED_BY]
    rating = usual_rating([(game, side) for id, side in own if (game := await library.load(id))])
    return start_at(library.profile, rating) if rating else ""
