"""Chapters that are solved: by the author's line, or by one move of the kind asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess
import chess.pgn

from app.core.positions import after
from app.game.goals import MOVE_GOALS, Goal
from app.learn.course import Chapter, CourseError, words_of
from app.review.grades import ACCEPTED_LOSS
from app.review.one_move import judge
from app.train.exercise import Judgement
from app.uci.interface import Engine
from app.wording.lessons import missed_goal, not_mate

_PRAISE = {chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_BRILLIANT_MOVE}


@dataclass(frozen=True)
class Remarked(Judgement):
    """With what there is to say about the move, and the other side's `answer` to a wrong one."""

    remark: str = ""
    answer: chess.Move | None = None


def is_accepted(node: chess.pgn.ChildNode) -> bool:
    """A variation is a wrong try, unless the author marked it as good."""
    return node.is_main_variation() or bool(node.nags & _PRAISE)


def _wrong_try(node: chess.pgn.ChildNode) -> Remarked:
    answer = node.next()
    words = words_of(node) or (words_of(answer) if answer else "")
    return Remarked(False, remark=words, answer=answer.move if answer else None)


class StudyLine:
    """The main line is right, and so is any mate. With an `analyst`, so is any move that is as good."""

    mistake = None

    def __init__(self, chapter: Chapter, solver: chess.Color, analyst: Engine | None = None) -> None:
        """Raises `CourseError` if the solver has no move to find."""
        self._chapter = chapter
        self._analyst = analyst
        self.start, self.solver = chapter.game.board(), solver
        self.has_alternatives = analyst is not None
        line = tuple(chapter.game.mainline_moves())
        self.lead_in = line[: self.start.turn != solver]
        if len(line) <= len(self.lead_in):
            raise CourseError("This chapter has no move to find.")

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        node = self._chapter.node_after([*board.move_stack, move])
        written = node if isinstance(node, chess.pgn.ChildNode) else None
        if written and is_accepted(written):
            reply = written.next()
            return Judgement(True, (reply.move,) if reply else (), is_finished=not reply or reply.is_end())
        if after(board, [move]).is_checkmate():
            return Judgement(True, is_finished=True)
        if written:
            return _wrong_try(written)
        if self._analyst:
            verdict = await judge(self._analyst, board, move)
            is_sound = verdict.loss <= ACCEPTED_LOSS
            return Judgement(is_sound, is_finished=is_sound, verdict=verdict)
        if after(board, self.solution(board)[:1]).is_checkmate():
            position = after(board, [move])
            way_out = next(iter(position.legal_moves), None) if position.is_check() else None
            return Remarked(False, remark=not_mate(position, way_out), answer=way_out)
        return Judgement(False)

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        node = self._chapter.node_after(board.move_stack)
        return list(node.mainline_moves()) if node else []


class OneMove:
    """Any move that reaches one of the `MOVE_GOALS`, unless the author gives it as a wrong try."""

    has_alternatives = False
    mistake = None

    def __init__(self, chapter: Chapter, goal: Goal) -> None:
        """Raises `CourseError` if no move does."""
        self._chapter = chapter
        self._goal = goal
        self.start, self.solver = chapter.game.board(), chapter.solver
        self.lead_in = tuple(chapter.game.mainline_moves())[: self.start.turn != self.solver]
        board = after(self.start, self.lead_in)
        if board.turn != self.solver or not self.solution(board):
            raise CourseError("No move reaches this chapter’s goal.")

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        node = self._chapter.node_after([*board.move_stack, move])
        if isinstance(node, chess.pgn.ChildNode) and not is_accepted(node):
            return _wrong_try(node)
        is_right = MOVE_GOALS[self._goal](board, move)
        return Remarked(is_right, is_finished=is_right, remark="" if is_right else missed_goal(self._goal))

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        node = self._chapter.node_after(board.move_stack)
        written = [child.move for child in node.variations[:1]] if node else []
        return [move for move in (*written, *board.legal_moves) if MOVE_GOALS[self._goal](board, move)][:1]
