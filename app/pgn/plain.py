"""What patterns alone can tell of a game, at a hundredth of the cost of playing its moves."""

import re

from app.pgn.index import Entry

_SAN = r"(?:[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?[1-8](?:=[QRBN])?|O-O(?:-O)?)[+#]?"
_ONE_SAN = re.compile(_SAN)
_COMMENT = re.compile(r"\{[^{}]*+\}")
_ANNOTATION = re.compile(r"\{[^{}]*+\}|\d++\.\.\.|[?!]{1,2}|\$\d{1,3}")
_WHOLE_MOVE = re.compile(rf"(\d++)\.\s*+({_SAN})(?:\s++({_SAN}))?\s++")
_COMMAND = re.compile(r"\[%(?!cal|csl)[^\[\]]*+\]")
_REVIEW_COMMENT = re.compile(r"\{[^{}]*\[%review\s[^{}]*+\}")
_BRACKET = re.compile(r"([()])")
_WORD = re.compile(r"[^\W\d_]\w*+")


def plain_moves(entry: Entry) -> list[str] | None:
    """The moves of a game as sites export it: one line of English SAN from the usual start, numbered
    without a gap, with the result that its tag has. None for any other. They may still be illegal."""
    is_usual = "FEN" not in entry.tags and entry.tags.get("Variant", "Standard") == "Standard"
    result = entry.tags.get("Result")
    if entry.tag_faults or not is_usual or result not in ("1-0", "0-1", "1/2-1/2", "*"):
        return None
    parts = _WHOLE_MOVE.split(_ANNOTATION.sub(" ", entry.movetext).strip())
    numbers, whites, blacks = parts[1::4], parts[2::4], parts[3::4]
    is_numbered = numbers == [str(number) for number in range(1, len(numbers) + 1)]
    if not (numbers and is_numbered and all(blacks[:-1])) or any(parts[:-1:4]) or parts[-1] != result:
        return None
    return [san for pair in zip(whites, blacks, strict=True) for san in pair if san]


def is_plain_move(text: str) -> bool:
    return bool(_ONE_SAN.fullmatch(text))


def first_sans(source: str, count: int) -> list[str]:
    """Of a game that `plain_moves` has accepted."""
    moves = _COMMENT.sub(" ", source.partition("\n\n")[2]).partition(f" {count // 2 + 2}.")[0]
    return _ONE_SAN.findall(moves)[:count]


def notes_of(source: str) -> set[str]:
    """The words of a game's comments, its arrows, and the moves of its variations. Clocks, evaluations and
    the sentences of our own review are no notes."""
    text = _COMMAND.sub("", _REVIEW_COMMENT.sub("", source.partition("\n\n")[2]))
    notes, depth = set(_WORD.findall(" ".join(_COMMENT.findall(text)))), 0
    for part in _BRACKET.split(_COMMENT.sub("", text)) if "(" in text else ():
        depth += (part == "(") - (part == ")")
        if depth > 0:
            notes.update(f"({san})" for san in re.findall(_SAN, part))
    return notes


def holds_notes_of(source: str, other: str) -> bool:
    return notes_of(other) <= notes_of(source)
