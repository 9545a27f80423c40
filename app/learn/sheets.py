"""What goes on paper: a game with its comments, and problems with their answers."""

from collections.abc import AsyncIterator, Iterable, Iterator
from dataclasses import dataclass

import chess
import chess.pgn
from chess.pgn import Arrow

from app.core.positions import after, continued, numbered_san
from app.game.goals import Goal
from app.game.score_sheet import symbols_of
from app.learn.course import Chapter, titles_in, words_of
from app.learn.exercises import exercise_of
from app.learn.homework import to_be_solved
from app.learn.placements import Placement
from app.train.exercise import Exercise
from app.train.repeats import Card
from app.uci.interface import Engine
from app.wording.lessons import task

_PLIES_BETWEEN_DIAGRAMS = 8
_DEEPEST_VARIATION = 20
_MODEL_PLIES = 11


@dataclass(frozen=True)
class MoveRun:
    text: str


@dataclass(frozen=True)
class Remark:
    text: str


@dataclass(frozen=True)
class Diagram:
    board: chess.Board
    caption: str = ""
    arrows: tuple[Arrow, ...] = ()


@dataclass(frozen=True)
class Problem:
    title: str
    board: chess.Board
    question: str
    answer: str


def _written(board: chess.Board, node: chess.pgn.ChildNode, *, is_first: bool) -> str:
    san = numbered_san(board, node.move) if is_first or board.turn else board.san(node.move)
    return (san + symbols_of(node)).replace(" ", "\N{NO-BREAK SPACE}")


def _alternatives(board: chess.Board, node: chess.pgn.ChildNode, depth: int) -> list[str]:
    others = node.parent.variations[1:] if node.is_main_variation() and depth < _DEEPEST_VARIATION else []
    return [f"({line_text(board, other, depth + 1)})" for other in others]


def line_text(board: chess.Board, first: chess.pgn.ChildNode, depth: int = 0) -> str:
    """The moves from `first` on, with their comments and variations, as running text."""
    board, parts, is_first = board.copy(stack=False), [], True
    for node in (first, *first.mainline()):
        words = words_of(node)
        asides = [*([f"– {words}"] if words else []), *_alternatives(board, node, depth)]
        parts += [_written(board, node, is_first=is_first), *asides]
        is_first = bool(asides)
        board.push(node.move)
    return " ".join(parts)


def game_blocks(game: chess.pgn.Game) -> Iterator[MoveRun | Remark | Diagram]:
    """A diagram follows a move that has a comment, unless one has just been shown, and the last move."""
    board, run, shown_at = game.board(), list[str](), game.ply()
    if words := words_of(game):
        yield Remark(words)
    if board != chess.Board() or not game.variations:
        yield Diagram(board.copy(stack=False), arrows=tuple(game.arrows()))
    for node in game.mainline():
        run.append(_written(board, node, is_first=not run))
        label, remarks = _written(board, node, is_first=True), _alternatives(board, node, 0)
        remarks = [*filter(None, [words_of(node)]), *remarks]
        board.push(node.move)
        is_pictured = node.is_end() or (bool(remarks) and board.ply() - shown_at >= _PLIES_BETWEEN_DIAGRAMS)
        if remarks or is_pictured:
            yield MoveRun(" ".join(run))
            run = []
        if is_pictured:
            shown_at = board.ply()
            yield Diagram(board.copy(stack=False), f"After {label}", tuple(node.arrows()))
        if remarks:
            yield Remark(" ".join(remarks))


async def chapter_problems(chapters: Iterable[Chapter], analyst: Engine) -> AsyncIterator[Problem]:
    """The small games need a screen, and are left out. Raises `CourseError` and `EngineError`."""
    for chapter in chapters:
        if chapter.goal is Goal.COLLECT:
            continue
        node: chess.pgn.GameNode = (game := to_be_solved(chapter))
        words, goal = [words_of(node)], Goal.SOLVE if chapter.goal is Goal.READ else chapter.goal
        if node.turn() != chapter.solver and node.variations:
            node = node.variations[0]
            words.append(words_of(node))
        board, first = node.board(), node.next()
        question, asked = " ".join(filter(None, words)), task(goal, chapter.solver)
        if goal.is_played_out:
            question = f"{asked} {question}".strip()
        answer = line_text(board, first) if first else ""
        if not (first or goal.needs_moves):
            exercise = await exercise_of(chapter, Placement(board.copy(stack=False), chapter.solver), analyst)
            answer = await _model_answer(exercise)
        yield Problem(game.headers["ChapterName"], board, question or asked, answer)


async def _model_answer(exercise: Exercise) -> str:
    """The first moves that the hints would give."""
    board, is_finished = continued(exercise.start, exercise.lead_in), False
    while not is_finished and len(board.move_stack) < _MODEL_PLIES:
        move = exercise.solution(board)[0]
        judgement = await exercise.judge(board, move)
        if not judgement.is_right:
            break
        board, is_finished = continued(board, [move, *judgement.replies]), judgement.is_finished
    line = board.root().variation_san(board.move_stack)
    return line if is_finished or not line else f"{line}, and so on."


def mistake_problems(cards: Iterable[Card]) -> Iterator[Problem]:
    """Of the cards that come from the person's games."""
    for card in cards:
        try:
            line = card.puzzle.line()
        except ValueError:
            continue
        if card.origin and line:
            lead_in = card.puzzle.board().turn != card.solver
            board = after(card.puzzle.board(), line[:lead_in])
            question = f"You played {card.origin.label} here. Find a better move."
            yield Problem(
                f"Against {card.origin.opponent}", board, question, board.variation_san(line[lead_in:])
            )


def game_heading(game: chess.pgn.Game) -> tuple[str, str]:
    """A title, and a line of what else is known."""
    study, title = titles_in(game.headers)
    known = (game.headers.get(name, "").replace(".??", "") for name in ("Event", "Date", "Opening", "Result"))
    details = [each for each in known if each.strip("?*") and each not in (title, f"{study}: {title}")]
    return title or ("A game" if game.variations else "A position"), " · ".join(
        filter(None, [study, *details])
    )
