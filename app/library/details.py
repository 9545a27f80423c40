"""What is written at the head of a score sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import chess

from app.game.dates import Precision, as_pgn_date, played_at
from app.game.tree import MoveTree

# By field: its tag, and what that holds when nothing is known.
_TAGS = {
    "white": ("White", "?"),
    "black": ("Black", "?"),
    "white_rating": ("WhiteElo", ""),
    "black_rating": ("BlackElo", ""),
    "result": ("Result", "*"),
    "date": ("Date", "????.??.??"),
    "event": ("Event", "?"),
    "round": ("Round", "?"),
}
_OUTDATED_BY = {"Date": ("UTCDate", "UTCTime"), "Result": ("Termination",)}


@dataclass(frozen=True)
class Details:
    """What is not known is empty. `date` is as 2026-03-14, and `side` is the person's own."""

    white: str = ""
    black: str = ""
    white_rating: str = ""
    black_rating: str = ""
    result: str = ""
    date: str = ""
    event: str = ""
    round: str = ""
    side: chess.Color | None = None

    @classmethod
    def of(cls, tags: Mapping[str, str], side: chess.Color | None) -> "Details":
        values = {field: tags.get(tag, "") for field, (tag, _) in _TAGS.items()}
        known = {field: value if value.strip("?*-") else "" for field, value in values.items()}
        for field in ("white_rating", "black_rating"):
            known[field] = known[field] if re.fullmatch("[1-9][0-9]{1,3}", known[field]) else ""
        is_day = played_at({"Date": known["date"]})[1] is Precision.DAY
        known["date"] = as_pgn_date(known["date"]).replace(".", "-") if is_day else ""
        return cls(**known, side=side)

    def write_to(self, tree: MoveTree) -> None:
        """Only what differs, so that a date of which just the year is known stays."""
        tags = tree.game.headers
        old = Details.of(tags, None)
        for field, (tag, unknown) in _TAGS.items():
            if (value := " ".join(getattr(self, field).split())) == getattr(old, field):
                continue
            tags[tag] = (as_pgn_date(value) if tag == "Date" else value) or unknown
            for outdated in (*_OUTDATED_BY.get(tag, ()), *([] if tags[tag] else [tag])):
                tags.pop(outdated, None)
        tree.state_result(tags["Result"])
