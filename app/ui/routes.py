"""Where one can go. A route holds what its screen opens with; its `address` is what a reload finds again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote, unquote

import chess
import chess.pgn

from app.game.game import Game, Origin
from app.openings.line import line_address, read_line
from app.store.game_record import Summary
from app.train.modes import Mode

if TYPE_CHECKING:
    from app.pgn import Entry, Problem
    from app.sites.lichess_play.game_requests import Wish

ROUTES: dict[str, type["Route"]] = {}
# The goals of the bar, each with its sections by route name. A goal opens on its first section.
GOALS = {
    "play": ("play",),
    "train": ("today", "puzzles", "progress"),
    "learn": ("learn", "openings", "prepare"),
    "games": ("games",),
    "analyse": ("analyse",),
    "profile": ("profile", "settings", "about"),
}
_COLORS = {"white": chess.WHITE, "black": chess.BLACK}
TABS = tuple(section for sections in GOALS.values() for section in sections)


@dataclass(frozen=True)
class Route:
    """A subclass names its address, screen (module:class in app.ui.screens), title and section of `GOALS`."""

    name: ClassVar[str]
    screen: ClassVar[str]
    title: ClassVar[str]
    tab: ClassVar[str]
    path: ClassVar[tuple[str, ...]] = ()  # the fields that follow the name in its address
    has_help: ClassVar[bool] = True  # if so, it is closed during a game on Lichess

    def __init_subclass__(cls, name: str, screen: str, title: str, tab: str) -> None:
        cls.name, cls.screen, cls.title, cls.tab = name, screen, title, tab
        ROUTES[name] = cls

    @classmethod
    def parse(cls, rest: str) -> "Route":
        """From what follows the name and its slash."""
        parts: dict[str, Any] = dict(zip(cls.path, rest.split("/", len(cls.path) - 1), strict=False))
        if ply := parts.pop("ply", ""):
            parts["ply"] = int(ply[:6]) if ply.isdecimal() else None
        return cls(**parts)

    @property
    def shows(self) -> tuple[str, str]:
        """The id of a game and a text, either of which may be a game that is still going on elsewhere."""
        return getattr(self, "id", ""), ""

    @property
    def address(self) -> str:
        return "/".join([self.name, *(str(part) for part in self._parts() if part not in ("", None))])

    @property
    def link(self) -> str:
        return f"#{self.address}"

    def _parts(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.path)


@dataclass(frozen=True)
class Play(Route, name="play", screen="play.screen:PlayScreen", title="Play", tab="play"):
    """The current game, or the library's game `id`, or `game`. With `start`, a game from there is offered."""

    id: str = ""
    game: Game | None = None
    start: chess.Board | None = None
    path = ("id",)


@dataclass(frozen=True)
class Review(Route, name="review", screen="review.screen:ReviewScreen", title="Review", tab="games"):
    id: str = ""
    ply: int | None = None
    path = "id", "ply"


@dataclass(frozen=True)
class Analyse(Route, name="analyse", screen="analyse.screen:AnalyseScreen", title="Analyse", tab="analyse"):
    """The last analysis, or the analysis or game `id`, or `shown`, or a `fen=` or `pgn=` `fragment`."""

    id: str = ""
    ply: int | None = None
    shown: chess.Board | chess.pgn.Game | None = None
    fragment: str = ""
    path = "id", "ply"

    @property
    def shows(self) -> tuple[str, str]:
        tags = self.shown.headers if isinstance(self.shown, chess.pgn.Game) else ""
        return self.id, f"{unquote(self.fragment)}{tags}"


@dataclass(frozen=True)
class Editor(
    Route, name="editor", screen="analyse.editor:EditorScreen", title="Position editor", tab="analyse"
):
    """`fen` need not be legal. `board` goes before it."""

    fen: str = ""
    board: chess.Board | None = None

    @classmethod
    def parse(cls, rest: str) -> Route:
        return cls(unquote(rest))

    def _parts(self) -> tuple[object, ...]:
        return (self.fen.replace(" ", "_"),)


@dataclass(frozen=True)
class Openings(
    Route, name="openings", screen="openings.screen:OpeningsScreen", title="Openings", tab="openings"
):
    """`refused` is the word of the address at which the line stopped."""

    line: tuple[chess.Move, ...] = ()
    refused: str = ""

    @classmethod
    def parse(cls, rest: str) -> Route:
        line, refused = read_line(rest)
        return cls(tuple(line), refused)

    @property
    def address(self) -> str:
        return line_address(self.line)


