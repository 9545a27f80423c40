"""The opponent: its opening book, and how each level chooses a move.

A weak level errs in the two ways that people do. It cannot tell moves of similar worth apart, and it
overlooks moves when it looks ahead. It never picks a move that it sees to be much worse than another.
"""

import math
import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import chess

from app.engine.budget import MAX_DEPTH, UNLIMITED_NODES, Budget
from app.engine.core import Search, legal_moves, wins_at_least
from app.engine.notation import set_up, to_move
from app.engine.thinking import Candidate, Thinking
from app.openings.table import OpeningTable

DEFAULT_TABLE_MEGABYTES = 16
MAX_TABLE_MEGABYTES = 32


@dataclass(frozen=True)
class Style:
    """Depths up to `depth` are always searched; those up to `deepest`, while `nodes` last.

    `vagueness` is the most, in centipawns, by which whim can favour one move over another. `oversight`
    is how many plain replies in a thousand go unseen, and `inattention` the chance that a capture of its
    own does. An oversight above 1000 still matters to the replies that are easier to see than plain ones.
    `book_plies` is how long the book is followed. `complacency` is the share by which vagueness and
    oversight grow for each pawn of its lead, from the third to the sixth.
    """

    depth: int
    deepest: int
    nodes: int = UNLIMITED_NODES
    vagueness: int = 0
    oversight: int = 0
    inattention: float = 0
    book_plies: int = 0
    complacency: float = 0


FULL_STRENGTH = Style(MAX_DEPTH, MAX_DEPTH, book_plies=30)

STYLES = {
    "first-steps": Style(1, 1, vagueness=1700, oversight=3600, inattention=0.98, book_plies=0),
    "novice": Style(
        2, 3, 300, vagueness=360, oversight=1400, inattention=0.75, book_plies=2, complacency=0.15
    ),
    "easy": Style(3, 4, 1000, vagueness=160, oversight=360, inattention=0.5, book_plies=2, complacency=1),
    "casual": Style(4, 4, vagueness=170, oversight=280, inattention=0.15, book_plies=4, complacency=0.3),
    "medium": Style(5, 6, 3000, vagueness=175, oversight=175, book_plies=6),
    "club": Style(6, 6, vagueness=135, oversight=105, book_plies=10),
    "hard": Style(7, 8, 8000, vagueness=90, oversight=54, book_plies=16),
    "master": Style(8, MAX_DEPTH, 8500, vagueness=62, oversight=30, book_plies=20),
    "grandmaster": Style(8, MAX_DEPTH, 12_000, vagueness=35, oversight=12, book_plies=30),
    "champion": Style(8, MAX_DEPTH, 30_000, vagueness=14, oversight=3, book_plies=30),
    "legend": Style(8, MAX_DEPTH, 85_000, book_plies=30),
    "titan": Style(8, MAX_DEPTH, 320_000, book_plies=30),
    "max": FULL_STRENGTH,
}

_FORCED_MOVE_DEPTH = 8  # enough for a score
_FINISHING_DEPTH = 6
_DECISIVE_LEAD = 4  # in pawns
_RELAXING_LEADS = range(3, 7)
_PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_FREE_PAWN = 100
_FREE_PIECE = 300

_BOOK_MIN_GAMES = 5
_BOOK_MIN_SHARE = 0.03  # of the games with the most played move
_BOOK_MIN_SCORE = 0.4


