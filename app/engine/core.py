"""The face of the compiled part. The build replaces this module, and ships none of those behind it."""

from app.engine.evaluation import Evaluator
from app.engine.exchange import wins_at_least
from app.engine.intuition import NETWORK_BYTES, NETWORK_HEAD, NETWORK_WIDTH, SCALE_STEPS, Intuition
from app.engine.move_facts import MOVE_FACTS, MOVE_ROWS, POSITION_FACTS, POSITION_ROWS, MoveFacts
from app.engine.movegen import legal_moves, perft
from app.engine.moves import CASTLING, kind_of, origin_of, promotion_of, target_of
from app.engine.position import Position
from app.engine.scores import INFINITE, MATE, MATE_BOUND
from app.engine.search import Search

__all__ = [
    "CASTLING",
    "INFINITE",
    "MATE",
    "MATE_BOUND",
    "MOVE_FACTS",
    "MOVE_ROWS",
    "NETWORK_BYTES",
    "NETWORK_HEAD",
    "NETWORK_WIDTH",
    "POSITION_FACTS",
    "POSITION_ROWS",
    "SCALE_STEPS",
    "Evaluator",
    "Intuition",
    "MoveFacts",
    "Position",
    "Search",
    "kind_of",
    "legal_moves",
    "origin_of",
    "perft",
    "promotion_of",
    "target_of",
    "wins_at_least",
]
