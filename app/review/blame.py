"""Whether an error lies in the move played, or in passing up one particular move.

The second best move tells them apart. What it keeps, any decent move would have kept, so the move played
threw that away. The rest only the better move had.
"""

from dataclasses import dataclass

from app.review.evaluation import Evaluation

# In points of win%. A quick search is no more exact than this.
_LEAST_PART = 2.5
_AS_GOOD = 1.5
_LEAST_SHARE = 0.3


@dataclass(frozen=True)
class Blame:
    """A loss may have two large parts. All of these hold if the second best is not known."""

    does_harm: bool = True
    misses_a_chance: bool = True
    is_better_alone: bool = True  # by however little


def blame_for(before: Evaluation, reply: Evaluation) -> Blame:
    if before.runner_up is None:
        return Blame()
    loss = before.chances + reply.chances - 100
    missed, needed = min(loss, max(0, before.margin)), max(_LEAST_PART, _LEAST_SHARE * loss)
    return Blame(loss - missed >= needed, missed >= needed, missed >= _AS_GOOD)
