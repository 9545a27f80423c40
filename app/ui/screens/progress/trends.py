"""Whether it is getting better."""

from app.browser.dom import Element, el
from app.controllers.train.progress import ProgressController
from app.habits.trend import LEAST_SPAN, Trend
from app.ui.kit.words import day_of
from app.wording.habits import habit_title, trend_sentence


def trend_cards(progress: ProgressController) -> list[Element]:
    leak, overall = progress.leak, progress.overall_trend()
    if leak is None or overall is None or (trend := progress.trend(leak)) is None:
        count = len(progress.diagnosis.games)
        text = f"It takes {2 * LEAST_SPAN} games to tell a change from luck. This rests on {count} so far."
        return [el("section.card", el("p.muted", text))]
    return [el("div.progress-cards", _card(habit_title(leak.habit), trend), _card("All errors", overall))]


def _card(title: str, trend: Trend) -> Element:
    most = max(span.cost for _, span in trend.spans) or 1
    bars = (
        el("span", el("span", f"{span.cost:.1f}"), el("i", style=f"height: {64 * span.cost / most:.0f}px"))
        for _, span in trend.spans
    )
    return el(
        "section.card",
        el("h3", title),
        el("p", trend_sentence(trend.earlier, trend.later, trend.change, is_trained=trend.is_trained)),
        el(
            "div.trend",
            el("div", *bars),
            el("div.chart-days", *(el("span", day_of(trend.spans[end][0])) for end in (0, -1))),
            data_change=trend.change,
            aria_hidden=True,
        ),
        aria_label=f"Trend: {title}",
    )
