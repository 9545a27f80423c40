"""Small pictures of games' last positions. Unpacking a game is slow, so they fill in after the list shows."""

import asyncio
from collections import deque

import chess

from app.browser.dom import Element, fill, svg
from app.core.tasks import Slot
from app.drawing.sprite import piece_reference
from app.store.game_record import Summary
from app.ui.screen import AnyScreen


class Thumbnails:
    def __init__(self, screen: AnyScreen) -> None:
        self._screen = screen
        self._pictures: dict[Summary, Element] = {}
        self._waiting: deque[tuple[Summary, chess.Color]] = deque()
        self._drawing = Slot(screen.scope)

    def of(self, game: Summary, bottom: chess.Color) -> Element:
        if game not in self._pictures:
            self._pictures[game] = svg("svg.thumbnail", viewBox="0 0 8 8", aria_hidden=True)
            self._waiting.append((game, bottom))
            if not self._drawing.is_busy:
                self._drawing.start(self._draw_waiting())
        return self._pictures[game]

    async def _draw_waiting(self) -> None:
        while self._waiting:
            await asyncio.sleep(0)
            summary, bottom = self._waiting.popleft()
            if not self._pictures[summary].isConnected:  # a search has moved on
                del self._pictures[summary]
            elif game := await self._screen.app.library.load(summary.id):
                pieces = game.board.piece_map().items()
                fill(self._pictures[summary], *(_piece(piece, square, bottom) for square, piece in pieces))


def _piece(piece: chess.Piece, square: chess.Square, bottom: chess.Color) -> Element:
    file, rank = chess.square_file(square), chess.square_rank(square)
    x, y = (file, 7 - rank) if bottom == chess.WHITE else (7 - file, rank)
    return svg("use", href=piece_reference(piece), x=x, y=y, width=1, height=1)
