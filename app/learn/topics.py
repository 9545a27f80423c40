"""What the built-in courses teach, known without loading them."""

import math

from app.review.habits import Habit

# Each is in the `Teaches` tag of a chapter: puzzle themes, habits, and ideas of the endgame.
TOPICS = frozenset(
    """
    fork pin skewer discoveredAttack doubleCheck hangingPiece trappedPiece sacrifice promotion
    capturingDefender deflection overloading intermezzo perpetualCheck stalemate
    mateIn1 mateIn2 mateIn3 backRankMate smotheredMate arabianMate hookMate anastasiaMate dovetailMate
    bodenMate doubleBishopMate
    hanging threats missed-tactics king-safety opening endgame conversion clock haste
    opposition key-squares pawn-square pawn-race cut-off
    """.split()  # noqa: SIM905
)
# The lessons on habits are first steps. From these ratings on they would teach nothing.
_OUTGROWN_AT: dict[str, int] = {habit: 1100 if habit is Habit.OPENING else 1600 for habit in Habit}


def has_lesson(topic: str, rating: int) -> bool:
    """One that suits a player of that rating."""
    return topic in TOPICS and rating < _OUTGROWN_AT.get(topic, math.inf)
