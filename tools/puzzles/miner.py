"""From a game to puzzles, through filters that each cost more than the last."""

import itertools
import random
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import chess

from app.core.positions import after
from app.core.scores import win_percent
from app.motifs.material import lead as material_lead
from app.uci.interface import Engine, Limit, Line
from tools.puzzles.leads import LEADS, Survey, chases, raids
from tools.puzzles.mistakes import detours, is_plausible
from tools.puzzles.solution import (
    GAP,
    GLANCE,
    WINNING_CENTIPAWNS,
    Solution,
    Verdict,
    confirm,
    find_solution,
    judge,
)

PLAYED = "played"  # a lead for the ladder's own games: the move that the weak level chose

_BROAD_LEADS = {PLAYED, "greed", "mate"}  # they seldom come to anything, so the scout drafts their lines too
_QUIET_LEADS = {"trap", "pin"}  # a shallow search prunes their first move away, so the scout is not asked

_FIRST_PLY = 12
_PLIES_APART = 20  # two puzzles from one game must not look alike
_LOPSIDED = 7  # pawns ahead, beyond which no tactic turns the game

_SCOUTING = Limit(depth=5)
_PROMISING = 67  # win% for the solver
_SCOUT_GAP = 24
_SPARES_A_PIECE = 540  # centipawns: such a tactic still wins for a solver who is a piece down
_NEEDS_A_PIECE = 200  # such a second best still wins for one who is only a pawn down
_SHARE_OF_ONE_MOVERS = 0.12  # they turn up far more often than the set needs them


class _Patience(NamedTuple):
    mistakes: int  # tried for one lead in one position
    margin: int  # centipawns between best move and second, from which detours are worth trying
    detours: int
    wanderings: int


def _patience(lead: str) -> _Patience:
    """The rarest theme gets the most."""
    return _Patience(8, 240, 12, 24) if lead == "trap" else _Patience(2, 350, 2, 1)


