"""The opponent: its opening book, and how each level chooses a move.

A level plays as a person does. Moves come to mind in an order drawn from the model of human play, and it
makes the first in which it notices no flaw. The worse a move is, the likelier that is to be noticed.
"""

import itertools
import math
import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import chess

from app.engine.budget import MAX_DEPTH, UNLIMITED_NODES, Budget
from app.engine.core import MATE, Search, legal_moves
from app.engine.notation import set_up, to_move
from app.engine.thinking import Candidate, Impulse, Thinking
from app.human.model import shipped_model
from app.levels import LEVELS
from app.openings.table import Continuation, OpeningTable

DEFAULT_TABLE_MEGABYTES = 16
MAX_TABLE_MEGABYTES = 32


@dataclass(frozen=True)
class Style:
    """Depths up to `depth` are always searched; those up to `deepest`, while `nodes` last.

    Moves come to mind as they do to people rated `imitates`; with 0, the search's best is played. Their odds
    are raised to the power `focus`. A flaw that costs `blindness` points of winning chance is missed about
    one time in three. `book_plies` is how long the masters' book is followed.
    """

    depth: int
    deepest: int
    nodes: int = UNLIMITED_NODES
    imitates: int = 0
    focus: float = 1
    blindness: float = 0
    book_plies: int = 0


FULL_STRENGTH = Style(MAX_DEPTH, MAX_DEPTH, book_plies=30)

STYLES = {
    "first-steps": Style(1, 1, imitates=500, focus=0.68, blindness=1000),
    "novice": Style(2, 3, 300, imitates=700, focus=0.82, blindness=600),
    "easy": Style(3, 4, 1000, imitates=1050, focus=1.0, blindness=400),
    "casual": Style(4, 4, imitates=1250, focus=1.12, blindness=120),
    "medium": Style(5, 6, 3000, imitates=1500, focus=1.25, blindness=55),
    "club": Style(6, 6, imitates=1800, focus=1.25, blindness=30),
    "hard": Style(7, 8, 8000, imitates=2100, focus=1.3, blindness=15),
    "master": Style(8, MAX_DEPTH, 9000, imitates=2300, focus=1.3, blindness=5.5, book_plies=20),
    "grandmaster": Style(8, MAX_DEPTH, 14_000, imitates=2500, focus=1.3, blindness=2, book_plies=30),
    "champion": Style(8, MAX_DEPTH, 20_000, book_plies=30),
    "legend": Style(8, MAX_DEPTH, 58_000, book_plies=30),
    "titan": Style(8, MAX_DEPTH, 220_000, book_plies=30),
    "max": FULL_STRENGTH,
}
STYLES_BY_RATING = {level.rating: STYLES[level.id] for level in LEVELS if level.id in STYLES}

_FORCED_MOVE_DEPTH = 8  # enough for a score
_FINISHING_DEPTH = 6
_DECISIVE_LEAD = 4  # in pawns
_AIMLESS_PLIES = 12  # with no capture and no pawn's move
_PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}

