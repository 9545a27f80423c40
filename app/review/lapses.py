"""Why the opponent's reply works after a move: it was there already, or the move changed something."""

import chess
from chess import BB_SQUARES, Board, Move, Square

from app.core.positions import after
from app.motifs.material import worth
from app.motifs.safety import threatened_loss
from app.review.claims import LONGEST_COUNTED_MATE, Lapse, Tactic
from app.review.evaluation import Evaluation
from app.review.grades import is_mated
from app.review.ledger import at_horizon, balances
from app.review.probes import PASS
from app.review.terms import king_zone

_AS_BAD = 4  # points of win%


def lapse_of(
    board: Board, move: Move, tactic: Tactic, before: Evaluation, reply: Evaluation
) -> tuple[Lapse, Square] | None:
    """`tactic` is the opponent's, after `move`."""
    position, refutation = after(board, [move]), tactic.moves[0]
    men = victims(position, tactic)
    if refutation.to_square == move.to_square:
        if not tactic.is_outright:
            return None
        return Lapse.TRADED if board.is_capture(move) else Lapse.OFFERED, move.to_square
    # A king is in every attack's way. Its new square is to blame only if the reply checks it there.
    is_king = board.kings & BB_SQUARES[move.from_square]
    is_checked = position.gives_check(refutation) and not _was_there(board, tactic, before, reply)
    if move.to_square in men and (is_checked if is_king else _is_the_target(board, move, tactic, men)):
        return Lapse.WALKS_INTO, move.to_square
    # Any quiet reply was there already. Only one that takes, wins or goes for the king was a threat.
    is_harmful = tactic.gain or position.is_capture(refutation) or position.king(board.turn) in men
    is_a_mere_threat = tactic.gain is None and tactic.threat and not tactic.threat.mate_in
    if is_harmful and not is_a_mere_threat and _was_there(board, tactic, before, reply):
        return Lapse.IGNORED, men[0] if men else refutation.to_square
    return _change(board, move, tactic, men)


def _is_the_target(board: Board, move: Move, tactic: Tactic, men: list[Square]) -> bool:
    """Whether the reply is about the man that has moved, and not about a king, or a man already in danger."""
    is_an_attack = tactic.gain is None and board.king(board.turn) in men
    is_a_pawn = board.pawns & BB_SQUARES[move.from_square] and not tactic.motif
    return not (is_an_attack or is_a_pawn or threatened_loss(board, tactic.moves[0].to_square) > 1)


def victims(position: Board, tactic: Tactic) -> list[Square]:
    """Where the men stand that a tactic is aimed at, before it starts. The chief one comes first."""
    if tactic.is_outright:
        return [tactic.moves[0].to_square]
    squares = []
    if tactic.gain is None and (threat := tactic.threat) and threat.gain:
        return victims(after(position, [tactic.moves[0], PASS]), threat)
    if motif := tactic.motif:
        squares = [_origin(chess.parse_square(name), tactic.moves[: motif.index]) for name in motif.targets]
    elif tactic.gain and tactic.gain.won:
        taken = (
            _origin(move.to_square, tactic.moves[: 2 * index]) for index, move in enumerate(tactic.moves[::2])
        )
        squares = [square for square in taken if position.piece_type_at(square) == tactic.gain.won[0]][-1:]
    elif not (tactic.mate_in or tactic.gain or tactic.threat):
        replied = after(position, tactic.moves[:1])
        hit = chess.scan_forward(
            replied.attacks_mask(tactic.moves[0].to_square)
            & ~replied.kings
            & ~replied.pawns
            & replied.occupied_co[replied.turn]
        )
        squares = [square for square in hit if threatened_loss(replied, square)]
    king = position.king(not position.turn)
    is_at_the_king = (
        tactic.mate_in
        or tactic.threat
        or any(after(position, tactic.moves[:plies]).is_check() for plies in {1, len(tactic.moves)})
    )
    if king is not None and (
        position.gives_check(tactic.moves[0]) or (tactic.gain is None and is_at_the_king)
    ):
        squares.append(king)
    return [square for square in squares if position.color_at(square) == (not position.turn)]


