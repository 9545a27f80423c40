"""What can truly be said about a move, as data that a test can replay. app/wording/ finds the words."""

import enum
from dataclasses import dataclass

import chess
from chess.pgn import Arrow

from app.analysis import Motif
from app.core.positions import Moves
from app.review.ledger import Balance

# A longer search often shortens a long mate, and nobody counts one out. Its length is not told.
LONGEST_COUNTED_MATE = 5


class Kind(enum.StrEnum):
    """What goes wrong, or why a move is praised."""

    ALLOWS_MATE = "allows mate"
    MISSES_MATE = "misses mate"
    LOSES_MATERIAL = "loses material"
    MISSES_MATERIAL = "misses material"
    MISSES_RECAPTURE = "misses a recapture"
    MISSES_CAPTURE = "misses a capture"
    ALLOWS_ATTACK = "allows an attack"
    MISSES_ATTACK = "misses an attack"
    ALLOWS_THREAT = "allows a threat"
    ALLOWS_REPLY = "allows a strong reply"
    DRAWS = "draws"
    ALLOWS_PERPETUAL = "allows perpetual check"
    MISSES_PERPETUAL = "misses perpetual check"
    ALLOWS_STALEMATE = "allows stalemate"
    MISSES_STALEMATE = "misses stalemate"
    ALLOWS_REPETITION = "allows a repetition"
    MISSES_REPETITION = "misses a repetition"
    POSITIONAL = "positional"
    UNEXPLAINED = "unexplained"
    ONLY_MOVE = "only move"
    SACRIFICE = "sacrifice"

    @property
    def is_concrete(self) -> bool:
        """Whether it gives an error a tactical or material cause."""
        return self not in (Kind.POSITIONAL, Kind.UNEXPLAINED, Kind.ONLY_MOVE, Kind.SACRIFICE)


_MISSED_CHANCES = (
    Kind.MISSES_MATE,
    Kind.MISSES_MATERIAL,
    Kind.MISSES_RECAPTURE,
    Kind.MISSES_CAPTURE,
    Kind.MISSES_ATTACK,
    Kind.MISSES_PERPETUAL,
    Kind.MISSES_STALEMATE,
    Kind.MISSES_REPETITION,
)


class Lapse(enum.StrEnum):
    """Why the move made the opponent's reply possible. Each is about the claim's `square`."""

    TRADED = "traded"  # it took something worth less
    OFFERED = "offered"  # it moved to where it can be taken
    WALKS_INTO = "walks into"  # it moved to where the reply hits it
    IGNORED = "ignored"  # the reply was there already
    UNGUARDED = "unguarded"  # it was the guard of the square
    OPENS_LINE = "opens a line"  # it stood in the way of the man who comes from the square
    BLOCKS_GUARD = "blocks a guard"  # it came between the square and its guard
    BLOCKS_RETREAT = "blocks a retreat"  # of the man on the square
    LOOSENS_KING = "loosens the king"  # it was a pawn in front of the king


class Aim(enum.StrEnum):
    """What a move does. Each is about the purpose's `square`."""

    WINS = enum.auto()  # material or the game, by its `tactic`
    THREATENS = enum.auto()  # its `tactic`
    RECAPTURES = enum.auto()
    TAKES = enum.auto()
    TAKES_OTHERWISE = enum.auto()  # on the same square, with the man on this one
    TRADES = enum.auto()
    OFFERS_TRADE = enum.auto()
    REMOVES = enum.auto()  # it takes the man that would do the harm
    RESCUES = enum.auto()
    RETREATS_BETTER = enum.auto()
    KEEPS_SAFE = enum.auto()
    GUARDS = enum.auto()
    KEEPS_GUARD = enum.auto()
    BLOCKS = enum.auto()
    STOPS_PAWN = enum.auto()
    STEPS_ASIDE = enum.auto()
    AVOIDS_CHECK = enum.auto()
    MAKES_ROOM = enum.auto()
    ANSWERS = enum.auto()  # the reply can be met by the move of its `tactic`
    STOPS_MATE = enum.auto()
    LEAVES_CHECK = enum.auto()
    UNPINS = enum.auto()
    ATTACKS = enum.auto()
    CHECKS = enum.auto()
    CHECKS_FOR_EVER = enum.auto()
    CASTLES = enum.auto()
    DEVELOPS = enum.auto()
    FREES = enum.auto()
    PROMOTES = enum.auto()
    PUSHES_PASSER = enum.auto()
    CHALLENGES = enum.auto()
    TAKES_CENTRE = enum.auto()
    TAKES_OPPOSITION = enum.auto()
    CATCHES_PAWN = enum.auto()
    CENTRALISES_KING = enum.auto()
    TAKES_FILE = enum.auto()
    JOINS_ATTACK = enum.auto()
    ACTIVATES = enum.auto()
    SUPPORTS = enum.auto()
    PINS = enum.auto()
    ATTACKS_TWO = enum.auto()  # and the man on its `other` square
    CHECKS_AND_ATTACKS = enum.auto()
    CORNERS = enum.auto()
    ATTACKS_PINNED = enum.auto()
    GAINS_SPACE = enum.auto()
    POSTS_KNIGHT = enum.auto()
    DRIVES_AWAY = enum.auto()
    DRIVES_KING = enum.auto()  # before it has castled
    DOUBLES_PAWNS = enum.auto()
    OPENS_KING = enum.auto()
    BREAKS = enum.auto()
    HUNTS_BISHOP = enum.auto()
    INVADES = enum.auto()
    TRADES_ATTACKER = enum.auto()
    TRADES_AHEAD = enum.auto()
    TRADES_INTRUDER = enum.auto()
    PREVENTS = enum.auto()  # the move of its `tactic`
    GOES_FIRST = enum.auto()  # before the move that was played


