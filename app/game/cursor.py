"""A line of moves, and the place in it that is shown."""

from collections.abc import Sequence

import chess


class Cursor:
    """`board` is the position after `ply` moves of `line`, with its history.

    It is replaced, never changed, so it may be kept; treat it as read-only.
    """

    def __init__(self, start: chess.Board) -> None:
        self.reset(start)

    def reset(self, start: chess.Board) -> None:
        self.start = self.board = start.copy(stack=False)
        self.line: list[chess.Move] = []
        self._sans: list[str] = []

    @property
    def ply(self) -> int:
        return len(self.board.move_stack)

    @property
    def at_start(self) -> bool:
        return self.ply == 0

    @property
    def at_end(self) -> bool:
        return self.ply == len(self.line)

    @property
    def sans(self) -> Sequence[str]:
        """The whole line in SAN."""
        if len(self._sans) < len(self.line):
            position = self._position(len(self._sans), shared=self.ply)
            self._sans += map(position.san_and_push, self.line[len(self._sans) :])
        return self._sans

    def seek(self, ply: int) -> None:
        """Show the position after so many moves, or the nearest that there is."""
        self.set_line(self.line, ply)

    def set_line(self, moves: Sequence[chess.Move], ply: int | None = None, sans: Sequence[str] = ()) -> None:
        """Follow other legal moves from the same start, by default to their end. `sans` spares the work."""
        pairs = enumerate(zip(self.line, moves, strict=False))
        shared = next((index for index, (old, new) in pairs if old != new), min(len(self.line), len(moves)))
        self.line, self._sans = list(moves), list(sans) or self._sans[:shared]
        ply = len(moves) if ply is None else max(0, min(ply, len(moves)))
        if not ply == self.ply <= shared:
            self.board = self._position(ply, shared=shared)

    def _position(self, ply: int, *, shared: int) -> chess.Board:
        """`shared` is how far the moves on `board` are those of `line`."""
        position = self.board.copy()
        while len(position.move_stack) > min(ply, shared):
            position.pop()
        for move in self.line[len(position.move_stack) : ply]:
            position.push(move)
        return position
