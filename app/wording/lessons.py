"""What is said during a lesson. There is no notation in it: a child may be reading, and arrows show moves."""

import chess

from app.core.positions import side_name
from app.game.goals import Goal
from app.wording.exercises import Event

DEAD_END = "From there you could not get them all."
ALSO_GOOD = "Your move is as good as the one in the lesson."
ANOTHER_POSITION = "Here is the same idea in a new position."
NOT_IN_CHAPTER = "The chapter does not go on with that move."
OUT_OF_MOVES = "You are still winning, but that was your last move. Look for a shorter way."
_STALEMATE = "Stalemate: {other} has no move, and is not in check. Always leave the king a square."

TASKS = {
    Goal.READ: "Step through the moves.",
    Goal.SOLVE: "Find the move for {side}.",
    Goal.BEST: "Find a good move for {side}.",
    Goal.COLLECT: "Get them all.",
    Goal.MATE: "Give checkmate with {side}.",
    Goal.WIN: "Win with {side}.",
    Goal.PROMOTE: "Promote a pawn with {side}.",
    Goal.DRAW: "Hold the draw with {side}.",
    Goal.CAPTURE: "Take a piece.",
    Goal.CHECK: "Give check.",
    Goal.ESCAPE: "Get out of check.",
    Goal.STALEMATE: "Make it stalemate.",
    Goal.CASTLE: "Castle.",
    Goal.EN_PASSANT: "Take en passant.",
}
KINDS = {
    Goal.READ: "Read",
    **dict.fromkeys((Goal.COLLECT, Goal.MATE, Goal.WIN, Goal.PROMOTE, Goal.DRAW), "Play"),
}
_MISSED = {
    Goal.CAPTURE: "That takes nothing. Land on an enemy piece.",
    Goal.CHECK: "That does not attack the king.",
    Goal.STALEMATE: "That is not stalemate. The other side must have no move, and not be in check.",
    Goal.CASTLE: "To castle, move the king two squares toward the rook.",
    Goal.EN_PASSANT: "Move your pawn to the square that the other pawn skipped.",
}
_HEADLINES = {
    Event.UNCHECKED: "The move could not be checked. Play it again.",
    Event.WRONG: "Not that one. Try again.",
    Event.NOT_ENOUGH: "Not that one. Try again.",
    Event.HINT_PIECE: "Move the piece in the circle.",
    Event.HINT_MOVE: "Follow the arrow.",
    Event.SHOWING: "Here is the answer…",
    Event.SHOWN: "That was the answer.",
    Event.SOLVED: "Well done!",
    Event.SOLVED_WITH_HINT: "Well done!",
    Event.SOLVED_AFTER_ERROR: "You got there!",
}


def task(goal: Goal, solver: chess.Color) -> str:
    return TASKS[goal].format(side=side_name(solver))


def headline(event: Event, goal: Goal, solver: chess.Color, stars: int = 0) -> str:
    if goal.is_played_out and event is Event.WRONG:
        return "That loses." if goal is Goal.DRAW else "That lets the win go."
    if goal.needs_moves and event is Event.RIGHT:
        return "Right. Keep going."
    return _HEADLINES.get(event) or ("Get the star." if stars == 1 else task(goal, solver))


def missed_goal(goal: Goal) -> str:
    return _MISSED.get(goal, "")


def not_mate(position: chess.Board, way_out: chess.Move | None) -> str:
    if position.is_stalemate():
        return _STALEMATE.format(other=side_name(position.turn))
    if way_out is None:
        return "There is a checkmate here. It starts with a check."
    if position.is_capture(way_out):
        return "That is check, but not checkmate: the arrow shows the capture that ends it."
    if way_out.from_square == position.king(position.turn):
        return "That is check, but the king can step away."
    return "That is check, but it can be blocked."


def route_length(made: int, fewest: int) -> str:
    if made <= fewest:
        return "Nobody could do it in fewer moves."
    return f"You took {made} moves. It can be done in {fewest}."


def moves_counted(goal: Goal, made: int, limit: int) -> str:
    return f"Held for {made} of {limit} moves" if goal is Goal.DRAW else f"{made} of {limit} moves used"


def ending_reached(goal: Goal, board: chess.Board) -> str:
    if board.is_checkmate():
        return "Checkmate."
    if goal is not Goal.DRAW:
        return "The pawn is through." if goal is Goal.PROMOTE else "From here the win is easy."
    if board.is_stalemate():
        return "Stalemate: a draw."
    return "The position has come up three times: a draw." if board.is_repetition(3) else "You held the draw."
