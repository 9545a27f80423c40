"""What the coach says of a habit. Habits go by their ids."""

from typing import NamedTuple

import chess

from app.wording.status import side_name
from app.wording.themes import theme_title


class Figures(NamedTuple):
    """The habit showed in `cases` of `games`, and would for others in `usual`."""

    habit: str
    cases: int
    games: int
    usual: int
    detail: str = ""


class LineFigures(NamedTuple):
    """The scores are in percent."""

    opening: str
    color: chess.Color
    games: int
    score: int
    usual: int


class _Words(NamedTuple):
    title: str
    fault: str
    strength: str
    advice: str


_WORDS = {
    "hanging": _Words(
        "Hanging pieces",
        "You leave pieces hanging: it happened in {cases} of {games} games, against {usual} for players of "
        "your rating.",
        "You look after your pieces: you left one hanging in {cases} of {games} games, against {usual} for "
        "players of your rating.",
        "Before you let go of a piece, ask what can take it there, and what it has stopped guarding.",
    ),
    "threats": _Words(
        "Overlooked threats",
        "You overlook your opponent’s threats: it happened in {cases} of {games} games, against {usual} for "
        "players of your rating.",
        "You see threats coming: you overlooked one in {cases} of {games} games, against {usual} for players "
        "of your rating.",
        "After each of your opponent’s moves, ask what you would play if you were on their side.",
    ),
    "missed-tactics": _Words(
        "Missed tactics",
        "You let your opponent’s mistakes go unpunished: you missed a chance in {cases} of {games} games, "
        "against {usual} for players of your rating.",
        "You take your chances: you missed one in {cases} of {games} games, against {usual} for players of "
        "your rating.",
        "Look at every check and capture that you have before you choose a quiet move.",
    ),
    "king-safety": _Words(
        "King safety",
        "You let attacks reach your king: it happened in {cases} of {games} games, against {usual} for "
        "players of your rating.",
        "You keep your king safe: you let an attack through in {cases} of {games} games, against {usual} for "
        "players of your rating.",
        "While the enemy queen is on the board, count the checks that your move would allow.",
    ),
    "opening": _Words(
        "Openings",
        "You come out of the opening badly: you stood clearly worse by move 12 in {cases} of {games} games, "
        "against {usual} for players of your rating.",
        "You start well: you stood clearly worse by move 12 in {cases} of {games} games, against {usual} for "
        "players of your rating.",
        "Bring out your knights and bishops, castle early, and see what each enemy move attacks.",
    ),
    "endgame": _Words(
        "Endgames",
        "You go wrong in endgames: it happened in {cases} of {games}, against {usual} for players of your "
        "rating.",
        "You handle endgames well: you went wrong in {cases} of {games}, against {usual} for players of your "
        "rating.",
        "Bring your king into play, and count each pawn race before you enter it.",
    ),
    "conversion": _Words(
        "Converting won games",
        "You let winning positions slip: you won {kept} of {games}, where players of your rating win "
        "{usually_kept}.",
        "You bring winning positions home: you won {kept} of {games}, where players of your rating win "
        "{usually_kept}.",
        "When you are well ahead, take away your opponent’s threats first, and then trade pieces.",
    ),
    "clock": _Words(
        "Time trouble",
        "You get into time trouble: it hurt you in {cases} of {games} timed games, against {usual} for "
        "players of your rating.",
        "You manage your clock well: time trouble hurt you in {cases} of {games} timed games, against "
        "{usual} for players of your rating.",
        "Play quiet positions briskly, and aim to have half of your time left at move 20.",
    ),
    "haste": _Words(
        "Moving too fast",
        "You move too fast at critical moments: you erred within seconds, with time to spare, in {cases} of "
        "{games} timed games, against {usual} for players of your rating.",
        "You take your time when it matters: you erred in haste in {cases} of {games} timed games, against "
        "{usual} for players of your rating.",
        "When a capture, a check or a threat is on the board, count to ten before you move.",
    ),
}
_LINE = (
    "The {opening} goes badly for you as {side}: you score {score}% in {games} games, where players of your "
    "rating score {usual}%."
)
_MOSTLY = {
    "hanging": "Most often it is your {detail}.",
    "threats": "Most often the threat is to your {detail}.",
    "missed-tactics": "The motif that you miss most: {name}.",
    "opening": "Most often it is in the {detail}.",
    "endgame": "Most often it is in {name}.",
}
_MOSTLY_BY_DETAIL = {
    ("threats", "mate"): "Most often the threat is mate.",
    ("threats", "fork"): "Most often the threat is a fork.",
    ("threats", "pawn"): "Most often the threat is to a pawn.",
    ("clock", "flag"): "Often your time runs out altogether.",
}
_ENDGAMES = {
    "pawnEndgame": "Pawn endings",
    "rookEndgame": "Rook endings",
    "minorPieceEndgame": "Minor-piece endings",
    "queenEndgame": "Endings with queens",
    "rookAndMinorEndgame": "Rook and minor-piece endings",
}
NO_HABIT = "No kind of error costs you clearly more than it costs other players of your rating."


def habit_title(habit: str) -> str:
    return _WORDS[habit].title


def habit_advice(habit: str) -> str:
    return _WORDS[habit].advice


def detail_title(detail: str) -> str:
    """Of a motif, or a kind of endgame."""
    return _ENDGAMES.get(detail) or theme_title(detail)


def _filled(template: str, figures: Figures) -> str:
    kept, usually_kept = figures.games - figures.cases, figures.games - figures.usual
    name = detail_title(figures.detail).lower()
    return template.format(**figures._asdict(), kept=kept, usually_kept=usually_kept, name=name)


def habit_sentence(figures: Figures | LineFigures) -> str:
    if isinstance(figures, LineFigures):
        return _LINE.format(**figures._asdict(), side=side_name(figures.color))
    mostly = _MOSTLY_BY_DETAIL.get((figures.habit, figures.detail)) or _MOSTLY.get(figures.habit, "")
    return _filled(f"{_WORDS[figures.habit].fault} {mostly if figures.detail else ''}".strip(), figures)


def strength_sentence(figures: Figures) -> str:
    return _filled(_WORDS[figures.habit].strength, figures)


def nearest_sentence(figures: Figures) -> str:
    """Of the kind of error that comes nearest to a habit."""
    template = (
        "Most worth your time: {title}. You went wrong in {cases} of {games} games, and they do in {usual}."
    )
    return template.format(**figures._asdict(), title=habit_title(figures.habit).lower())


def cost_sentence(points: float) -> str:
    return f"Every ten games, that costs you {points:.1f} points more than it costs them."


def too_few_sentence(games: int, least: int) -> str:
    return f"Too few games to tell a habit from bad luck: it takes {least}, and you have {games} so far."


def trend_sentence(earlier: tuple[int, int], later: tuple[int, int], change: int, *, is_trained: bool) -> str:
    """Each span is its cases and its games. `change` is the sign of a difference beyond luck, or 0."""
    verdict = {-1: "Rarer", 0: "No clear change", 1: "More common"}[change]
    if is_trained:
        return "{} since you began to train it: {} of {} games, and {} of {} before.".format(
            verdict, *later, *earlier
        )
    return "{} lately: {} of your last {} games, and {} of the {} before.".format(verdict, *later, *earlier)
