"""Finding the games in a file without playing their moves, fast enough to list thousands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.pgn import syntax
from app.pgn.decoding import ENCODINGS, UnreadableError, decode
from app.pgn.problems import Problem, quoted, shortened
from app.pgn.syntax import COMMENT, MOVE, NUMBER, PLAIN_COMMENT, RESULT, SPACE
from app.pgn.tags import OPENING, read_tags

_FEN = r"(?:[1-8pnbrqkPNBRQK]{1,9}+/){6,8}[1-8pnbrqkPNBRQK]"
_FEN_LINE = rf"(?:FEN:?{SPACE}*+)?{_FEN}[^\n]*+"
_NOTES = rf"(?:{PLAIN_COMMENT}\s*+){{0,5}}"
# A move opens a game only when more chess follows it: "e4 is best" is prose.
_FIRST_MOVE = (
    rf"(?!{syntax.NULL_MOVE})(?:{MOVE})[+\#!?,]{{0,4}}+"
    rf"(?:{SPACE}*+(?:\n|\Z|[{{(;$!?]|{RESULT}|{NUMBER}\s*+{MOVE}|{MOVE}))"
)
# After a number, less is asked: it may be misspelt, or have words after it if a second move comes.
_DOUBTFUL_MOVE = rf"\w{{0,3}}[a-z]\d\b(?:(?![,\s]*+[^\W\d])|[^\[\n]{{0,200}}?\s2\.\s*+{MOVE})"
_NUMBERED_START = rf"{NUMBER}\s*+{_NOTES}(?:{_FIRST_MOVE}|{_DOUBTFUL_MOVE})"
_BARE_GAME = rf"{SPACE}*+{_NOTES}(?:{_NUMBERED_START}|{_FIRST_MOVE})"
_START = rf"(?P<tags>{OPENING})|^{SPACE}*+(?P<fen>{_FEN_LINE})|^(?={_BARE_GAME})"
_START_IN_PROSE = rf"{_START}|(?<![\w.])(?=1\.\s*+{_FIRST_MOVE})"
_TAGS_START = re.compile(rf"(?P<tags>{OPENING})")
_EMPTY_LINES = re.compile(r"\s*(?:\n|\Z)")
_ANY_TAG = re.compile(syntax.TAG_START)

_RESTART = rf"{SPACE}*+1{SPACE}?\.\s*+[^\s.]{{1,5}}[34]\b"
_FINAL_RESULT = rf"{RESULT}(?!\s*+(?:{PLAIN_COMMENT}\s*+)?\))"
# Runs up to a result, a tag or a line that may open another game. The count bounds the matcher's memory.
_MOVETEXT = re.compile(
    rf"(?>(?:[^{{;\[\n*01½]++|{PLAIN_COMMENT}|[01](?:\d++|\.(?!5))|\n%[^\n]*+"
    rf"|\n(?!{_RESTART}|{_FEN_LINE})|;[^\n]*+|{COMMENT}|(?!{OPENING}|{_FINAL_RESULT})[^\n]){{0,5000}})"
)
_ENDING = re.compile(rf"{_FINAL_RESULT}\.?(?:\s*+{PLAIN_COMMENT}(?!\s*+1\.))?")
_BOUNDARY = re.compile(rf"{OPENING}|\n{_FEN_LINE}|\Z")
_COMMENTS = re.compile(rf"{COMMENT}|;[^\n]*+")
_SQUARE = re.compile("[a-hA-H][1-8]")
# Escape lines and rest-of-line comments are meant to be ignored; rules and code fences say nothing.
_NOTHING_SAID = re.compile(r"(?>(?:[%;][^\n]*+|```\w*+|\[/?pgn\]|[\s=_*~.,\"'`#-]++){0,5000})", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """One game of a file, with its moves still unread. `read_entry` reads them."""

    number: int
    tags: dict[str, str]
    movetext: str
    line: int
    """Where the game begins in the file."""
    movetext_line: int
    progress: float
    """The share of the file that lies behind this game, up to 1."""
    tag_faults: tuple[str, ...] = ()
    encoding: str = ""
    """On a file's first game: the encoding in which the file was read, unless that is Unicode."""
    file: str = ""

    @property
    def note(self) -> str:
        name = ENCODINGS.get(self.encoding, self.encoding)
        return f"This file is not Unicode, so it was read as {name}." if name else ""

    def problem(self, cause: str, *, line: int | None = None, move: str = "") -> Problem:
        names = [shortened(self.tags.get(side, "?"), 30) or "?" for side in ("White", "Black")]
        players = "" if names == ["?", "?"] else " – ".join(names)
        return Problem(cause, line or self.line, self.number, players, move, self.file)


