"""Writing a game in PGN's export format."""

import re
from collections.abc import Mapping

import chess
import chess.pgn

from app.pgn.tokens import result_of

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")
# A comment has no way to escape a brace.
_BRACES = str.maketrans("{}", "()")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"'})


def write_pgn(game: chess.pgn.Game) -> str:
    """The game with its seven standard tags, variations and annotations, and an empty line after it.

    Games can be joined as they are. `game` is not changed.
    """
    return game.accept(_Exporter(_tags(game))) + "\n\n"


def write_tags(tags: Mapping[str, str]) -> str:
    """One line for each, as they are."""
    return "".join(
        f'[{name} "{_CONTROL.sub(" ", value).translate(_ESCAPES)}"]\n' for name, value in tags.items()
    )


def _tags(game: chess.pgn.Game) -> chess.pgn.Headers:
    tags = chess.pgn.Headers()
    tags.update({name: _CONTROL.sub(" ", value) for name, value in game.headers.items()})
    tags["Result"] = result_of(tags["Result"]) or "*"
    end = game.end().board()
    if not any(end.legal_moves):
        tags["Result"] = end.result()
    start = game.board()
    if start.chess960:
        tags["Variant"] = "Chess960"
    if start.chess960 or "FEN" in tags:
        tags.update(SetUp="1", FEN=start.fen())
    else:
        tags.pop("SetUp", None)
    return tags


class _Exporter(chess.pgn.StringExporter):
    def __init__(self, tags: chess.pgn.Headers) -> None:
        super().__init__(columns=80)
        self._tags = tags
        self._early_nags: list[int] | None = []

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """The game's own tags give way to the completed ones."""

    def end_headers(self) -> None:
        for name, value in self._tags.items():
            super().visit_header(name, value)
        super().end_headers()

    def visit_comment(self, comment: str | list[str]) -> None:
        for text in [comment] if isinstance(comment, str) else comment:
            if cleaned := _CONTROL.sub(" ", text).translate(_BRACES).strip():
                super().visit_comment(cleaned)

    def begin_variation(self) -> chess.pgn.SkipType | None:
        self._early_nags = []
        return super().begin_variation()

    def visit_nag(self, nag: int) -> None:
        """A NAG before the first move of a line waits for that move: strict readers allow it nowhere else."""
        if self._early_nags is None:
            super().visit_nag(nag)
        else:
            self._early_nags.append(nag)

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        super().visit_move(board, move)
        for nag in self._early_nags or ():
            super().visit_nag(nag)
        self._early_nags = None

    def visit_result(self, result: str) -> None:
        super().visit_result(self._tags["Result"])
