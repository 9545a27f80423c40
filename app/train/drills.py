"""From a reviewed game to drills on its mistakes."""

import hashlib

import chess

from app.game.game import Game
from app.review import Review, ReviewedMove
from app.review.coach import judge
from app.review.grades import ACCEPTED_LOSS
from app.train.puzzle import NO_MOVE, Puzzle
from app.train.repeats import Card, Origin
from app.uci.search import Engine


def drills_of(game: Game, review: Review, color: chess.Color) -> list[Card]:
    """One for each of a side's mistakes, misses and blunders that has a clear answer: one move that
    stands out, or a plain loss that any sound move avoids."""
    return [
        _drill(game, review, mistake)
        for mistake in review.mistakes(color)
        if _has_one_answer(mistake) or (mistake.claim and mistake.claim.kind.is_concrete)
    ]


def _has_one_answer(mistake: ReviewedMove) -> bool:
    # Several mates in one leave no margin between them, but a solver may always play any mate.
    return mistake.has_clear_answer or mistake.before.score.mate() == 1


async def is_sound_alternative(engine: Engine, board: chess.Board, move: chess.Move) -> bool:
    """For a drill that `has_alternatives`. Raises `EngineError`."""
    return (await judge(engine, board, move)).loss <= ACCEPTED_LOSS


def _drill(game: Game, review: Review, mistake: ReviewedMove) -> Card:
    """The id follows from the position, so the same mistake in two games is one drill."""
    id = "d" + hashlib.sha256(mistake.board.epd().encode()).hexdigest()[:11]
    start, lead_in = review.positions[0], NO_MOVE
    if mistake.ply > 1:
        start, lead_in = review.positions[mistake.ply - 2], review.played[mistake.ply - 2].uci()
    # Without castling rights a Chess960 position reads as an ordinary one, and has no castling move either.
    fen = start.fen(shredder=start.chess960)
    themes = (mistake.theme,) if mistake.theme else ()
    explanation = mistake.explanation(mistake.color)
    opponent = game.player(not mistake.color).name
    return Card(
        Puzzle(id, fen, (lead_in, mistake.best_line[0].uci()), 0, themes),
        Origin(
            game.id,
            mistake.ply,
            not _has_one_answer(mistake),
            mistake.label,
            opponent,
            explanation.text if explanation else "",
        ),
    )
