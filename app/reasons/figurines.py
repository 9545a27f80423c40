"""Notation with the pieces drawn. It imports nothing, so that a list of moves costs start-up no time."""

_FIGURINES = str.maketrans("KQRBN", "♚♛♜♝♞")


def short_move(san: str, notation: str) -> str:
    """For lists and buttons, which have no room for words and use figurines in their place."""
    return san.translate(_FIGURINES) if notation in ("figurines", "words") else san
