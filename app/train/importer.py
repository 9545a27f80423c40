"""Reading Lichess's puzzle CSV, as published or as a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator

import chess

from app.pgn.decoding import UnreadableError, text_of
from app.pgn.fen import read_fen
from app.pgn.problems import Problem, quoted, shortened
from app.pgn.unpacking import UnpackError, unpack
from app.train.puzzle import COLUMNS, Puzzle

MOST_PROBLEMS_NAMED = 1000
MOST_BYTES = 32 * 2**20  # of a file, and of what it unpacks to: about 170,000 of Lichess's rows

_DELIMITERS = ",;\t|"
_LINES_BEFORE_HEADER = 20
_LONGEST_HEADER = 1000
# Lichess's files had no header until 2023.
_BARE_COLUMNS = {"PuzzleId": 0, "FEN": 1, "Moves": 2, "Rating": 3, "Themes": 7}
_FEN_START = re.compile(r"(?:[1-8pnbrqkPNBRQK]+/){7}")
_ID = re.compile(r"[\w.+-]{1,40}")
_THEME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,39}")
_RATING = re.compile(r"(\d{1,4}|\d[,. '’]\d{3})(?:[.,]0{1,2})?", re.ASCII)
_LONGEST_LINE = 60  # plies
_NO_HEADER = f"This is not a Lichess puzzle file: it has no header with the columns {', '.join(COLUMNS)}."


class FileError(ValueError):
    """The file cannot be read any further. The message is a sentence for the user."""


class PuzzleImport:
    """Keeps the first `limit` good puzzles whose ids are not `known`. Lichess's order is random, so the
    first ones are a fair sample, and the rest of the file need not be read."""

    def __init__(self, limit: int, known: Collection[str] = ()) -> None:
        self._limit = limit
        self._known = known
        self._line = 0
        self._delimiter = ","
        self._columns: dict[str, int] = {}
        self.puzzles: dict[str, Puzzle] = {}
        self.known_rows = 0
        self.bad_rows = 0
        self.problems: list[Problem] = []  # the first of the bad rows

    @property
    def is_full(self) -> bool:
        return len(self.puzzles) >= self._limit

    def read(self, data: bytes, *, is_part: bool = False) -> Iterator[None]:
        """Read a file or its start, yielding after each line. A `FileError` leaves `puzzles` good."""
        try:
            content = unpack(data, ".csv", MOST_BYTES, is_part=is_part)[0]
            text, _ = text_of(content)
        except UnpackError as error:
            raise FileError(str(error)) from None
        except UnreadableError:
            raise FileError(
                "This is not a text file, or it is damaged. Choose a .csv or .csv.zst file."
            ) from None
        if is_part or len(content) > MOST_BYTES:
            text = text.rpartition("\n")[0]  # its last line is cut short
        for line in io.StringIO(text, newline=None):
            self._line += 1
            self._take(line.strip("\ufeff\n").replace("\u00a0", " ").replace("\u202f", " "))
            if self.is_full:
                return
            yield
        if not self._columns:
            raise FileError(_NO_HEADER if self._line else "This file is empty.")

    def _take(self, line: str) -> None:
        if not line.strip(f'{_DELIMITERS}" \0\x1a'):
            return
        if not self._columns and not self._find_columns(line):
            if self._line >= _LINES_BEFORE_HEADER:
                raise FileError(_NO_HEADER)
            return
        cells = _cells(line, self._delimiter)
        values = {name: cells[index] for name, index in self._columns.items() if index < len(cells)}
        id = values.get("PuzzleId", "")
        if values.get("FEN", "").upper() == "FEN":
            return  # the header, which files that were joined have more than once
        try:
            if id in self._known:
                self.known_rows += 1
            elif id in self.puzzles:
                raise ValueError("An earlier row has the same id.")
            else:
                self.puzzles[id] = _puzzle(values)
        except ValueError as error:
            self.bad_rows += 1
            if len(self.problems) < MOST_PROBLEMS_NAMED:
                name = f"puzzle {shortened(id)}. " if id else ""
                self.problems.append(Problem(f"{name}{error}", line=self._line))

    def _find_columns(self, line: str) -> bool:
        try:
            delimiter = csv.Sniffer().sniff(line[:_LONGEST_HEADER], _DELIMITERS).delimiter
        except csv.Error:
            return False
        cells = _cells(line, delimiter)
        names = [re.sub(r"[\W_]", "", cell).lower() for cell in cells]
        columns = {column: names.index(column.lower()) for column in COLUMNS if column.lower() in names}
        if len(cells) >= len(COLUMNS) and _FEN_START.match(cells[1]):
            columns = {**_BARE_COLUMNS, "Themes": min(_BARE_COLUMNS["Themes"], len(cells) - 1)}
        if len(columns) < 2:
            return False
        if missing := [column for column in COLUMNS if column not in {*columns, "Themes"}]:
            raise FileError(f"The header on line {self._line} has no column {' or '.join(missing)}.")
        self._delimiter, self._columns = delimiter, columns
        return True


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return []


def _puzzle(values: dict[str, str]) -> Puzzle:
    """Raises `ValueError`, with a sentence."""
    if missing := [column for column in COLUMNS if not values.get(column) and column != "Themes"]:
        raise ValueError(f"The row has no {' or '.join(missing)}.")
    if not _ID.fullmatch(values["PuzzleId"]):
        raise ValueError("An id is up to 40 letters and digits.")
    rating = _RATING.fullmatch(values["Rating"])
    if not rating:
        raise ValueError(f"The rating {quoted(values['Rating'])} is not a whole number below 10,000.")
    board = read_fen(values["FEN"])
    fen = board.fen(shredder=board.chess960)
    themes = tuple(filter(_THEME.fullmatch, re.split(r"[\s,;]+", values.get("Themes", ""))))
    moves = _line(board, values["Moves"].lower().split())
    return Puzzle(values["PuzzleId"], fen, moves, int(re.sub(r"\D", "", rating[1])), themes)


def _line(board: chess.Board, words: list[str]) -> tuple[str, ...]:
    if len(words) > _LONGEST_LINE:
        raise ValueError(f"It has more than {_LONGEST_LINE} moves.")
    for number, word in enumerate(words, 1):
        try:
            is_move = bool(board.push_uci(word))
        except ValueError:
            is_move = False
        if not is_move:
            raise ValueError(f"Its move {number}, {quoted(word)}, is not a legal move in the form e2e4.")
    if len(words) % 2:
        raise ValueError("Its moves must start with the opponent's and end with the solver's.")
    return tuple(move.uci() for move in board.move_stack)
