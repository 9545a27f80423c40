"""What can truly be said about a move, as data. app/wording/ finds the words."""

import enum
from dataclasses import dataclass

import chess
from chess.pgn import Arrow

from app.core.positions import Moves
from app.motifs.line import Motif
from app.reasons.captures import Capture, Pieces

# A longer search often shortens a long mate, and nobody counts one out. Its length is not told.
LONGEST_COUNTED_MATE = 5
LONGEST_SPELLED_LINE = 7  # plies


class Cause(enum.StrEnum):
    MATE = enum.auto()
    MATERIAL = enum.auto()
    DRAW = enum.auto()
    ENDING = enum.auto()


class Means(enum.StrEnum):
    """How a side gets what it gets."""

    MATE = enum.auto()
    CAPTURE = enum.auto()  # its first move simply takes the man
    MOTIF = enum.auto()
    PROMOTION = enum.auto()  # or what it costs to stop one
    ATTACK = enum.auto()  # on the king
    LINE = enum.auto()  # nothing but the moves tells it


class Fact(enum.StrEnum):
    """Why a game is drawn, or an ending changes its result."""

    STALEMATE = enum.auto()
    NO_MATERIAL = enum.auto()
    FIFTY_MOVES = enum.auto()
    REPETITION = enum.auto()
    STALEMATE_TRICK = enum.auto()
    THIRD_TIME = enum.auto()
    PERPETUAL = enum.auto()
    PAWN_TAKEN = enum.auto()
    PAWN_CAUGHT = enum.auto()
    PAWN_RUNS = enum.auto()
    OPPOSITION = enum.auto()
    KEY_SQUARES_MOVE = enum.auto()
    KEY_SQUARES_HELD = enum.auto()
    KEY_SQUARE_REACHED = enum.auto()
    CORNER = enum.auto()
    LOST_PAWN_ENDING = enum.auto()
    DRAWN_PAWN_ENDING = enum.auto()


class Lapse(enum.StrEnum):
    """How the move made the harm possible."""

    IGNORED = enum.auto()  # the threat was there already
    UNGUARDED = enum.auto()  # the man that moved was the guard
    OPENS_LINE = enum.auto()
    BLOCKS_RETREAT = enum.auto()


class Attack(enum.Enum):
    """What the first move of an attack on a king does."""

    MATE_THREAT = enum.auto()
    CHECKS = enum.auto()


@dataclass(frozen=True)
class Tactic:
    """What one side gets. `moves` start with its move, and end where that has happened.

    The indexes of `motif` count from 1 there. `won` and `given` are the men that this comes to, and are empty
    where the best defences lose different things. `prize` is the dearest, if every defence loses that man.
    """

    means: Means
    moves: Moves
    mate_in: int | None = None
    motif: Motif | None = None
    prize: Capture | None = None
    won: Pieces = ()
    given: Pieces = ()
    points: int = 0
    attack: Attack | None = None
    sting: Moves = ()  # after the first move: taking back, and the answer to that
    is_least: bool = False  # `given` counts on a recapture that every future does without
    is_avenged: bool = False  # the man is taken, but his side takes as much elsewhere
    is_threat: bool = False  # the first move threatens the motif, and the defence is free

    @property
    def theme(self) -> str | None:
        """Its name among Lichess's puzzle themes, if it has one."""
        if self.motif:
            return self.motif.theme
        if self.mate_in:
            return f"mateIn{min(self.mate_in, LONGEST_COUNTED_MATE)}"
        return "hangingPiece" if self.takes_a_piece and not self.given else None

    @property
    def takes_a_piece(self) -> bool:
        return self.means is Means.CAPTURE and self.points > 1


@dataclass(frozen=True)
class Reason:
    """`played` and `better` start before the move, and show where it and the engine's choice lead.

    `harm` is the opponent's, after the move, and `chance` the mover's. A cause may have both. The chance is
    first if the move `is_missed_chance`. `material` is the points lost against the better move, and may be
    known without a `cause`. `is_quiet` says that neither line wins or loses anything soon. A praised move
    has no `better`.
    """

    cause: Cause | None
    played: Moves = ()
    better: Moves = ()
    harm: Tactic | None = None
    chance: Tactic | None = None
    fact: Fact | None = None
    is_missed_chance: bool = False
    lapse: Lapse | None = None
    is_saved: bool = False  # the man that was threatened is still there after the better move
    material: int = 0
    is_quiet: bool | None = None  # None until that has been tested
    offered: chess.Square | None = None  # by a sacrifice

    @property
    def main(self) -> Tactic | None:
        return self.harm if self.harm and not self.is_missed_chance else self.chance

    @property
    def theme(self) -> str | None:
        return self.main.theme if self.main else None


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
