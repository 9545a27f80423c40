"""The hard puzzles: a level of the ladder takes over a master's position, and walks into a long mate.

The level and the first guesses run in this process, which should have the compiled core.
"""

import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Sequence

import chess

from app.ai import FULL_STRENGTH, STYLES, Opponent, Style
from app.core.positions import after
from app.engine.budget import Budget
from app.engine.core import Position, legal_moves
from app.engine.notation import set_up, to_move
from app.engine.thinking import Candidate
from app.motifs.material import lead
from app.uci.interface import Engine, Limit
from tools.puzzles.checks import mate_by_checks
from tools.puzzles.solution import GAP, Solution, confirm, find_solution

_RUNG = "easy"
_SHORTEST_MATE, _LONGEST_MATE = 4, 6  # moves
_SHORTEST_LINE = 5  # plies; a quiet move may mate sooner than the checks do
_TRIES = 3
_MOST_REMOVED = 2
_SCOUTING = Budget(nodes=3_000)
_DRAFT = Limit(nodes=5_000)
_HOPELESS = -200  # centipawns
_LEAST_LEAD = 2  # pawns, for the defender


def is_pressed(board: chess.Board) -> bool:
    """Whether the opponent has a queen, and two men that bear on the squares around the mover's king."""
    attackers = 0
    for square in chess.scan_reversed(chess.BB_KING_ATTACKS[board.king(board.turn) or 0]):
        attackers |= board.attackers_mask(not board.turn, square)
    return attackers.bit_count() > 1 and bool(board.queens & board.occupied_co[not board.turn])


def fatal_moves(board: chess.Board) -> dict[chess.Move, int]:
    """The moves that allow a long mate by checks, each with the length of that mate."""
    set_up(position := Position(), after(board, ()))
    lengths = {}
    for move in legal_moves(position):
        position.make(move)
        if (length := mate_by_checks(position, _LONGEST_MATE) or 0) >= _SHORTEST_MATE:
            lengths[to_move(move, chess960=False)] = length
        position.unmake(move)
    return lengths


def without_a_piece(board: chess.Board) -> Iterator[chess.Board]:
    """The position less a rook or a minor piece of the attacker's, the farthest from the king first."""
    king = board.king(board.turn) or 0
    pieces = board.occupied_co[not board.turn] & (board.rooks | board.bishops | board.knights)
    for square in sorted(chess.scan_forward(pieces), key=lambda each: -chess.square_distance(each, king)):
        poorer = board.copy(stack=False)
        poorer.remove_piece_at(square)
        poorer.castling_rights = poorer.clean_castling_rights()
        if poorer.is_valid():
            yield poorer


class CombinationMiner:
    def __init__(self, judge: Engine, chance: random.Random) -> None:
        self._judge = judge
        self._rung, self._scout = (Opponent(time.perf_counter, chance) for _ in range(2))
        self.counts: Counter[str] = Counter()

    async def mine(self, game: Sequence[str]) -> AsyncIterator[tuple[str, Solution, str]]:
        """At most one puzzle: its position, its line, and the level that made the mistake."""
        board = chess.Board()
        for san in game:
            if is_pressed(board) and lead(board, board.turn) >= -_LEAST_LEAD:
                for position, fatal in _versions(board):
                    if solution := await self._puzzle_from(position, fatal):
                        self.counts["found"] += 1
                        yield position.fen(), solution, _RUNG
                        return
            board.push_san(san)

    async def _puzzle_from(self, board: chess.Board, fatal: dict[chess.Move, int]) -> Solution | None:
        defences = [move for move in board.legal_moves if move not in fatal]
        if lead(board, board.turn) < _LEAST_LEAD or not defences:
            return None
        if self._best(self._scout, board, FULL_STRENGTH, defences).score < _HOPELESS:
            return None
        for mistake in self._mistakes(board, fatal):
            self.counts["drafted"] += 1
            draft = await find_solution(self._judge, after(board, [mistake]), _DRAFT, GAP)
            if draft and len(draft.moves) >= _SHORTEST_LINE:
                self.counts["judged"] += 1
                return await confirm(self._judge, board, mistake, draft)
        return None

    def _mistakes(self, board: chess.Board, fatal: dict[chess.Move, int]) -> list[chess.Move]:
        """The fatal moves that the level's whims could make it play, the longest mates first."""
        style = STYLES[_RUNG]
        least = self._best(self._rung, board, style).score
        thinking = self._rung.think(board, style, Budget(), lines=2 * _TRIES, root_moves=fatal)
        thinking.finish()
        moves = [to_move(each.move, chess960=False) for each in thinking.best_lines if each.score >= least]
        return sorted(moves, key=fatal.__getitem__, reverse=True)[:_TRIES]

    def _best(
        self, engine: Opponent, board: chess.Board, style: Style, among: Collection[chess.Move] = ()
    ) -> Candidate:
        return engine.think(board, style, _SCOUTING, root_moves=among).finish()


def _versions(board: chess.Board) -> Iterator[tuple[chess.Board, dict[chess.Move, int]]]:
    """The position with its fatal moves, and then the same less an idle piece of the attacker's, and two.

    An attack that mates mostly wins in other ways too, unless the attacker is far behind.
    """
    candidates: Iterator[chess.Board] = iter([board])
    for _ in range(1 + _MOST_REMOVED):
        version = next(((each, fatal) for each in candidates if (fatal := fatal_moves(each))), None)
        if version is None:
            return
        yield version
        candidates = without_a_piece(version[0])
