"""A lasting concession in a sentence."""

import chess

from app.core.positions import after
from app.review.claims import Change, Claim, Feature
from app.wording.men import kind_on
from app.wording.voice import Voice

_HARMS = {
    Feature.CASTLING: "This gives up the right to castle.",
    Feature.KING_SHELTER: "This loosens the pawns in front of {own} king.",
    Feature.KING_ACTIVITY: "This leaves {own} king away from the play, and in an ending it is needed there.",
    Feature.PASSED_PAWN: "This gives {opponent} a passed pawn on {square}{then}.",
    Feature.PAWN_RUNS: "This lets {their} passed pawn advance to {square}.",
    Feature.PAWN_PUSH: "This is too slow: {own} passed pawn was ready to run.",
    Feature.DOUBLED_PAWNS: "This leaves {own} pawns doubled and isolated on the {file}-file{then}.",
    Feature.PAWN_ENDING: "This trades into a worse pawn ending{then}.",
    Feature.QUEEN_TRADE: "This lets the queens come off, and {own} position is better with them on.",
    Feature.ACTIVATING_TRADE: "This trade helps {opponent}: {reply} makes {their} {kind} more active.",
    Feature.OPENED_FILE: "This trade helps {opponent}: {reply} opens the {file}-file for {their} rook.",
    Feature.BISHOP_PAIR: "This trade leaves only {opponent} with both bishops.",
    Feature.TRADE_WHEN_BEHIND: "This trade helps {opponent}, as the side that is ahead in material.",
    Feature.NEEDLESS_TRADE: "This trade on {square} favours {opponent}, and there was no need for it.",
    Feature.PASSIVE: "This puts {own} {kind} on a passive square: it does far less from {square}.",
    Feature.TRAPPED: "This gets {own} {kind} trapped: it has no safe square{then}.",
    Feature.SHUT_IN: "This leaves {own} {kind} on {square} shut in, with hardly a square.",
    Feature.DEVELOPMENT: "This brings no new piece out, and costs time in the opening.",
    Feature.OPPOSITION: "This gives up the opposition{then}.",
    Feature.KEY_SQUARE: "This loses the fight for {square}, a key square for promoting the pawn.",
    Feature.PAWN_SQUARE: "This leaves {own} king outside the square of the {file}-pawn: it cannot catch it.",
    Feature.RACE: "This loses the race: {their} {file}-pawn promotes first.",
    Feature.CUT_OFF: "This allows {reply}, cutting {own} king off from the passed pawn.",
}


def change_text(board: chess.Board, claim: Claim, change: Change, voice: Voice) -> str:
    position, end = after(board, claim.played[:1]), after(board, claim.played[: change.plies])
    line, square = voice.line(position, claim.played[1 : change.plies]), chess.square_name(change.square)
    own = voice.whose(board.turn)
    return _HARMS[change.feature].format(
        own=own,
        their=voice.whose(position.turn),
        opponent=voice.who(position.turn),
        reply=voice.move(position, claim.played[1]),
        then=f" after {line}" if line else "",
        square=square,
        file=square[0],
        kind=kind_on(end, change.square) if end.piece_at(change.square) else "",
    )
