"""Checks every chapter: written moves with Stockfish, and endings of up to four men with Syzygy tables."""

import argparse
import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

import chess
import chess.pgn
import chess.syzygy
from chess.engine import Score

from app.core.positions import continued, numbered_san
from app.core.scores import final_score, win_percent
from app.game.goals import MOVE_GOALS, Goal
from app.learn.course import Chapter, CourseError, read_course
from app.learn.exercises import exercise_of
from app.learn.placements import Placement, written_placements
from app.learn.solved_chapters import is_accepted
from app.review.grades import ACCEPTED_LOSS
from app.train.exercise import Exercise
from app.uci.interface import Engine, Limit
from tools.courses.files import course_texts
from tools.courses.memory import RememberingEngine
from tools.engines import stockfish
from tools.paths import WORK, add_data_argument

_LIMIT = Limit(depth=16, nodes=200_000)
_TABLE_MEN = 4
_LONGEST_ENDING = 60  # moves
_LAX_LOSS = 12  # points of win%, for the other side's moves and those that are only read
_MARKED_BAD = {chess.pgn.NAG_MISTAKE, chess.pgn.NAG_BLUNDER}


class Checker:
    """Its methods yield what is wrong. `counts` says how much was looked at."""

    def __init__(self, engine: Engine, tables: chess.syzygy.Tablebase, moves_compared: int) -> None:
        self._engine = engine
        self._tables = tables
        self._moves_compared = moves_compared
        self.counts = Counter[str]()

    async def chapter(self, chapter: Chapter) -> AsyncIterator[str]:
        self.counts["chapters"] += 1
        for placement in written_placements(chapter):
            if chapter.goal is not Goal.READ:
                async for fault in self._walk(chapter, placement):
                    yield f"{placement.start.epd()}: {fault}"
        # The small games and the one-move goals are settled by the rules alone.
        if chapter.goal is not Goal.COLLECT and chapter.goal not in MOVE_GOALS:
            async for fault in self._written(chapter, chapter.game):
                yield fault

    async def _walk(self, chapter: Chapter, placement: Placement) -> AsyncIterator[str]:
        """Follow the hints to the goal, as the page would judge them."""
        exercise = await exercise_of(chapter, placement, self._engine)
        board = continued(exercise.start, exercise.lead_in)
        self.counts["placements played to the goal"] += 1
        if chapter.goal.is_played_out:
            result = await self._result(board)
            if result != (0 if chapter.goal is Goal.DRAW else 1):
                yield f"the position is {('drawn', 'won', 'lost')[result]}"
                return
        for number in range(_LONGEST_ENDING):
            move = exercise.solution(board)[0]
            if chapter.goal.is_played_out and board.occupied.bit_count() <= _TABLE_MEN:
                moves = list(board.legal_moves) if number < self._moves_compared else [move]
                async for fault in self._against_tables(exercise, board, moves):
                    yield fault
            judgement = await exercise.judge(board, move)
            if not judgement.is_right:
                yield f"its own hint is refused: {exercise.start.variation_san([*board.move_stack, move])}"
            if judgement.is_finished or not judgement.is_right:
                return
            board = continued(board, [move, *judgement.replies])
        yield "the hints do not reach the goal"

    async def _against_tables(
        self, exercise: Exercise, board: chess.Board, moves: list[chess.Move]
    ) -> AsyncIterator[str]:
        for move in moves:
            keeps_result = -await self._result(continued(board, [move])) >= await self._result(board)
            self.counts["verdicts compared with the tables"] += 1
            if (await exercise.judge(board, move)).is_right != keeps_result:
                verdict = "refused" if keeps_result else "accepted"
                yield f"{board.san(move)} in {board.epd()} is wrongly {verdict}"

    async def _result(self, board: chess.Board) -> int:
        """1, 0 or -1, for the side to move."""
        if board.occupied.bit_count() <= _TABLE_MEN and not board.castling_rights:
            return int(self._tables.probe_wdl(board) / 2)
        chances = win_percent(await self._score(board))
        return (chances > 70) - (chances < 30)

    async def _score(self, board: chess.Board) -> Score:
        return (final_score(board) or (await self._engine.search(board, _LIMIT)).lines[0].score).relative

    async def _loss(self, board: chess.Board, move: chess.Move) -> float:
        later = continued(board, [move])
        if board.occupied.bit_count() <= _TABLE_MEN:
            return 50 * (await self._result(board) + await self._result(later))
        return win_percent(await self._score(board)) + win_percent(await self._score(later)) - 100

    async def _written(self, chapter: Chapter, node: chess.pgn.GameNode) -> AsyncIterator[str]:
        board = node.board()
        is_asked = chapter.goal.needs_moves and board.turn == chapter.solver
        is_dictated = "Dictation" in chapter.tags
        for child in node.variations:
            self.counts["written moves"] += 1
            loss, label = await self._loss(board, child.move), numbered_san(board, child.move)
            is_sound = is_accepted(child) or chapter.repertoire_side is not None
            if child.nags & _MARKED_BAD or not (is_sound or is_dictated):
                is_slower_mate = is_asked and (await self._score(board)).is_mate()  # `_rivals` checks that
                if loss <= ACCEPTED_LOSS and not (is_slower_mate and chapter.goal is Goal.SOLVE):
                    yield f"{label} is given as wrong, but loses only {loss:.0f} points"
            elif is_sound and loss > (ACCEPTED_LOSS if is_asked else _LAX_LOSS):
                yield f"{label} loses {loss:.0f} points"
            if is_sound:
                async for fault in self._written(chapter, child):
                    yield fault
            elif (reply := child.next()) and await self._loss(child.board(), reply.move) > _LAX_LOSS:
                yield f"{numbered_san(child.board(), reply.move)} is a poor answer to {label}"
        if is_asked and node.variations and chapter.goal is Goal.SOLVE and not is_dictated:
            async for fault in self._rivals(node):
                yield fault

    async def _rivals(self, node: chess.pgn.GameNode) -> AsyncIterator[str]:
        """Where only written moves are accepted, no other may be as good. Any mate in one is accepted."""
        board, accepted = node.board(), [child.move for child in node.variations if is_accepted(child)]
        best, *_ = lines = (await self._engine.search(board, _LIMIT, lines=len(accepted) + 1)).lines
        for line in lines:
            score, top = line.score.relative, best.score.relative
            is_as_good = score == top if top.is_mate() else win_percent(top) - win_percent(score) < _LAX_LOSS
            if is_as_good and line.moves[0] not in accepted and score.mate() != 1:
                yield f"{numbered_san(board, line.moves[0])} is as good, and is not accepted"


