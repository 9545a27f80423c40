"""The kinds of habit."""

import enum


class Habit(enum.StrEnum):
    """The values stand in addresses, in saves and in the output of `run.py report`."""

    HANGING = "hanging"
    THREATS = "threats"
    MISSED_TACTICS = "missed-tactics"
    KING_SAFETY = "king-safety"
    OPENING = "opening"
    ENDGAME = "endgame"
    CONVERSION = "conversion"
    CLOCK = "clock"
    HASTE = "haste"
