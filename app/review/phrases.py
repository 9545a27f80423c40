"""A tactic as part of a sentence. `victim` is "your", "White's" or "Black's"."""

import chess

from app.analysis import Motif
from app.motifs.material import lead
from app.review.claims import LONGEST_COUNTED_MATE, Tactic
from app.review.ledger import Balance
from app.review.wording import counted, man, men, sans, spoils

LONGEST_SPELLED_LINE = 5
_LONGEST_SPELLED_MATE = 3

_GERUNDS = {"pin": "pinning", "trap": "trapping"}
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


def mating(board: chess.Board, tactic: Tactic) -> str:
    """Such as "a back-rank mate in 2: Re8+ Rxe8 Rxe8#"."""
    moves, count, name = sans(board, tactic.moves), tactic.mate_in or 0, _mate_name(tactic)
    if count == 1:
        return f"{name} with {moves[0]}"
    if count <= _LONGEST_SPELLED_MATE and len(moves) == 2 * count - 1:
        return f"{name}: {' '.join(moves)}"
    return f"{name if count <= LONGEST_COUNTED_MATE else 'a forced mate'}, starting with {moves[0]}"


def winning(board: chess.Board, tactic: Tactic, victim: str) -> str:
    """Such as "Nc7+, forking your king and rook to win the exchange"."""
    assert tactic.gain is not None
    moves, gain, motif = sans(board, tactic.moves), tactic.gain, tactic.motif
    if gain.promoted and not gain.conceded:
        promotion = next(index for index, san in enumerate(moves) if "=" in san and index % 2 == 0)
        price = f" at the price of {counted(gain.lost)}" if gain.lost and not gain.won else ""
        return f"{' '.join(moves[: promotion + 1])}, promoting a pawn{price}"
    if motif is None:
        prize = (
            f"back {spoils(gain)}" if lead(board, board.turn) == -gain.net and not gain.lost else spoils(gain)
        )
        where = f" in front of {victim} king" if tactic.opens_king else ""
        threat = "threatens mate and " if tactic.threatens_mate else ""
        if len(moves) == 1:
            return f"{moves[0]}, which wins {prize}{where}"
        if len(moves) <= 3 and not threat:
            return f"{' '.join(moves)}, winning {prize}{where}"
        if len(moves) <= LONGEST_SPELLED_LINE:
            return f"{moves[0]}, which {threat}wins {prize}{where} after {' '.join(moves[1:])}"
        return f"{moves[0]}, which {threat}goes on to win {prize}"
    lead_in = " ".join(moves[: motif.index])
    if motif.theme == "hangingPiece":
        return f"{lead_in}, taking {victim} undefended {men(motif.target_pieces)}"
    verb, rest = _device(motif, tactic, victim)
    return f"{lead_in}, {_GERUNDS.get(verb, f'{verb}ing')} {rest}{_payoff(motif, gain)}"


def achievement(board: chess.Board, tactic: Tactic, victim: str) -> str:
    """Such as "forks Black's king and rook to win the rook"."""
    line = " ".join(sans(board, tactic.moves)[1:])
    if tactic.gain is None:
        return f"forces {_mate_name(tactic)}"
    if tactic.motif and tactic.motif.index == 1 and tactic.motif.theme != "hangingPiece":
        verb, rest = _device(tactic.motif, tactic, victim)
        return f"{verb}s {rest}{_payoff(tactic.motif, tactic.gain)}"
    deed = "promotes a pawn" if tactic.gain.promoted else f"wins {spoils(tactic.gain)}"
    if len(tactic.moves) > LONGEST_SPELLED_LINE:
        return f"{deed} in the end"
    return f"{deed} after {line}" if line else deed


def _mate_name(tactic: Tactic) -> str:
    count = tactic.mate_in or 0
    name = _MATE_NAMES[tactic.motif.theme] if tactic.motif and count <= _LONGEST_SPELLED_MATE else "mate"
    return f"{name} in {count}" if 1 < count <= LONGEST_COUNTED_MATE else name


def _payoff(motif: Motif, gain: Balance) -> str:
    """A man that has just been named is not introduced again, and stray pawns are left out."""
    pieces = [chess.piece_name(kind) for kind in gain.won if kind != chess.PAWN or len(gain.won) == 1]
    named = [man(letter) for letter in motif.target_pieces]
    if len(pieces) != 1 or named.count(pieces[0]) != 1 or any(kind != chess.PAWN for kind in gain.lost):
        return f" to win {spoils(gain)}"
    if motif.theme == "trappedPiece":
        return ""
    is_the_subject = motif.theme in ("pin", "discoveredAttack") and named[0] == pieces[0]
    return " to win it" if is_the_subject else f" to win the {pieces[0]}"


def _device(motif: Motif, tactic: Tactic, victim: str) -> tuple[str, str]:
    """A verb and what follows it."""
    first, last = man(motif.target_pieces[0]), man(motif.target_pieces[-1])
    if first == "pawn":
        first = f"{motif.targets[0][0]}-pawn"
    match motif.theme:
        case "fork":
            return "fork", f"{victim} {men(motif.target_pieces)}"
        case "skewer":
            return "skewer", f"{victim} {men(motif.target_pieces)}"
        case "pin" if chess.square_name(tactic.moves[motif.index - 1].to_square) == motif.square:
            return "pin", f"{victim} {first} to the {last}"
        case "pin":
            return "exploit", f"the pin on {victim} {first}"
        case "trappedPiece":
            return "trap", f"{victim} {first}"
        case "doubleCheck":
            return "deliver", "double check"
    return "uncover", "a check" if first == "king" else f"an attack on {victim} {first}"