@dataclass(frozen=True)
class Puzzles(Route, name="puzzles", screen="puzzles.screen:PuzzlesScreen", title="Puzzles", tab="puzzles"):
    """With no mode, what is due, or else a rated puzzle. `done` is the puzzle that has just been finished."""

    mode: Mode | None = None
    subject: str = ""
    done: str = ""

    @classmethod
    def parse(cls, rest: str) -> Route:
        path, _, done = rest.partition("?done=")
        mode, _, subject = path.partition("/")
        return cls(Mode(mode) if mode in list(Mode) else None, unquote(subject), unquote(done))

    def _parts(self) -> tuple[object, ...]:
        return self.mode, self.subject

    @property
    def address(self) -> str:
        return f"{super().address}?done={self.done}" if self.done else super().address


@dataclass(frozen=True)
class TimedRun(Route, name="run", screen="puzzles.timed_run:RunScreen", title="Timed run", tab="puzzles"):
    pass


@dataclass(frozen=True)
class Progress(
    Route, name="progress", screen="progress.screen:ProgressScreen", title="Progress", tab="progress"
):
    """If it `starts_reviews`, they begin once every game has been skimmed."""

    starts_reviews: bool = False


@dataclass(frozen=True)
class Today(Route, name="today", screen="today.screen:TodayScreen", title="Today", tab="today"):
    """The day's workout, or practice on one `habit`. With `again`, one that is finished makes way."""

    habit: str = ""
    again: bool = False
    has_just_ended: bool = False
    path = ("habit",)


@dataclass(frozen=True)
class Learn(Route, name="learn", screen="learn.path:PathScreen", title="Learn", tab="learn"):
    """The path, with `course` unfolded. `code` is a course that someone has sent."""

    course: str = ""
    code: str = ""
    path = ("course",)
    PUPILS = "pupils"  # in place of a course


@dataclass(frozen=True)
class Lesson(Route, name="lesson", screen="learn.lesson:LessonScreen", title="Lesson", tab="learn"):
    """A chapter of a course; by default, the next of that course or of the whole path."""

    course: str = ""
    chapter: str = ""
    path = "course", "chapter"

    @classmethod
    def about(cls, topic: str) -> "Lesson":
        """The chapter that teaches one of `app.learn.topics.TOPICS`."""
        return cls("about", topic)

    @classmethod
    def due(cls) -> "Lesson":
        """The finished endgame that is due soonest."""
        return cls("due")


@dataclass(frozen=True)
class Repertoire(
    Route,
    name="repertoire",
    screen="openings.screen:OpeningsScreen",
    title="Repertoire",
    tab="openings",
):
    side: chess.Color = chess.WHITE
    line: tuple[chess.Move, ...] = ()

    @classmethod
    def parse(cls, rest: str) -> Route:
        side, _, line = rest.partition("/")
        return cls(side != "black", tuple(read_line(line)[0]))

    def _parts(self) -> tuple[object, ...]:
        if self.side == chess.WHITE and not self.line:
            return ()
        return chess.COLOR_NAMES[self.side], line_address(self.line).partition("/")[2]


@dataclass(frozen=True)
class Rehearse(
    Route, name="rehearse", screen="openings.rehearse:RehearseScreen", title="Repertoire", tab="openings"
):
    """The lines that are due, of one repertoire or of both; or of one `part`, as far as so many `moves`."""

    side: chess.Color | None = None
    moves: int = 0
    part: str = ""

    @classmethod
    def parse(cls, rest: str) -> Route:
        side, moves, part = (*rest.split("/", 2), "", "")[:3]
        return cls(_COLORS.get(side), int(moves[:2]) if moves.isdecimal() else 0, unquote(part))

    def _parts(self) -> tuple[object, ...]:
        choice = (self.moves, quote(self.part, safe="")) if self.moves or self.part else ()
        return () if self.side is None else (chess.COLOR_NAMES[self.side], *choice)


@dataclass(frozen=True)
class Prepare(Route, name="prepare", screen="prepare.screen:PrepareScreen", title="Prepare", tab="prepare"):
    """The choice of an opponent, or the games in which the opponent `key` had `color`, along a line."""

    key: str = ""
    color: chess.Color = chess.WHITE
    line: tuple[chess.Move, ...] = ()

    @classmethod
    def parse(cls, rest: str) -> Route:
        key, color, line = (*rest.split("/", 2), "", "")[:3]
        return cls(key, color != "black", tuple(read_line(line)[0]))

    def _parts(self) -> tuple[object, ...]:
        line = line_address(self.line).partition("/")[2]
        return (self.key, chess.COLOR_NAMES[self.color], line) if self.key else ()


