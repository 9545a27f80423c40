"""A tactic as part of a sentence."""

import chess

from app.core.material import POINTS
from app.core.positions import Moves, after
from app.motifs.line import Motif
from app.motifs.safety import best_capture
from app.reasons.men import man, men, spoils
from app.reasons.reason import LONGEST_COUNTED_MATE, LONGEST_SPELLED_LINE, Attack, Means, Tactic
from app.reasons.voice import Voice

_LONGEST_SPELLED_MATE = 3

_MOTIFS = {
    "fork": "forks {whose} {men}",
    "skewer": "skewers {whose} {men}",
    "pin": "pins {whose} {first} to the {last}",
    "standing pin": "exploits the pin on {whose} {first}",
    "trappedPiece": "traps {whose} {first}",
    "capturingDefender": "removes the guard of {whose} {first}",
    "deflection": "draws the guard away from {whose} {first}",
    "doubleCheck": "gives double check",
    "discoveredAttack": "uncovers an attack on {whose} {first}",
    "discovered check": "uncovers a check",
}
_MATE_NAMES = {
    "backRankMate": "a back-rank mate",
    "smotheredMate": "a smothered mate",
    "arabianMate": "an Arabian mate",
    "hookMate": "a hook mate",
    "anastasiaMate": "Anastasia's mate",
    "dovetailMate": "a dovetail mate",
    "bodenMate": "Boden's mate",
    "doubleBishopMate": "a two-bishop mate",
}


def mating(board: chess.Board, tactic: Tactic, voice: Voice) -> str:
    """Such as "a back-rank mate in 2: Re8+ Rxe8 Rxe8#"."""
    first, count = voice.move(board, tactic.moves[0]), tactic.mate_in or 0
    name = _MATE_NAMES[tactic.motif.theme] if tactic.motif and count <= _LONGEST_SPELLED_MATE else "checkmate"
    if count == 1:
        return f"{name} with {first}"
    if count <= _LONGEST_SPELLED_MATE and len(tactic.moves) == 2 * count - 1:
        return f"{name} in {count}: {voice.line(board, tactic.moves)}"
    length = f"checkmate in {count}" if count <= LONGEST_COUNTED_MATE else "a forced checkmate"
    return f"{length}, starting with {first}"


def prize_of(tactic: Tactic) -> str:
    """Such as "a rook for a knight"."""
    prize = spoils(tactic.won, tactic.given)
    return "at least " * (tactic.is_least and bool(tactic.given) and prize != spoils(())) + prize


def achievement(board: chess.Board, tactic: Tactic, voice: Voice) -> str:
    """What the first move does, such as "forks Black's king and rook, and wins a rook"."""
    whose, prize, motif = voice.whose(not board.turn), prize_of(tactic), tactic.motif

    def sequel(moves: Moves) -> str:
        return voice.line(after(board, moves[:1]), moves[1:])

    if tactic.mate_in:
        count = f" in {tactic.mate_in}" * (tactic.mate_in <= LONGEST_COUNTED_MATE)
        is_whole = len(tactic.moves) == 2 * tactic.mate_in - 1 < 2 * _LONGEST_SPELLED_MATE
        taken = board.piece_type_at(tactic.moves[0].to_square) or chess.PAWN
        is_free = best_capture(board, chess.BB_SQUARES[tactic.moves[0].to_square]) > 1
        return (
            "is checkmate"
            if tactic.mate_in == 1
            else f"takes {spoils((taken,))} and " * (is_free and not is_whole)
            + f"forces checkmate{count}"
            + f": {sequel(tactic.moves)}" * is_whole
        )
    if tactic.is_avenged and tactic.prize:
        return f"takes {spoils((tactic.prize.kind,))}"
    if tactic.attack:
        deed = "threatens checkmate" if tactic.attack is Attack.MATE_THREAT else "leads to repeated checks"
        if tactic.attack is Attack.CHECKS and tactic.prize and len(tactic.moves) <= LONGEST_SPELLED_LINE:
            return f"{deed}, and wins {prize} after {sequel(tactic.moves)}"
        return f"{deed}, and with best play that wins material" if tactic.points else deed
    if tactic.means is Means.PROMOTION:
        if tactic.prize and not tactic.prize.is_promotion:
            return f"wins {prize}, as that is the price of stopping the pawn"
        return "promotes the pawn" if tactic.moves[0].promotion else "gets a pawn through to promote"
    if tactic.sting:
        back, answer = (
            voice.move(after(board, tactic.moves + tactic.sting[:ply]), tactic.sting[ply]) for ply in (0, 1)
        )
        return f"wins {prize}, as {back} is met by {answer}"
    if motif and tactic.is_threat:
        threat = voice.move(after(board, (tactic.moves[0], chess.Move.null())), tactic.moves[2])
        return f"wins material by threatening {threat}, a move that {_motif(motif, tactic, whose)}"
    if motif and motif.payoff is None:
        *way, blow = tactic.moves[: motif.index]
        lead = (
            f"wins {prize}: after {sequel(tuple(way))}, {voice.move(after(board, way), blow)} " if way else ""
        )
        return f"{lead}{_motif(motif, tactic, whose)}" + f"; getting it out costs {prize}" * (not way)
    if motif and motif.index == 1:
        return f"{_motif(motif, tactic, whose)} and wins {_payoff(motif, tactic)}"
    if motif:
        *way, blow = tactic.moves[: motif.index]
        move = voice.move(after(board, way), blow)
        return f"wins {prize}: after {sequel(tuple(way))}, {move} {_motif(motif, tactic, whose)}"
    if not tactic.moves[1:] or (tactic.means is Means.CAPTURE and takes_prize_first(board, tactic)):
        return f"wins {prize}"
    return f"wins {prize} after {sequel(tactic.moves)}"


def takes_prize_first(board: chess.Board, tactic: Tactic) -> bool:
    """Or else the first man is traded, and what is won is one that takes back."""
    first = board.piece_type_at(tactic.moves[0].to_square)
    return bool(first and tactic.prize and POINTS[first] == tactic.prize.points)


def _payoff(motif: Motif, tactic: Tactic) -> str:
    """A man that has just been named is not introduced again."""
    named = [chess.Piece.from_symbol(letter).piece_type for letter in motif.target_pieces]
    if len(tactic.won) != 1 or tactic.given or named.count(tactic.won[0]) != 1:
        return prize_of(tactic)
    is_the_subject = motif.theme not in ("fork", "skewer") and named[0] == tactic.won[0]
    return "it" if is_the_subject else f"the {chess.piece_name(tactic.won[0])}"


def _motif(motif: Motif, tactic: Tactic, whose: str) -> str:
    theme, first = motif.theme, man(motif.target_pieces[0])
    if theme == "pin" and chess.square_name(tactic.moves[motif.index - 1].to_square) != motif.square:
        theme = "standing pin"
    elif theme == "discoveredAttack" and first == "king":
        theme = "discovered check"
    first = f"{motif.targets[0][0]}-pawn" if first == "pawn" else first
    return _MOTIFS[theme].format(
        whose=whose, men=men(motif.target_pieces), first=first, last=man(motif.target_pieces[-1])
    )
