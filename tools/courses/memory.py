"""An engine whose answers are kept on disk, so that a second check searches only what has changed."""

import json
from pathlib import Path
from typing import Any

import chess
from chess.engine import Cp, Mate, PovScore

from app.uci.interface import Engine, Limit, Line, SearchResult


class RememberingEngine:
    def __init__(self, engine: Engine, path: Path) -> None:
        self._engine = engine
        self._path = path
        self._answers: dict[str, Any] = (
            dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}
        )
        self._new: list[str] = []

    @property
    def name(self) -> str:
        return self._engine.name

    async def search(self, board: chess.Board, limit: Limit, *, lines: int = 1, **_: Any) -> SearchResult:
        key = " ".join(map(str, (board.root().fen(), *board.move_stack, limit, lines)))
        if key not in self._answers:
            self._answers[key] = [
                [line.score.relative.score(), line.score.relative.mate(), " ".join(map(str, line.moves))]
                for line in (await self._engine.search(board, limit, lines=lines)).lines
            ]
            self._new.append(key)
        found = tuple(
            Line(
                PovScore(Cp(cp) if mate is None else Mate(mate), board.turn),
                tuple(map(chess.Move.from_uci, moves.split())),
                depth=0,
            )
            for cp, mate, moves in self._answers[key]
        )
        return SearchResult(found[0].moves[0] if found else None, found)

    def save(self) -> None:
        self._path.parent.mkdir(exist_ok=True)
        if self._new:
            with self._path.open("a", encoding="utf-8") as file:  # several checks may share it
                file.write("".join(f"{json.dumps([key, self._answers[key]])}\n" for key in self._new))
            self._new = []
