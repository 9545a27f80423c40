"""The opponents that a profile has prepared for."""

import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import chess

from app.game.fingerprint import short_hash
from app.game.game import Player
from app.game.result import WINNERS
from app.pgn import Entry
from app.pgn.plain import is_plain_move
from app.pgn.tokens import tokenize
from app.pgn.typed import read_typed
from app.store.profiles import Profile

PLIES = 24
MOST_GAMES = 5000  # of one opponent
_RATED_BY = 20  # of the latest games
_LONGEST_NAME = 60


class Beginning(NamedTuple):
    """How one game began. The moves are in SAN or UCI, unchecked, and `score` is as PGN writes it."""

    white: Player
    black: Player
    score: str
    moves: str


@dataclass(frozen=True)
class Opponent:
    """`games` holds, by the colour that they had, the score and the moves of each, as one text."""

    name: str
    source: str
    rating: int | None
    games: dict[chess.Color, list[str]]

    @property
    def key(self) -> str:
        return short_hash(f"{self.source}\n{self.name.casefold()}")[:8]

    @property
    def size(self) -> int:
        return sum(map(len, self.games.values()))


def beginning_of(entry: Entry) -> Beginning | None:
    """None for a game from another start, or of a variant."""
    tags = entry.tags
    if (
        tags.get("FEN", chess.STARTING_FEN) != chess.STARTING_FEN
        or tags.get("Variant", "standard").lower() != "standard"
    ):
        return None
    words = list(islice(_main_line(entry.movetext), PLIES))
    if not all(map(is_plain_move, words)):
        words = [move.uci() for move in read_typed(chess.Board(), " ".join(words)).moves]

    def player(side: str) -> Player:
        rating = tags.get(f"{side}Elo", "")
        is_rating = rating.isascii() and rating.isdecimal() and len(rating) in (3, 4)
        return Player(
            " ".join(tags.get(side, "").split())[:_LONGEST_NAME], rating=int(rating) if is_rating else None
        )

    score = tags.get("Result", "*")
    return Beginning(player("White"), player("Black"), score if score in WINNERS else "*", " ".join(words))


def _main_line(movetext: str) -> Iterable[str]:
    depth = 0
    for token in tokenize(movetext):
        depth += (token.kind == "open") - (token.kind == "close")
        if token.kind == "move" and depth <= 0:
            yield token.text


def players_in(beginnings: Iterable[Beginning]) -> list[tuple[str, int]]:
    """The names, each with its number of games, commonest first."""
    spellings: dict[str, str] = {}
    names = (player.name for beginning in beginnings for player in (beginning.white, beginning.black))
    named = (name for name in names if name.strip("? ") and name not in ("White", "Black"))
    return Counter(spellings.setdefault(name.casefold(), name) for name in named).most_common()


def opponent_in(beginnings: Sequence[Beginning], name: str, source: str) -> Opponent:
    """The beginnings are in order, the latest first."""
    seats = [
        (color, player, beginning)
        for beginning in beginnings
        for color, player in ((chess.WHITE, beginning.white), (chess.BLACK, beginning.black))
        if player.name.casefold() == name.casefold() and beginning.moves
    ][:MOST_GAMES]
    ratings = [player.rating for _, player, _ in seats if player.rating][:_RATED_BY]
    games = {
        side: [f"{beginning.score} {beginning.moves}" for color, _, beginning in seats if color == side]
        for side in chess.COLORS
    }
    spelling = seats[0][1].name if seats else name
    return Opponent(spelling, source, round(statistics.median(ratings)) if ratings else None, games)


def _opponent(_: str, value: Any) -> Opponent:
    games = {color: list(map(str, value[chess.COLOR_NAMES[color]])) for color in chess.COLORS}
    return Opponent(str(value["name"]), str(value["source"]), value["rating"] and int(value["rating"]), games)


class Opponents:
    DOCUMENT = "opponents"

    def __init__(self, profile: Profile) -> None:
        self._document = profile.document(self.DOCUMENT)
        self.key = self._document.key

    def all(self) -> dict[str, Opponent]:
        return self._document.parsed(_opponent)

    def keep(self, opponent: Opponent) -> None:
        games = {chess.COLOR_NAMES[color]: lines for color, lines in opponent.games.items()}
        about = {"name": opponent.name, "source": opponent.source, "rating": opponent.rating}
        self._document.set(opponent.key, about | games)

    def remove(self, key: str) -> Callable[[], None]:
        """Gives the function that undoes it."""
        return self._document.remove([key])
