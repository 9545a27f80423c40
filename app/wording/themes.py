"""The themes that a person can train on, under Lichess's names."""

import re

THEMES = {
    "fork": "Fork",
    "pin": "Pin",
    "skewer": "Skewer",
    "discoveredAttack": "Discovered attack",
    "hangingPiece": "Hanging piece",
    "trappedPiece": "Trapped piece",
    "doubleCheck": "Double check",
    "promotion": "Promotion",
    "deflection": "Deflection",
    "intermezzo": "In-between move",
    "defensiveMove": "Defence",
    "quietMove": "Quiet move",
    "sacrifice": "Sacrifice",
    "backRankMate": "Back-rank mate",
    "mateIn1": "Mate in 1",
    "mateIn2": "Mate in 2",
    "mateIn3": "Mate in 3",
    "opening": "Opening",
    "middlegame": "Middlegame",
    "endgame": "Endgame",
    "rookEndgame": "Rook ending",
    "pawnEndgame": "Pawn ending",
}


def theme_title(theme: str) -> str:
    """Any other theme is spelled out from its name: "doubleCheck" gives "Double check"."""
    return THEMES.get(theme) or re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", theme).capitalize()
