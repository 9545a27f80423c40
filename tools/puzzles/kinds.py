"""The kinds of puzzle that the shipped set must not be short of."""

from app.train.puzzle import Puzzle

WANTED = {
    "any": 9000,
    "hard": 1500,
    "pawnEndgame": 150,
    "rookEndgame": 300,
    "defensiveMove": 150,
    "quietMove": 150,
    "deflection": 150,
    "intermezzo": 150,
    "doubleCheck": 150,
    "promotion": 150,
    "sacrifice": 150,
}
_HARD = 1500


def is_mate(puzzle: Puzzle) -> bool:
    return any(theme.startswith("mateIn") for theme in puzzle.themes)


def kinds_of(puzzle: Puzzle) -> list[str]:
    """A hard one is rated 1500 or more, and is no mate."""
    is_hard = puzzle.rating >= _HARD and not is_mate(puzzle)
    return ["any", *["hard"] * is_hard, *(theme for theme in puzzle.themes if theme in WANTED)]
