"""What a move does, in a sentence that starts with the move."""

from dataclasses import replace

import chess

from app.core.positions import after
from app.review.claims import Aim, Purpose
from app.wording.men import kind_on, man_on
from app.wording.tactics import achievement, threatened
from app.wording.voice import Voice

_DEEDS = {
    Aim.RECAPTURES: "takes back the {kind}",
    Aim.TAKES: "takes {their} {man}",
    Aim.TRADES: "trades off {their} {man}",
    Aim.OFFERS_TRADE: "offers a trade of {kind}s",
    Aim.REMOVES: "takes {their} {kind} first",
    Aim.RESCUES: "moves {own} {kind} out of danger",
    Aim.TAKES_OTHERWISE: "takes with the {man} instead",
    Aim.RETREATS_BETTER: "finds {own} attacked {kind} a better square",
    Aim.KEEPS_SAFE: "keeps {own} {kind} safe on {square}",
    Aim.GUARDS: "{guards}",
    Aim.KEEPS_GUARD: "keeps {square} guarded",
    Aim.BLOCKS: "blocks the line of {their} {man}",
    Aim.STOPS_PAWN: "blocks {their} {man}",
    Aim.STEPS_ASIDE: "puts {own} {kind} on a safer square",
    Aim.AVOIDS_CHECK: "keeps {own} king out of that check",
    Aim.MAKES_ROOM: "makes room for {own} {kind}",
    Aim.STOPS_MATE: "stops the threat of mate",
    Aim.LEAVES_CHECK: "gets {own} king out of check",
    Aim.UNPINS: "frees {own} {man} from the pin",
    Aim.ATTACKS: "attacks {their} {man}",
    Aim.CHECKS: "gives check, and forces the play",
    Aim.CHECKS_FOR_EVER: "draws by perpetual check",
    Aim.CASTLES: "gets {own} king out of the centre",
    Aim.DEVELOPS: "brings a {kind} into play",
    Aim.FREES: "opens a line for {own} {man}",
    Aim.PROMOTES: "promotes the pawn",
    Aim.PUSHES_PASSER: "advances the passed pawn",
    Aim.CHALLENGES: "challenges {their} {man}",
    Aim.TAKES_CENTRE: "takes space in the centre",
    Aim.TAKES_OPPOSITION: "takes the opposition",
    Aim.CATCHES_PAWN: "stays close enough to catch the pawn",
    Aim.CENTRALISES_KING: "brings {own} king towards the centre",
    Aim.TAKES_FILE: "puts a rook to work on the {file}-file",
    Aim.JOINS_ATTACK: "aims {own} {kind} at the squares around {their} king",
    Aim.ACTIVATES: "gives {own} {kind} more squares",
    Aim.PINS: "pins {their} {man}",
    Aim.SUPPORTS: "adds a guard to {own} {man}",
    Aim.ATTACKS_TWO: "attacks {their} {man} and {other} at once",
    Aim.CHECKS_AND_ATTACKS: "gives check and attacks {their} {man}",
    Aim.CORNERS: "attacks {their} {man} and leaves it no lasting retreat",
    Aim.ATTACKS_PINNED: "attacks {their} pinned {man}",
    Aim.GAINS_SPACE: "gains space on the {wing}",
    Aim.POSTS_KNIGHT: "gets a knight to an advanced square",
    Aim.DRIVES_AWAY: "gains time by driving {their} {kind} from {square}",
    Aim.DRIVES_KING: "drives {their} king to {square}, so that it cannot castle",
    Aim.DOUBLES_PAWNS: "leaves {their} pawns doubled on the {file}-file",
    Aim.OPENS_KING: "breaks up the pawns in front of {their} king",
    Aim.BREAKS: "opens the position by striking at {their} {man}",
    Aim.HUNTS_BISHOP: "goes after {their} {man}, to trade it for the knight",
    Aim.INVADES: "gets a rook in among {their} pawns",
    Aim.TRADES_ATTACKER: "{trades} off the queen that is attacking {own} king",
    Aim.TRADES_AHEAD: "{trades} off {their} {kind}, and trades help the side that is ahead",
    Aim.TRADES_INTRUDER: "{trades} off {their} advanced {man}",
}


def deed(board: chess.Board, move: chess.Move, purpose: Purpose, voice: Voice) -> str:
    """Such as "brings a knight into play". The purpose must not be about a reply."""
    if purpose.aim is Aim.WINS and purpose.tactic:
        return achievement(board, purpose.tactic, voice)
    if purpose.aim is Aim.THREATENS and purpose.tactic:
        return f"threatens {threatened(after(board, [move, chess.Move.null()]), purpose.tactic, voice)}"
    if purpose.aim is Aim.PREVENTS and purpose.tactic:
        played, reply = purpose.tactic.moves
        stopped = voice.move(after(board, [played]), reply)
        return (
            f"takes first, before {stopped} can be played" if board.is_capture(move) else f"stops {stopped}"
        )
    if purpose.aim is Aim.GOES_FIRST and purpose.tactic:
        *first, later = purpose.tactic.moves
        return f"forces an answer first, and {voice.move(after(board, first), later)} can still follow"
    if purpose.way:
        position, last = after(board, purpose.way[:-1]), purpose.way[-1]
        does = deed(position, last, replace(purpose, way=()), voice)
        if purpose.aim in (Aim.BREAKS, Aim.PUSHES_PASSER):
            return f"prepares {voice.move(position, last)}, which {does}"
        answer = voice.move(after(board, [move]), purpose.way[1])
        return f"can meet {answer} with {voice.move(position, last)}, which {does}"
    square, own = purpose.square, voice.whose(board.turn)
    name, is_taken = chess.square_name(square), board.piece_at(square) is not None
    return _DEEDS[purpose.aim].format(
        own=own,
        their=voice.whose(not board.turn),
        kind=kind_on(board, square) if is_taken else "",
        man=man_on(board, square) if is_taken else "",
        guards=f"protects {own} {man_on(board, square)}"
        if board.color_at(square) == board.turn
        else f"guards {name}",
        other=man_on(board, purpose.other) if purpose.other is not None else "",
        square=name,
        file=name[0],
        trades="trades" if board.is_capture(move) else "offers to trade",
        wing="queenside" if name[0] < "e" else "kingside",
    )