class Feature(enum.StrEnum):
    CASTLING = "castling"
    KING_SHELTER = "king shelter"
    PAWN_ENDING = "pawn ending"
    QUEEN_TRADE = "queen trade"
    PASSED_PAWN = "passed pawn"
    PAWN_RUNS = "pawn runs"
    PAWN_PUSH = "pawn push"
    DOUBLED_PAWNS = "doubled pawns"
    ACTIVATING_TRADE = "activating trade"
    OPENED_FILE = "opened file"
    BISHOP_PAIR = "bishop pair"
    TRADE_WHEN_BEHIND = "trade when behind"
    NEEDLESS_TRADE = "needless trade"
    PASSIVE = "passive piece"
    TRAPPED = "trapped"
    SHUT_IN = "shut in"
    DEVELOPMENT = "development"
    KING_ACTIVITY = "king activity"
    OPPOSITION = "opposition"
    KEY_SQUARE = "key square"
    PAWN_SQUARE = "pawn's square"
    RACE = "race"
    CUT_OFF = "cut off"


class Slip(enum.Enum):
    """How the result of an ending changes."""

    WIN_TO_DRAW = enum.auto()
    WIN_TO_LOSS = enum.auto()
    DRAW_TO_LOSS = enum.auto()


@dataclass(frozen=True)
class Change:
    """A positional feature that tells the two lines apart: on `square`, after `plies` of the played one."""

    feature: Feature
    square: chess.Square
    plies: int = 1


@dataclass(frozen=True)
class Tactic:
    """What one side gets by force: mate in so many moves, or material, and the motif that brings it.

    `moves` starts with that side's move and ends on the payoff. The indexes of `motif` count from 1 there.
    An attack or a threat gets nothing by force. `threat` is what the first move would get, if not answered.
    """

    moves: Moves
    mate_in: int | None = None
    gain: Balance | None = None
    motif: Motif | None = None
    threat: "Tactic | None" = None
    is_outright: bool = False  # its first move takes the dearest man that is won, and needs no trick

    @property
    def worth(self) -> int:
        """The pawns won."""
        return self.gain.net if self.gain else 0


@dataclass(frozen=True)
class Purpose:
    """If it takes more than one move, `way` starts with the move and ends on the one that does this."""

    aim: Aim
    square: chess.Square
    tactic: Tactic | None = None
    other: chess.Square | None = None
    way: Moves = ()


@dataclass(frozen=True)
class Claim:
    """`played` is the move with the engine's answer to it, and `better` the engine's own line.

    The `tactic` is the opponent's, after the move, if the move allows or loses something. Otherwise it is
    the mover's. `purpose` is the better move's, and `reply_purpose` that of a strong reply. `trap` starts
    with the natural answer to the reply, and goes on with what that runs into.
    """

    kind: Kind
    played: Moves
    better: Moves
    tactic: Tactic | None = None
    lapse: Lapse | None = None
    square: chess.Square | None = None
    purpose: Purpose | None = None
    change: Change | None = None
    slip: Slip | None = None
    reply_purpose: Purpose | None = None
    trap: tuple[chess.Move, Tactic] | None = None

    @property
    def is_missed_chance(self) -> bool:
        return self.kind in _MISSED_CHANCES

    @property
    def ignores_threat(self) -> bool:
        """Whether the reply that punishes the move was there before it."""
        return self.lapse is Lapse.IGNORED

    @property
    def endangers_king(self) -> bool:
        is_exposed = self.change and self.change.feature is Feature.KING_SHELTER
        is_hit = self.reply_purpose and self.reply_purpose.aim in (Aim.DRIVES_KING, Aim.OPENS_KING)
        return self.kind in (Kind.ALLOWS_MATE, Kind.ALLOWS_ATTACK) or bool(is_exposed or is_hit)

    @property
    def hangs_material(self) -> bool:
        """Whether the reply simply takes what is lost."""
        return self.kind is Kind.LOSES_MATERIAL and self.tactic is not None and self.tactic.is_outright

    @property
    def theme(self) -> str | None:
        """The cause under its name among Lichess's puzzle themes, if it has one."""
        if self.tactic is None:
            return None
        if self.tactic.motif:
            return self.tactic.motif.theme
        if self.tactic.mate_in:
            return f"mateIn{min(self.tactic.mate_in, LONGEST_COUNTED_MATE)}"
        return None


@dataclass(frozen=True)
class Explanation:
    """The arrows belong on the position after the move: red for harm, green for the right idea.

    Both lines start from the position before it. `better` is empty if the move is praised. `text` is whole;
    its parts say what goes wrong, why the move made that possible, and what the better move does.
    """

    text: str
    arrows: tuple[Arrow, ...]
    played: Moves
    better: Moves
    harm: str = ""
    cause: str = ""
    remedy: str = ""
