"""The one answer to "which side is mine"."""

from collections import Counter
from collections.abc import Iterable, Mapping

import chess

from app.core.signals import Signal
from app.game.game import Game, Origin, Player
from app.store.game_record import Summary
from app.store.profiles import FIRST_PROFILE_NAME, Profile

AnyGame = Game | Summary
_NO_NAMES = ("white", "black")
_NEITHER = "neither"
_MOST_CANDIDATES = 6


def _is_named(player: Player) -> bool:
    return player.name.casefold() not in _NO_NAMES


class Identity:
    """The answer is never stored with a game, so a corrected name holds for earlier games too."""

    DOCUMENTS = "own-names", "own-sides"

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        # Whether a name, in lower case, is the person's; and by game id, the side where names cannot tell.
        self._names, self._sides = map(profile.document, self.DOCUMENTS)
        self.changed: Signal[[]] = Signal()

    def side(self, game: AnyGame) -> chess.Color | None:
        """None for other people's games."""
        return self.sides_of([game])[game.id]

    def reader(self, game: Game) -> chess.Color | None:
        """Whom a result may call "you": nobody, where two people share this board."""
        return None if game.origin is Origin.HERE and len(game.local_colors) == 2 else self.side(game)

    def sides_of(self, games: Iterable[AnyGame]) -> dict[str, chess.Color | None]:
        """`side` for many games, by id."""
        names, sides = {self._profile.name.casefold(): True, **self._names.entries()}, self._sides.entries()
        return {game.id: self._side(game, names, sides.get(game.id)) for game in games}

    def _side(self, game: AnyGame, names: Mapping[str, bool], stated: str | None) -> chess.Color | None:
        if stated:
            return None if stated == _NEITHER else stated == chess.COLOR_NAMES[chess.WHITE]
        here = {color: game.player(color) for color in chess.COLORS if game.player(color).is_here}
        if len(here) == 1:
            return next(iter(here))
        seated = [color for color, player in here.items() if player.profile == self._profile.id]
        if seated and game.origin is not Origin.IMPORTED:
            return seated[0]
        own = (color for color, player in here.items() if names.get(player.name.casefold(), color in seated))
        return next((color for color in own if color in seated or not here[color].profile), None)

    def drilled_sides(self, game: AnyGame) -> tuple[chess.Color, ...]:
        """Whose mistakes become drills."""
        if (side := self.side(game)) is not None:
            return (side,)
        return tuple(chess.COLORS) if self.may_be_either(game) else ()

    def may_be_either(self, game: AnyGame) -> bool:
        """Of two unnamed people at this board, either may be the owner."""
        is_unnamed = game.origin is Origin.HERE and not (_is_named(game.white) or _is_named(game.black))
        return is_unnamed and not self._sides.get(game.id)

    def name_of(self, player: Player) -> str:
        """Games that the person played before they had a name take the name that they have now."""
        was_nameless = not _is_named(player) or player.name == FIRST_PROFILE_NAME
        return self._profile.name if was_nameless and player.profile == self._profile.id else player.name

    def is_own_name(self, name: str) -> bool:
        return bool(self._names.get(name.casefold(), name.casefold() == self._profile.name.casefold()))

    @staticmethod
    def is_open_question(game: AnyGame) -> bool:
        """Whether only the person can say whose game this is: no profile sat down to it."""
        players = game.white, game.black
        return game.origin is Origin.IMPORTED or all(each.is_here and not each.profile for each in players)

    def candidates(self, games: Iterable[AnyGame]) -> list[tuple[str, int]]:
        """The commonest names that could be the person's, each with its number of games."""
        players = (
            player for game in games if self.is_open_question(game) for player in (game.white, game.black)
        )
        spellings: dict[str, str] = {}
        names = Counter(
            spellings.setdefault(each.name.casefold(), each.name) for each in filter(_is_named, players)
        )
        ranked = enumerate(names.most_common())
        return [
            (name, count)
            for rank, (name, count) in ranked
            if rank < _MOST_CANDIDATES or self.is_own_name(name)
        ]

    def should_ask(self, games: Iterable[AnyGame]) -> bool:
        """Not once the person has a name here, and never twice about the same names or game."""
        imported = [game for game in games if game.origin is Origin.IMPORTED and not self._sides.get(game.id)]
        answers = self._names.entries()
        if not (names := [name.casefold() for name, _ in self.candidates(imported)]):
            return len(imported) == 1
        is_known = any(answers.values()) or any(map(self.is_own_name, names))
        return not is_known and any(name not in answers for name in names)

    def answer_names(self, answers: Mapping[str, bool]) -> None:
        """Takes, for each name, whether it is the person's."""
        self._names.update({name.casefold(): is_own for name, is_own in answers.items()})
        self.changed.emit()

    def answer_side(self, game: AnyGame, side: chess.Color | None) -> None:
        """The person played this side, or neither. Its names then count in every other game too."""
        players = {color: game.player(color) for color in chess.COLORS}
        self._sides.set(game.id, None)
        self._names.update(
            {each.name.casefold(): color == side for color, each in players.items() if _is_named(each)}
        )
        if self.side(game) != side or not any(map(_is_named, players.values())):
            self._sides.set(game.id, _NEITHER if side is None else chess.COLOR_NAMES[side])
        self.changed.emit()
