"""What the built-in courses teach, known without loading them."""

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


def has_lesson(topic: str | None) -> bool:
    return topic in TOPICS
