"""Two or three sentences on what decided the game."""

import chess

from app.review.claims import Kind
from app.review.grades import WINNING
from app.review.moves import ReviewedMove
from app.review.phases import Phase
from app.review.review import Review
from app.wording.men import spoils
from app.wording.status import side_name

_CLEAR_ACCURACY_GAP = 3
_DRAWN_WHILE_WINNING = "The game was drawn although {leader} was still winning on the board."
_LOST_WHILE_WINNING = "The game went to {other} although {leader} was still winning on the board."


def summarize(review: Review, result: str) -> str:
    """`result` is as in PGN: "1-0", "0-1", "1/2-1/2" or "*"."""
    if not review.is_complete or not review.played:
        return ""
    winner = {"1-0": chess.WHITE, "0-1": chess.BLACK}.get(result)
    final = review.white_chances(len(review.played)) or 0
    leader = chess.WHITE if final >= WINNING else chess.BLACK if 100 - final >= WINNING else None
    if leader is not None:
        story = _how_it_tipped(review, leader)
        if result != "*" and winner != leader:
            template = _DRAWN_WHILE_WINNING if winner is None else _LOST_WHILE_WINNING
            story[1:] = [template.format(leader=side_name(leader), other=side_name(not leader))]
    else:
        story = _how_it_stayed_open(review)
        if winner is not None:
            story.append(f"{side_name(winner)} won in a position that was still undecided.")
    return " ".join([*story, *_accuracies(review)][:3])


def _how_it_tipped(review: Review, leader: chess.Color) -> list[str]:
    def chances(move: ReviewedMove) -> float:
        return move.before.chances if move.color == leader else 100 - move.before.chances

    name, moves = side_name(leader), review.moves()
    open_moves = [move for move in moves if chances(move) < WINNING]
    if not open_moves:
        return [f"{name} was winning from the start, and never let it slip."]
    turning = open_moves[-1]
    # The score may cross the line a move or two after the error that pushed it there.
    errors = [move for move in open_moves[-4:] if move.color != leader and move.grade.is_serious]
    if errors:
        turning = errors[-1]
        story = [f"The game turned on {_error(turning)}."]
    else:
        number = turning.board.fullmove_number
        story = [f"{name} built up an advantage step by step, and was winning from move {number} on."]
    if chance := _lost_win(moves[: turning.ply - 1], not leader):
        story.append(f"Earlier, {side_name(not leader)} was winning until {chance.label}.")
    elif chance := _lost_win(moves[: turning.ply - 1], leader):
        story.append(f"{name} had been winning earlier too, until {chance.label}.")
    return story


def _how_it_stayed_open(review: Review) -> list[str]:
    if chance := _lost_win(review.moves(), None):
        return [f"{side_name(chance.color)} was winning until {_error(chance, named=False)}."]
    if worst := max(review.mistakes(), key=lambda move: move.loss, default=None):
        return [f"The biggest swing was {_error(worst)}."]
    return ["Neither side made a serious mistake."]


def _lost_win(moves: list[ReviewedMove], color: chess.Color | None) -> ReviewedMove | None:
    """The last serious error that turned a winning position into less."""
    for move in reversed(moves):
        let_go = move.before.chances >= WINNING > 100 - move.reply.chances
        if let_go and color in (None, move.color) and move.grade.is_serious:
            return move
    return None


def _error(move: ReviewedMove, *, named: bool = True) -> str:
    """Such as "Black's 14… Qd7, which lost a rook"."""
    subject = f"{side_name(move.color)}'s {move.label}" if named else move.label
    claim = move.claim
    assert claim is not None
    prize = spoils(claim.tactic.gain) if claim.tactic and claim.tactic.gain else ""
    effect = {
        Kind.ALLOWS_MATE: "allowed a forced mate",
        Kind.MISSES_MATE: "missed a forced mate",
        Kind.LOSES_MATERIAL: f"lost {prize}",
        Kind.MISSES_MATERIAL: f"missed a chance to win {prize}",
        Kind.MISSES_RECAPTURE: "missed a recapture",
        Kind.MISSES_PERPETUAL: "missed a draw by perpetual check",
        Kind.MISSES_STALEMATE: "missed a draw by stalemate",
        Kind.ALLOWS_STALEMATE: "allowed a draw by stalemate",
        Kind.DRAWS: "ended the game in a draw",
        Kind.ALLOWS_PERPETUAL: "allowed a perpetual check",
    }.get(claim.kind)
    return (
        f"{subject}, which {effect}"
        if effect
        else f"{subject}, where {move.board.san(claim.better[0])} was needed"
    )


def _accuracies(review: Review) -> list[str]:
    def lead(phase: Phase | None) -> float | None:
        white, black = (review.accuracy(color, phase) for color in (chess.WHITE, chess.BLACK))
        return None if white is None or black is None else white - black

    overall = lead(None)
    if overall is None:
        return []
    if abs(overall) < _CLEAR_ACCURACY_GAP:
        return ["The two sides were about equally accurate."]
    sign = 1 if overall > 0 else -1
    gaps = {phase: sign * gap for phase in Phase if (gap := lead(phase)) is not None}
    where = f", most of all in the {max(gaps, key=gaps.__getitem__)}" if len(gaps) > 1 else ""
    return [f"{side_name(overall > 0)} was the more accurate{where}."]
