"""A hint in three steps, each of which gives away more: the idea, the piece and the move."""

import chess

from app.reasons.men import man_on
from app.reasons.voice import Voice
from app.review.hints import Hint, Idea

_IDEAS = {
    Idea.MATE: "You can force checkmate in {count}.",
    Idea.HOLD_OUT: "Your opponent can force checkmate. Look for the move that holds out longest.",
    Idea.RECAPTURE: "Your opponent has just taken something, and you can take back.",
    Idea.HANGING_PIECE: "One of your opponent's pieces is undefended.",
    Idea.FORK: "Look for a fork: one piece can attack two at once.",
    Idea.SKEWER: "Look for a skewer: two pieces stand on one line.",
    Idea.PIN: "A pin can win you material.",
    Idea.TRAPPED_PIECE: "One of your opponent's pieces is short of squares.",
    Idea.DISCOVERED_ATTACK: "Look for a discovered attack: move one piece out of another's way.",
    Idea.DOUBLE_CHECK: "Look for a double check.",
    Idea.PROMOTE: "You can promote a pawn.",
    Idea.WIN_PAWN: "You can win a pawn.",
    Idea.WIN_MATERIAL: "You can win material.",
    Idea.ANSWER_CHECK: "You are in check. Compare taking the attacker, blocking, and moving the king.",
    Idea.STOP_MATE: "Your opponent threatens checkmate.",
    Idea.SAVE_PAWN: "One of your pawns is in danger.",
    Idea.SAVE_PIECE: "One of your pieces is in danger.",
    Idea.CASTLE: "Get your king to safety.",
    Idea.CAPTURE: "A capture is worth a look.",
    Idea.CHECK: "A check is worth a look.",
    Idea.DEVELOP: "Bring another piece into play.",
    Idea.CENTRE: "Take space in the centre.",
    Idea.PAWN_MOVE: "A pawn move improves your position.",
    Idea.ENDGAME_KING: "In the endgame the king's place matters.",
    Idea.KING_MOVE: "Think about your king.",
    Idea.BETTER_SQUARE: "One of your pieces has a better square.",
}


def hint_steps(board: chess.Board, hint: Hint, notation: str = "letters") -> tuple[str, str, str]:
    idea = (
        "You can give checkmate in one."
        if hint.mate_in == 1
        else _IDEAS[hint.idea].format(count=hint.mate_in)
    )
    return (
        idea,
        f"Look at your {man_on(board, hint.move.from_square)}.",
        f"Try {Voice(notation=notation).move(board, hint.move)}.",
    )
