"""A browser tab with no browser: the services over memory, for `async def` tests of the controllers."""

import asyncio
import itertools
import random

import chess
from chess.engine import Cp, Mate, PovScore

from app.controllers.device import Platform
from app.controllers.services import Services
from app.core.material import balance
from app.core.tabs import OneBrowser
from app.core.tasks import Scope
from app.library.importing import Importer
from app.openings.names import Opening, pack_names
from app.openings.table import pack_table, position_key
from app.pgn import read_pgn
from app.store.backend import MemoryBackend, MemoryDatabase
from app.store.profiles import Store
from app.store.records import PREFIX, Records
from app.train.puzzle import write_puzzles
from app.uci.interface import Line, SearchResult
from app.uci.pool import EnginePool
from tests.games import NOW
from tests.train.examples import FORK, PIN, SKEWER, TWO_MATES
from tools.courses.files import pack_courses
from tools.paths import DATA

_after_e4 = chess.Board()
_after_e4.push_san("e4")
ASSETS = {
    "opening-names": pack_names(
        [(position_key(_after_e4), Opening("B00", "King's Pawn: Main", (_after_e4.peek(),)))]
    ),
    "openings": pack_table({}),
    "amateur-openings": pack_table({}),
    "courses": pack_courses(),
    "puzzles": write_puzzles([FORK, PIN, SKEWER, TWO_MATES]).encode(),
}
_seeds = itertools.count()


class MateSeer:
    """An engine that sees mates in one and nothing else. Each search takes `seconds`, one at a time."""

    name = "Mates in one"

    def __init__(self, seconds=0.1):
        self.seconds = seconds
        self.searched = []
        self.before_search = lambda: None
        self._turn = asyncio.Lock()

    def start(self):
        pass

    async def search(self, board, limit, *, root_moves=(), **_):
        async with self._turn:
            await asyncio.sleep(self.seconds)
        self.before_search()
        self.searched.append(board.fen())
        moves = list(root_moves or board.legal_moves)
        mates = [move for move in moves if board.gives_check(move) and board.san(move).endswith("#")]
        score = PovScore(Mate(1), board.turn) if mates else self.score(board)
        line = Line(score, ((mates or moves)[0],), 1)
        return SearchResult(line.moves[0], (line,))

    async def move_odds(self, board, rating):
        return {move: 1 / board.legal_moves.count() for move in board.legal_moves}

    def score(self, board):
        return PovScore(Cp(0), board.turn)


class MaterialCounter(MateSeer):
    def score(self, board):
        return PovScore(Cp(100 * balance(board)), chess.WHITE)


class _SharedBackend(MemoryBackend):
    """As localStorage does, it tells the other tabs a moment later."""

    def __init__(self, items, tabs):
        super().__init__(items)
        self.tabs = tabs

    def set(self, key, text):
        super().set(key, text)
        self._tell(key)

    def remove(self, key):
        super().remove(key)
        self._tell(key)

    def _tell(self, key):
        for tab in self.tabs:
            if tab.backend is not self:
                asyncio.get_running_loop().call_soon(
                    tab.store.records.changed_elsewhere.emit, key.removeprefix(PREFIX)
                )


async def _load_asset(name):
    return ASSETS[name]


class Tab(Services):
    """`Tab(*games)` has them in its library, the last as the current one. `beside` shares storage."""

    def __init__(self, *games, beside=None, analysts=1, clock=None, **settings):
        loop = asyncio.get_running_loop()
        self.backend = _SharedBackend(*((beside.backend.items, beside.backend.tabs) if beside else ({}, [])))
        self.database = MemoryDatabase(beside and beside.database)
        self.engines = [MateSeer() for _ in range(analysts)]
        rng = random.Random(next(_seeds))
        store = Store(Records(self.backend), clock or (lambda: NOW + 100 + loop.time()), rng, self.database)
        tabs = beside.platform.tabs if isinstance(beside, Tab) else OneBrowser()
        super().__init__(
            Platform(
                store, MaterialCounter(), EnginePool(self.engines), _load_asset, loop.time, rng, tabs=tabs
            )
        )
        self.backend.tabs.append(self)
        self.notices = []
        self.noticed.connect(self.notices.append)
        self.screen = Scope()
        for game in games:
            self.library.save(game)
            self.profile.document("session").set("game", game.id)
        if settings:
            self.profile.document("settings").update(settings)

    def enter(self):
        """Leave the screen, and give the scope of the next."""
        self.screen.close()
        self.screen = Scope()
        return self.screen

    def reloaded(self):
        self.page_closing.emit()
        self.backend.tabs.remove(self)
        # A closed page runs nothing more.
        kept, self.backend.items, tabs, self.backend.tabs = (
            self.backend.items,
            dict(self.backend.items),
            self.backend.tabs,
            [],
        )
        self.screen.close()
        return Tab(beside=_Storage(_SharedBackend(kept, tabs), self.database))

    @property
    def said(self):
        return " ".join(notice.text for notice in self.notices)

    async def add_pgn(self, moves, white="?", black="?", result="1-0"):
        text = f'[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n\n{moves} {result}'
        game, _ = await Importer(self.library).add_tree(read_pgn(text).games[0])
        return game


class _Storage:
    def __init__(self, backend, database):
        self.backend, self.database = backend, database


async def wait(seconds=30):
    await asyncio.sleep(seconds)


def play(board, sans):
    """Make moves on a `BoardState` as a person does: by pressing two squares."""
    for san in sans.split():
        move = board.position.parse_san(san)
        press(board, move.uci()[:2], move.uci()[2:4])
        if move.promotion:
            board.input.promote(move.promotion)


def press(board, *names):
    for square in map(chess.parse_square, names):
        if board.input.press(square):
            board.input.release(square)


async def load_openings(name):
    """The real tables, for `OpeningData`."""
    return ASSETS[name] if name == "opening-names" else (DATA / f"{name}.bin").read_bytes()
