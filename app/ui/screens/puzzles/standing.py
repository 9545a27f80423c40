"""How the solver is doing: the rating, the streak and the latest tries."""

from app.browser.dom import Element, el
from app.drawing.sprite import icon
from app.library.elo import PROVISIONAL_RESULTS
from app.train.history import History, Try
from app.train.modes import Mode
from app.ui import routes
from app.ui.kit.words import counted, rating_change
from app.ui.screens.puzzles.history import OUTCOMES

_RECENT = 10


def standing(history: History, change: int | None) -> list[Element | None]:
    rating, recent = history.rating, list(history.tries.values())[-_RECENT:]
    left = counted(PROVISIONAL_RESULTS - rating.results, "more puzzle")
    return [
        el(
            "dl.standing-figures",
            el("div", el("dt", "Your rating"), el("dd", el("strong", str(rating)), rating_change(change))),
            el("div", el("dt", "Streak"), el("dd", el("strong", str(history.streak)))),
            el("div", el("dt", "Solved"), el("dd", el("strong", f"{history.solved:,}"))),
        ),
        el("div.recent-tries", *map(_try, recent), *(el("span") for _ in range(_RECENT - len(recent)))),
        el("p.muted", f"Finding your level: {left}.") if rating.is_provisional else None,
    ]


def _try(tried: Try) -> Element:
    picture, outcome = OUTCOMES[tried.outcome]
    label = f"{outcome}: a puzzle rated {tried.rating}"
    return el(
        "a",
        icon(picture),
        href=routes.Puzzles(Mode.ID, tried.id).link,
        aria_label=label,
        title=label,
        data_outcome=tried.outcome.value,
    )
