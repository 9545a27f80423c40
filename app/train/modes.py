"""The ways in which the Puzzles screen chooses what to serve."""

import enum


class Mode(enum.StrEnum):
    """The values stand in addresses. `THEME`, `ID` and `GAME` go with a subject."""

    RATED = "rated"
    DUE = "due"
    DAILY = "daily"
    PRACTICE = "practice"
    IMPORTED = "imported"
    THEME = "theme"
    ID = "id"
    GAME = "game"
