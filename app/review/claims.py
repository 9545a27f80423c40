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
    ALLOWS_MATE = "allows mate"
    MISSES_MATE = "misses mate"
    LOSES_MATERIAL = "loses material"
    MISSES_MATERIAL = "misses material"
    MISSES_RECAPTURE = "misses a recapture"
    DRAWS = "draws"
    ALLOWS_PERPETUAL = "allows perpetual check"
    MISSES_PERPETUAL = "misses perpetual check"
    ALLOWS_STALEMATE = "allows stalemate"
    MISSES_STALEMATE = "misses stalemate"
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
    Kind.MISSES_PERPETUAL,
    Kind.MISSES_STALEMATE,
)


class Lapse(enum.StrEnum):
    """How a man came to be there for the taking."""

    TRADED = "traded"  # it took something worth less
    OFFERED = "offered"  # it moved to where it can be taken
    IGNORED = "ignored"  # it was under attack already
    UNGUARDED = "unguarded"  # its defender moved away
    EXPOSED = "exposed"  # a line to it was opened, or its defence was cut off


class Remedy(enum.StrEnum):
    """What the better move does about the opponent's reply."""

    GUARDS = "guards"  # it covers the square that the reply goes to
    RESCUES = "rescues"  # it moves the attacked man to safety
    REMOVES = "removes"  # it takes the man that replies


class Feature(enum.StrEnum):
    MATE_THREAT = "mate threat"
    CASTLING = "castling"
    KING_DRIVEN = "king driven"
    KING_SHELTER = "king shelter"
    PAWN_ENDING = "pawn ending"
    QUEEN_TRADE = "queen trade"
    PASSED_PAWN = "passed pawn"
    PAWN_RUNS = "pawn runs"
    PAWN_PUSH = "pawn push"
    OUTPOST = "outpost"
    DOUBLED_PAWNS = "doubled pawns"
    ISOLATED_PAWN = "isolated pawn"
    BISHOP_PAIR = "bishop pair"
    TEMPO = "tempo"
    PASSIVE_PIECE = "passive piece"
    DEVELOPMENT = "development"
    OPEN_FILE = "open file"
    KING_ACTIVITY = "king activity"
    KING_ATTACKED = "king attacked"
    ATTACK_MISSED = "attack missed"
    BREAK_ALLOWED = "pawn break allowed"
    BREAK_MISSED = "pawn break missed"
    GAINS_TIME = "gains time"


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
    """

    moves: Moves
    mate_in: int | None = None
    gain: Balance | None = None
    motif: Motif | None = None
    opens_king: bool = False
    threatens_mate: bool = False  # with its first move

    @property
    def worth(self) -> int:
        """The pawns won."""
        return self.gain.net if self.gain else 0


@dataclass(frozen=True)
class Claim:
    """`played` is the move with the engine's answer to it, and `better` the engine's own line.

    The `tactic` is the opponent's, after the move, if the move allows or loses something. Otherwise it is
    the mover's. `square` is that of the man who is given away.
    """

    kind: Kind
    played: Moves
    better: Moves
    tactic: Tactic | None = None
    lapse: Lapse | None = None
    remedy: Remedy | None = None
    change: Change | None = None
    square: chess.Square | None = None

    @property
    def is_missed_chance(self) -> bool:
        return self.kind in _MISSED_CHANCES

    @property
    def ignores_threat(self) -> bool:
        """Whether the reply that punishes the move was there before it."""
        return self.lapse is Lapse.IGNORED

    @property
    def endangers_king(self) -> bool:
        features = (Feature.MATE_THREAT, Feature.KING_DRIVEN, Feature.KING_SHELTER, Feature.KING_ATTACKED)
        return self.kind is Kind.ALLOWS_MATE or (self.change is not None and self.change.feature in features)

    @property
    def hangs_material(self) -> bool:
        """Whether the reply simply takes what is lost."""
        return self.kind is Kind.LOSES_MATERIAL and self.lapse is not None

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

    Both lines start from the position before it. `better` is empty if the move is praised.
    """

    text: str
    arrows: tuple[Arrow, ...]
    played: Moves
    better: Moves
