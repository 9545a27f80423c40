import asyncio

import chess

from app.uci.fallback import FallbackEngine
from app.uci.interface import EngineError, Limit, SearchResult


class Fake:
    def __init__(self, name, *, broken):
        self.name, self.broken, self.asked = name, broken, 0

    async def search(self, board, limit, **options):
        self.asked += 1
        if self.broken:
            raise EngineError("cannot load")
        return SearchResult(next(iter(board.legal_moves)), ())


def test_the_stand_in_takes_over_for_good_and_that_is_said_once():
    preferred, said = Fake("first", broken=True), []
    engine = FallbackEngine(preferred, Fake("second", broken=False))
    engine.fell_back.connect(lambda: said.append(engine.name))
    for _ in range(2):
        assert asyncio.run(engine.search(chess.Board(), Limit(depth=1))).move
    assert (said, preferred.asked) == (["second"], 1)
