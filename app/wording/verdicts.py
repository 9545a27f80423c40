"""What is said of a reviewed move beside its explanation: the verdict, a remark, a warning."""

import chess

from app.core.positions import after
from app.reasons.voice import Voice, sentence
from app.review.grades import Grade
from app.review.hints import Idea, plain_idea
from app.review.moves import ReviewedMove

_RARELY_FOUND, _TWO_IN_FIVE = 7, 39  # percent

_VERDICTS = {
    Grade.BRILLIANT: "{move} is brilliant",
    Grade.GREAT: "{move} is a great move",
    Grade.BEST: "{move} is best",
    Grade.GOOD: "{move} is good",
    Grade.BOOK: "{move} is a book move",
    Grade.FORCED: "{move} is forced",
    Grade.INACCURACY: "{move} is an inaccuracy",
    Grade.MISTAKE: "{move} is a mistake",
    Grade.MISS: "{move} misses a win",
    Grade.BLUNDER: "{move} is a blunder",
}
_REMARKS = {
    Idea.RECAPTURE: "This takes back.",
    Idea.STOP_MATE: "This stops the threat of checkmate.",
    Idea.SAVE_PAWN: "This looks after a pawn that was in danger.",
    Idea.SAVE_PIECE: "This looks after a piece that was in danger.",
    Idea.CASTLE: "This castles.",
    Idea.DEVELOP: "This brings a piece into play.",
}


def verdict(move: ReviewedMove, notation: str = "letters") -> str:
    voice = Voice(notation=notation)
    template = "{move} gives material away" if move.is_giveaway else _VERDICTS[move.grade]
    return sentence(template.format(move=voice.label(move.board, move.move)), voice)


def remark(move: ReviewedMove, reader: chess.Color | None = None, notation: str = "letters") -> str:
    """A few words on a move that has no reason: what it does, and what the engine would rather play."""
    voice, board, said = Voice(reader, notation), move.board, []
    if move.grade.is_error:
        return "The reason is on its way…"
    if move.reply.score.mate() == 0:
        said.append("This is checkmate.")
    elif (idea := plain_idea(board, move.move)) in _REMARKS:
        said.append(_REMARKS[idea])
    if move.grade is Grade.GOOD and move.best_line:
        said.append(f"The engine slightly prefers {voice.move(board, move.best_line[0])}.")
    return " ".join(said)


def findability(move: ReviewedMove) -> str:
    """How many people find the better move, by the model of human play."""
    if (peoples_choice := move.before.peoples_choice) is None or not move.grade.is_error:
        return ""
    players, percent = f"players rated about {round(peoples_choice.rating, -2)}", peoples_choice.percent
    if percent > 50:
        return f"Most {players} find it."
    if percent > _TWO_IN_FIVE:
        return f"About half of {players} find it."
    if percent < _RARELY_FOUND:
        return f"It is hard to see: few {players} find it."
    return f"About one in {round(100 / percent)} {players} finds it."


def warning_text(blunder: ReviewedMove, notation: str = "letters") -> str:
    voice = Voice(notation=notation)
    return sentence(f"{voice.move(blunder.board, blunder.move)} is a blunder.", voice)


def refutation(attempt: ReviewedMove, notation: str = "letters") -> str:
    """What is wrong with a try, without giving the better move away."""
    reason, explanation = attempt.reason, attempt.explanation(attempt.color, notation)
    if reason is None or explanation is None or not reason.better:
        return ""
    if reason.cause and not reason.is_missed_chance:
        return f"{explanation.harm} {explanation.cause}".strip()
    voice = Voice(attempt.color, notation)
    replies = (voice.move(after(attempt.board, [attempt.move]), reply) for reply in reason.played[1:2])
    answers = (f"{voice.who(not attempt.color)} answers with {reply}." for reply in replies)
    return " ".join([*answers, "You have something stronger."])
