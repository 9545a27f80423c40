"""Help with a single move: the idea behind the best one, a verdict on one just played, and a second try."""

from dataclasses import dataclass, replace

import chess

from app.motifs.development import minor_pieces_at_home
from app.motifs.material import worth
from app.motifs.safety import threatened_loss
from app.review.claims import Tactic
from app.review.evaluation import CAREFUL, DEEP, Evaluation, evaluate
from app.review.grades import ACCEPTED_LOSS, Grade, is_mated
from app.review.moves import ReviewedMove
from app.review.phases import Phase, phase_of
from app.review.positions import after, continued, is_recapture, mate_threats
from app.review.sequels import needs_sequel, with_sequel
from app.review.tactics import opportunity
from app.review.wording import kind_on, man_on
from app.uci.search import Engine

_IDEAS = {
    "hangingPiece": "One of your opponent's pieces is undefended.",
    "fork": "Look for a fork: one piece can attack two at once.",
    "skewer": "Look for a skewer: two pieces stand on one line.",
    "pin": "A pin can win you material.",
    "trappedPiece": "One of your opponent's pieces is short of squares.",
    "discoveredAttack": "Look for a discovered attack: move one piece out of another's way.",
    "doubleCheck": "Look for a double check.",
}


@dataclass(frozen=True)
class Hint:
    """Three steps, each of which gives away more: the idea, the piece and the move."""

    move: chess.Move
    steps: tuple[str, str, str]


async def find_hint(engine: Engine, board: chess.Board) -> Hint:
    """The side to move must have a move."""
    evaluation = await evaluate(engine, board, DEEP)
    move = evaluation.line[0]
    piece = f"Look at your {man_on(board, move.from_square)}."
    return Hint(move, (idea(board, evaluation), piece, f"Try {board.san(move)}."))


async def judge(engine: Engine, board: chess.Board, move: chess.Move) -> ReviewedMove:
    """Grade one move by itself. A blunder is searched again before it is called one."""
    position = continued(board, [move])
    for effort in (CAREFUL, DEEP):
        reply = await evaluate(engine, position, effort)
        before = await evaluate(engine, board, effort)
        verdict = ReviewedMove(len(position.move_stack), board.copy(), move, phase_of(board), before, reply)
        if verdict.grade is not Grade.BLUNDER:
            return verdict
    if not (verdict.claim and needs_sequel(verdict.claim)):
        return verdict
    if verdict.claim.is_missed_chance:
        return replace(verdict, before=await with_sequel(engine, board, before))
    return replace(verdict, reply=await with_sequel(engine, position, reply))


async def retry(engine: Engine, mistake: ReviewedMove, move: chess.Move) -> tuple[bool, ReviewedMove]:
    """Whether another try at a mistake is good enough, and the verdict on it."""
    if move == mistake.move:
        return False, mistake
    reply = await evaluate(engine, continued(mistake.board, [move]), DEEP)
    verdict = ReviewedMove(mistake.ply, mistake.board, move, mistake.phase, mistake.before, reply)
    return verdict.loss <= ACCEPTED_LOSS, verdict


def refutation(attempt: ReviewedMove) -> str:
    """What is wrong with a move, where that can be said without giving the better one away."""
    claim, explanation = attempt.claim, attempt.explanation(attempt.color)
    if claim and explanation and claim.kind.is_concrete and not claim.is_missed_chance:
        return explanation.text.partition(". ")[0] + "."
    return ""


def idea(board: chess.Board, evaluation: Evaluation) -> str:
    """What the best move is about, without saying which it is."""
    move, tactic = evaluation.line[0], opportunity(board, evaluation)
    if tactic and tactic.mate_in:
        return (
            "You can give mate in one." if tactic.mate_in == 1 else f"You can force mate in {tactic.mate_in}."
        )
    if is_mated(evaluation.score):
        return "Your opponent can force mate. Look for the move that holds out longest."
    if is_recapture(board, move):
        return "Your opponent has just taken something, and you can take back."
    if tactic:
        return _winning_idea(tactic)
    return _defensive_idea(board, move) or _quiet_idea(board, move)


def _winning_idea(tactic: Tactic) -> str:
    if tactic.motif and tactic.motif.index == 1:
        return _IDEAS[tactic.motif.theme]
    if tactic.gain and tactic.gain.promoted:
        return "You can promote a pawn."
    return (
        "You can win a pawn." if tactic.gain and tactic.gain.won == (chess.PAWN,) else "You can win material."
    )


def _defensive_idea(board: chess.Board, move: chess.Move) -> str | None:
    if board.is_check():
        return "You are in check. Compare taking the attacker, blocking, and moving the king."
    if mate_threats(board, not board.turn):
        return "Your opponent threatens mate."
    position = after(board, [move])
    men = chess.scan_forward(board.occupied_co[board.turn] & ~board.kings)
    for square in sorted(men, key=lambda square: -worth(board, square)):
        now = move.to_square if square == move.from_square else square
        if threatened_loss(board, square) and not threatened_loss(position, now):
            return f"One of your {'pawns' if kind_on(board, square) == 'pawn' else 'pieces'} is in danger."
    return None


def _quiet_idea(board: chess.Board, move: chess.Move) -> str:
    kind, phase = board.piece_type_at(move.from_square), phase_of(board)
    if board.is_castling(move):
        return "Get your king to safety."
    if board.is_capture(move):
        return "A capture is worth a look."
    if board.gives_check(move):
        return "A check is worth a look."
    if minor_pieces_at_home(board) & chess.BB_SQUARES[move.from_square]:
        return "Bring another piece into play."
    if kind == chess.PAWN:
        is_central = chess.BB_CENTER & chess.BB_SQUARES[move.to_square]
        return "Take space in the centre." if is_central else "A pawn move improves your position."
    if kind == chess.KING:
        return (
            "In the endgame the king's place matters." if phase is Phase.ENDGAME else "Think about your king."
        )
    return "One of your pieces has a better square."
