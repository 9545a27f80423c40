"""Moves that the clock helps to explain."""

import re
from dataclasses import dataclass

from app.game.fingerprint import source_tags
from app.game.game import Game

_DAYS_A_MOVE = re.compile(r"1/\d{5,}|\d+ days?.*")
_FEW_SECONDS = 10
_TIME_TO_SPARE = 30
_INSTANT = 1  # second
_BULLET = 180  # seconds for forty moves, below which every move is made in an instant


@dataclass(frozen=True)
class Haste:
    """`seconds_left` is None for a move that was made in an instant, with time to spare."""

    seconds_left: int | None = None


def hasty_moves(game: Game) -> dict[int, Haste]:
    """By ply, counting from 1."""
    if _DAYS_A_MOVE.fullmatch(source_tags(game.source).get("TimeControl", "")):
        return {}  # Chess.com's clocks then count something else
    control, starts, found = game.time_control, game.board.root().turn, {}
    is_bullet = bool(control) and control.initial + 40 * control.increment < _BULLET
    for number, ply in enumerate(game.plies, 1):
        left = None if ply.clock is None else ply.clock - control.increment
        if left is not None and left < _FEW_SECONDS:
            found[number] = Haste(max(1, round(left)))
        elif ply.spent is not None and ply.spent <= _INSTANT and number > 2 and not is_bullet:
            is_a_person = not game.player(starts == bool(number % 2)).level
            if is_a_person and (left is None or left > _TIME_TO_SPARE):
                found[number] = Haste()
    return found