@dataclass(frozen=True)
class Games(Route, name="games", screen="games.screen:GamesScreen", title="Games", tab="games"):
    pass


@dataclass(frozen=True)
class Import(Route, name="import", screen="games.file_screen:FileScreen", title="Import", tab="games"):
    """The games of the file `file_name`, or with no `index` those of the last file."""

    file_name: str = ""
    index: "Iterator[Entry | Problem] | None" = None


@dataclass(frozen=True)
class Friend(Route, name="friend", screen="friend.lobby:FriendScreen", title="Play a friend", tab="play"):
    """It starts at play by link, or at the box for a code, or opens `code`."""

    by_link: bool = False
    to_paste: bool = False
    code: str = ""
    has_help = False

    @classmethod
    def parse(cls, rest: str) -> Route:
        return cls(rest == "link", rest == "paste")

    def _parts(self) -> tuple[object, ...]:
        return ("link" if self.by_link else "paste" if self.to_paste else "",)


@dataclass(frozen=True)
class Live(Route, name="live", screen="friend.live_screen:LiveScreen", title="Live game", tab="play"):
    id: str = ""
    has_help = False
    path = ("id",)


@dataclass(frozen=True)
class Link(Route, name="link", screen="friend.link_screen:LinkScreen", title="Game by link", tab="play"):
    id: str = ""
    has_help = False
    path = ("id",)


@dataclass(frozen=True)
class Lichess(Route, name="lichess", screen="lichess.lobby:LobbyScreen", title="Play on Lichess", tab="play"):
    """`answer` is the query with which a sign-in came back. With `seek`, a stranger is sought at once."""

    answer: str = field(default="", repr=False)
    seek: "Wish | None" = None
    has_help = False


@dataclass(frozen=True)
class LichessGame(
    Route, name="lichess-game", screen="lichess.game:GameScreen", title="Lichess game", tab="play"
):
    id: str = ""
    has_help = False
    path = ("id",)

    @classmethod
    def parse(cls, rest: str) -> Route:
        return cls(rest) if rest.isalnum() else Lichess()


@dataclass(frozen=True)
class Watch(Route, name="watch", screen="lichess.watch:WatchScreen", title="Watch", tab="play"):
    """A game on Lichess, or with no `id` its TV."""

    id: str = ""
    has_help = False
    path = ("id",)

    @classmethod
    def parse(cls, rest: str) -> Route:
        return cls(rest if rest.isalnum() else "")


@dataclass(frozen=True)
class NoHelp(Route, name="no-help", screen="lichess.no_help:NoHelpScreen", title="Help is off", tab="play"):
    """Stands in for `wanted` because of the Lichess game `id`."""

    id: str = ""
    wanted: Route = field(default_factory=Play)
    has_help = False

    @classmethod
    def parse(cls, rest: str) -> Route:
        return Play()


@dataclass(frozen=True)
class Profile(Route, name="profile", screen="profile:ProfileScreen", title="Profile", tab="profile"):
    has_help = False


@dataclass(frozen=True)
class Settings(
    Route, name="settings", screen="settings.screen:SettingsScreen", title="Settings", tab="settings"
):
    pass


@dataclass(frozen=True)
class About(Route, name="about", screen="about:AboutScreen", title="About", tab="about"):
    has_help = False


def parse_address(address: str) -> Route:
    """An address that leads nowhere leads to Play."""
    name, separator, rest = re.split(r"([/=]|$)", address, maxsplit=1)
    if separator != "=":
        return ROUTES[name].parse(rest) if name in ROUTES else Play()
    if name == "friend":
        return Friend(code=rest or "?")
    if name == "course":
        return Learn(code=rest or "?")
    return Analyse(fragment=address) if name in ("fen", "pgn") else Play()


def home_of(route: Route, game: Summary) -> Route:
    """Keeps a game with someone elsewhere on its own screen, which has no hint, evaluation or undo."""
    homes = {Origin.LIVE: Live(game.id), Origin.LINK: Link(game.id)}
    if game.origin not in homes:
        return route
    if game.result is None:
        return homes[game.origin]
    return Review(game.id) if isinstance(route, Play) else route
