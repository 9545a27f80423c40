"""What the set has and lacks, counting the finds that are not yet published."""

from collections import Counter
from pathlib import Path

from app.train.puzzle import Puzzle, read_puzzles
from tools.puzzles.finds import Find, append_find, read_finds
from tools.puzzles.kinds import SOUGHT, is_mate, kinds_of
from tools.puzzles.publish import PUZZLES
from tools.puzzles.reference import positions

_SOURCE = "people"
_MARGIN = 1.03  # a few finds turn out to be known positions
_PLAIN = 1200  # below this rating, and among mates, the set has plenty


class Harvest:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen = set[str]()
        self.counts = Counter[str]()
        self.games = set[int]()  # those that have given a find
        for puzzle in read_puzzles(PUZZLES.read_text(encoding="utf-8")):
            self._note(puzzle.fen, kinds_of(puzzle))
        self.catch_up()

    def catch_up(self) -> None:
        """Count what other runs have added to the file."""
        for find in read_finds(self._path):
            if find.source == _SOURCE:
                self.games.add(find.game)
                self._note(find.fen, find.lead.split())

    def short_of(self) -> set[str]:
        return {kind for kind, count in SOUGHT.items() if self.counts[kind] < count * _MARGIN}

    def needs(self, puzzle: Puzzle) -> set[str]:
        """Those of its kinds that the set is short of."""
        if not self._seen.isdisjoint(positions(puzzle)):
            return set()
        kinds = self.short_of().intersection(kinds_of(puzzle))
        return kinds - {"any"} if puzzle.rating < _PLAIN or is_mate(puzzle) else kinds

    def add(self, puzzle: Puzzle, gap: float, game: int) -> None:
        kinds = kinds_of(puzzle)
        append_find(
            self._path, Find(puzzle.fen, " ".join(puzzle.moves), round(gap), _SOURCE, " ".join(kinds), game)
        )
        self.games.add(game)
        self._note(puzzle.fen, kinds)

    def _note(self, fen: str, kinds: list[str]) -> None:
        if (men := fen.split()[0]) not in self._seen:
            self._seen.add(men)
            self.counts.update(kinds)
