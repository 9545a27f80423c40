"""The one thing that a side should take away from a game."""

import enum
from collections import defaultdict
from dataclasses import dataclass

import chess

from app.review.moves import ReviewedMove
from app.review.phases import Phase
from app.review.reasons import Cause, Lapse, Means
from app.review.review import Review


class Topic(enum.StrEnum):
    """The values are the ids of habits, which name lessons too."""

    CLOCK = "clock"
    HASTE = "haste"
    THREATS = "threats"
    HANGING = "hanging"
    KING_SAFETY = "king-safety"
    MISSED_TACTICS = "missed-tactics"
    ALLOWED_TACTICS = "allowed-tactics"
    CONVERSION = "conversion"
    OPENING = "opening"
    ENDGAME = "endgame"
    PLANNING = "planning"


@dataclass(frozen=True)
class Takeaway:
    """`example` is the dearest error of the topic."""

    topic: Topic
    example: ReviewedMove


def takeaway(review: Review, color: chess.Color) -> Takeaway | None:
    """The topic of the errors that cost most in all. Inaccuracies count only if there is nothing worse."""
    errors = review.mistakes(color) or [move for move in review.moves(color) if move.grade.is_error]
    by_topic: dict[Topic, list[ReviewedMove]] = defaultdict(list)
    for move in errors:
        by_topic[topic_of(move)].append(move)
    if not by_topic:
        return None
    topic = max(by_topic, key=lambda each: sum(move.loss for move in by_topic[each]))
    return Takeaway(topic, max(by_topic[topic], key=lambda move: move.loss))


def topic_of(move: ReviewedMove) -> Topic:
    reason = move.reason
    if move.haste:
        return Topic.HASTE if move.haste.seconds_left is None else Topic.CLOCK
    if reason is None or reason.cause in (None, Cause.ENDING):
        return {Phase.OPENING: Topic.OPENING, Phase.ENDGAME: Topic.ENDGAME}.get(move.phase, Topic.PLANNING)
    if reason.is_missed_chance:
        return Topic.MISSED_TACTICS
    if reason.harm is None:
        return Topic.CONVERSION
    if reason.lapse is Lapse.IGNORED:
        return Topic.THREATS
    if reason.harm.means is Means.CAPTURE:
        return Topic.HANGING
    return Topic.KING_SAFETY if reason.harm.means in (Means.MATE, Means.ATTACK) else Topic.ALLOWED_TACTICS
