"""How a game ended, and the rules that end one."""

import enum
from dataclasses import dataclass

import chess

WINNERS = {"1-0": chess.WHITE, "0-1": chess.BLACK, "1/2-1/2": None}


class Reason(enum.StrEnum):
    CHECKMATE = "checkmate"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    ABANDONMENT = "abandonment"  # the loser left, and the winner claimed the game
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient-material"
    TIMEOUT_WITHOUT_MATERIAL = "timeout-without-material"
    AGREEMENT = "agreement"
    REPETITION = "repetition"
    FIFTY_MOVES = "fifty-moves"
    FIVEFOLD_REPETITION = "fivefold-repetition"
    SEVENTY_FIVE_MOVES = "seventy-five-moves"
    UNSTATED = "unstated"  # an imported game gives only its score


class Unrated(enum.Enum):
    """Why a game does not count towards a rating."""

    HELPED = enum.auto()
    SET_POSITION = enum.auto()
    NOT_PLAYED = enum.auto()


class Fate(enum.StrEnum):
    """A result from one side's point of view."""

    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


@dataclass(frozen=True)
class Result:
    winner: chess.Color | None
    reason: Reason

    @property
    def score(self) -> str:
        """As PGN writes it."""
        return next(score for score, winner in WINNERS.items() if winner == self.winner)

    def fate_of(self, color: chess.Color) -> Fate:
        return Fate.DRAWN if self.winner is None else Fate.WON if self.winner == color else Fate.LOST


_ENDS_BY_ITSELF = {
    chess.Termination.CHECKMATE: Reason.CHECKMATE,
    chess.Termination.STALEMATE: Reason.STALEMATE,
    chess.Termination.INSUFFICIENT_MATERIAL: Reason.INSUFFICIENT_MATERIAL,
    chess.Termination.FIVEFOLD_REPETITION: Reason.FIVEFOLD_REPETITION,
    chess.Termination.SEVENTYFIVE_MOVES: Reason.SEVENTY_FIVE_MOVES,
}


def automatic_result(board: chess.Board) -> Result | None:
    outcome = board.outcome()
    return Result(outcome.winner, _ENDS_BY_ITSELF[outcome.termination]) if outcome else None


def claimable_draw(board: chess.Board) -> Reason | None:
    """Judges the position on the board; python-chess's `can_claim_draw` also looks one move ahead."""
    if board.halfmove_clock >= 8 and board.is_repetition(3):  # three times takes eight quiet plies
        return Reason.REPETITION
    return Reason.FIFTY_MOVES if board.is_fifty_moves() else None


def timeout_result(board: chess.Board) -> Result:
    """The side to move has run out of time. That loses, unless the other side cannot possibly mate."""
    if board.has_insufficient_material(not board.turn):
        return Result(None, Reason.TIMEOUT_WITHOUT_MATERIAL)
    return Result(not board.turn, Reason.TIMEOUT)