def _origin(square: Square, moves: tuple[Move, ...]) -> Square:
    """Where the loser's man on this square came from, in a line that starts with the winner's move."""
    for move in reversed(moves[1::2]):
        if move.to_square == square:
            square = move.from_square
    return square


def _was_there(board: Board, tactic: Tactic, before: Evaluation, reply: Evaluation) -> bool:
    """Whether the refutation does the same harm if the mover only passes."""
    refutation = tactic.moves[0]
    probe = before.probes.get((PASS, refutation))
    if probe is None:
        return tactic.is_outright and bool(threatened_loss(board, refutation.to_square))
    if tactic.mate_in:
        return is_mated(probe.score) and -(probe.score.mate() or 0) < tactic.mate_in + 1
    if probe.chances > 100 - reply.chances + max(_AS_BAD, (before.chances + reply.chances - 100) / 3):
        return False
    if tactic.is_outright:
        return bool(threatened_loss(board, refutation.to_square))
    lost = at_horizon(balances(after(board, [PASS]), (refutation, *probe.line))).net
    is_too_long_to_see = len(tactic.moves) > len(probe.line) + 1 > 2
    return tactic.gain is None or is_too_long_to_see or 2 * lost >= tactic.worth


def _is_cornered(position: Board, tactic: Tactic, square: Square) -> bool:
    """Whether the reply traps the piece, or attacks it and leaves it one safe square at most."""
    if tactic.motif:
        return tactic.motif.theme == "trappedPiece"
    attacked = after(position, tactic.moves[:1])
    if (
        attacked.piece_type_at(square) in (None, chess.PAWN, chess.KING)
        or attacked.color_at(square) != attacked.turn
        or attacked.is_pinned(attacked.turn, square)
    ):
        return False
    flights = attacked.generate_legal_moves(BB_SQUARES[square])
    safe = [move for move in flights if not threatened_loss(after(attacked, [move]), move.to_square)]
    return bool(threatened_loss(attacked, square)) and len(safe) <= 1


def _change(board: Board, move: Move, tactic: Tactic, men: list[Square]) -> tuple[Lapse, Square] | None:
    color, position, refutation = board.turn, after(board, [move]), tactic.moves[0]
    if board.is_castling(move) or (tactic.mate_in or 0) > LONGEST_COUNTED_MATE:
        return None
    if (
        men
        and board.attacks_mask(men[0]) & BB_SQUARES[move.to_square]
        and _is_cornered(position, tactic, men[0])
    ):
        return Lapse.BLOCKS_RETREAT, men[0]
    if chess.between(refutation.from_square, refutation.to_square) & BB_SQUARES[move.from_square]:
        return Lapse.OPENS_LINE, refutation.from_square
    if lost_guard := _lost_guard(board, move, refutation.to_square):
        return lost_guard
    reach = after(position, [refutation]).attacks_mask(refutation.to_square)
    rays = (chess.between(refutation.to_square, man) for man in men)
    if any(ray & BB_SQUARES[move.from_square] and ray & reach for ray in rays):
        return Lapse.OPENS_LINE, refutation.from_square
    # No guard helps a king, or a man that a cheaper one attacks.
    is_cheaper = men and worth(position, refutation.from_square) < worth(position, men[0])
    is_past_help = not men or men[0] == position.king(color) or (is_cheaper and reach & BB_SQUARES[men[0]])
    if not is_past_help and (lost_guard := _lost_guard(board, move, men[0])):
        return lost_guard
    is_shield = board.pawns & king_zone(board, color) & BB_SQUARES[move.from_square]
    return (Lapse.LOOSENS_KING, move.from_square) if is_shield and position.king(color) in men else None


def _lost_guard(board: Board, move: Move, square: Square) -> tuple[Lapse, Square] | None:
    position = after(board, [move])
    lost = board.attackers_mask(board.turn, square) & ~position.attackers_mask(board.turn, square)
    if not lost or position.attacks_mask(move.to_square) & BB_SQUARES[square]:
        return None
    return Lapse.UNGUARDED if lost & BB_SQUARES[move.from_square] else Lapse.BLOCKS_GUARD, square
