"""The one thing that a side should take away from a game."""

import enum
from collections import defaultdict
from dataclasses import dataclass

import chess

from app.review.claims import Kind
from app.review.moves import ReviewedMove
from app.review.phases import Phase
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
        by_topic[_topic(move)].append(move)
    if not by_topic:
        return None
    topic = max(by_topic, key=lambda each: sum(move.loss for move in by_topic[each]))
    return Takeaway(topic, max(by_topic[topic], key=lambda move: move.loss))


def _topic(move: ReviewedMove) -> Topic:
    claim = move.claim
    if move.haste:
        return Topic.HASTE if move.haste.seconds_left is None else Topic.CLOCK
    if claim is None or not claim.kind.is_concrete:
        return {Phase.OPENING: Topic.OPENING, Phase.ENDGAME: Topic.ENDGAME}.get(move.phase, Topic.PLANNING)
    if claim.is_missed_chance:
        return Topic.MISSED_TACTICS
    if claim.ignores_threat:
        return Topic.THREATS
    if claim.hangs_material:
        return Topic.HANGING
    if claim.endangers_king:
        return Topic.KING_SAFETY
    return Topic.CONVERSION if claim.tactic is None or claim.kind is Kind.DRAWS else Topic.ALLOWED_TACTICS
