"""Between a game of the library and a python-chess game tree."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, tzinfo

import chess
import chess.pgn

from app.game.clock import UNTIMED, TimeControl
from app.game.dates import played_at
from app.game.fingerprint import UNTITLED, fingerprint_of, site_id
from app.game.game import Game, Origin, Player
from app.game.result import WINNERS, Reason, Result, automatic_result, claimable_draw
from app.game.sans import note_san
from app.pgn.index import Entry, index_pgn
from app.pgn.reader import read_entry_in_slices, read_pgn
from app.pgn.writer import write_pgn, write_tags

Tags = Mapping[str, str]

_SIDES = {chess.WHITE: "White", chess.BLACK: "Black"}
_TIMEOUTS = (Reason.TIMEOUT, Reason.TIMEOUT_WITHOUT_MATERIAL)
_WINS = {
    "time forfeit": Reason.TIMEOUT,
    "on time": Reason.TIMEOUT,
    "resignation": Reason.RESIGNATION,
    "abandon": Reason.ABANDONMENT,
    "normal": Reason.RESIGNATION,  # where there is no mate
}
_DRAWS = {
    "repetition": Reason.REPETITION,
    "agreement": Reason.AGREEMENT,
    "50": Reason.FIFTY_MOVES,
    "time": Reason.TIMEOUT_WITHOUT_MATERIAL,
    "insufficient": Reason.INSUFFICIENT_MATERIAL,
    "stalemate": Reason.STALEMATE,
}
_USUAL_START = chess.Board()
_MOST_MINUTES = 60  # Chess.com's variants server writes its time controls in minutes
_NAME_LENGTH = 100
_LONGEST_CLOCK = 365 * 24 * 3600


async def to_pgn_in_slices(game: Game, on_progress: Callable[[float], object]) -> chess.pgn.Game:
    """`to_pgn` that leaves the page responsive, however many variations there are."""
    entry = next(index_pgn(game.source))
    reading = await read_entry_in_slices(entry, on_progress) if isinstance(entry, Entry) else None
    return _brought_up_to_date(game, reading.games if reading else [], None)


def to_pgn(game: Game, zone: tzinfo | None = None) -> chess.pgn.Game:
    """A new tree with the game's tags and clocks; an imported game also has its annotations.

    The date is that of `zone`, by default the local one.
    """
    return _brought_up_to_date(game, read_pgn(game.source).games if game.source else [], zone)


def _brought_up_to_date(game: Game, imported: list[chess.pgn.Game], zone: tzinfo | None) -> chess.pgn.Game:
    tree = imported[0] if imported else _own_tags(game, zone)
    tags = tree.headers
    for color, side in _SIDES.items():
        if not imported or game.player(color).name != _name(tags, side):
            tags[side] = _one_line(game.player(color).name)
    # The first release added the year to a title where no more of the date was known.
    if game.title not in ("", title_of(tags), f"{title_of(tags)} {tags.get('Date', '')[:4]}".strip()):
        tags["ChapterName" if "ChapterName" in tags else "Event"] = _one_line(game.title)
    tags["Result"] = game.result.score if game.result else "*"
    node: chess.pgn.GameNode = tree
    for ply in game.plies:
        if node.has_variation(ply.move):
            node.promote_to_main(ply.move)
            node = node.variations[0]
        else:
            node = node.add_main_variation(ply.move)
            node.set_clock(ply.clock)
            note_san(node, ply.san)
    node.variations.clear()  # what was taken back of an imported game
    return tree


def _own_tags(game: Game, zone: tzinfo | None) -> chess.pgn.Game:
    tree = chess.pgn.Game()
    tree.setup(game.board.root())
    day = datetime.fromtimestamp(game.started, zone)
    control = game.time_control
    tree.headers.update(
        Event=UNTITLED,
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


def from_pgn(tree: chess.pgn.Game, now: float, *, source: str = "") -> Game:
    """A game for the library. Its id is its fingerprint, so the same game always gets the same one.

    `source` is the tree's text, if that is at hand.
    """
    tags = tree.headers
    game = _unplayed(tags, tree.board(), source or write_pgn(tree), now)
    nodes = list(tree.mainline())
    clocks = [_plausible(node.clock()) if node.comments else None for node in nodes]
    by_clock = _times_spent(clocks, game.time_control, is_lichess=site_id(tags).startswith("lichess"))
    for node, clock, spent in zip(nodes, clocks, by_clock, strict=True):
        stated = _plausible(node.emt()) if any("%emt" in text for text in node.comments) else None
        game.record(node.move, spent=spent if stated is None else stated, clock=clock)
    game.result = _result(tags, automatic_result(game.board), claimable_draw(game.board))
    game.id = fingerprint_of(game)
    return game


def from_tags(entry: Entry, sans: list[str], now: float) -> Game:
    """What can be told of a game without playing its moves, which stay in its source. It has no id."""
    source = f"{write_tags(entry.tags)}\n{entry.movetext.strip()}\n\n"
    game = _unplayed(entry.tags, _USUAL_START, source, now)
    mate = Result(len(sans) % 2 == 1, Reason.CHECKMATE) if sans[-1].endswith("#") else None
    game.result = _result(entry.tags, mate, None)
    return game


def _unplayed(tags: Tags, start: chess.Board, source: str, now: float) -> Game:
    started, _ = played_at(tags)
    return Game(
        id="",
        started=now if started is None else started,
        white=_player(tags, "White"),
        black=_player(tags, "Black"),
        board=start,
        time_control=_time_control(tags),
        title=title_of(tags),
        source=source,
        origin=Origin.IMPORTED,
    )


def _times_spent(clocks: list[float | None], control: TimeControl, *, is_lichess: bool) -> list[float | None]:
    """From what each side had left. Without a time control, a first move's time and the increment are
    unknown. On Lichess the clock starts after the first move, and half a clock shows a berserk, which
    also gives up the increment."""
    spent: list[float | None] = [None] * len(clocks)
    for side, first in enumerate(clocks[:2]):
        is_berserk = is_lichess and first is not None and first <= control.initial / 2
        before, increment = control.initial or None, 0 if is_berserk else control.increment
        for ply in range(side, len(clocks), 2):
            if (clock := clocks[ply]) is None:
                continue
            if ply == side and (is_lichess or clock == control.initial):
                spent[ply] = 0
            elif before is not None:
                spent[ply] = max(0, round(before + increment - clock, 1))
            before = clock
    return spent


def _plausible(seconds: float | None) -> float | None:
    return seconds if seconds is not None and seconds < _LONGEST_CLOCK else None


def _one_line(text: str) -> str:
    return " ".join(text.split())


def title_of(tags: Tags) -> str:
    """A chapter's name, or else the event."""
    titles = (tags.get(tag, "") for tag in ("ChapterName", "Event"))
    return next((title[:_NAME_LENGTH] for title in titles if title.strip("? ")), "")


