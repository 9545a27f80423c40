"""The rules, for someone who has just run into one. They name no square: the board points at it."""

import chess

from app.core.positions import side_name
from app.game.illegal import Illegality, Rule
from app.game.result import Reason, Result

_GAITS = {
    chess.PAWN: "A pawn moves straight ahead, and takes one square ahead to the left or right.",
    chess.KNIGHT: "A knight jumps in an L: two squares one way, then one to the side.",
    chess.BISHOP: "A bishop moves along diagonals, and stays on its colour.",
    chess.ROOK: "A rook moves in straight lines: up, down, left or right.",
    chess.QUEEN: "The queen moves in straight lines or along diagonals.",
    chess.KING: "The king moves just one square, in any direction.",
}
_RULES = {
    Rule.NOT_YOURS: "That {man} is {other}’s. It is {mover}’s move.",
    Rule.OWN_MAN: "Your own {culprit} stands there.",
    Rule.BLOCKED: "A {culprit} is in the way. Only knights can jump.",
    Rule.PAWN_BLOCKED: "A {culprit} is in the way. A pawn cannot jump, or take straight ahead.",
    Rule.PAWN_HAS_MOVED: "A pawn may go two squares only on its first move.",
    Rule.PAWN_NEEDS_VICTIM: "A pawn goes diagonally only when it takes something.",
    Rule.EN_PASSANT_OVER: "You can take en passant only straight after that pawn has moved two squares.",
    Rule.PINNED: "Your {man} is pinned: that move would let the {culprit} attack your king.",
    Rule.IN_CHECK: "Your king is in check from the {culprit}, and that move does not stop it.",
    Rule.IN_DOUBLE_CHECK: "Your king is in check from two pieces at once, so he must move.",
    Rule.INTO_CHECK: "The {culprit} would attack your king there. He may not move into check.",
    Rule.GUARDED: "The {culprit} guards that square, so your king cannot take there.",
    Rule.KINGS_APART: "The two kings may never stand next to each other.",
    Rule.CASTLING_RIGHT_LOST: "You cannot castle on that side: the king or that rook has already moved.",
    Rule.CASTLING_BLOCKED: "You cannot castle yet: the {culprit} is in the way.",
    Rule.CASTLING_IN_CHECK: "You cannot castle while your king is in check.",
    Rule.CASTLING_THROUGH_CHECK: "You cannot castle: the {culprit} attacks a square on your king’s way.",
    Rule.CASTLING_INTO_CHECK: "You cannot castle: your king would end up in check.",
}
_ENDINGS = {
    Reason.CHECKMATE: "{losers} king is attacked, and no move can save him.",
    Reason.RESIGNATION: "{loser} gave up the game.",
    Reason.TIMEOUT: "{losers} clock reached zero, which loses whatever the position.",
    Reason.ABANDONMENT: "{loser} stayed away too long, so the game could be claimed.",
    Reason.STALEMATE: (
        "{mover} has no legal move, but is not in check. That is stalemate: a draw, however far ahead "
        "{other} is."
    ),
    Reason.INSUFFICIENT_MATERIAL: "Neither side has enough pieces left to give checkmate.",
    Reason.TIMEOUT_WITHOUT_MATERIAL: "Running out of time loses only if the other side could still mate.",
    Reason.AGREEMENT: "Both players agreed to share the point.",
    Reason.REPETITION: "The same position came up three times, so either player could claim a draw.",
    Reason.FIFTY_MOVES: "Fifty moves each went by with no capture and no pawn move.",
    Reason.FIVEFOLD_REPETITION: "The same position came up five times, which ends a game by itself.",
    Reason.SEVENTY_FIVE_MOVES: "Seventy-five moves each went by with no capture and no pawn move.",
}


def illegality_text(board: chess.Board, fault: Illegality) -> str:
    kind = board.piece_type_at(fault.origin) or chess.PAWN
    if fault.rule is Rule.GAIT:
        return _GAITS[kind]
    culprit = None if fault.culprit is None else board.piece_type_at(fault.culprit)
    return _RULES[fault.rule].format(
        man=chess.piece_name(kind),
        culprit=chess.piece_name(culprit or kind),
        mover=side_name(board.turn),
        other=side_name(not board.turn),
    )


def ending_explained(result: Result, turn: chess.Color, reader: chess.Color | None = None) -> str:
    """For the person who played the side `reader`. Empty where only the score is known."""
    loser = side_name(not result.winner)
    loser, losers = ("You", "Your") if reader == (not result.winner) else (loser, f"{loser}’s")
    return _ENDINGS.get(result.reason, "").format(
        loser=loser, losers=losers, mover=side_name(turn), other=side_name(not turn)
    )
