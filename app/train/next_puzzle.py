"""What the Puzzles screen serves next."""

import datetime
import random
from dataclasses import dataclass

from app.store.document import fitting
from app.store.profiles import Profile
from app.train.choice import choose_puzzle, daily_puzzle
from app.train.history import History
from app.train.puzzle import Puzzle
from app.train.repeats import Card, Repeats


@dataclass
class Filters:
    """Empty stands for any. `source` is "kibitz" or "imported"."""

    theme: str = ""
    difficulty: str = ""
    source: str = ""


class NextPuzzle:
    def __init__(
        self, profile: Profile, rng: random.Random, shipped: list[Puzzle], imported: list[Puzzle]
    ) -> None:
        self._profile = profile
        self._rng = rng
        self._choices = profile.document("puzzle-choices")
        self._repeats = Repeats(profile)
        self._served: set[str] = set()
        self.damaged: set[str] = set()  # passed over for now, and left as they are
        self.shipped = shipped
        self.imported = imported
        self.filters = Filters(**fitting(self._choices.entries(), Filters()))

    def set_filters(self, filters: Filters) -> None:
        self.filters = filters
        self._choices.update({**vars(filters), "unfinished": None})

    def rated(self) -> Card | None:
        """A puzzle that was left untried comes back first, so that a reload skips nothing."""
        filters, history = self.filters, History(self._profile)
        unfinished = str(self._choices.get("unfinished"))
        if unfinished not in history.tries and (card := self.by_id(unfinished)):
            return card
        sources = {"kibitz": self.shipped, "imported": self.imported}
        puzzles = sources.get(filters.source) or [*self.shipped, *self.imported]
        puzzle = choose_puzzle(
            puzzles, history, self._rng, theme=filters.theme, difficulty=filters.difficulty
        )
        if puzzle is None:
            return None
        self._choices.set("unfinished", puzzle.id)
        return Card(puzzle)

    def daily(self, now: float) -> Card:
        return Card(daily_puzzle(self.shipped, datetime.date.fromtimestamp(now)))

    def due(self, now: float) -> Card | None:
        return next((card for card in self._repeats.due(now) if card.puzzle.id not in self.damaged), None)

    def ahead_of_time(self, game_id: str = "") -> Card | None:
        """The cards, or one game's, once each, whether due or not."""
        cards = self._repeats.of_game(game_id) if game_id else self._repeats.due()
        card = next((card for card in cards if card.puzzle.id not in self._served | self.damaged), None)
        if card is None:
            self._served.clear()
        else:
            self.note_served(card)
        return card

    def note_served(self, card: Card) -> None:
        self._served.add(card.puzzle.id)

    def by_id(self, id: str) -> Card | None:
        found = (puzzle for puzzles in (self.shipped, self.imported) for puzzle in puzzles if puzzle.id == id)
        puzzle = next(found, None)
        return Card(puzzle) if puzzle else self._repeats.card(id)