class Opponent:
    def __init__(self, now: Callable[[], float], rng: random.Random) -> None:
        self._now = now
        self._rng = rng
        self._megabytes = DEFAULT_TABLE_MEGABYTES
        self._search: Search | None = None

    def forget(self, megabytes: int | None = None) -> None:
        """Drop all that earlier searches found, and perhaps choose another size for the table."""
        self._megabytes = megabytes or self._megabytes
        self._search = None

    def wake(self) -> Search:
        """Set up the tables now, so that the next move need not."""
        if self._search is None:
            self._search = Search(self._megabytes)
        return self._search

    def think(
        self,
        board: chess.Board,
        style: Style,
        budget: Budget,
        *,
        lines: int = 1,
        root_moves: Collection[chess.Move] = (),
    ) -> Thinking:
        """Begin to choose among the legal moves, of which there must be one. Drops any earlier thinking."""
        style = _adapted(style, board)
        search = self.wake()
        set_up(search.position, board)
        search.prepare(style.oversight, self._rng.getrandbits(62) if style.oversight else 0)
        candidates = []
        for packed in legal_moves(search.position):
            move = to_move(packed, chess960=board.chess960)
            if move in root_moves or not root_moves:
                candidates.append(Candidate(packed, self._liking(board, move, packed, style)))
        hurry = len(candidates) == 1 and not root_moves and budget.seconds < math.inf
        deepest = min(style.deepest, _FORCED_MOVE_DEPTH) if hurry else style.deepest
        own_budget = Budget(depth=deepest, effort=style.nodes, least_depth=style.depth)
        return Thinking(search, candidates, lines, own_budget.within(budget), self._now)

    def _liking(self, board: chess.Board, move: chess.Move, packed: int, style: Style) -> int:
        """A whim for a move, weaker for those that people seldom consider. None outweighs a seen capture."""
        vagueness = style.vagueness
        if not vagueness:
            return 0
        if _is_easy_to_miss(board, move) and self._rng.random() < style.inattention:
            return -2 * vagueness
        if board.is_capture(move) and wins_at_least(self.wake().position, packed, _FREE_PAWN):
            return vagueness * (3 if wins_at_least(self.wake().position, packed, _FREE_PIECE) else 1)
        return round(vagueness * _plausibility(board, move) * self._rng.random() ** 2)


def _is_easy_to_miss(board: chess.Board, move: chess.Move) -> bool:
    """A capture, but not of a queen, nor in reply to a check, a capture or a pawn's move."""
    victim = board.piece_type_at(move.to_square) if board.is_capture(move) else None
    return victim not in (None, chess.QUEEN) and board.halfmove_clock > 0 and not board.is_check()


def _plausibility(board: chess.Board, move: chess.Move) -> float:
    if board.is_castling(move) or board.is_capture(move):
        return 1.0
    if move.promotion not in (None, chess.QUEEN):
        return 0.0
    if board.piece_type_at(move.from_square) == chess.KING and board.queens:
        return 0.2
    if len(board.move_stack) >= 2 and board.move_stack[-2].from_square == move.to_square:
        return 0.2  # straight back to where it was
    advance = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
    return 0.6 if (advance < 0 if board.turn == chess.WHITE else advance > 0) else 1.0


def _adapted(style: Style, board: chess.Board) -> Style:
    """A weak player relaxes when ahead. Against no more than a minor piece and pawns, anyone finishes."""
    own, other = (
        {kind: value * len(board.pieces(kind, color)) for kind, value in _PIECE_VALUES.items()}
        for color in (board.turn, not board.turn)
    )
    lead = sum(own.values()) - sum(other.values())
    if lead >= _DECISIVE_LEAD and sum(other.values()) - other[chess.PAWN] <= _PIECE_VALUES[chess.BISHOP]:
        depth = max(style.depth, _FINISHING_DEPTH)
        return replace(style, depth=depth, deepest=max(style.deepest, depth), vagueness=0, oversight=0)
    slack = 1 + style.complacency * sum(lead >= pawns for pawns in _RELAXING_LEADS)
    return replace(style, vagueness=round(style.vagueness * slack), oversight=round(style.oversight * slack))


def book_move(table: OpeningTable, board: chess.Board, style: Style, rng: random.Random) -> chess.Move | None:
    """A move that masters play here and score well with. The popular ones come up most, but not always."""
    if board.chess960 or board.ply() >= style.book_plies:
        return None
    continuations = table.continuations(board)
    least = max(_BOOK_MIN_GAMES, _BOOK_MIN_SHARE * max((entry.games for entry in continuations), default=0))
    weights = {}
    for entry in continuations:
        points = (entry.white if board.turn == chess.WHITE else entry.black) + entry.draws / 2
        if entry.games >= least and points >= _BOOK_MIN_SCORE * entry.games:
            weights[entry.move] = points**0.75
    return rng.choices(list(weights), list(weights.values()))[0] if weights else None
