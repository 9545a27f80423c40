"""A tactic as part of a sentence."""

from functools import partial
from typing import NamedTuple

import chess

from app.analysis import Motif, get_piece_value
from app.core.positions import after
from app.motifs.material import lead
from app.review.claims import LONGEST_COUNTED_MATE, Aim, Tactic
from app.review.ledger import Balance
from app.review.purposes import purposes_of
from app.wording.men import man, man_on, men, spoils
from app.wording.voice import Voice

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
    "capturingDefender": _Device(
        "removing the guard of {victim} {first}", "removes the guard of {victim} {first}"
    ),
    "deflection": _Device(
        "drawing the guard away from {victim} {first}", "draws the guard away from {victim} {first}"
    ),
    "intermezzo": _Device("coming in between before taking back", "comes in between, before taking back,"),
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


def mating(board: chess.Board, tactic: Tactic, voice: Voice) -> str:
    """Such as "a back-rank mate in 2: Re8+ Rxe8 Rxe8#"."""
    first, count, name = voice.move(board, tactic.moves[0]), tactic.mate_in or 0, _mate_name(tactic)
    if count == 1:
        return f"{name} with {first}"
    if count <= _LONGEST_SPELLED_MATE and len(tactic.moves) == 2 * count - 1:
        return f"{name}: {voice.line(board, tactic.moves)}"
    return f"{name if count <= LONGEST_COUNTED_MATE else 'a forced mate'}, starting with {first}"


def winning(board: chess.Board, tactic: Tactic, voice: Voice) -> str:
    """Such as "Nc7+, which forks your king and rook to win the exchange"."""
    return f"{voice.move(board, tactic.moves[0])}, which {achievement(board, tactic, voice)}"


def achievement(board: chess.Board, tactic: Tactic, voice: Voice) -> str:
    """What the first move does, such as "forks Black's king and rook to win the rook"."""
    gain, motif, victim = tactic.gain, tactic.motif, voice.whose(not board.turn)
    rest = partial(voice.line, after(board, tactic.moves[:1]))
    if gain is None:
        is_spelled = 1 < len(tactic.moves) == 2 * (tactic.mate_in or 0) - 1 <= LONGEST_SPELLED_LINE
        verb = "is" if tactic.mate_in == 1 else "forces"
        name = "mate" if (tactic.mate_in or 0) > LONGEST_COUNTED_MATE else _mate_name(tactic)
        return f"{verb} {name}" + (f" after {rest(tactic.moves[1:])}" if is_spelled else "")
    threat = (
        "threatens mate and " if tactic.threat and tactic.threat.mate_in and not tactic.is_outright else ""
    )
    if motif is None or (gain.promoted and not gain.conceded):
        if len(tactic.moves) > LONGEST_SPELLED_LINE or gain.is_mixed:
            return f"{threat or _first_step(board, tactic.moves[0], victim)}goes on to {prize(board, tactic)}"
        deed = "promotes a pawn" if _promotes(gain) else f"wins {_spoils(board, gain)}"
        return threat + deed + (f" after {rest(tactic.moves[1:])}" if tactic.moves[1:] else "")
    if motif.theme == "hangingPiece":
        return f"wins {victim} undefended {men(motif.target_pieces)}"
    device, payoff = _device(motif, tactic, victim), _payoff(motif, gain)
    if motif.index == 1:
        return f"{device.present}{payoff}"
    return f"leads to {rest(tactic.moves[1 : motif.index])}, {device.participle}{payoff}"


def _first_step(board: chess.Board, move: chess.Move, victim: str) -> str:
    """What can be seen of a gain that takes too long to spell out, such as "pins your knight on c6, and "."""
    seen = {each.aim: each.square for each in reversed(list(purposes_of(board, move)))}
    for aim, verb in ((Aim.PINS, "pins"), (Aim.ATTACKS, "attacks")):
        if aim in seen and board.piece_type_at(seen[aim]) != chess.PAWN:
            return f"{verb} {victim} {man_on(board, seen[aim])}, and "
    return ""


def prize(board: chess.Board, tactic: Tactic) -> str:
    """Such as "win a rook"."""
    assert tactic.gain is not None
    return "promote a pawn" if _promotes(tactic.gain) else f"win {_spoils(board, tactic.gain)}"


def threatened(board: chess.Board, threat: Tactic, voice: Voice) -> str:
    """What follows "threatens", in the position after a pass."""
    move, motif = threat.moves[0], threat.motif
    first, victim = voice.move(board, move), voice.whose(not board.turn)
    if threat.mate_in:
        return f"mate with {first}" if threat.mate_in == 1 else f"{first}, with mate to follow"
    if threat.is_outright:
        return f"{victim} {man_on(board, move.to_square)}"
    if motif and motif.index == 1:
        return f"{first}, {_device(motif, threat, victim).participle}"
    return f"to {prize(board, threat)} with {first}"


def _promotes(gain: Balance) -> bool:
    return bool(gain.promoted) and not gain.conceded


def _spoils(board: chess.Board, gain: Balance) -> str:
    return f"back {spoils(gain)}" if lead(board, board.turn) == -gain.net and not gain.lost else spoils(gain)


def _mate_name(tactic: Tactic) -> str:
    count = tactic.mate_in or 0
    name = _MATE_NAMES[tactic.motif.theme] if tactic.motif and count <= _LONGEST_SPELLED_MATE else "mate"
    return f"{name} in {count}" if 1 < count <= LONGEST_COUNTED_MATE else name


def _payoff(motif: Motif, gain: Balance) -> str:
    """A man that has just been named is not introduced again, and stray pawns are left out."""
    if motif.theme == "intermezzo" or gain.is_mixed:
        return f" to win {spoils(gain)}"
    pieces = [kind for kind in gain.won if kind != chess.PAWN or len(gain.won) == 1]
    named = _target_kinds(motif)
    if len(pieces) == 1 and pieces[0] not in named:  # the ledger takes a knight and a bishop for the same
        pieces = [kind for kind in named if get_piece_value(kind) == get_piece_value(pieces[0])] or pieces
    if len(pieces) != 1 or named.count(pieces[0]) != 1 or any(kind != chess.PAWN for kind in gain.lost):
        return f" to win {spoils(gain)}"
    if motif.theme == "trappedPiece":
        return ""
    is_the_subject = (
        motif.theme in ("pin", "discoveredAttack", "capturingDefender", "deflection")
        and named[0] == pieces[0]
    )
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
