"""What a move does to the pawns of either side."""

from collections.abc import Iterator

import chess
from chess import Board

from app.analysis import analyze_pawn_structure
from app.core.positions import Moves, after, relative_rank
from app.motifs.endings import passed_pawns
from app.motifs.material import lead
from app.review.claims import Change, Feature
from app.review.features.trades import LONGEST_TRADE, first_trade
from app.review.ledger import best_capture
from app.review.phases import Phase, phase_of


def running_pawn(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    def runs(line: Moves, index: int) -> bool:
        """A passed pawn steps to its sixth rank or beyond, and is still there two moves later."""
        if len(line) <= index or line[index].promotion:
            return False
        position, move = after(board, line[:index]), line[index]
        return (
            move.to_square in passed_pawns(after(position, [move]), position.turn)
            and relative_rank(move.to_square, position.turn) >= 5
            and not position.is_capture(move)
            and all(later.to_square != move.to_square for later in line[index + 1 : index + 4])
        )

    if runs(played, 1) and played[1] not in better:
        yield Change(Feature.PAWN_RUNS, played[1].to_square, 2)
    if runs(better, 0) and better[0] not in played[:3]:
        yield Change(Feature.PAWN_PUSH, better[0].to_square)


def passed_pawn(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    square = _new_pawn_trait(board, played, better, not board.turn, "passed")
    if square and (phase_of(board) is Phase.ENDGAME or relative_rank(square, not board.turn) >= 3):
        yield Change(Feature.PASSED_PAWN, square, len(first_trade(board, played)))


def doubled_pawns(board: Board, played: Moves, better: Moves) -> Iterator[Change]:
    """Doubled pawns are often no weakness at all, unless they are isolated too."""
    square, trade = _new_pawn_trait(board, played, better, board.turn, "doubled"), first_trade(board, played)
    pawns = getattr(analyze_pawn_structure(after(board, trade)), chess.COLOR_NAMES[board.turn])
    if square and chess.square_name(square) in pawns.isolated:
        yield Change(Feature.DOUBLED_PAWNS, square, len(trade))


def _new_pawn_trait(
    board: Board, played: Moves, better: Moves, color: chess.Color, trait: str
) -> chess.Square | None:
    """A pawn that has the trait once the played move's trade is over, and at no time in the better line."""

    def pawns(line: Moves) -> tuple[str, ...]:
        side = getattr(analyze_pawn_structure(after(board, line)), chess.COLOR_NAMES[color])
        return tuple(getattr(side, trait))

    trade = first_trade(board, played)
    if lead(after(board, trade), color) != lead(board, color) or best_capture(after(board, trade)):
        return None  # with material in the balance, the pawn is a side issue
    elsewhere = (pawns(()), pawns(first_trade(board, better)), pawns(better[: LONGEST_TRADE + 2]))
    files = {name[0] for names in elsewhere for name in names}
    lasting = {name[0] for name in pawns(played[: len(trade) + 2])}
    found = pawns(trade)
    new = [name for name in found if name[0] in lasting - files]
    return chess.parse_square(new[0]) if new and len(found) > max(map(len, elsewhere)) else None
