"""A few sentences on what decided the game, and one lesson to take away."""

import chess

from app.core.positions import side_name
from app.game.result import WINNERS, Reason, Result
from app.reasons.captures import captures_in
from app.reasons.reason import Cause, Tactic
from app.reasons.tactics import prize_of
from app.reasons.voice import Voice, sentence
from app.review import key_moments
from app.review.grades import WINNING
from app.review.habits import takeaway
from app.review.moves import ReviewedMove
from app.review.review import Review
from app.wording.habits import habit_advice, habit_title

_SPARE_PLIES = 4  # a game may take a little longer over a gain than the engine does
_EFFECTS = {
    Cause.MATE: ("allowed a forced checkmate", "missed a forced checkmate"),
    Cause.MATERIAL: ("lost {prize}", "missed a chance to win {prize}"),
    Cause.DRAW: ("allowed a draw", "missed a draw"),
}


def summarize(
    review: Review,
    result: str,
    reason: Reason | None = None,
    reader: chess.Color | None = None,
    notation: str = "letters",
) -> str:
    """`result` is as in PGN: "1-0", "0-1", "1/2-1/2" or "*"."""
    if not review.is_complete or not review.played:
        return ""
    voice, winner = Voice(reader, notation), WINNERS.get(result)
    leader = key_moments.leader(review)
    story = _how_it_stayed_open(review, voice) if leader is None else _how_it_tipped(review, leader, voice)
    if result != "*" and (ending := _how_it_ended(winner, leader, reason, voice)):
        story[1:] = [ending]
    return " ".join(sentence(each, voice) for each in story)


def lesson(
    review: Review,
    result: str,
    reason: Reason | None = None,
    reader: chess.Color | None = None,
    notation: str = "letters",
) -> str:
    """For the reader; without one, for the loser or else for whoever made the worst mistake."""
    if not review.is_complete or not review.played:
        return ""
    winner, worst = WINNERS.get(result), max(review.moves(), key=lambda move: move.loss)
    color = reader if reader is not None else worst.color if winner is None else not winner
    title = "The lesson" if color == reader else f"The lesson for {side_name(color)}"
    if (fault := takeaway(review, color, Result(winner, reason) if reason else None)) is None:
        return f"{title}: there was no error to mend, so keep playing this way."
    if fault.move:
        title += f", from {Voice(reader, notation).label(fault.move.board, fault.move.move)}"
    return f"{title}: {habit_title(fault.habit).lower()}. {habit_advice(fault.habit)}"


def _how_it_ended(
    winner: chess.Color | None, leader: chess.Color | None, reason: Reason | None, voice: Voice
) -> str:
    """Only where the board does not tell."""
    standing = "in a position that was still undecided"
    if leader is not None:
        standing = (
            "although " + voice.either(leader, "you were", "{side} was") + " still winning on the board"
        )
    if reason is Reason.TIMEOUT and winner is not None:
        return f"{voice.who(not winner)} lost on time" + ("." if winner == leader else f" {standing}.")
    if reason is Reason.TIMEOUT_WITHOUT_MATERIAL:
        return "Time ran out, and with too little left to give checkmate the game was drawn."
    if winner == leader:
        return ""
    if winner is None:
        return f"The game was drawn {standing}."
    return f"{voice.who(winner)} won {standing}."


def _how_it_tipped(review: Review, leader: chess.Color, voice: Voice) -> list[str]:
    name, moves = voice.who(leader), review.moves()
    if not (open_moves := key_moments.open_moves(review, leader)):
        return [f"{_was(leader, voice)} winning from the start, and never let it slip."]
    error = key_moments.turning_point(review)
    turning = error or open_moves[-1]
    if error:
        story = [f"The game turned on {voice.whose(turning.color)} {_error(review, turning, voice)}."]
    else:
        story = [
            f"{name} built up a winning advantage step by step, by move {turning.board.fullmove_number}."
        ]
    if chance := _lost_win(moves[: turning.ply - 1], not leader):
        story.append(
            f"Earlier, {_was(not leader, voice)} winning until {voice.label(chance.board, chance.move)}."
        )
    elif chance := _lost_win(moves[: turning.ply - 1], leader):
        story.append(f"{name} had been winning earlier too, until {voice.label(chance.board, chance.move)}.")
    return story


def _how_it_stayed_open(review: Review, voice: Voice) -> list[str]:
    if chance := _lost_win(review.moves(), None):
        return [f"{_was(chance.color, voice)} winning until {_error(review, chance, voice)}."]
    if worst := max(review.mistakes(), key=lambda move: move.loss, default=None):
        return [f"The biggest swing was {voice.whose(worst.color)} {_error(review, worst, voice)}."]
    return ["Neither side made a serious mistake."]


def _was(color: chess.Color, voice: Voice) -> str:
    return voice.either(color, "you were", "{side} was")


def _lost_win(moves: list[ReviewedMove], color: chess.Color | None) -> ReviewedMove | None:
    """The last serious error that turned a winning position into less."""
    for move in reversed(moves):
        let_go = move.before.chances >= WINNING > 100 - move.reply.chances
        if let_go and color in (None, move.color) and move.grade.is_serious:
            return move
    return None


def _error(review: Review, move: ReviewedMove, voice: Voice) -> str:
    """Such as "14… Qd7, which lost a rook"."""
    subject, reason = voice.label(move.board, move.move), move.reason
    if reason is None or reason.cause is None or reason.cause not in _EFFECTS:
        return (
            f"{subject}, where {voice.move(move.board, move.best_line[0])} was needed"
            if move.best_line
            else subject
        )
    prize = prize_of(reason.main) if reason.main else ""
    if reason.cause is Cause.MATERIAL and reason.harm and not _was_taken(review, move, reason.harm):
        reply = voice.move(review.positions[move.ply], reason.played[1])
        return f"{subject}, which allowed {reply}, a chance to win {prize}"
    return f"{subject}, which {_EFFECTS[reason.cause][reason.is_missed_chance].format(prize=prize)}"


def _was_taken(review: Review, move: ReviewedMove, harm: Tactic) -> bool:
    """Whether the game itself went on to lose that man."""
    sequel = review.played[move.ply - 1 : move.ply + len(harm.moves) + _SPARE_PLIES]
    return harm.prize is not None and harm.prize.man in (each.man for each in captures_in(move.board, sequel))
