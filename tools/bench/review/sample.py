"""Random reasons with their positions and the engine's lines, for a reader who has not seen the rules."""

import random
from collections.abc import Sequence

from tools.bench.review.games import Reviewed

_SIZE = 100


def report(games: Sequence[Reviewed]) -> None:
    errors = [(game, move) for game in games for move in game.review.moves() if move.grade.is_error]
    chosen = random.Random(0).sample(errors, min(_SIZE, len(errors)))
    print(
        f"{len(chosen)} of {len(errors)} errors in {len(games)} games. Scores are the mover's, who is 'you'."
    )
    for number, (game, move) in enumerate(chosen, 1):
        explanation = move.explanation(move.color)
        print(f"\n{number}. Game {game.number}, {move.label}, {move.grade}: {move.board.fen()}")
        print(f"  played {-move.reply.score}: {move.board.variation_san((move.move, *move.reply.line))}")
        print(f"  best {move.before.score}: {move.board.variation_san(move.best_line)}")
        print(f"  said: {explanation.text if explanation else ''}")
