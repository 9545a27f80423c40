"""What is said of a workout. Kinds of item go by their values."""

from collections.abc import Sequence

_PLANNED = {
    "drill": ("1 earlier mistake that is due", "{count} earlier mistakes that are due"),
    "position": ("1 position from your games", "{count} positions from your games"),
    "threat": (
        "1 move from your games: what does it threaten?",
        "{count} moves from your games: what do they threaten?",
    ),
    "safety": ("1 move from your games: is it safe?", "{count} moves from your games: are they safe?"),
    "puzzle": ("1 puzzle", "{count} puzzles"),
    "finish": ("A won game that slipped, to finish", "{count} won games that slipped, to finish"),
    "repertoire": ("Your repertoire lines that are due",) * 2,
    "lesson": ("A lesson",) * 2,
    "endgame": ("An endgame that is due",) * 2,
}
_DONE = {
    "drill": "Earlier mistakes put right: {right} of {count}",
    "position": "Positions from your games put right: {right} of {count}",
    "threat": "Threats judged rightly: {right} of {count}",
    "safety": "Moves judged rightly: {right} of {count}",
    "puzzle": "Puzzles solved: {right} of {count}",
    "finish": "Won games brought home: {right} of {count}",
    "repertoire": "Repertoire rehearsed",
    "lesson": "Lesson studied",
    "endgame": "Endgame repeated",
}
DONE_ELSEWHERE = {
    "finish": ("Finish what you started.", "You were winning here. Bring it home against the computer."),
    "repertoire": ("Rehearse your openings.", "Some moves of your repertoire are due."),
    "lesson": ("Take a short lesson.", "The workout goes on when you are through."),
    "endgame": ("Repeat an endgame.", "You have learnt it, and it is time to play it again."),
}


def planned(kind: str, count: int) -> str:
    return _PLANNED[kind][count != 1].format(count=count)


def accomplished(kind: str, marks: Sequence[str]) -> str:
    right = sum(mark in ("solved", "hinted") for mark in marks)
    return _DONE[kind].format(right=right, count=len(marks))


def when_to_return(due: int) -> str:
    """`due` is how many positions will be due by the end of tomorrow. A backlog is not counted out."""
    if due == 0:
        return "Come back tomorrow for a new workout."
    return "Come back tomorrow: what you found hard will be waiting, a little at a time."
