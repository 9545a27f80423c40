"""From a reviewed game to drills on its mistakes."""

import hashlib

import chess

from app.core.positions import after, continued
from app.game.game import Game
from app.review import Review, ReviewedMove
from app.review.encoding import decode_evaluation, encode_evaluation
from app.review.phases import phase_of
from app.train.puzzle import NO_MOVE, Puzzle
from app.train.repeats import Card, GameMistake

_LOST_ANYWAY = 20  # win% with the best move
_OUT_OF_REACH = 2  # percent of players who find it


def drills_of(game: Game, review: Review, color: chess.Color) -> list[Card]:
    """One for each of a side's mistakes, misses and blunders that mattered and could have been avoided.

    The easiest to find comes last, since the newest drill is asked first.
    """
    mistakes = filter(_is_worth_a_drill, review.mistakes(color))
    return [drill_of(game, mistake) for mistake in sorted(mistakes, key=_findability)]


def _is_worth_a_drill(mistake: ReviewedMove) -> bool:
    """Where several moves will do, any of them solves the drill, so the best need not be within reach."""
    is_out_of_reach = _has_one_answer(mistake) and _findability(mistake) < _OUT_OF_REACH
    is_short_mate = 0 < (mistake.before.score.mate() or 0) <= 2
    return mistake.before.chances >= _LOST_ANYWAY and (is_short_mate or not is_out_of_reach)


def _findability(mistake: ReviewedMove) -> int:
    peoples_choice = mistake.before.peoples_choice
    return peoples_choice.percent if peoples_choice else _OUT_OF_REACH


def _has_one_answer(mistake: ReviewedMove) -> bool:
    # Several mates in one leave no margin between them, but a solver may always play any mate.
    return mistake.has_clear_answer or mistake.before.score.mate() == 1


def drill_of(game: Game, mistake: ReviewedMove) -> Card:
    """The id follows from the position, so the same mistake in two games is one drill."""
    id = "d" + hashlib.sha256(mistake.board.epd().encode()).hexdigest()[:11]
    start = mistake.board.copy(stack=1)
    lead_in = start.pop().uci() if start.move_stack else NO_MOVE
    # Without castling rights a Chess960 position reads as an ordinary one, and has no castling move either.
    fen = start.fen(shredder=start.chess960)
    themes = (mistake.theme,) if mistake.theme else ()
    opponent = game.player(not mistake.color).name
    return Card(
        Puzzle(id, fen, (lead_in, mistake.best_line[0].uci()), 0, themes),
        GameMistake(
            game.id,
            mistake.ply,
            not _has_one_answer(mistake),
            mistake.label,
            opponent,
            evidence=(
                encode_evaluation(mistake.before, whole=True),
                encode_evaluation(mistake.reply, whole=True),
            ),
        ),
    )


def _position(card: Card) -> chess.Board:
    return continued(card.puzzle.board(), card.puzzle.line()[:-1])


def mistake_of(card: Card) -> chess.Move | None:
    """The move that was played in the game. None for a puzzle."""
    return _position(card).parse_san(card.origin.label.split()[-1]) if card.origin else None


def reviewed_mistake(card: Card) -> ReviewedMove | None:
    """The drill's mistake as the review saw it, so that it can be explained without its game."""
    origin, move = card.origin, mistake_of(card)
    if origin is None or move is None or not origin.evidence:
        return None
    board = _position(card)
    try:
        before, reply = origin.evidence
        evaluations = (
            decode_evaluation(board, before),
            decode_evaluation(after(board, [move]), reply, may_be_over=True),
        )
    except ValueError:  # the drill can do without
        return None
    return ReviewedMove(origin.ply, board, move, phase_of(board), *evaluations)
