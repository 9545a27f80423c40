"""Movetext as tokens. Every character lands in one, so nothing is passed over in silence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.pgn import syntax

GLYPHS = {
    **{"!": 1, "?": 2, "!!": 3, "‼": 3, "??": 4, "⁇": 4, "!?": 5, "⁉": 5, "?!": 6, "⁈": 6, "□": 7},
    **{"=": 10, "∞": 13, "~": 13, "inf": 13, "⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15},
    **{"±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19, "+--": 20, "--+": 21, "⨀": 22},
    **{"⟳": 32, "↑": 36, "→": 40, "=/∞": 44, "=∞": 44, "⇆": 132, "⊕": 138, "∆": 140, "Δ": 140, "⌓": 142},
    **{"RR": 145, "N": 146, "TN": 146},
}
_GLYPH = "|".join(
    re.escape(glyph).replace(r"\-", syntax.DASH) + (r"(?![\w@])" if glyph.isalpha() else "")
    for glyph in sorted(GLYPHS, key=len, reverse=True)
)
# Check signs and the like repeat what the position says. A plus that opens `+-` is no check.
_MOVE_SUFFIX = rf"(?:\s?e\.?\s?p\b\.?|\s?(?:ch|mate)\b|[\#†‡:]|\+(?!/|=|{syntax.DASH}(?!\+))){{0,4}}"

_KINDS = {
    "space": r"(?<![^\n])%[^\n]*+|\s++|[=_~]{4,}+|" rf"{syntax.DASH}{{3,}}+",
    "comment": rf"{syntax.PLAIN_COMMENT}|{syntax.NESTED_COMMENT}",
    "broken_comment": syntax.BROKEN_COMMENT,
    "line_comment": r";[^\n]*+",
    "result": syntax.RESULT,
    "move": rf"(?!--\+)(?:{syntax.MOVE})",
    "number": rf"{syntax.NUMBER}|\.{{2,}}+|…",
    "nag": r"\$\d{1,3}+(?!\d)",
    "glyph": _GLYPH,
    "open": r"\(",
    "close": r"\)",
    "punctuation": r"[,.+\#|]|\\(?=[$.*])",
    "word": r"\S[^\s(){};]*+",
}
_TOKEN = re.compile(
    "|".join(
        f"(?P<{kind}>{pattern})" + (_MOVE_SUFFIX if kind == "move" else "")
        for kind, pattern in _KINDS.items()
    )
)
_DASH = re.compile(syntax.DASH)
_COMMAND = re.compile(r"\[%\s*+(clk|emt|eval|cal|csl)\s([^\[\]]*+)\]")
_BREAK = re.compile(syntax.COMMENT_BREAK)
_WITHOUT_HOURS = re.compile(r"\d\d?:\d\d(?:\.\d+)?")
_CENTIPAWNS = re.compile(r"(-?\d{1,5}),(\d+)")  # and the depth, as ChessBase writes them
_ENDLESS_NUMBER = re.compile(r"\d{30}")


class Token(NamedTuple):
    kind: str
    text: str
    offset: int


def tokenize(movetext: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(movetext):
        kind = match.lastgroup or "word"
        if kind not in ("space", "punctuation"):
            text, start = match[kind], match.start()
            if kind == "comment" and "\n" in text:
                text = _unwrapped(text, start - movetext.rfind("\n", 0, start) - 1)
            yield Token(kind, text, start)


def _unwrapped(comment: str, column: int) -> str:
    """A line break where the next word did not fit is the export format's, and no part of the comment.

    Where the author's own break falls at such a place, the writer puts a space before it.
    """
    whole, *lines = comment.split("\n")
    length = column + len(whole)
    for line in lines:
        word = _BREAK.split(line, maxsplit=1)[0]
        if not word or length + len(word) < syntax.LONGEST_LINE:
            whole += "\n"
        else:
            whole = f"{whole[:-1]}\n" if whole.endswith(" ") else f"{whole} "
        whole, length = whole + line, len(line)
    return whole


def nag_of(token: Token) -> int:
    return int(token.text[1:]) if token.kind == "nag" else GLYPHS[_DASH.sub("-", token.text)]


def comment_of(token: Token) -> str:
    text = token.text[1:] if token.kind == "line_comment" else token.text[1:].removesuffix("}")
    return (_COMMAND.sub(_tidy_command, text) if "[%" in text else text).strip()


def _tidy_command(command: re.Match[str]) -> str:
    value = "".join(command[2].split())  # programs wrap lines even in the middle of `[%clk 0:03:00]`
    if command[1] in ("clk", "emt") and _WITHOUT_HOURS.fullmatch(value):
        minutes, seconds = value.split(":")
        value = f"{int(minutes) // 60}:{int(minutes) % 60:02}:{seconds}"
    elif command[1] == "eval" and (whole := _CENTIPAWNS.fullmatch(value)):
        value = f"{int(whole[1]) / 100:.2f},{whole[2]}"
    # A number too long to compute with stays in the comment as plain text.
    return f"[{'' if _ENDLESS_NUMBER.search(value) else '%'}{command[1]} {value}]"


def result_of(text: str) -> str | None:
    """The standard spelling of a result, or None if `text` is none."""
    if not re.fullmatch(syntax.RESULT, text):
        return None
    if text == "*":
        return text
    return {"10": "1-0", "01": "0-1"}.get(text[0] + text[-1], "1/2-1/2")
