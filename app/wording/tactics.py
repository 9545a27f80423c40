"""A tactic as part of a sentence. `victim` is "your", "White's" or "Black's"."""

from typing import NamedTuple

import chess

from app.analysis import Motif
from app.core.positions import sans
from app.motifs.material import lead
from app.review.claims import LONGEST_COUNTED_MATE, Tactic
from app.review.ledger import Balance
from app.wording.men import counted, man, men, spoils

LONGEST_SPELLED_LINE = 5
_LONGEST_SPELLED_MATE = 3


class _Device(NamedTuple):
    """A motif as a clause after a move, and as what a move does."""

    participle: str
    present: str


_DEVICES = {
    "fork": _Device("forking {victim} {men}", "forks {victim} {men}"),
    "skewer": _Device("skewering {victim} {men}", "skewers {victim} {men}"),
    "pin": _Device("pinning {victim} {first} to the {last}", "pins {victim} {first} to the {last}"),
    "trappedPiece": _Device("trapping {victim} {first}", "traps {victim} {first}"),
    "doubleCheck": _Device("delivering double check", "delivers double check"),
    "discoveredAttack": _Device(
        "uncovering an attack on {victim} {first}", "uncovers an attack on {victim} {first}"
    ),
}
_STANDING_PIN = _Device("exploiting the pin on {victim} {first}", "exploits the pin on {victim} {first}")
_DISCOVERED_CHECK = _Device("uncovering a check", "uncovers a check")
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
        promotion = next(
            index for index, move in enumerate(tactic.moves) if move.promotion and index % 2 == 0
        )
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
    return f"{lead_in}, {_device(motif, tactic, victim).participle}{_payoff(motif, gain)}"


def achievement(board: chess.Board, tactic: Tactic, victim: str) -> str:
    """Such as "forks Black's king and rook to win the rook"."""
    line = " ".join(sans(board, tactic.moves)[1:])
    if tactic.gain is None:
        return f"forces {_mate_name(tactic)}"
    if tactic.motif and tactic.motif.index == 1 and tactic.motif.theme != "hangingPiece":
        return f"{_device(tactic.motif, tactic, victim).present}{_payoff(tactic.motif, tactic.gain)}"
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
    pieces = [kind for kind in gain.won if kind != chess.PAWN or len(gain.won) == 1]
    named = _target_kinds(motif)
    if len(pieces) != 1 or named.count(pieces[0]) != 1 or any(kind != chess.PAWN for kind in gain.lost):
        return f" to win {spoils(gain)}"
    if motif.theme == "trappedPiece":
        return ""
    is_the_subject = motif.theme in ("pin", "discoveredAttack") and named[0] == pieces[0]
    return " to win it" if is_the_subject else f" to win the {chess.piece_name(pieces[0])}"


def _target_kinds(motif: Motif) -> list[chess.PieceType]:
    return [chess.Piece.from_symbol(letter).piece_type for letter in motif.target_pieces]


def _device(motif: Motif, tactic: Tactic, victim: str) -> _Device:
    device, front = _DEVICES.get(motif.theme, _DEVICES["discoveredAttack"]), _target_kinds(motif)[0]
    if motif.theme == "pin" and chess.square_name(tactic.moves[motif.index - 1].to_square) != motif.square:
        device = _STANDING_PIN
    elif device is _DEVICES["discoveredAttack"] and front == chess.KING:
        device = _DISCOVERED_CHECK
    names = {
        "victim": victim,
        "men": men(motif.target_pieces),
        "first": f"{motif.targets[0][0]}-pawn" if front == chess.PAWN else chess.piece_name(front),
        "last": man(motif.target_pieces[-1]),
    }
    return _Device(*(template.format(**names) for template in device))
