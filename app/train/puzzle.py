"""A puzzle, in the form that Lichess publishes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import chess

COLUMNS = ("PuzzleId", "FEN", "Moves", "Rating", "Themes")
NO_MOVE = "0000"
MINED_PREFIX = "kz-"  # of the ids that the miner gives; Lichess's are five letters and digits


@dataclass(frozen=True)
class Puzzle:
    """`moves` are in UCI. The first is the mistake, played from `fen`; the solver has every second one.

    A drill on a game's very first move has no such move. It starts with `NO_MOVE`, which is not played.
    """

    id: str
    fen: str
    moves: tuple[str, ...]
    rating: int
    themes: tuple[str, ...]

    @property
    def is_mined(self) -> bool:
        """If so, its rating is a model's estimate."""
        return self.id.startswith(MINED_PREFIX)

    def board(self) -> chess.Board:
        """Only Chess960 names the files of its castling rights."""
        return chess.Board(self.fen, chess960=bool(self.fen.split()[2].strip("KQkq-")))

    def line(self) -> list[chess.Move]:
        """The moves to play from `board()`. Raises `ValueError` if one is illegal."""
        board = self.board()
        return [board.push_uci(move) for move in self.moves if move != NO_MOVE]

    def to_row(self) -> list[str]:
        """The values of `COLUMNS`."""
        return [self.id, self.fen, " ".join(self.moves), str(self.rating), " ".join(self.themes)]

    @classmethod
    def from_row(cls, row: Sequence[str]) -> "Puzzle":
        """For rows that Kibitz wrote. Other people's go through `app.train.importer`."""
        id, fen, moves, rating, themes = row
        return cls(id, fen, tuple(moves.split()), int(rating), tuple(themes.split()))


def write_puzzles(puzzles: Iterable[Puzzle]) -> str:
    """As CSV. No value holds a comma or a quote, so none needs quoting."""
    return "".join(",".join(row) + "\n" for row in (COLUMNS, *(puzzle.to_row() for puzzle in puzzles)))


def read_puzzles(text: str) -> list[Puzzle]:
    """The reverse of `write_puzzles`. It does not replay the moves. Raises `ValueError` for other text."""
    return [Puzzle.from_row(line.split(",")) for line in text.splitlines()[1:]]
