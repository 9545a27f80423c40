"""Why a puzzle's solution works, in words and arrows."""

from dataclasses import dataclass

import chess
from chess.pgn import Arrow

from app.analysis import Motif, line_motifs
from app.core.positions import after, sans
from app.motifs.material import worth
from app.motifs.safety import capture_gain
from app.reasons.captures import captures_in, difference, kinds, net
from app.reasons.men import man, men, spoils
from app.wording.themes import theme_title


@dataclass(frozen=True)
class Point:
    """`arrows` belong on the position after `ply` moves of the line."""

    title: str
    text: str
    ply: int
    arrows: tuple[Arrow, ...] = ()


def lesson(solved: chess.Board) -> list[Point]:
    """The motifs of the line on a board's stack, which starts with the mistake, and then what it wins."""
    start, line = solved.root(), solved.move_stack
    names = sans(start, line)
    motifs = {motif.theme: motif for motif in reversed(line_motifs(start, line))}  # the first of each kind
    if any(theme.endswith("Mate") for theme in motifs):  # a named mate says it all
        motifs = {theme: motif for theme, motif in motifs.items() if not theme.startswith("mateIn")}
    points = [
        Point(theme_title(motif.theme), _sentence(motif, names[motif.index]), motif.index + 1, _arrows(motif))
        for motif in sorted(motifs.values(), key=lambda motif: motif.index)
    ]
    if not solved.is_checkmate() and not (len(line) == 2 and points):
        start.push(line[0])
        points.append(Point("Result", _result(start, line[1:]), len(line)))
    return points


def _sentence(motif: Motif, san: str) -> str:
    piece, targets = man(motif.piece), [man(target) for target in motif.target_pieces]
    match motif.theme:
        case "fork":
            return f"{san} attacks the {men(motif.target_pieces)} at once."
        case "pin":
            return f"After {san}, the {piece} on {motif.square} pins the {targets[0]} to the {targets[-1]}."
        case "skewer":
            return f"After {san} the {targets[0]} must step aside, and the {targets[-1]} behind is taken."
        case "discoveredAttack":
            return f"{san} opens the line from the {piece} on {motif.square} to the {targets[0]}."
        case "doubleCheck":
            return f"{san} checks with two pieces, so only a king move can answer it."
        case "hangingPiece":
            return f"Nothing defends the {targets[0]} on {motif.targets[0]}, so {san} wins it."
        case "trappedPiece":
            return f"After {san} the {targets[0]} on {motif.targets[0]} has no safe square."
        case "sacrifice":
            return f"{san} gives up the {piece} for something greater."
        case "promotion":
            return f"{san} turns the pawn into a {piece}."
        case "backRankMate":
            return f"{san} mates a king who is shut in on the back rank by his own men."
        case "smotheredMate":
            return f"{san} mates a king who is hemmed in on every side by his own men."
    return f"{san} checks, and the king has no way out."


def _arrows(motif: Motif) -> tuple[Arrow, ...]:
    square = chess.parse_square(motif.square)
    return tuple(Arrow(square, chess.parse_square(target), color="green") for target in motif.targets)


def _result(board: chess.Board, solution: list[chess.Move]) -> str:
    side = chess.COLOR_NAMES[board.turn].capitalize()
    # A line stops at the solver's last move, so the exchange that it began is still to be played out.
    end, line, square = after(board, solution), list(solution), solution[-1].to_square
    while takes := list(end.generate_legal_moves(to_mask=chess.BB_SQUARES[square])):
        take = min(takes, key=lambda move: worth(end, move.from_square))
        if capture_gain(end, take.from_square, square) <= 0:
            break
        line.append(take)
        end.push(take)
    captures, _ = difference(captures_in(board, line), [])
    if net(captures, board.turn) > 0 and not any(each.is_promotion for each in captures):
        return f"{side} wins {spoils(kinds(captures, board.turn), kinds(captures, not board.turn))}."
    if not board.occupied & ~board.pawns & ~board.kings:
        return f"Only this wins the pawn ending for {side}."
    if len(solution) == 1 and not board.is_capture(solution[0]):
        return f"Every other move lets {side}’s advantage go."
    return f"No other line does as well for {side}."