async def _check(courses: dict[str, str], syzygy: Path, moves_compared: int) -> int:
    faults = 0
    with stockfish() as analyst, chess.syzygy.open_tablebase(str(syzygy)) as tables:
        engine = RememberingEngine(analyst, WORK / "course-check.jsonl")
        checker = Checker(engine, tables, moves_compared)
        for id, pgn in courses.items():
            for chapter in read_course(id, pgn).chapters:
                try:
                    found = [fault async for fault in checker.chapter(chapter)]
                except CourseError as error:
                    found = [str(error)]
                faults += len(found)
                for fault in found:
                    print(f"{id}/{chapter.id}: {fault}", flush=True)
                engine.save()
    print(*(f"{count:,} {name}" for name, count in checker.counts.items()), f"{faults} faults", sep=", ")
    return 1 if faults else 0


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="run.py tool courses.check", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="PGN files; by default, the built-in courses")
    add_data_argument(parser, "--syzygy", "syzygy")
    parser.add_argument(
        "--moves", type=int, default=1, help="for how many moves of an ending every legal move is compared"
    )
    options = parser.parse_args(arguments)
    courses = {path.stem: path.read_text("utf-8") for path in options.files} or course_texts()
    return asyncio.run(_check(courses, options.syzygy, options.moves))
