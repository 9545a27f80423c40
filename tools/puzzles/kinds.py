"""The kinds of puzzle that the shipped set must not be short of."""

from app.train.puzzle import Puzzle

WANTED = {
    "any": 9000,
    "hard": 1500,
    "from2000": 700,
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
SOUGHT = WANTED | {"from2300": 200}  # mining goes on until the set has these too
_HARD = 1500
FOR_STRONG_PLAYERS = {"from2000": 2000, "from2300": 2300}


def is_mate(puzzle: Puzzle) -> bool:
    return any(theme.startswith("mateIn") for theme in puzzle.themes)


def kinds_of(puzzle: Puzzle) -> list[str]:
    """A hard one is rated 1500 or more, and is no mate."""
    is_hard = puzzle.rating >= _HARD and not is_mate(puzzle)
    bands = (kind for kind, least in FOR_STRONG_PLAYERS.items() if puzzle.rating >= least)
    return ["any", *["hard"] * is_hard, *bands, *(theme for theme in puzzle.themes if theme in WANTED)]
