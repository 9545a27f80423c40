"""The top of the Progress screen: the habits, and the one strength."""

from functools import partial

from app.browser.dom import Element, el
from app.coach.diagnosis import LEAST_GAMES, Diagnosis, Measure
from app.coach.notebook import Selection
from app.coach.trend import Trend
from app.controllers.progress import ProgressController
from app.drawing.sprite import icon
from app.learn.topics import has_lesson
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.site_games import bring_games
from app.ui.kit.controls import button, empty_state
from app.ui.kit.words import counted
from app.ui.screens.progress.evidence import Evidence
from app.wording import habits as words

_BOARDS = 3


def train_button(app: App, measure: Measure, style: str = "plain") -> Element:
    train = button("Train", partial(app.go, routes.Today(measure.habit, again=True)), style=style)
    train.setAttribute("aria-label", f"Train: {words.habit_title(measure.habit)}")
    return train


def trend_bars(trend: Trend) -> Element:
    most = max(span.share for span in trend.spans) or 1
    return el(
        "span.trend",
        *(el("span", style=f"height: {100 * span.share / most:.0f}%") for span in trend.spans),
        data_change=trend.change,
        role="img",
        aria_label=trend_words(trend),
        title=trend_words(trend),
    )


def trend_words(trend: Trend) -> str:
    return words.trend_sentence(trend.earlier, trend.later, trend.change, is_trained=trend.is_trained)


def habit_cards(app: App, progress: ProgressController, evidence: Evidence) -> list[Element | None]:
    diagnosis, strength = progress.diagnosis, progress.diagnosis.strength
    if not diagnosis.has_enough_games:
        return [_too_few(app, progress)]
    cards = [_card(app, progress, evidence, rank, each) for rank, each in enumerate(diagnosis.habits, 1)]
    return [
        *(cards or [_no_habit(app, diagnosis, evidence)]),
        _praise(strength, evidence) if strength else None,
    ]


def _praise(strength: Measure, evidence: Evidence) -> Element:
    return el(
        "section.card.strength",
        icon("tick"),
        el("div", el("h2", "What you do well"), el("p", words.strength_sentence(strength.figures))),
        evidence.figure(
            counted(len(strength.games), "game"), words.habit_title(strength.habit), strength.games
        ),
    )


def _too_few(app: App, progress: ProgressController) -> Element:
    count = len(progress.diagnosis.games)
    if progress.selection != Selection():
        title, advice = "Too few games match", words.too_few_sentence(count, LEAST_GAMES)
    elif count:
        title, advice = "Not enough games yet", words.too_few_sentence(count, LEAST_GAMES)
    else:
        title = "What costs you the most points?"
        advice = f"With {LEAST_GAMES} games of yours, Kibitz compares you with players of your rating."
    bring = button("Bring your games", partial(bring_games, app), icon="download", style="primary")
    play = el("a.button", "Play a game", href=routes.Play().link)
    return el("section.card", empty_state("coach", title, advice, bring, play))


def _no_habit(app: App, diagnosis: Diagnosis, evidence: Evidence) -> Element:
    """There is still something to train: what comes nearest to one."""
    title, text = el("h2", "No habit stands out"), el("p.habit-sentence", words.NO_HABIT)
    if (nearest := diagnosis.focus) is None:
        return el("section.card", title, text)
    advice = el("p", words.nearest_sentence(nearest.figures))
    actions = el("div.row", train_button(app, nearest, "primary"))
    return el(
        "section.card.habit", el("div.habit-words", title, text, advice, actions), _boards(nearest, evidence)
    )


def _boards(measure: Measure, evidence: Evidence) -> Element:
    return el("div.cases", *map(evidence.board, measure.clearest_cases()[:_BOARDS]))


def _card(app: App, progress: ProgressController, evidence: Evidence, rank: int, measure: Measure) -> Element:
    title, trend = words.habit_title(measure.habit), progress.trend(measure)
    topic = measure.prevailing_detail if has_lesson(measure.prevailing_detail) else measure.habit
    shown_in = f"{len(measure.cases):,} of {counted(len(measure.games), 'game')}"
    text = el(
        "div.habit-words",
        el("h2", el("span.habit-rank", str(rank)), title),
        el("p.habit-sentence", measure.sentence),
        el(
            "p.muted",
            words.cost_sentence(measure.cost),
            " Lost " if measure.line else " Seen in ",
            evidence.figure(shown_in, title, measure.cases),
            ".",
        ),
        el("p.muted.habit-trend", trend_bars(trend), trend_words(trend)) if trend else None,
        el(
            "div.row",
            train_button(app, measure, "primary" if rank == 1 else "soft"),
            el("a.button.quiet", icon("bulb"), "Lesson", href=routes.Lesson.about(topic).link),
        ),
    )
    return el("section.card.habit", text, _boards(measure, evidence), aria_label=title)
