"""A profile's settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.store.document import fitting

BOARD_THEMES = {
    "wood": "Wood",
    "green": "Green",
    "blue": "Blue",
    "slate": "Slate",
    "contrast": "High contrast",
}
COLOR_SCHEMES = {"system": "Match the device", "light": "Light", "dark": "Dark"}
HINT_LIMITS = {"0": "Off", "1": "1", "3": "3", "5": "5", "any": "No limit"}
NOTATIONS = {"letters": "Letters: Nxe5", "figurines": "Figurines: ♞xe5", "words": "Words: knight takes pawn"}


@dataclass(frozen=True)
class Settings:
    color_scheme: str = "system"
    board_theme: str = "wood"
    piece_set: str = "burnett"
    sound: bool = True
    animation: bool = True
    coordinates: bool = True
    legal_moves: bool = True
    premoves: bool = True
    auto_queen: bool = False
    auto_flip: bool = False
    notation: str = "letters"
    scores: bool = True  # and the codes of openings
    hints: str = "any"
    coach: bool = False
    evaluation_in_play: bool = False
    evaluation_in_analysis: bool = True
    insights_in_analysis: bool = True
    explorer_in_analysis: bool = False


def read_settings(entries: Mapping[str, Any]) -> Settings:
    return Settings(**fitting(entries, Settings()))
