"""Random cards that give a cause, with their positions and lines, for a reader who has not seen the rules."""

import random
from collections.abc import Sequence

from tools.bench.review.games import Reviewed
from tools.bench.review.reasons import errors_of

_SIZE = 100


def report(games: Sequence[Reviewed]) -> None:
    errors = [move for move, reason in errors_of(games) if reason.cause]
    chosen = random.Random(0).sample(errors, min(_SIZE, len(errors)))
    print(
        f"{len(chosen)} of {len(errors)} cards in {len(games)} games. Scores are the mover's, who is 'you'."
    )
    for number, move in enumerate(chosen, 1):
        explanation, board = move.explanation(move.color), move.board
        assert explanation
        print(f"\n{number}. {move.label}, {move.grade}: {board.fen()}")
        print(f"  card: {explanation.text}")
        print(f"  its line for the move ({-move.reply.score}): {board.variation_san(explanation.played)}")
        print(f"  its better line ({move.before.score}): {board.variation_san(explanation.better)}")
