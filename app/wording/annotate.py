"""A review written into a PGN game: glyphs, evaluations, explanations and the better lines."""

import re

import chess
import chess.pgn

from app.pgn.convert import from_pgn
from app.review.grades import Grade
from app.review.moves import ReviewedMove
from app.review.review import Review
from app.wording.summary import lesson, summarize

_MOVE_GLYPHS = range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_FORCED_MOVE + 1)
# Our comments end in a command that other programs hide, so that a second review can replace the first.
_TITLES = "|".join(name.title() for name in (*Grade, "summary", "note"))
_OURS = re.compile(rf"\b({_TITLES})\.\s[^\[]*\[%review\s+(?i:\1)\]")


def annotate(game: chess.pgn.Game, review: Review) -> None:
    """Add to `game`, whose main line must be the moves reviewed. Its comments and variations stay."""
    for node, ply in zip(game.mainline(), range(1, len(review.positions)), strict=True):
        if not review.positions[ply].is_checkmate() and (score := review.score(ply)):
            node.set_eval(score)
        if move := review.move(ply):
            _annotate_move(node, move)
    if review.analyst:
        game.headers["Annotator"] = f"Kibitz with {review.analyst}"
    for color in chess.COLORS:
        if (accuracy := review.accuracy(color)) is not None:
            game.headers[f"{chess.COLOR_NAMES[color].title()}Accuracy"] = f"{accuracy:.1f}"
    result = from_pgn(game, now=0).result
    ending = (result.score, result.reason) if result else ("*", None)
    _set_comment(game, "summary", f"{summarize(review, *ending)} {lesson(review, *ending)}".strip())


def _annotate_move(node: chess.pgn.ChildNode, move: ReviewedMove) -> None:
    node.nags.difference_update(_MOVE_GLYPHS)
    if move.grade.nag:
        node.nags.add(move.grade.nag)
    explanation = move.explanation()
    _set_comment(node, "note" if move.is_giveaway else move.grade, explanation.text if explanation else "")
    if explanation and explanation.better:
        branch: chess.pgn.GameNode = node.parent
        for better in explanation.better:
            branch = (
                branch.variation(better) if branch.has_variation(better) else branch.add_variation(better)
            )


def _set_comment(node: chess.pgn.GameNode, title: str, text: str) -> None:
    ours = text and f"{title.title()}. {text} [%review {title}]"
    others = (_OURS.sub("", comment).strip() for comment in node.comments)
    node.comments = [comment for comment in (*others, ours) if comment]
