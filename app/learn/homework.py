"""A chapter to read, turned into a task that does not give its answer away."""

import re
from collections.abc import Sequence

import chess
import chess.pgn

from app.game.goals import Goal
from app.learn.course import Chapter, words_of
from app.learn.own_courses import as_chapter, from_position

# A move number such as "12." ends no sentence.
_SENTENCE = re.compile(r"\S.*?(?:(?<![\d.])[.!?]++(?=\s+[^a-z\s])|(?<=[a-h][1-8])\.(?=\s)|\Z)", re.DOTALL)
_CASTLING = r"castl|[O0]-[O0]"


def _signs(node: chess.pgn.ChildNode) -> list[str]:
    """What words about this move would hold: its square, in any language, and its man."""
    board, move = node.parent.board(), node.move
    if board.is_castling(move):
        return [_CASTLING]
    return [chess.square_name(move.to_square), chess.piece_name(board.piece_type_at(move.from_square) or 1)]


def _hide(node: chess.pgn.GameNode, signs: Sequence[str]) -> list[str]:
    """Take out its arrows and the sentences that show one of the signs. Gives those sentences."""
    sentences = _SENTENCE.findall(words_of(node))
    telling = [each for each in sentences if re.search("|".join(signs), each, re.IGNORECASE)]
    node.comments = list(filter(None, [" ".join(each for each in sentences if each not in telling)]))
    if isinstance(node, chess.pgn.ChildNode):
        node.starting_comments = []
    return telling


def to_be_solved(chapter: Chapter) -> chess.pgn.Game:
    """What would tell a move that is still to be found is said after the last one. Raises `CourseError`."""
    if chapter.goal is not Goal.READ or not chapter.has_question:
        return as_chapter(chapter.game, chapter.title)
    game = from_position(chapter.game)
    game.headers.update(chapter.game.headers)
    answers = [node for node in game.mainline() if node.turn() != chapter.solver]
    signs, withheld = list[str](), list[str]()
    for answer in reversed(answers):
        signs = list({*signs, *_signs(answer)})
        asked = answer.parent
        for wrong_try in asked.variations[1:]:
            for node in filter(None, (wrong_try, wrong_try.next())):
                _hide(node, signs)
        withheld[:0] = [each for node in filter(None, (asked.parent, asked)) for each in _hide(node, signs)]
    answers[-1].comments[:0] = filter(None, [" ".join(withheld)])
    is_telling = answers[0].san().rstrip("+#") in chapter.title
    return as_chapter(game, "Find the move" if is_telling else chapter.title, Goal.SOLVE, chapter.solver)
