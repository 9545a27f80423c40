"""What a sound move is about: for a hint, which does not give the move away, and for the review."""

import enum
from dataclasses import dataclass

import chess

from app.core.positions import after, is_recapture
from app.motifs.checks import mating_squares
from app.motifs.development import minor_pieces_at_home
from app.motifs.material import worth
from app.motifs.safety import threatened_loss
from app.reasons.reason import Means, Tactic
from app.review.evaluation import DEEP, Evaluation, evaluate
from app.review.gains import opportunity
from app.review.grades import is_mated
from app.review.phases import Phase, phase_of
from app.review.questions import Known, Unasked, ask
from app.uci.interface import Engine


class Idea(enum.StrEnum):
    """Saves hold the values. Those of motifs are Lichess's theme names."""

    MATE = enum.auto()
    HOLD_OUT = enum.auto()
    RECAPTURE = enum.auto()
    HANGING_PIECE = "hangingPiece"
    FORK = "fork"
    SKEWER = "skewer"
    PIN = "pin"
    TRAPPED_PIECE = "trappedPiece"
    DISCOVERED_ATTACK = "discoveredAttack"
    DOUBLE_CHECK = "doubleCheck"
    PROMOTE = enum.auto()
    WIN_PAWN = enum.auto()
    WIN_MATERIAL = enum.auto()
    ANSWER_CHECK = enum.auto()
    STOP_MATE = enum.auto()
    SAVE_PAWN = enum.auto()
    SAVE_PIECE = enum.auto()
    CASTLE = enum.auto()
    CAPTURE = enum.auto()
    CHECK = enum.auto()
    DEVELOP = enum.auto()
    CENTRE = enum.auto()
    PAWN_MOVE = enum.auto()
    ENDGAME_KING = enum.auto()
    KING_MOVE = enum.auto()
    BETTER_SQUARE = enum.auto()


@dataclass(frozen=True)
class Hint:
    move: chess.Move
    idea: Idea
    mate_in: int = 0


async def find_hint(engine: Engine, board: chess.Board) -> Hint:
    """The side to move must have a move."""
    return _hint(board, *await find_tactic(engine, board, DEEP))


async def find_tactic(engine: Engine, board: chess.Board, effort: int) -> tuple[Evaluation, Tactic | None]:
    """What the side to move gets by force, if anything. It must have a move."""
    evaluation = await evaluate(engine, board, effort)
    while True:
        try:
            return evaluation, opportunity(Known(board, evaluation, is_before=True))
        except Unasked as unasked:
            evaluation = await ask(engine, board, evaluation, unasked.question)


def plain_idea(board: chess.Board, move: chess.Move) -> Idea:
    """What can be seen without a search."""
    return (
        Idea.RECAPTURE
        if is_recapture(board, move)
        else _defensive_idea(board, move) or _quiet_idea(board, move)
    )


def _hint(board: chess.Board, evaluation: Evaluation, tactic: Tactic | None) -> Hint:
    move = evaluation.line[0]
    if tactic and tactic.mate_in:
        return Hint(move, Idea.MATE, tactic.mate_in)
    if is_mated(evaluation.score):
        return Hint(move, Idea.HOLD_OUT)
    return Hint(
        move, _winning_idea(tactic) if tactic and not is_recapture(board, move) else plain_idea(board, move)
    )


def _winning_idea(tactic: Tactic) -> Idea:
    if tactic.theme in tuple(Idea) and (tactic.motif is None or tactic.motif.index == 1):
        return Idea(tactic.theme)
    if tactic.means is Means.PROMOTION:
        return Idea.PROMOTE
    return Idea.WIN_PAWN if tactic.won == (chess.PAWN,) else Idea.WIN_MATERIAL


def _defensive_idea(board: chess.Board, move: chess.Move) -> Idea | None:
    if board.is_check():
        return Idea.ANSWER_CHECK
    position = after(board, [move])
    if mating_squares(board, not board.turn) and not mating_squares(position, position.turn):
        return Idea.STOP_MATE
    men = chess.scan_forward(board.occupied_co[board.turn] & ~board.kings)
    for square in sorted(men, key=lambda square: -worth(board, square)):
        now = move.to_square if square == move.from_square else square
        if threatened_loss(board, square) and not threatened_loss(position, now):
            return Idea.SAVE_PAWN if board.piece_type_at(square) == chess.PAWN else Idea.SAVE_PIECE
    return None


def _quiet_idea(board: chess.Board, move: chess.Move) -> Idea:
    kind = board.piece_type_at(move.from_square)
    if board.is_castling(move):
        return Idea.CASTLE
    if board.is_capture(move):
        return Idea.CAPTURE
    if board.gives_check(move):
        return Idea.CHECK
    if minor_pieces_at_home(board) & chess.BB_SQUARES[move.from_square]:
        return Idea.DEVELOP
    if kind == chess.PAWN:
        return Idea.CENTRE if chess.BB_CENTER & chess.BB_SQUARES[move.to_square] else Idea.PAWN_MOVE
    if kind == chess.KING:
        return Idea.ENDGAME_KING if phase_of(board) is Phase.ENDGAME else Idea.KING_MOVE
    return Idea.BETTER_SQUARE
