"""Knowing a game again: by its site and id, or else by its players, date and moves."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from datetime import datetime

import chess

from app.game.game import Game

_SITES = {
    "lichess": re.compile(
        r"lichess\.org/(?!analysis|training|practice)([A-Za-z0-9]{8})(?:[A-Za-z0-9]{4})?\b"
    ),
    "chesscom": re.compile(r"chess\.com/(?:game/(?:live/)?|live/game/)(\d+)"),
    "chesscom-daily": re.compile(r"chess\.com/(?:game/daily|daily/game)/(\d+)"),
}
_TAG = re.compile(r'^\[(\w+) "(.*)"\]$', re.MULTILINE)
# Programs differ in these, and in when they say which piece is meant.
_OPTIONAL_IN_SAN = re.compile(r"[x+#=]|(?<=[KQRBN])[a-h]?[1-8]?(?=x?[a-h][1-8])")
UNTITLED = "Casual game"  # the Event of an exported game that has no title


def source_tags(source: str) -> dict[str, str]:
    """The tags of a game's `source`, where they are always in export format. Escapes are left in."""
    return dict(_TAG.findall(source.partition("\n\n")[0]))


def site_id(tags: Mapping[str, str]) -> str:
    """Such as "lichess-q7ZvsdUF". Empty for a game from nowhere, and for a study's chapter."""
    addresses = "" if "ChapterName" in tags else f"{tags.get('Link', '')} {tags.get('Site', '')}"
    found = ((site, pattern.search(addresses)) for site, pattern in _SITES.items())
    return next((f"{site}-{match[1]}" for site, match in found if match), "")


def fingerprint(
    tags: Mapping[str, str], names: tuple[str, str], title: str, sans: Iterable[str], start: str = ""
) -> str:
    """`start` is the FEN, if it is not the usual one. Where nobody is named, the title counts too."""
    is_exercise = names == ("White", "Black") or "ChapterName" in tags
    facts = [
        *(" ".join(name.casefold().split()) for name in names),
        " ".join(title.split()) if is_exercise and title != UNTITLED else "",
        " ".join(str(int(number)) for number in re.findall(r"[0-9]{1,4}", tags.get("Date", ""))),
        start,
        _OPTIONAL_IN_SAN.sub("", " ".join(sans)),
    ]
    return site_id(tags) or short_hash("\n".join(facts))


def fingerprint_of(game: Game) -> str:
    """The same as that of its export."""
    tags = source_tags(game.source) or {"Date": f"{datetime.fromtimestamp(game.started):%Y.%m.%d}"}
    start = game.board.root().fen()
    names, sans = (game.white.name, game.black.name), (ply.san for ply in game.plies)
    return fingerprint(tags, names, game.title, sans, "" if start == chess.STARTING_FEN else start)


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
