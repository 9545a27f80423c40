"""What is said of a habit."""

from typing import NamedTuple

from app.review.habits import STANDING, Habit
from app.wording.themes import theme_title


class _Words(NamedTuple):
    """`fault` tells how often it showed. `errors` names the cases, as the subject of a sentence."""

    title: str
    fault: str
    errors: str
    advice: str


_WORDS = {
    Habit.HANGING: _Words(
        "Hanging pieces",
        "You left a piece or a pawn to be taken {times} in {games} games.",
        "Hanging pieces",
        "Before you let go of a piece, ask what can take it there, and what it has stopped guarding.",
    ),
    Habit.THREATS: _Words(
        "Overlooked threats",
        "You overlooked a threat or a tactic of your opponent’s {times} in {games} games.",
        "Overlooked threats",
        "Ask what your opponent’s last move threatens, and what their best reply to yours would be.",
    ),
    Habit.MISSED_TACTICS: _Words(
        "Missed tactics",
        "You missed a tactic of your own {times} in {games} games.",
        "Missed tactics",
        "Look at every check and capture that you have before you choose a quiet move.",
    ),
    Habit.KING_SAFETY: _Words(
        "King safety",
        "You allowed a checkmate or an attack on your king {times} in {games} games.",
        "Attacks on your king",
        "While the enemy queen is on the board, count the checks that your move would allow.",
    ),
    Habit.OPENING: _Words(
        "Opening play",
        "You went wrong in the opening, with no simple tactic to blame, {times} in {games} games.",
        "Errors in the opening",
        "Bring out your pieces, fight for the centre and castle, before you start anything.",
    ),
    Habit.MIDDLEGAME: _Words(
        "Middlegame play",
        "You went wrong in the middlegame, with no simple tactic to blame, {times} in {games} games.",
        "Errors of middlegame play",
        "Choose two or three moves, and compare the best reply to each before you play one.",
    ),
    Habit.ENDGAME: _Words(
        "Endgames",
        "You misplayed an ending {times} in {games} games.",
        "Errors in endings",
        "Bring your king into play, and count each pawn race before you enter it.",
    ),
    Habit.CONVERSION: _Words(
        "Converting won games",
        "You let your opponent escape with a draw {times} in {games} games.",
        "Errors in won positions",
        "When you are well ahead, take away your opponent’s threats first, and then trade pieces.",
    ),
    Habit.CLOCK: _Words(
        "Time trouble",
        "Your time ran out while you still had chances {times} in {games} games.",
        "Errors in time trouble and losses on time",
        "Play quiet positions briskly, and aim to have half of your time left at move 20.",
    ),
    Habit.HASTE: _Words(
        "Moving too fast",
        "You erred within seconds, with time to spare, {times} in {games} games.",
        "Errors made within seconds, with time to spare,",
        "When a capture, a check or a threat is on the board, count to ten before you move.",
    ),
}
_MOSTLY = {
    Habit.HANGING: "Most often it was a {detail}.",
    Habit.THREATS: "The commonest kind: {name}.",
    Habit.MISSED_TACTICS: "The commonest kind: {name}.",
    Habit.ENDGAME: "The commonest kind: {name}.",
}
_ENDGAMES = {
    "pawnEndgame": "Pawn endings",
    "rookEndgame": "Rook endings",
    "minorPieceEndgame": "Minor-piece endings",
    "queenEndgame": "Endings with queens",
    "rookAndMinorEndgame": "Rook and minor-piece endings",
}
CIRCUMSTANCES = {
    Habit.CLOCK: "in time trouble",
    Habit.HASTE: "played within seconds",
    Habit.CONVERSION: "in a won position",
    Habit.OPENING: "in the opening",
    Habit.ENDGAME: "in an ending",
}
NO_ERRORS = "No serious error was found in these games."
NOTHING_UNUSUAL = "No kind of error costs you clearly more than it costs your opponents."


def habit_title(habit: Habit) -> str:
    return _WORDS[habit].title


def habit_advice(habit: Habit) -> str:
    return _WORDS[habit].advice


def detail_title(detail: str) -> str:
    """Of a man, a motif, or a kind of endgame."""
    return _ENDGAMES.get(detail) or theme_title(detail)


def leak_sentence(habit: Habit, cases: int, games: int, detail: str) -> str:
    """`detail` is the man, motif or kind of ending that prevails, if one does."""
    times = {1: "once", 2: "twice"}.get(cases, f"{cases:,} times")
    mostly = "Often it was there before your move." if detail == STANDING else _MOSTLY.get(habit, "")
    template = f"{_WORDS[habit].fault} {mostly if detail else ''}".strip()
    return template.format(times=times, games=f"{games:,}", detail=detail, name=detail_title(detail).lower())


def cost_sentence(points: float) -> str:
    return f"That gives away {points:.1f} points in ten games."


def comparison_sentence(habit: Habit, own: float, theirs: float) -> str:
    """The costs are points in ten games."""
    template = (
        "{errors} cost you {own:.1f} points in ten {games}, and your opponents only {theirs:.1f}."
        if own > theirs
        else "{errors} cost you only {own:.1f} points in ten {games}, and your opponents {theirs:.1f}."
    )
    games = "such games" if habit is Habit.CONVERSION else "games"
    return template.format(errors=_WORDS[habit].errors, own=own, theirs=theirs, games=games)


def too_few_sentence(games: int, least: int) -> str:
    return f"It takes {least} games to tell a habit from bad luck, and you have {games} so far."


def too_few_peers_sentence(least: int) -> str:
    return f"After {least} games against people, Kibitz tells what is unusual about you."


def trend_sentence(
    earlier: tuple[float, int], later: tuple[float, int], change: int, *, is_trained: bool
) -> str:
    """Each span is its cost and its games. `change` is the sign of a difference beyond luck, or 0."""
    verdict = {-1: "Better", 0: "No clear change", 1: "Worse"}[change]
    template = (
        "{} since you began to train it: {:.1f} points in ten over {:,} games, and {:.1f} in the {:,} before."
        if is_trained
        else "{} lately: {:.1f} points in ten over your last {:,} games, and {:.1f} in the {:,} before."
    )
    return template.format(verdict, *later, *earlier)
