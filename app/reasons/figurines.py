"""Notation with the pieces drawn. It imports little, so that a list of moves costs start-up no time."""

import re

_FIGURINES = str.maketrans("KQRBNP", "♚♛♜♝♞♟")
_MOVE = re.compile(r"(O-O(?:-O)?)[+#]?|([KQRBN]?)[a-h]?[1-8]?(x?)([a-h][1-8])(?:=[QRBN])?[+#]?")


def short_move(san: str, notation: str) -> str:
    """For lists and buttons, where words have room for little more than "♞ takes e5"."""
    text = _MOVE.sub(_in_words, san) if notation == "words" else san
    return text.translate(_FIGURINES).replace("♟", "♟\ufe0e") if notation in ("figurines", "words") else text


def _in_words(move: re.Match[str]) -> str:
    if move[0].endswith("#"):
        return "checkmate"
    return "castles" if move[1] else f"{move[2] or 'P'} {'takes' if move[3] else 'to'} {move[4]}"
