"""Between a game of the library and a python-chess game tree."""

import hashlib
import re
from datetime import UTC, datetime, tzinfo
from typing import Protocol

import chess
import chess.pgn

from app.game.clock import UNTIMED, TimeControl
from app.game.game import Game, Origin, Player
from app.game.result import WINNERS, Reason, Result, automatic_result
from app.pgn.reader import read_pgn
from app.pgn.writer import write_pgn

_SIDES = {chess.WHITE: "White", chess.BLACK: "Black"}
_TIMEOUTS = (Reason.TIMEOUT, Reason.TIMEOUT_WITHOUT_MATERIAL)
# An export adds these, and must still be known when it is imported again.
_OPENING_TAG = re.compile(r'^\[(?:ECO|Opening) ".*\n', re.MULTILINE)
_NAME_LENGTH = 100
_LONGEST_CLOCK = 365 * 24 * 3600


class _Games(Protocol):
    def load(self, id: str) -> Game | None: ...

    def save(self, game: Game) -> None: ...


class Owner(Protocol):
    """A `Profile`, which lies in a higher layer."""

    id: str

    @property
    def name(self) -> str: ...

    @property
    def library(self) -> _Games: ...


def to_pgn(game: Game, zone: tzinfo | None = None) -> chess.pgn.Game:
    """A new tree with the game's tags and clocks; an imported game also has its annotations.

    The date is that of `zone`, by default the local one.
    """
    imported = read_pgn(game.source).games if game.source else []
    tree = imported[0] if imported else _own_tags(game, zone)
    tags = tree.headers
    for color, side in _SIDES.items():
        if not imported or game.player(color).name != _name(tags, side):
            tags[side] = _one_line(game.player(color).name)
    if game.title and game.title != _event(tags):
        tags["Event"] = _one_line(game.title)
    tags["Result"] = game.result.score if game.result else "*"
    node: chess.pgn.GameNode = tree
    for ply in game.plies:
        if node.has_variation(ply.move):
            node.promote_to_main(ply.move)
            node = node.variations[0]
        else:
            node = node.add_main_variation(ply.move)
            node.set_clock(ply.clock)
    node.variations.clear()  # what was taken back of an imported game
    return tree


def _own_tags(game: Game, zone: tzinfo | None) -> chess.pgn.Game:
    tree = chess.pgn.Game()
    tree.setup(game.board.root())
    day = datetime.fromtimestamp(game.started, zone)
    control = game.time_control
    tree.headers.update(
        Event="Casual game",
        Site="Kibitz",
        Date=f"{day.year:04}.{day.month:02}.{day.day:02}",
        Round="-",
        TimeControl=f"{control.initial:.0f}+{control.increment:g}" if control.initial else "-",
    )
    for color, side in _SIDES.items():
        if (rating := game.player(color).rating) is not None:
            tree.headers[f"{side}Elo"] = str(rating)
    if game.result:
        tree.headers["Termination"] = "Time forfeit" if game.result.reason in _TIMEOUTS else "Normal"
    return tree


def from_pgn(tree: chess.pgn.Game, now: float, owner: Owner | None = None) -> Game:
    """A game for the library. Its id follows from its text, so the same game always gets the same one.

    A player who has the name of `owner` is marked as that profile. The app gives none, and asks instead.
    """
    source = write_pgn(tree)
    tags = tree.headers
    game = Game(
        id=_id_of(source),
        started=_started(tags) or now,
        white=_player(tags, "White", owner),
        black=_player(tags, "Black", owner),
        board=tree.board(),
        time_control=_time_control(tags),
        title=_event(tags),
        source=source,
        origin=Origin.IMPORTED,
    )
    for node in tree.mainline():
        clock, spent = _plausible(node.clock()), _plausible(node.emt())
        before = game.clock_after(game.board.turn, len(game.plies)) if clock is not None else None
        if spent is None and clock is not None and before is not None:
            spent = max(0, round(before + game.time_control.increment - clock, 1))
        game.record(node.move, spent=spent, clock=clock)
    game.result = _result(tags, game.board)
    if game.result and game.result.score != tags.get("Result"):
        game.id = _id_of(write_pgn(to_pgn(game)))  # an export states the result that the rules give
    return game


def add_to_library(tree: chess.pgn.Game, profile: Owner, now: float) -> tuple[Game, bool]:
    """The profile's game for `tree`, and whether it is new there. The app itself uses `Library.add`."""
    game = from_pgn(tree, now, profile)
    if known := profile.library.load(game.id):
        return known, False
    profile.library.save(game)
    return game, True


def _id_of(text: str) -> str:
    return hashlib.sha256(_OPENING_TAG.sub("", text).encode()).hexdigest()[:12]


def _plausible(seconds: float | None) -> float | None:
    return seconds if seconds is not None and seconds < _LONGEST_CLOCK else None


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _event(tags: chess.pgn.Headers) -> str:
    """With the year, where that is all that is known of the date: a game's own date is a whole one."""
    event = tags.get("Event", "").strip("? ") and tags["Event"][:_NAME_LENGTH]
    year = tags.get("Date", "")[:4]
    needs_year = year.isdigit() and year not in event and _started(tags) is None
    return f"{event} {year}".strip() if needs_year else event


def _name(tags: chess.pgn.Headers, side: str) -> str:
    return tags[side][:_NAME_LENGTH] if tags.get(side, "").strip("? ") else side


def _player(tags: chess.pgn.Headers, side: str, owner: Owner | None) -> Player:
    name, rating = _name(tags, side), tags.get(f"{side}Elo", "")
    return Player(
        name,
        profile=owner.id if owner and owner.name.casefold() == name.casefold() else "",
        rating=int(rating) if re.fullmatch(r"[1-9][0-9]{1,3}", rating) else None,
    )


def _started(tags: chess.pgn.Headers) -> float | None:
    """Where only the day is known, its noon in UTC, which is that day almost everywhere."""
    if tags.get("UTCDate") and tags.get("UTCTime"):
        text = f"{tags['UTCDate']} {tags['UTCTime']}"
    else:
        text = f"{tags.get('Date', '')} 12:00:00"
    match = re.fullmatch(r"([12]\d{3})\D(\d\d?)\D(\d\d?) (\d\d):(\d\d):(\d\d)", text)
    if not match:
        return None
    year, month, day, hour, minute, second = map(int, match.groups())
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    except ValueError:
        return None


def _time_control(tags: chess.pgn.Headers) -> TimeControl:
    """Controls of several periods have no like in the app; their tag and clocks are still kept."""
    match = re.fullmatch(r"([1-9][0-9]{0,5})(?:\+([0-9]{1,4}(?:\.[0-9]+)?))?", tags.get("TimeControl", ""))
    return TimeControl(float(match[1]), float(match[2] or 0)) if match else UNTIMED


def _result(tags: chess.pgn.Headers, end: chess.Board) -> Result | None:
    score, by_rule = tags.get("Result", "*"), automatic_result(end)
    if score not in WINNERS or (by_rule and by_rule.score == score):
        return by_rule
    winner, termination = WINNERS[score], tags.get("Termination", "").lower()
    if winner is not None and ("time forfeit" in termination or "on time" in termination):
        return Result(winner, Reason.TIMEOUT)
    if winner is not None and "resignation" in termination:
        return Result(winner, Reason.RESIGNATION)
    return Result(winner, Reason.UNSTATED)
