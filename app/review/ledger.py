"""What a line wins and loses, once the captures have died down."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import chess

from app.analysis import get_piece_value
from app.core.material import captured_piece
from app.core.positions import after, is_recapture
from app.motifs.safety import capture_gain, threatened_loss

# An engine's line grows less sure with every move, and so does a reader's grasp of it.
_HORIZON = 10
_KEPT_PLIES = 8
_LONGEST_DELAY = 4
_PIECE = 3

Pieces = tuple[chess.PieceType, ...]


@dataclass(frozen=True)
class Balance:
    """The men won and lost, dearest first and without the even trades, and what pawns became.

    `plies` is how far into the line the last of that happened. `gist` is the balance when the same pieces
    had first changed hands, before any later pawns and even trades.
    """

    plies: int = 0
    won: Pieces = ()
    lost: Pieces = ()
    promoted: Pieces = ()
    conceded: Pieces = ()
    gist: "Balance | None" = None
    is_mixed: bool = False  # the least of several lines that lose different things
    debt: Pieces = ()  # the part of `lost` that was owed before the line, and that it never shows

    @property
    def net(self) -> int:
        return _value(self.won, self.promoted) - _value(self.lost, self.conceded)

    @property
    def seen(self) -> "Balance":
        """As a reader of the line counts it."""
        return replace(self, lost=_less(self.lost, self.debt), debt=())

    def __neg__(self) -> "Balance":
        gist = -self.gist if self.gist else None
        return Balance(self.plies, self.lost, self.won, self.conceded, self.promoted, gist)


def balances(board: chess.Board, line: Sequence[chess.Move], owed: Pieces = ()) -> list[Balance]:
    """The balance for the side to move at each quiet point of a line, with `owed` already lost."""
    return [balance for balance, is_quiet in _entries(board, line, owed) if is_quiet]


def tally(board: chess.Board, line: Sequence[chess.Move]) -> Balance:
    """What has changed hands by the end of a line, quiet or not."""
    return [Balance(), *(balance for balance, _ in _entries(board, line, ()))][-1]


def _entries(board: chess.Board, line: Sequence[chess.Move], owed: Pieces) -> Iterator[tuple[Balance, bool]]:
    position = board.copy(stack=False)
    taken: dict[chess.Color, list[chess.PieceType]] = {board.turn: [], not board.turn: list(owed)}
    promoted: dict[chess.Color, dict[chess.Square, chess.PieceType]] = {chess.WHITE: {}, chess.BLACK: {}}
    last_change = 0
    first_with: dict[object, Balance] = {}
    takers: set[chess.Square] = set()  # where men stand that have taken a piece, and not moved since
    for plies, move in enumerate(line, 1):
        mover, rest = position.turn, line[plies:]
        if victim := captured_piece(position, move):
            # A queen that is made and taken within the line has cost its owner a pawn.
            was_pawn = promoted[not mover].pop(move.to_square, None)
            taken[mover].append(chess.PAWN if was_pawn else victim.piece_type)
        if new_piece := promoted[mover].pop(move.from_square, move.promotion):
            promoted[mover][move.to_square] = new_piece
        if victim or move.promotion:
            last_change = plies
        position.push(move)
        takers = {square for square in takers if square not in (move.from_square, move.to_square)}
        takers |= {move.to_square} if victim and victim.piece_type != chess.PAWN else set()
        if rest and rest[0].to_square == move.to_square:
            continue
        won, lost = _without_trades(taken[board.turn], taken[not board.turn])
        ours, theirs = (tuple(promoted[color].values()) for color in (board.turn, not board.turn))
        debt = _less(lost, taken[not board.turn][len(owed) :]) if owed else ()
        balance = Balance(last_change, won, lost, ours, theirs, debt=debt)
        pieces = tuple(
            tuple(kind for kind in side if kind != chess.PAWN) for side in (won, lost, ours, theirs)
        )
        gist = first_with.setdefault(pieces, balance) if any(pieces) else None
        is_put_off = any(_is_taken_soon(square, rest) for square in takers)
        yield replace(balance, gist=gist), not is_put_off and _is_quiet(position, rest)


def _is_taken_soon(square: chess.Square, rest: Sequence[chess.Move]) -> bool:
    """A trade is not over while the recapture is only put off."""
    touching = (move for move in rest[:_LONGEST_DELAY] if square in (move.from_square, move.to_square))
    return next((move.to_square == square for move in touching), False)


def secured(board: chess.Board, line: Sequence[chess.Move], owed: Pieces, winner: chess.Color) -> int:
    """The least that `winner` is ahead where a line breaks off, though it may have more to take."""
    entries = [balance.net for balance, _ in _entries(board, line, owed)]
    net, end = (entries[-1] if entries else 0) * (1 if winner == board.turn else -1), after(board, line)
    return net if end.turn == winner and not end.is_check() else net - _at_stake(end, winner)


def _at_stake(board: chess.Board, color: chess.Color) -> int:
    men = chess.scan_forward(board.occupied_co[color] & ~board.kings)
    return max((threatened_loss(board, square) for square in men), default=0)


def at_horizon(points: Sequence[Balance]) -> Balance:
    """What a line has won by the horizon. A line that never calms down shows no gain."""
    return next((point for point in reversed(points) if point.plies <= _HORIZON), Balance())


def outcome(points: Sequence[Balance]) -> int:
    """The same, in pawns."""
    return at_horizon(points).net


def lasting_gains(points: Sequence[Balance]) -> list[Balance]:
    """The gains that a line makes within the horizon and keeps, each later and greater than the last."""
    gains: list[Balance] = []
    needed = 1
    for index, point in enumerate(points):
        kept = min(later.net for later in points[index:] if later.plies <= point.plies + _KEPT_PLIES)
        # A piece that is won stays won, though a pawn or two may go later.
        slack = min(kept, 2) if point.won[:1] > (chess.PAWN,) else kept > 1
        if point.plies <= _HORIZON and kept >= needed and point.net <= kept + slack:
            gains.append(point.gist if point.gist and 0 < point.gist.net <= 2 * kept else point)
            if kept >= _PIECE:
                break  # what a side sheds once it is a piece down explains nothing
            needed = kept + 2  # nor is one more pawn worth a longer story
    return gains


def best_capture(board: chess.Board, targets: chess.Bitboard = chess.BB_ALL) -> int:
    """The most that the side to move wins by starting an exchange on one square."""
    captures = board.generate_legal_moves(to_mask=targets & board.occupied_co[not board.turn])
    return max([0, *(capture_gain(board, move.from_square, move.to_square) for move in captures)])


def _is_quiet(board: chess.Board, rest: Sequence[chess.Move]) -> bool:
    if board.is_check():
        return False
    if not rest:
        return not best_capture(board)
    return not (board.is_capture(rest[0]) or rest[0].promotion or _checks_and_takes(board, rest))


def _checks_and_takes(board: chess.Board, rest: Sequence[chess.Move]) -> bool:
    """A check thrown in before a capture only puts it off."""
    waiting = len(rest) < 3 or board.color_at(rest[2].to_square) == (not board.turn)
    return waiting and board.gives_check(rest[0])


def _less(pieces: Pieces, others: Iterable[chess.PieceType]) -> Pieces:
    return tuple((Counter(pieces) - Counter(others)).elements())


def _without_trades(won: Iterable[chess.PieceType], lost: Iterable[chess.PieceType]) -> tuple[Pieces, Pieces]:
    surplus = Counter(won)
    surplus.subtract(lost)
    while surplus[chess.KNIGHT] * surplus[chess.BISHOP] < 0:
        step = 1 if surplus[chess.KNIGHT] > 0 else -1
        surplus.update({chess.KNIGHT: -step, chess.BISHOP: step})
    ours, theirs = (tuple(sorted(side.elements(), reverse=True)) for side in (+surplus, -surplus))
    return ours, theirs


def _value(taken: Pieces, promoted: Pieces) -> int:
    # Two minor pieces are better than the rook and pawn that they add up to.
    pair = taken.count(chess.KNIGHT) + taken.count(chess.BISHOP) > 1
    return sum(map(get_piece_value, taken + promoted)) - len(promoted) + pair


def owed_by(board: chess.Board, move: chess.Move, better: Sequence[chess.Move]) -> Pieces:
    """What a move takes without being any the richer: it takes back, or the better line takes it too."""
    victim = captured_piece(board, move)
    if victim is None:
        return ()
    is_shared = any(move.to_square == other.to_square for other in better[:3:2])
    is_there_to_take = is_shared and best_capture(board, chess.BB_SQUARES[move.to_square]) > 0
    return (victim.piece_type,) if is_there_to_take or is_recapture(board, move) else ()
