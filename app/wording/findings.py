"""A position's findings in plain words, each with the squares and arrows that show it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import chess
from chess import Board

from app import analysis
from app.motifs.back_rank import first_rank
from app.motifs.development import minor_pieces_at_home
from app.motifs.evidence import ColorName, color_name, names, squares_of

NOW, SOON, LATER = "Right now", "Watch out", "In the long run"

# What may win something later, and so is no reason to act at once.
_PRESSURE = {
    "Pin",
    "Discovered attack",
    "Discovered check",
    "Overloaded defender",
    "Removable defender",
    "X-ray",
}
# Of the lasting features, these decide more games than the rest. The weightiest is first.
_WEIGHTY = ("Material", "Passed pawns", "Passed pawn", "Lead in development", "Active pieces", "Bishop pair")
Topic = Literal["Tactics", "Kings", "Pawns", "Pieces"]

# Below these, a difference is the ordinary give and take of a game, and not worth a line.
_DEVELOPMENT_LEAD = 2
_CENTRE_LEAD = 4
_MOBILITY_LEAD = 12
_KING_ATTACKERS = 3
_THIN_BACK_RANK = 3  # men on it at most, the king among them

_MATE_NAMES = {
    "back_rank": "Back-rank mate",
    "smothered": "Smothered mate",
    "arabian": "Arabian mate",
    "hook": "Hook mate",
    "anastasia": "Anastasia’s mate",
    "dovetail": "Dovetail mate",
    "boden": "Boden’s mate",
    "double_bishop": "Double bishop mate",
}


@dataclass(frozen=True)
class Finding:
    topic: Topic
    title: str
    text: str
    favours: ColorName
    squares: tuple[str, ...]
    arrows: tuple[tuple[str, str], ...] = ()


def describe_position(board: Board) -> list[Finding]:
    """What a coach would point out, the most urgent first. After mate, only its pattern."""
    tactics = analysis.analyze_tactics(board)
    if board.is_checkmate():
        return list(_mates(tactics))
    return [
        *_threats(board, tactics),
        *_pressure(board, tactics),
        *_kings(board, tactics),
        *_pawns(board),
        *_pieces(board),
    ]


def _other(color: ColorName) -> ColorName:
    return "black" if color == "white" else "white"


def _listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _man(board: Board, square: str) -> str:
    """Such as "knight on f3". There is only one king, so he needs no square."""
    kind = board.piece_type_at(chess.parse_square(square)) or chess.PAWN
    return "king" if kind == chess.KING else f"{chess.piece_name(kind)} on {square}"


def _the(board: Board, *squares: str) -> str:
    return _listed(f"the {_man(board, square)}" for square in squares)


def _whose(board: Board, square: str) -> str:
    return f"{'White' if board.color_at(chess.parse_square(square)) else 'Black'}’s {_man(board, square)}"


def _tactic(title: str, text: str, favours: ColorName, sources: Sequence[str], *targets: str) -> Finding:
    arrows = tuple((source, target) for source in sources for target in targets)
    return Finding("Tactics", title, text, favours, targets, arrows)


def _through(title: str, text: str, favours: ColorName, slider: str, front: str, back: str) -> Finding:
    return Finding("Tactics", title, text, favours, (front, back), ((slider, back),))


def _mates(tactics: analysis.Tactics) -> Iterator[Finding]:
    for mate in tactics.mate_patterns:
        text = f"{mate.color.title()} is mated on {mate.king_square}."
        squares = mate.king_square, *mate.piece_squares
        yield Finding("Tactics", _MATE_NAMES[mate.pattern], text, _other(mate.color), squares)


def _threats(board: Board, tactics: analysis.Tactics) -> Iterator[Finding]:
    """What wins something at once."""
    for mate in tactics.mate_threats:
        is_now = mate.color == color_name(board.turn)
        title, verb = ("Mate in one", "mates with") if is_now else ("Mate threat", "threatens")
        text, arrow = f"{mate.color.title()} {verb} {mate.san}.", (mate.from_square, mate.to_square)
        yield Finding("Tactics", title, text, mate.color, (mate.king_square,), (arrow,))
    for check in tactics.double_checks:
        text = f"{_the(board, *check.checker_squares).capitalize()} both give check, so the king must move."
        yield _tactic("Double check", text, check.color, check.checker_squares, check.king_square)
    for fork in tactics.forks:
        text = f"{_whose(board, fork.forking_square)} attacks {_the(board, *fork.targets)} at once."
        title = "Royal fork" if fork.is_royal_fork else "Fork"
        yield _tactic(title, text, fork.color, [fork.forking_square], *fork.targets)
    for skewer in tactics.skewers:
        slider, front, back = skewer.attacker_square, skewer.front_square, skewer.back_square
        text = f"{_whose(board, slider)} attacks {_the(board, front)}, with {_the(board, back)} behind."
        yield _through("Skewer", text, skewer.color, slider, front, back)
    yield from _endangered(board, tactics)


def _endangered(board: Board, tactics: analysis.Tactics) -> Iterator[Finding]:
    trapped = {piece.square for piece in tactics.trapped_pieces}
    for piece in tactics.trapped_pieces:
        attackers = board.attackers_mask(piece.color == "black", chess.parse_square(piece.square))
        text = f"{_whose(board, piece.square)} is attacked and has no safe square."
        yield _tactic("Trapped piece", text, _other(piece.color), names(squares_of(attackers)), piece.square)

    def urgency(loose: analysis.HangingPiece) -> tuple[int, bool]:
        return analysis.get_piece_value(loose.piece), loose.color != color_name(board.turn)

    for loose in sorted(tactics.hanging, key=urgency, reverse=True):
        if loose.square not in trapped:
            title = "Loose pawn" if loose.piece in "Pp" else "Hanging piece"
            attacked = f"attacked by {_the(board, *loose.attacker_squares)}"
            text = f"{_whose(board, loose.square)} is undefended, and {attacked}."
            yield _tactic(title, text, _other(loose.color), loose.attacker_squares, loose.square)
    for threat in tactics.threatened_pieces:
        if threat.square not in trapped:
            attacker = _the(board, threat.attacker_square)
            text = f"{_whose(board, threat.square)} is defended, but {attacker} would gain by taking it."
            yield _tactic("Under attack", text, _other(threat.color), [threat.attacker_square], threat.square)


def _pressure(board: Board, tactics: analysis.Tactics) -> Iterator[Finding]:
    """What may win something later."""
    for pin in tactics.pins:
        slider, front, back = pin.pinner_square, pin.pinned_square, pin.pinned_to
        if pin.is_absolute or board.piece_type_at(chess.parse_square(front)) != chess.PAWN:
            text = f"{_whose(board, slider)} pins {_the(board, front)} to {_the(board, back)}."
            yield _through("Pin", text, _other(pin.color), slider, front, back)
    for attack in tactics.discovered_attacks:
        slider, front, back = attack.attacker_square, attack.blocker_square, attack.target_square
        if attack.target_piece not in "Pp":
            effect = "check" if attack.is_check else f"an attack on {_the(board, back)}"
            text = f"Moving {_whose(board, front)} uncovers {effect} from {_the(board, slider)}."
            title = "Discovered check" if attack.is_check else "Discovered attack"
            yield _through(title, text, attack.color, slider, front, back)
    for busy in tactics.overloaded_pieces:
        text = f"{_whose(board, busy.square)} is the only defender of {_the(board, *busy.defended_squares)}."
        yield _tactic("Overloaded defender", text, _other(busy.color), [busy.square], *busy.defended_squares)
    for guard in tactics.removable_defenders:
        text = (
            f"{_whose(board, guard.square)} is the only defender of {_the(board, guard.defended_square)}, "
            f"and {_the(board, guard.attacker_square)} can take that defender."
        )
        squares, arrow = (guard.square, guard.defended_square), (guard.attacker_square, guard.square)
        yield Finding("Tactics", "Removable defender", text, _other(guard.color), squares, (arrow,))
    for ray in tactics.x_rays:
        slider, front, back = ray.attacker_square, ray.through_square, ray.target_square
        if ray.is_defence:
            text = f"{_whose(board, slider)} defends {_the(board, back)} through {_the(board, front)}."
            yield _through("X-ray", text, ray.color, slider, front, back)


def _kings(board: Board, tactics: analysis.Tactics) -> Iterator[Finding]:
    for weakness in tactics.back_rank_weaknesses:
        if _can_reach_back_rank(board, weakness.weak_color == "black"):
            text = f"{weakness.weak_color.title()}’s king has no safe step off the back rank."
            yield Finding(
                "Kings", "Weak back rank", text, _other(weakness.weak_color), (weakness.king_square,)
            )
    safety = analysis.analyze_king_safety(board)
    for color, shelter in ((chess.WHITE, safety.white), (chess.BLACK, safety.black)):
        king, enemy, side = shelter.king_square, color_name(not color), color_name(color).title()
        if king is None or not board.pieces_mask(chess.QUEEN, not color):
            continue  # without the enemy queen, a king needs little shelter
        if len(shelter.attacker_squares) >= _KING_ATTACKERS:
            text = f"The squares around {side}’s king have {len(shelter.attacker_squares)} attackers."
            yield Finding("Kings", "King under fire", text, enemy, (king, *shelter.attacker_squares))
        if len(shelter.open_files) >= 2 or (shelter.open_files and shelter.castled):
            files = _listed(f"{file}-" for file in shelter.open_files)
            files += "files" if len(shelter.open_files) > 1 else "file"
            text = f"{side} has no pawn on the {files} to cover the king."
            arrows = tuple((f"{file}{5 if color else 4}", file + "81"[color]) for file in shelter.open_files)
            yield Finding("Kings", "Exposed king", text, enemy, (king,), arrows)
        elif shelter.castled and len(shelter.pawn_shield) < 2:
            text = f"{side}’s king has {'only one' if shelter.pawn_shield else 'no'} pawn close in front."
            yield Finding("Kings", "Thin pawn shield", text, enemy, (king, *shelter.pawn_shield))


def _can_reach_back_rank(board: Board, attacker: chess.Color) -> bool:
    """Every king starts walled in. That matters once a rook or queen has a road to his thinly held rank."""
    rank = first_rank(not attacker)
    heavy_pieces = chess.scan_forward((board.rooks | board.queens) & board.occupied_co[attacker])
    is_thin = (rank & board.occupied_co[not attacker]).bit_count() <= _THIN_BACK_RANK
    return is_thin and any(board.attacks_mask(piece) & rank for piece in heavy_pieces)


def _pawns(board: Board) -> Iterator[Finding]:
    structure = analysis.analyze_pawn_structure(board)
    for color, pawns in ((chess.WHITE, structure.white), (chess.BLACK, structure.black)):
        side, enemy = color_name(color), color_name(not color)
        for kind, squares, favours, remark in (
            ("Passed", pawns.passed, side, "No enemy pawn can stop {}."),
            ("Isolated", pawns.isolated, enemy, "No pawn can defend {}."),
            ("Doubled", pawns.doubled, enemy, "{} get in each other’s way."),
            ("Backward", pawns.backward, enemy, "No pawn can support the advance of {}."),
        ):
            if squares:
                noun = "pawns" if len(squares) > 1 else "pawn"
                subject = f"{side.title()}’s {noun} on {_listed(sorted(squares))}"
                yield Finding("Pawns", f"{kind} {noun}", remark.format(subject), favours, squares)


def _pieces(board: Board) -> Iterator[Finding]:
    material, activity = analysis.analyze_material(board), analysis.analyze_activity(board)
    development = analysis.analyze_development(board)
    for color, own, enemy in (
        (chess.WHITE, activity.white, activity.black),
        (chess.BLACK, activity.black, activity.white),
    ):
        side, sign, men = color_name(color), 1 if color else -1, board.occupied_co[color]
        name = side.title()
        if (ahead := material.balance * sign) > 0:
            text = f"{name} is {ahead} point{'s' * (ahead > 1)} ahead, counting a pawn as one."
            yield Finding("Pieces", "Material", text, side, ())
        if (material.white_bishop_pair - material.black_bishop_pair) * sign > 0:
            text = f"Only {name} has bishops on both colours."
            yield Finding("Pieces", "Bishop pair", text, side, _on(board.bishops & men))
        asleep = minor_pieces_at_home(board) & ~men
        lead = (development.white_developed - development.black_developed) * sign
        if min(lead, asleep.bit_count()) >= _DEVELOPMENT_LEAD:
            text = f"{name} has {lead} more knights and bishops in play."
            yield Finding("Pieces", "Lead in development", text, side, _on(asleep))
        if own.centre_control - enemy.centre_control >= _CENTRE_LEAD:
            yield Finding(
                "Pieces", "Centre", f"{name} has the firmer hold on the centre.", side, _on(chess.BB_CENTER)
            )
        if own.mobility - enemy.mobility >= _MOBILITY_LEAD:
            text = f"{name}’s pieces reach {own.mobility} squares, against {enemy.mobility}."
            yield Finding("Pieces", "Active pieces", text, side, _on(men & ~board.pawns & ~board.kings))
        for file in sorted({rook[0] for rook in own.rooks_on_open_files} if board.pawns else ()):
            rooks = tuple(rook for rook in own.rooks_on_open_files if rook[0] == file)
            kind = "open" if file in activity.open_files else "half-open"
            text = f"{name} has {'a rook' if len(rooks) == 1 else 'rooks'} on the {kind} {file}-file."
            yield Finding("Pieces", f"{kind.capitalize()} file", text, side, rooks)


def _on(mask: chess.Bitboard) -> tuple[str, ...]:
    return names(squares_of(mask))


def by_priority(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    """Under their headings, the most pressing first. A heading with no finding is left out."""
    groups: dict[str, list[Finding]] = {NOW: [], SOON: [], LATER: []}
    for finding in findings:
        is_latent = finding.topic == "Kings" or finding.title in _PRESSURE
        groups[SOON if is_latent else NOW if finding.topic == "Tactics" else LATER].append(finding)
    groups[LATER].sort(key=lambda finding: (*_WEIGHTY, finding.title).index(finding.title))
    return {heading: found for heading, found in groups.items() if found}
