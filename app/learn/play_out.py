"""An ending that is played against the analyst, until the goal is reached or a move spoils it."""

from collections.abc import Sequence

import chess
from chess.engine import Cp, PovScore

from app.core.material import balance
from app.core.positions import after, continued, relative_rank
from app.core.scores import centipawns
from app.game.goals import Goal
from app.learn.course import CourseError
from app.learn.placements import Placement
from app.learn.solved_chapters import Remarked
from app.motifs.endings import is_lone_pawn
from app.review import Phase, ReviewedMove
from app.review.evaluation import CAREFUL, DEEP, Evaluation, evaluate
from app.review.one_move import explained
from app.train.exercise import Judgement
from app.uci.interface import Engine, EngineError, Limit, Line
from app.wording.lessons import OUT_OF_MOVES
from app.wording.verdicts import refutation

MOVES_TO_HOLD = 15

_GLANCE = Limit(depth=18, nodes=100_000)
_SECOND_LOOK = Limit(depth=30, nodes=600_000)
# In centipawns. Drawn endings score near 0 and won ones far above; between these two, look again.
_PLAINLY_DRAWN, _DECISIVE, _PLAINLY_WON = 50, 150, 300
_WINNING_GAIN = 4  # in pawns: a rook for a pawn
_TRIES_COMPARED = 4


def _is_drawn(board: chess.Board) -> bool:
    return (
        board.is_stalemate()
        or board.is_insufficient_material()
        or board.is_repetition(3)
        or board.is_fifty_moves()
    )


class PlayOut:
    """Await `prepare` before the first move."""

    has_alternatives = True
    mistake = None

    def __init__(self, analyst: Engine, goal: Goal, placement: Placement, move_limit: int | None) -> None:
        self._analyst = analyst
        self._goal = goal
        self._advice: dict[str, chess.Move] = {}  # by EPD
        self.start, self.solver = placement.start, placement.solver
        self.lead_in: tuple[chess.Move, ...] = ()
        self.move_limit = move_limit or (MOVES_TO_HOLD if goal is Goal.DRAW else None)

    async def prepare(self) -> None:
        """Raises `EngineError`, and `CourseError` if there is nothing to play."""
        if self.start.turn != self.solver and not self.start.is_game_over():
            self.lead_in = (await self._line(self.start, _GLANCE)).moves[:1]
        board = continued(self.start, self.lead_in)
        if board.is_game_over():
            raise CourseError("The game is already over in this position.")
        self._advice[board.epd()] = (await self._line(board, _GLANCE)).moves[0]

    def moves_made(self, board: chess.Board) -> int:
        return (len(board.move_stack) - len(self.lead_in) + 1) // 2

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        position = continued(board, [move])
        if position.is_checkmate() or (self._goal is Goal.DRAW and _is_drawn(position)):
            return Judgement(True, is_finished=True)
        if _is_drawn(position):
            return await self._spoilt(board, move, Evaluation(Cp(0), (), DEEP))
        line = await self._verdict(position)
        if not self._keeps_result(line):
            return await self._spoilt(board, move, Evaluation(line.score.relative, line.moves, DEEP))
        if self._goal is Goal.PROMOTE and move.promotion:
            return Judgement(True, is_finished=True)
        if self._goal is Goal.DRAW:
            line = await self._most_testing(position, line)
        reply = line.moves[:1]
        later = continued(position, reply)
        is_last = self.moves_made(position) == self.move_limit
        if self._is_reached(later, line) or (is_last and self._goal is Goal.DRAW):
            return Judgement(True, reply, is_finished=True)
        if _is_drawn(later):
            return await self._spoilt(board, move, Evaluation(Cp(0), reply, DEEP))
        if is_last:
            return Remarked(False, remark=OUT_OF_MOVES)
        plan = line.moves[1:] or (await self._line(later, _GLANCE)).moves
        self._advice[later.epd()] = plan[0]
        return Judgement(True, reply)

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        """Only the next move is known."""
        return [self._advice[board.epd()]] if board.epd() in self._advice else []

    async def _line(self, board: chess.Board, limit: Limit) -> Line:
        if is_lone_pawn(board):
            exact = await evaluate(self._analyst, board, CAREFUL)
            return Line(PovScore(exact.score, board.turn), exact.line, 0)
        if not (lines := (await self._analyst.search(board, limit)).lines):
            raise EngineError("The engine gave no line.")
        return lines[0]

    async def _verdict(self, position: chess.Board) -> Line:
        """Nobody is stopped, or let off, on a glance that leaves doubt."""
        line = await self._line(position, _GLANCE)
        score = centipawns(line.score.pov(self.solver))
        is_plain = score >= (-_PLAINLY_DRAWN if self._goal is Goal.DRAW else _PLAINLY_WON)
        return line if is_plain else await self._line(position, _SECOND_LOOK)

    def _keeps_result(self, line: Line) -> bool:
        score = centipawns(line.score.pov(self.solver))
        return score > -_DECISIVE if self._goal is Goal.DRAW else score >= _DECISIVE

    def _lead(self, board: chess.Board) -> int:
        return balance(board) * (1 if self.solver else -1)

    def _is_reached(self, board: chess.Board, line: Line) -> bool:
        """`board` has the first move of `line` on it."""
        own, others = board.occupied_co[self.solver], board.occupied_co[not self.solver] & ~board.kings
        if self._goal is Goal.DRAW:
            is_disarmed = not others & board.pawns and self._lead(board) >= 0
            return _is_drawn(board) or is_disarmed or board.has_insufficient_material(not self.solver)
        if self._goal is not Goal.WIN:
            return False
        if not others and own & (board.queens | board.rooks):
            return True
        leads = (self._lead(after(board, line.moves[1:end])) for end in (1, 3, 5))
        return min(leads) >= max(0, self._lead(self.start)) + _WINNING_GAIN

    async def _most_testing(self, position: chess.Board, best: Line) -> Line:
        """To an engine all draws are alike, and it would give its pawn away. A person keeps trying."""
        lines = (await self._analyst.search(position, _GLANCE, lines=_TRIES_COMPARED)).lines
        floor = centipawns(best.score.pov(position.turn)) - _PLAINLY_DRAWN

        def ambition(line: Line) -> tuple[int, bool, int]:
            later = continued(position, line.moves[:1])
            men = later.occupied_co[position.turn] & (later.pawns | later.kings)
            advance = sum(relative_rank(square, position.turn) for square in chess.SquareSet(men))
            is_fresh = not (later.is_repetition(2) or later.is_stalemate())
            return -self._lead(after(position, line.moves[:2])), is_fresh, advance

        sound = (line for line in lines if centipawns(line.score.pov(position.turn)) >= floor)
        return max(sound, key=ambition, default=best)

    async def _spoilt(self, board: chess.Board, move: chess.Move, reply: Evaluation) -> Remarked:
        """In words and arrows, not in notation: a child may be reading."""
        before = await evaluate(
            self._analyst, board, DEEP, without=move if board.legal_moves.count() > 1 else None
        )
        verdict = await explained(self._analyst, ReviewedMove(0, board, move, Phase.ENDGAME, before, reply))
        return Remarked(False, remark=refutation(verdict, "words"), answer=next(iter(reply.line), None))
