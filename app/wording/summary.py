"""A few sentences on what decided the game, and one lesson to take away."""

import chess

from app.game.result import WINNERS, Reason
from app.review.claims import Claim, Kind
from app.review.grades import WINNING
from app.review.ledger import balances
from app.review.lessons import Topic, takeaway
from app.review.moves import ReviewedMove
from app.review.review import Review
from app.wording.men import spoils
from app.wording.status import side_name
from app.wording.voice import Voice, sentence

_SPARE_PLIES = 4  # a game may take a little longer over a gain than the engine does
_EFFECTS = {
    Kind.ALLOWS_MATE: "allowed a forced mate",
    Kind.MISSES_MATE: "missed a forced mate",
    Kind.MISSES_MATERIAL: "missed a chance to win {prize}",
    Kind.MISSES_RECAPTURE: "missed a recapture",
    Kind.ALLOWS_ATTACK: "allowed an attack on the king",
    Kind.MISSES_ATTACK: "missed an attack on the king",
    Kind.MISSES_PERPETUAL: "missed a draw by perpetual check",
    Kind.MISSES_STALEMATE: "missed a draw by stalemate",
    Kind.MISSES_REPETITION: "missed a draw by repetition",
    Kind.ALLOWS_STALEMATE: "allowed a draw by stalemate",
    Kind.ALLOWS_PERPETUAL: "allowed a perpetual check",
    Kind.ALLOWS_REPETITION: "allowed a draw by repetition",
    Kind.DRAWS: "ended the game in a draw",
}
_LESSONS = {
    Topic.CLOCK: "keep time in hand for the end of the game",
    Topic.HASTE: "take a few seconds over every move, even one that looks obvious",
    Topic.THREATS: "before each move, ask what the opponent's last move threatens",
    Topic.HANGING: "before letting go of a move, check what can then be taken",
    Topic.KING_SAFETY: "look at the checks and the attackers that a move allows near the king",
    Topic.MISSED_TACTICS: "look at every check, capture and threat before settling for a quiet move",
    Topic.ALLOWED_TACTICS: "picture the move as played, and look for the opponent's most forcing reply",
    Topic.CONVERSION: "when ahead, look for the opponent's ways to force a draw",
    Topic.OPENING: "in the opening, bring the pieces out and fight for the centre first",
    Topic.ENDGAME: "in an ending, count moves: what the king and the passed pawns can do decides it",
    Topic.PLANNING: "in a quiet position, compare two or three moves before choosing one",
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
    final = review.white_chances(len(review.played)) or 0
    leader = chess.WHITE if final >= WINNING else chess.BLACK if 100 - final >= WINNING else None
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
    if reason is Reason.TIMEOUT and winner != color and _final_chances(review, color) > 100 - WINNING:
        return f"{title}: {_LESSONS[Topic.CLOCK]}."
    if found := takeaway(review, color):
        example = Voice(reader, notation).label(found.example.board, found.example.move)
        return f"{title}, from {example}: {_LESSONS[found.topic]}."
    return f"{title}: there was no error to mend, so keep playing this way."


def _final_chances(review: Review, color: chess.Color) -> float:
    white = review.white_chances(len(review.played)) or 0
    return white if color else 100 - white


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
        return "Time ran out, and with too little left to give mate the game was drawn."
    if winner == leader:
        return ""
    if winner is None:
        return f"The game was drawn {standing}."
    return f"{voice.who(winner)} won {standing}."


def _how_it_tipped(review: Review, leader: chess.Color, voice: Voice) -> list[str]:
    def chances(move: ReviewedMove) -> float:
        return move.before.chances if move.color == leader else 100 - move.before.chances

    name, moves = voice.who(leader), review.moves()
    open_moves = [move for move in moves if chances(move) < WINNING]
    if not open_moves:
        return [f"{_was(leader, voice)} winning from the start, and never let it slip."]
    turning = open_moves[-1]
    # The score may cross the line a move or two after the error that pushed it there.
    errors = [move for move in open_moves[-4:] if move.color != leader and move.grade.is_serious]
    if errors:
        turning = errors[-1]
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
    subject, claim = voice.label(move.board, move.move), move.claim
    assert claim is not None
    prize = spoils(claim.tactic.gain) if claim.tactic and claim.tactic.gain else ""
    if claim.kind is Kind.LOSES_MATERIAL:
        if _was_taken(review, move, claim):
            return f"{subject}, which lost {prize}"
        reply = voice.move(review.positions[move.ply], claim.played[1])
        return f"{subject}, which allowed {reply}, a chance to win {prize}"
    if claim.kind in _EFFECTS:
        return f"{subject}, which {_EFFECTS[claim.kind].format(prize=prize)}"
    return f"{subject}, where {voice.move(move.board, claim.better[0])} was needed"


def _was_taken(review: Review, move: ReviewedMove, claim: Claim) -> bool:
    """Whether the game itself went on to lose the man that the claim is about."""
    assert claim.tactic is not None and claim.tactic.gain is not None
    gain, end = claim.tactic.gain, move.ply + len(claim.tactic.moves) + _SPARE_PLIES
    points = balances(move.board, review.played[move.ply - 1 : end])
    return any(point.net < 0 and point.lost[:1] == gain.won[:1] for point in points)