_VARIED_PLIES = 10  # so long, odds are not sharpened, or sidelines and traps would hardly ever be met
_TYPICAL_RATING = 1500  # of the amateurs in the table
_TRUST = 8  # the model counts for as much as so many games
_UNTHINKABLE = 0.02  # of the likeliest move's odds
_OBVIOUS_CAPTURES = {chess.KNIGHT: 0.7, chess.BISHOP: 0.7, chess.ROOK: 0.6, chess.QUEEN: 0.2}  # least odds
_WIN_CURVE = 0.00368208  # as in app/core/scores.py
_DECIDED = 1000  # centipawns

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
        usual: Sequence[Continuation] = (),
    ) -> Thinking:
        """Begin to choose among the legal moves, of which there must be one. Drops any earlier thinking.

        `usual` is what amateurs have played in this position.
        """
        style = _adapted(style, board)
        search = self.wake()
        set_up(search.position, board)
        search.prepare()
        candidates = [
            Candidate(move)
            for move in legal_moves(search.position)
            if not root_moves or to_move(move, chess960=board.chess960) in root_moves
        ]
        hurry = len(candidates) == 1 and not root_moves and budget.seconds < math.inf
        deepest = min(style.deepest, _FORCED_MOVE_DEPTH) if hurry else style.deepest
        own_budget = Budget(depth=deepest, effort=style.nodes, least_depth=style.depth)
        impulses = self._impulses(board, style, candidates, usual) if style.imitates else ()
        return Thinking(search, candidates, lines, own_budget.within(budget), self._now, impulses)

    def _impulses(
        self, board: chess.Board, style: Style, candidates: list[Candidate], usual: Sequence[Continuation]
    ) -> list[Impulse]:
        odds = _odds(board, style.imitates, usual)
        least = _UNTHINKABLE * max(odds[candidate.move] for candidate in candidates)
        focus = min(1, style.focus) if board.ply() < _VARIED_PLIES else style.focus
        # Sorting by a random wait draws them one after another, each by its weight.
        order = sorted(
            (candidate for candidate in candidates if odds[candidate.move] >= least),
            key=lambda candidate: self._rng.expovariate(odds[candidate.move] ** focus),
        )
        order.sort(key=lambda candidate: not self._is_obvious(candidate.move, odds[candidate.move]))
        return [
            Impulse(candidate, partial(_bar, style.depth, style.blindness * self._rng.expovariate(1)))
            for candidate in order
        ]

    def _is_obvious(self, move: int, odds: float) -> bool:
        """Such a capture always comes to mind first."""
        return odds >= _OBVIOUS_CAPTURES.get(self.wake().position.victim(move), math.inf)


def _odds(board: chess.Board, rating: int, usual: Sequence[Continuation]) -> dict[int, float]:
    """The games know traps that the model does not, and the model knows how the rating changes the choice."""
    model = shipped_model().load(board)
    odds = model.odds(rating)
    if not usual:
        return odds
    typical, games = model.odds(_TYPICAL_RATING), {entry.move: entry.games for entry in usual}
    weights = {
        move: share * (_TRUST + games.get(to_move(move, chess960=False), 0) / typical[move])
        for move, share in odds.items()
    }
    total = sum(weights.values())
    return {move: weight / total for move, weight in weights.items()}


def _bar(depth: int, unnoticed: float, best: int) -> int:
    """The score that is `unnoticed` points of winning chance below the best. A short mate is never missed."""
    if best >= MATE - max(1, depth // 2):
        return best - 1
    chance = _chance(max(-_DECIDED, min(best, _DECIDED))) - unnoticed / 100
    return round(math.log(chance / (1 - chance)) / _WIN_CURVE) if chance > _chance(-_DECIDED) else -MATE


def _chance(centipawns: int) -> float:
    return 1 / (1 + math.exp(-_WIN_CURVE * centipawns))


def _adapted(style: Style, board: chess.Board) -> Style:
    """Anyone finishes a won game: against at most a minor piece and pawns, or once it drifts."""
    own, other = (
        {kind: value * len(board.pieces(kind, color)) for kind, value in _PIECE_VALUES.items()}
        for color in (board.turn, not board.turn)
    )
    if sum(own.values()) - sum(other.values()) < _DECISIVE_LEAD:
        return style
    is_stripped = sum(other.values()) - other[chess.PAWN] <= _PIECE_VALUES[chess.BISHOP]
    if is_stripped or board.halfmove_clock >= _AIMLESS_PLIES or board.is_repetition(2):
        depth = max(style.depth, _FINISHING_DEPTH)
        return replace(style, depth=depth, deepest=max(style.deepest, depth), imitates=0)
    return style


def style_for(rating: int) -> Style:
    """The nearest level's style. Between two levels that imitate people, it takes after both."""
    nearest = STYLES_BY_RATING[min(STYLES_BY_RATING, key=lambda own: abs(own - rating))]
    for (low, weaker), (high, stronger) in itertools.pairwise(STYLES_BY_RATING.items()):
        if low < rating < high and stronger.imitates:
            share = (rating - low) / (high - low)
            return replace(
                nearest,
                imitates=round(weaker.imitates + share * (stronger.imitates - weaker.imitates)),
                focus=weaker.focus + share * (stronger.focus - weaker.focus),
                blindness=weaker.blindness * (stronger.blindness / weaker.blindness) ** share,
            )
    return nearest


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
