"""Mates that are forced by checks alone. On the compiled core this is far quicker than any search."""

from app.engine.core import Position, legal_moves

_MOST_ANSWERS = 3  # a check with more is no part of a line that a person could see to its end


def mate_by_checks(position: Position, moves: int) -> int | None:
    """The fewest checks, up to `moves`, with which the side to move mates."""
    fewest = None
    for check in legal_moves(position):
        position.make(check)
        needed = _checks_needed(position, moves) if position.checkers else None
        position.unmake(check)
        if needed:
            fewest, moves = needed, needed - 1
            if not moves:
                break
    return fewest


def _checks_needed(position: Position, moves: int) -> int | None:
    """Against the best answer to a check, which is counted too."""
    answers = legal_moves(position)
    if len(answers) > min(_MOST_ANSWERS, moves - 1):
        return None
    longest = 0
    for answer in answers:
        position.make(answer)
        needed = mate_by_checks(position, moves - 1)
        position.unmake(answer)
        if needed is None:
            return None
        longest = max(longest, needed)
    return longest + 1