def _name(tags: Tags, side: str) -> str:
    return tags[side][:_NAME_LENGTH] if tags.get(side, "").strip("? ") else side


def _player(tags: Tags, side: str) -> Player:
    name, rating = _name(tags, side), tags.get(f"{side}Elo", "")
    return Player(name, rating=int(rating) if re.fullmatch(r"[1-9][0-9]{1,3}", rating) else None)


def _time_control(tags: Tags) -> TimeControl:
    """Controls of several periods have no like in the app; their tag and clocks are still kept."""
    match = re.fullmatch(r"([1-9][0-9]{0,5})(?:\+([0-9]{1,4}(?:\.[0-9]+)?))?", tags.get("TimeControl", ""))
    if not match:
        return UNTIMED
    initial = float(match[1])
    is_in_minutes = "chess.com/variants" in tags.get("Site", "") and initial <= _MOST_MINUTES
    return TimeControl(initial * 60 if is_in_minutes else initial, float(match[2] or 0))


def _result(tags: Tags, by_rule: Result | None, claimable: Reason | None) -> Result | None:
    score = tags.get("Result", "*")
    if score not in WINNERS or (by_rule and by_rule.score == score):
        return by_rule
    winner, termination = WINNERS[score], tags.get("Termination", "").lower()
    reasons = _DRAWS if winner is None else _WINS
    stated = next((reason for words, reason in reasons.items() if words in termination), None)
    return Result(winner, stated or (claimable if winner is None else None) or Reason.UNSTATED)
