"""What the built-in courses teach, known without loading them."""

from app.review.habits import Habit

# Each is in the `Teaches` tag of a chapter: puzzle themes, habits, and ideas of the endgame.
TOPICS = frozenset(
    """
    fork pin skewer discoveredAttack doubleCheck hangingPiece trappedPiece sacrifice promotion
    capturingDefender deflection overloading intermezzo perpetualCheck stalemate
    mateIn1 mateIn2 mateIn3 backRankMate smotheredMate arabianMate hookMate anastasiaMate dovetailMate
    bodenMate doubleBishopMate
    hanging threats missed-tactics king-safety opening middlegame endgame conversion clock haste
    opposition key-squares pawn-square pawn-race cut-off scores
    """.split()  # noqa: SIM905
)
_OUTGROWN_AT = 1800  # from this rating on, the lessons on habits would teach nothing


def has_lesson(topic: str, rating: int) -> bool:
    """One that suits a player of that rating."""
    return topic in TOPICS and (rating < _OUTGROWN_AT or topic not in list(Habit))
