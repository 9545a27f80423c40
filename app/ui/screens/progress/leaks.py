"""What to work on: where the points go, what is unusual, and the errors of the opening that come again."""

from functools import partial

import chess

from app.browser.dom import Element, el
from app.controllers.train.progress import ProgressController, Repair
from app.core.positions import side_name
from app.drawing.sprite import icon
from app.habits.diagnosis import LEAST_GAMES, Case, Comparison, Leak
from app.habits.findings import Moment
from app.habits.selection import Selection
from app.reasons.voice import Voice
from app.review.habits import Habit
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.site_games import bring_games
from app.ui.kit.controls import button, empty_state
from app.ui.kit.words import counted
from app.ui.screens.progress.evidence import Evidence, moves_of
from app.wording import habits as words

_BOARDS = 3


def leak_cards(app: App, progress: ProgressController, evidence: Evidence) -> list[Element | None]:
    diagnosis = progress.diagnosis
    if not diagnosis.has_enough_games:
        return [_too_few(app, progress)]
    if (leak := progress.leak) is None:
        return [el("section.card", el("p", words.NO_ERRORS))]
    return [
        _card(app, progress, evidence, leak),
        el("div.progress-cards", _ranking(progress, evidence), _unusual(progress, evidence)),
    ]


def _too_few(app: App, progress: ProgressController) -> Element:
    count = len(progress.diagnosis.games)
    if count + progress.left >= LEAST_GAMES:
        advice = f"The engine looks through your newest games first. The answer comes after {LEAST_GAMES}."
        return el("section.card", empty_state("coach", "Reading your games", advice))
    if progress.selection != Selection():
        title, advice = "Too few games match", words.too_few_sentence(count + progress.left, LEAST_GAMES)
    elif count + progress.left:
        title, advice = "Not enough games yet", words.too_few_sentence(count + progress.left, LEAST_GAMES)
    else:
        title = "What costs you the most points?"
        advice = f"With {LEAST_GAMES} games of yours, Kibitz finds the errors that cost you most."
    bring = button("Bring your games", partial(bring_games, app), icon="download", style="primary")
    play = el("a.button", "Play a game", href=routes.Play().link)
    return el("section.card", empty_state("coach", title, advice, bring, play))


def _card(app: App, progress: ProgressController, evidence: Evidence, leak: Leak) -> Element:
    title, topic = words.habit_title(leak.habit), progress.lesson_topic(leak)
    counts = [evidence.figure(f"All {len(leak.cases):,}", title, moves_of(leak.cases))] + [
        evidence.figure(f"{len(cases):,} {text}", title, moves_of(cases))
        for habit, text in words.CIRCUMSTANCES.items()
        if habit is not leak.habit and (cases := leak.under(habit))
    ]
    text = el(
        "div.habit-words",
        el("h3", el("span.habit-rank", str(progress.diagnosis.leaks.index(leak) + 1)), title),
        el("p.habit-sentence", f"{leak.sentence} {words.cost_sentence(leak.cost)}"),
        el("p.muted", words.habit_advice(leak.habit)),
        el("p.habit-counts", *counts),
        el(
            "div.row",
            button("Train this", partial(app.go, routes.Today(leak.habit, again=True)), style="primary"),
            el("a.button.quiet", icon("bulb"), "Lesson", href=routes.Lesson.about(topic).link)
            if topic
            else None,
        ),
    )
    boards = el("div.cases", *map(evidence.board, leak.clearest_cases()[:_BOARDS]))
    return el("section.card.habit", text, boards, aria_label=title)


def _ranking(progress: ProgressController, evidence: Evidence) -> Element:
    leaks = progress.diagnosis.leaks

    def row(leak: Leak) -> Element:
        title = words.habit_title(leak.habit)
        choice = el(
            "button",
            el("span", title),
            el("span.leak-bar", el("span", style=f"width: {100 * leak.cost / leaks[0].cost:.0f}%")),
            el("strong", f"{leak.cost:.1f}"),
            type="button",
            aria_current=leak is progress.leak,
            on_click=lambda _: progress.choose(leak.habit),
        )
        return el("li", choice, evidence.figure(f"{len(leak.cases):,}×", title, moves_of(leak.cases)))

    return el(
        "section.card",
        el("h3", "Where your points go"),
        el("p.muted", "Points given away in ten games. Each error has one cause."),
        el("ol.leaks", *map(row, leaks)),
        aria_label="Where your points go",
    )


def _unusual(progress: ProgressController, evidence: Evidence) -> Element:
    diagnosis = progress.diagnosis

    def statement(comparison: Comparison, kind: str) -> Element:
        cases, title = moves_of(comparison.cases), words.habit_title(comparison.habit)
        count = evidence.figure(f"See {counted(len(cases), 'move')}", title, cases) if cases else None
        return el(f"p.note.{kind}", f"{comparison.sentence} ", count)

    peers = sum(game.theirs is not None for game in diagnosis.games)
    nothing = words.NOTHING_UNUSUAL if diagnosis.comparisons else words.too_few_peers_sentence(LEAST_GAMES)
    return el(
        "section.card",
        el("h3", "Against your opponents"),
        el("p.muted", f"What is unusual about you, from the same {peers:,} games.")
        if diagnosis.comparisons
        else None,
        *([statement(each, "problem") for each in diagnosis.habits] or [el("p", nothing)]),
        statement(diagnosis.strength, "good") if diagnosis.strength else None,
        aria_label="Against your opponents",
    )


def repair_card(app: App, progress: ProgressController, evidence: Evidence, repair: Repair) -> Element:
    move, notation = repair.move, app.settings.notation
    voice, explanation = Voice(move.color, notation), move.explanation(move.color, notation)
    title = f"As {side_name(move.color)} you keep playing {voice.label(move.board, move.move)}"
    places = [(game.id, slip.ply) for game, slip in repair.recurrence]
    add = f"Add {voice.move(move.board, move.best_line[0])} to your repertoire"
    game, slip = repair.recurrence[0]
    harm = explanation.harm if explanation and move.reason and move.reason.cause else ""
    return el(
        "section.card.repair",
        evidence.board(Case(game, Moment(Habit.OPENING, slip.ply, slip.loss))),
        el(
            "div.habit-words",
            el("h3", title),
            el("p.muted", voice.short(chess.Board().variation_san([*move.board.move_stack, move.move]))),
            el("p", f"{harm} {explanation.cause} {explanation.remedy}") if explanation else None,
            el("p", evidence.figure(f"In {counted(len(places), 'game')}", title, places)),
        ),
        el(
            "div.row",
            el("a.button", icon("tick"), "In your repertoire: rehearse it", href=routes.Rehearse().link)
            if progress.is_repaired(repair)
            else button(add, partial(progress.repair, repair), icon="plus", style="soft"),
        ),
        aria_label=title,
    )
