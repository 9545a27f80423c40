"""The face of the compiled part. The build replaces this module, and ships none of those behind it."""

from app.engine.evaluation import Evaluator
from app.engine.exchange import wins_at_least
from app.engine.facts import (
    MOVE_FACTS,
    MOVE_ROWS,
    POSITION_FACTS,
    POSITION_ROWS,
    QUICK_FACTS,
    QUICK_ROWS,
    Facts,
)
from app.engine.intuition import FIRST_HEAD, FIRST_WIDTH, SECOND_HEAD, SECOND_WIDTH, Intuition
from app.engine.movegen import legal_moves, perft
from app.engine.moves import CASTLING, kind_of, origin_of, promotion_of, target_of
from app.engine.network import SCALE_STEPS
from app.engine.position import Position
from app.engine.scores import INFINITE, MATE, MATE_BOUND
from app.engine.search import Search
from app.engine.second_look import SHORTLIST

__all__ = [
    "CASTLING",
    "FIRST_HEAD",
    "FIRST_WIDTH",
    "INFINITE",
    "MATE",
    "MATE_BOUND",
    "MOVE_FACTS",
    "MOVE_ROWS",
    "POSITION_FACTS",
    "POSITION_ROWS",
    "QUICK_FACTS",
    "QUICK_ROWS",
    "SCALE_STEPS",
    "SECOND_HEAD",
    "SECOND_WIDTH",
    "SHORTLIST",
    "Evaluator",
    "Facts",
    "Intuition",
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
