"""Which side of a game is the profile's own."""

from collections import Counter
from collections.abc import Mapping

import chess

from app.game.game import Game, Player
from app.store.game_record import Summary
from app.store.profiles import Profile

_DOCUMENT = "own-names"


def own_names(profile: Profile) -> set[str]:
    """The names that the person has in imported games, in lower case."""
    return {name for name, is_own in profile.document(_DOCUMENT).entries().items() if is_own}


def has_own_names(profile: Profile) -> bool:
    """Whether the person has said which names are theirs, even if none is."""
    return bool(profile.document(_DOCUMENT).entries())


def set_own_names(profile: Profile, answers: Mapping[str, bool]) -> None:
    """Takes, for each name, whether it is the person's."""
    profile.document(_DOCUMENT).update({name.casefold(): is_own for name, is_own in answers.items()})


def _could_be_own(player: Player) -> bool:
    return player.is_here and not player.profile


def own_color(game: Game | Summary, profile: Profile) -> chess.Color | None:
    """None for other people's games."""
    names = {*own_names(profile), profile.name.casefold()}
    players = {chess.WHITE: game.white, chess.BLACK: game.black}
    by_profile = (color for color, player in players.items() if player.profile == profile.id)
    by_name = (
        color
        for color, player in players.items()
        if _could_be_own(player) and player.name.casefold() in names
    )
    return next(by_profile, next(by_name, None))


def drilled_colors(game: Game, profile: Profile) -> tuple[chess.Color, ...]:
    """Whose mistakes become drills. Where two unnamed people shared this board, either may be the owner."""
    color = own_color(game, profile)
    if color is not None:
        return (color,)
    is_unnamed = (game.white.name, game.black.name) == ("White", "Black")
    return game.local_colors if is_unnamed and not game.source else ()


def likely_names(summaries: list[Summary], limit: int = 6) -> list[tuple[str, int]]:
    """The commonest names in games that no profile played, each with its number of games."""
    names = Counter(
        player.name
        for summary in summaries
        if _could_be_own(summary.white) and _could_be_own(summary.black)
        for player in (summary.white, summary.black)
        if player.name not in ("White", "Black")
    )
    return names.most_common(limit)
