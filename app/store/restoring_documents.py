"""What a backup adds to a document.

A removal never travels, and what was removed here comes back. Where both sides hold an entry, and it is
something that a person has written, both versions are kept whatever the clocks say.
"""

import re
from collections.abc import Callable
from typing import Any

from app.game.fingerprint import short_hash
from app.game.tree import holds_all_of
from app.store.document import Stamped, latest, stamp_after
from app.store.envelope import MALFORMED

Combine = Callable[[Any, Any], Any]  # the earlier value and the later; None if they must be kept apart

# These say where a person is, not what they have made. A removal there is a step forward, and stays.
_PASSING = ("session", "puzzle-hints", "puzzle-choices", "workouts")
_NAMING_TAG = re.compile(r'^\[Chapter(?:Name|Id) ".*"\]\n', re.MULTILINE)


def _courses(earlier: Any, later: Any) -> Any:
    def content(chapter: str) -> str:
        return _NAMING_TAG.sub("", chapter).strip()

    lacking, unmatched = [], [content(chapter) for chapter in later["chapters"]]
    for chapter in earlier["chapters"]:
        if content(chapter) in unmatched:
            unmatched.remove(content(chapter))
        else:
            lacking.append(chapter)
    return {**later, "chapters": [*later["chapters"], *lacking]}


def _repertoire_moves(earlier: Any, later: Any) -> Any:
    """The fields are those of a `Step`."""
    blank: tuple[Any, ...] = ("", "", "", "", [], False)
    (_, old_note, _, old_drawing, old_chapters, _), (to, note, better, drawing, chapters, is_aside) = (
        (*each, *blank[len(each) :]) for each in (earlier, later)
    )
    arrows = dict.fromkeys([*drawing.split(), *old_drawing.split()])
    notes = note if old_note in note else old_note if note in old_note else f"{note} {old_note}"
    both = [to, notes, better, " ".join(arrows), list(dict.fromkeys([*chapters, *old_chapters])), is_aside]
    return later if both == [*later, *blank[len(later) :]] else both


def _analyses(earlier: Any, later: Any) -> Any:
    from app.pgn import read_pgn  # the PGN reader stays out of start-up

    if earlier["pgn"] == later["pgn"]:
        return later
    old, new = (read_pgn(each["pgn"]).games[0] for each in (earlier, later))
    return later if holds_all_of(new, old) else earlier if holds_all_of(old, new) else None


def _first_in_time(earlier: Any, later: Any) -> Any:
    return min(earlier, later, key=lambda result: (float(result[0]), str(result)))


_COMBINE: dict[str, Combine] = {
    "analyses": _analyses,
    "courses": _courses,
    "repertoire-white": _repertoire_moves,
    "repertoire-black": _repertoire_moves,
    "pupils": lambda earlier, later: max(earlier, later, key=lambda report: float(report["sent"])),
    "puzzle-history": _first_in_time,  # only a first try is rated
    "rated-games": _first_in_time,
    "starting-rating": lambda earlier, _: earlier,  # results have been earned from it
}


def additions(document: str, ours: Stamped, theirs: Stamped) -> Stamped:
    """The entries to write, each stamped later than ours. Once they are written, there are no more."""
    if document in _PASSING:
        theirs = latest(ours, theirs)
    combine, changes = _COMBINE.get(document, lambda _, later: later), Stamped()
    for name, (stamp, value) in theirs.items():
        while value is not None:
            own_stamp, own = ours.get(name, (stamp - 1, None))
            both = value if own in (None, value) else _combined(combine, own, value, stamp > own_stamp)
            if both is not None:
                if both != own:
                    changes[name] = stamp_after(own_stamp, stamp), both
                break
            name = f"{name}-{short_hash(str(value))[:6]}"  # it follows from the content, to be found again
    return changes


def _combined(combine: Combine, ours: Any, theirs: Any, is_theirs_later: bool) -> Any:
    try:
        return combine(ours, theirs) if is_theirs_later else combine(theirs, ours)
    except MALFORMED:
        return None


def with_long_analyses(analyses: Stamped, document: Callable[[str], Stamped]) -> Stamped:
    """Each analysis with its PGN, which a long one keeps in a document of its own."""

    def whole(id: str, value: Any) -> Any:
        if not (isinstance(value, dict) and value.get("is_apart")):
            return value
        return {**value, "pgn": document(f"analysis-{id}").get("pgn", (0, ""))[1], "is_apart": False}

    return {id: (stamp, whole(id, value)) for id, (stamp, value) in analyses.items() if id != "viewed"}