class Miner:
    """`scout` makes the many quick guesses. Only what `judge` confirms is kept."""

    def __init__(self, scout: Engine, judge: Engine, leads: Sequence[str], chance: random.Random) -> None:
        self._scout = scout
        self._judge = judge
        self._leads = leads
        self._chance = chance
        self.counts: Counter[str] = Counter()

    async def mine(self, game: Iterable[str]) -> AsyncIterator[tuple[str, Solution, str]]:
        """The position, line and lead of each puzzle. Only `PLAYED` takes a mistake from the game itself."""
        board = chess.Board()
        tried: Counter[chess.Move] = Counter()
        ahead, next_ply = 0, _FIRST_PLY
        for ply, san in enumerate(game):
            if not board.queens and self._leads == ["trap"]:
                break
            played = board.parse_san(san)
            # A second-best move must be clearly worse, which it hardly is for a solver who starts ahead.
            if ply >= next_ply and 0 <= ahead <= _LOPSIDED:
                for position, lead, mistake in self._suspects(Survey(board, ahead), played, tried):
                    self.counts[f"{lead} tried"] += 1
                    if found := await self._follow(lead, position, mistake):
                        self.counts[f"{lead} found"] += 1
                        yield *found, lead
                        next_ply = ply + _PLIES_APART
                        break
            board.push(played)
            ahead = material_lead(board, board.turn) if "x" in san or "=" in san else -ahead

    def _suspects(
        self, survey: Survey, played: chess.Move, tried: Counter[chess.Move]
    ) -> Iterator[tuple[chess.Board, str, chess.Move]]:
        def is_fresh(move: chess.Move) -> bool:
            tried[move] += 1  # a move stays possible for many turns, and mostly for the same reason
            return move != played and tried[move] % 4 == 1

        board = survey.board
        for lead in self._leads:
            for move in [played] if lead == PLAYED else self._plausible(lead, survey, is_fresh):
                yield board, lead, move
        for raid in list(filter(is_fresh, raids(survey))) if "trap" in self._leads else ():
            raided = after(board, [raid])
            for chase in list(chases(raided, raid.to_square)):
                position = raided.copy()
                position.push(chase)
                for move in self._plausible("trap", Survey(position, survey.ahead + 1), lambda move: True):
                    yield position, "trap", move

    def _plausible(
        self, lead: str, survey: Survey, is_fresh: Callable[[chess.Move], bool]
    ) -> Iterator[chess.Move]:
        """A few of a lead's moves, captures first."""
        board, moves = survey.board, list(LEADS[lead](survey))
        self._chance.shuffle(moves)
        moves.sort(key=board.is_capture, reverse=True)
        fitting = (
            move for move in moves if is_fresh(move) and board.is_legal(move) and is_plausible(board, move)
        )
        return itertools.islice(fitting, _patience(lead).mistakes)

    async def _follow(
        self, lead: str, board: chess.Board, mistake: chess.Move
    ) -> tuple[str, Solution] | None:
        start = after(board, [mistake])
        if start.is_game_over():
            return None
        wants_one_mover = lead in _BROAD_LEADS and self._chance.random() < _SHARE_OF_ONE_MOVERS
        if lead not in _QUIET_LEADS:
            line = (await self._scout.search(start, _SCOUTING)).lines[0]
            if not _is_promising(start, line, wants_one_mover):
                return None
        if lead in _BROAD_LEADS:
            draft = await find_solution(self._scout, start, GLANCE, _SCOUT_GAP)
            if draft and (len(draft.moves) > 1 or wants_one_mover):
                return await self._confirm(board, mistake, draft)
            return None
        verdict = await judge(self._judge, start, GLANCE)
        direct = [board] if verdict.is_clear(GAP) else []
        for position in itertools.chain(direct, self._detours(lead, board, mistake, verdict)):
            self.counts[f"{lead} drafted"] += 1
            draft = await find_solution(self._judge, after(position, [mistake]), GLANCE, GAP, longest=5)
            if draft and len(draft.moves) > 1:
                found = await self._confirm(position, mistake, draft)
                if found or lead not in _QUIET_LEADS:
                    return found
        return None

    def _detours(
        self, lead: str, board: chess.Board, mistake: chess.Move, verdict: Verdict
    ) -> Iterable[chess.Board]:
        """Positions like this one with the solver further behind, if the tactic would still win there."""
        best, second = (
            score.score(mate_score=1000) for score in (verdict.best.score.relative, verdict.second)
        )
        _, margin, tries, wanderings = _patience(lead)
        if best - second < margin or best < 2 * WINNING_CENTIPAWNS or verdict.best.score.is_mate():
            return
        before = board.copy(stack=1)
        last = before.pop()
        for pawns in _giveaways(best, second):
            positions = (
                position
                for position in detours(before, last, pawns, self._chance, wanderings=wanderings)
                if position.is_legal(mistake)
                and mistake in list(LEADS[lead](Survey(position, pawns)))
                and is_plausible(position, mistake)
                and after(position, [mistake]).is_legal(verdict.best.moves[0])
            )
            yield from itertools.islice(positions, tries)

    async def _confirm(
        self, board: chess.Board, mistake: chess.Move, draft: Solution
    ) -> tuple[str, Solution] | None:
        self.counts["judged"] += 1
        solution = await confirm(self._judge, board, mistake, draft)
        return (board.fen(), solution) if solution else None


def _is_promising(start: chess.Board, line: Line, wants_one_mover: bool) -> bool:
    """Whether a line mates, or wins by a capture that comes after its first move."""
    if win_percent(line.score.relative) < _PROMISING:
        return False
    if mate := line.score.relative.mate():
        return mate > 1 or wants_one_mover
    position = start.copy(stack=False)
    for ply, move in enumerate(line.moves[:5]):
        if ply % 2 == 0 and (ply or wants_one_mover) and (position.is_capture(move) or move.promotion):
            return True
        position.push(move)
    return False


def _giveaways(best: int, second: int) -> Iterator[int]:
    """What the solver might lose first, in pawns: enough to spoil the second best, but not the best."""
    if best > _SPARES_A_PIECE:
        yield 3
    if second < _NEEDS_A_PIECE:
        yield 1