def index_pgn(data: bytes | str, encoding: str | None = None) -> Iterator[Entry | Problem]:
    """The games of a file one by one, and the problems that lie outside any game. Never raises.

    `encoding` overrules the guess for a file that is not UTF-8.
    """
    try:
        text, encoding = decode(data, encoding)
    except UnreadableError as error:
        yield Problem(str(error))
        return
    yield from _index_text(text, encoding)


def _index_text(text: str, encoding: str) -> Iterator[Entry | Problem]:
    # Where games have tags, moves in the middle of a sentence are only talk about them.
    pattern = _START if _ANY_TAG.search(text) else _START_IN_PROSE
    lines = _LineCounter(text)
    position = number = 0
    while True:
        found = _next_start(text, position, pattern)
        if not found and not number:
            yield Problem(_why_no_game(text))
            return
        start = found.start() if found else len(text)
        if (prose := _end_of(_NOTHING_SAID, text, position)) < start:
            cause = f"text outside the games was skipped: {quoted(text[prose:start])}"
            yield Problem(cause, lines.at(prose))
        if not found:
            return
        number += 1
        tags, faults, moves_start = _heading(text, found)
        position = _end_of_movetext(text, moves_start)
        movetext = text[moves_start:position]
        progress = position / len(text)
        line, movetext_line = lines.at(start), lines.at(moves_start)
        yield Entry(number, tags, movetext, line, movetext_line, progress, tuple(faults), encoding)
        encoding = ""


def _next_start(text: str, position: int, pattern: str) -> re.Match[str] | None:
    """The large patterns are slow to compile, so they wait for a file that needs them."""
    position = _end_of(_EMPTY_LINES, text, position)
    if position == len(text):
        return None
    return (
        _TAGS_START.match(text, position)
        or re.compile(_BARE_GAME).match(text, position)
        or re.compile(pattern, re.MULTILINE).search(text, position)
    )


def _heading(text: str, found: re.Match[str]) -> tuple[dict[str, str], list[str], int]:
    if found.lastgroup == "tags":
        return read_tags(text, found.start())
    if found.lastgroup == "fen":
        return {"FEN": found["fen"]}, [], found.end()
    return {}, [], found.start()


def _end_of_movetext(text: str, position: int) -> int:
    counted = position
    depth = 0
    has_moves = False
    while True:
        position = _end_of(_MOVETEXT, text, position)
        if ending := _ENDING.match(text, position):
            return ending.end()
        if _BOUNDARY.match(text, position):
            return position
        if text[position] == "\n" and _end_of(_MOVETEXT, text, position) == position:
            # Move 1 again, outside every variation: the game before it had no result.
            moves = _COMMENTS.sub("", text[counted:position])
            counted = position
            depth += moves.count("(") - moves.count(")")
            has_moves = has_moves or bool(_SQUARE.search(moves))
            if has_moves and depth <= 0:
                return position
            position += 1


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _why_no_game(text: str) -> str:
    if not text.strip():
        return "There is nothing to read: the text is empty."
    if re.match(r"\s*+(?:https?://|www\.|(?:[a-z0-9-]++\.){1,4}[a-z]{2,6}/)\S++\s*+\Z", text):
        return "This is a web address. Open it, export the game as PGN there, and bring that here."
    return f"No game was found in {quoted(text.lstrip())}. A game looks like 1. e4 e5 2. Nf3."


class _LineCounter:
    """Line numbers for offsets that never go back."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._line = 1

    def at(self, offset: int) -> int:
        self._line += self._text.count("\n", self._offset, offset)
        self._offset = offset
        return self._line
