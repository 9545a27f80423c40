"""The names of openings, looked up by position, so that every move order finds them.

The file is UTF-8 with a line for each opening, shortest first: its `position_key` in hexadecimal, ECO code,
name and UCI moves, parted by tabs.
"""

import copy
import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import chess
import chess.pgn

from app.core.positions import after
from app.core.text_search import searchable
from app.openings.table import position_key

MAGIC = b"KBZNAME1\n"
# The longest named line has 36 plies. The rest allows for lost tempi on the way there.
_LAST_NAMED_PLY = 50


@dataclass(frozen=True)
class Opening:
    """`moves` is the usual way to the named position."""

    eco: str
    name: str
    moves: tuple[chess.Move, ...]

    @property
    def family(self) -> str:
        """The name without its variation, such as "Ruy Lopez"."""
        return self.name.partition(":")[0]

    def __str__(self) -> str:
        return f"{self.eco} {self.name}"


class OpeningNames:
    """Raises `ValueError` for data that is not a file of opening names."""

    def __init__(self, data: bytes) -> None:
        if not (data.startswith(MAGIC) and data.endswith(b"\n")):
            raise ValueError("This is not a whole file of opening names.")
        self._data = data

    def __len__(self) -> int:
        return len(self._lines)

    def at(self, board: chess.Board) -> Opening | None:
        """The name of this very position."""
        line = self._lines.get(position_key(board).hex())
        return _parse(line) if line else None

    def after(self, board: chess.Board, move: chess.Move, opening: Opening | None) -> str:
        """The name that a move leads to, without what it shares with the `opening` so far."""
        reached = self.at(after(board, [move]))
        if not reached or (opening and opening.name == reached.name):
            return ""
        shared = (f"{opening.name}, ", f"{opening.family}: ") if opening else ()
        return min((reached.name.removeprefix(start) for start in shared), key=len, default=reached.name)

    def of_game(self, board: chess.Board) -> Opening | None:
        """The last named position on the way to this one, going by the board's move stack."""
        earlier = board.copy()
        while len(earlier.move_stack) > _LAST_NAMED_PLY:
            earlier.pop()
        while (opening := self.at(earlier)) is None and earlier.move_stack:
            earlier.pop()
        return opening

    def tagged(self, game: chess.pgn.Game) -> chess.pgn.Game:
        """The game with ECO and Opening tags, unless it has its own. The moves are shared, not copied."""
        board = game.board()
        for move in itertools.islice(game.mainline_moves(), _LAST_NAMED_PLY):
            board.push(move)
        opening = self.of_game(board)
        if opening is None or any(game.headers.get(tag, "").strip("? ") for tag in ("ECO", "Opening")):
            return game
        twin = copy.copy(game)
        twin.headers = game.headers.copy()
        twin.headers.update(ECO=opening.eco, Opening=opening.name)
        return twin

    def search(self, query: str, *, limit: int = 30) -> list[Opening]:
        """Openings in whose name or ECO code each word of the query starts a word, the most general first.

        Case, accents, punctuation and British spelling make no difference.
        """
        phrase = _fold(query)
        words = [f" {word}" for word in phrase.split()]
        if not words:
            return []
        found = [entry for entry in self._index if all(word in entry[0] for word in words)]
        found.sort(key=lambda entry: (entry[1], phrase not in entry[0]))
        return [_parse(line) for _, _, line in found[:limit]]

    @cached_property
    def _lines(self) -> dict[str, str]:
        return {line.partition("\t")[0]: line for line in self._data[len(MAGIC) :].decode().splitlines()}

    @cached_property
    def _index(self) -> list[tuple[str, int, str]]:
        """For each name: its words, how deep a variation it is, and its shortest line."""
        entries: dict[tuple[str, str], tuple[str, int, str]] = {}
        for line in self._lines.values():
            _, eco, name, _ = line.split("\t")
            if (eco, name) not in entries:
                entries[eco, name] = (_fold(f"{eco} {name}"), name.count(":") + name.count(","), line)
        return list(entries.values())


def pack_names(openings: Iterable[tuple[bytes, Opening]]) -> bytes:
    """The file for these openings, each given with its `position_key`."""
    lines = (
        f"{key.hex()}\t{opening.eco}\t{opening.name}\t{' '.join(move.uci() for move in opening.moves)}\n"
        for key, opening in sorted(openings, key=lambda entry: (len(entry[1].moves), entry[1].name, entry[0]))
    )
    return MAGIC + "".join(lines).encode()


def _parse(line: str) -> Opening:
    _, eco, name, moves = line.split("\t")
    return Opening(eco, name, tuple(map(chess.Move.from_uci, moves.split())))


def _fold(text: str) -> str:
    """Plain lower-case words, each after a space."""
    plain = searchable(text).replace("'", "").replace("defenc", "defens").replace("centre", "center")
    plain = plain.replace("petroff", "petrov").replace("russian game", "petrovs defense")
    # Grünfeld is also written Gruenfeld, and Sämisch Saemisch.
    return " " + " ".join(re.findall("[a-z0-9]+", plain.replace("ue", "u").replace("ae", "a")))
