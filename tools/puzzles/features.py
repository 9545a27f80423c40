"""What a person can see of a puzzle that bears on how hard it is."""

import math

import chess

from app.analysis import line_themes
from app.engine.notation import from_move
from app.human.model import shipped_model
from app.motifs.line import PlayedLine
from app.motifs.material import lead, worth
from app.motifs.safety import capture_gain, threatened_loss
from app.train.puzzle import Puzzle
from tools.puzzles.ideas import line_ideas

_THEMES = (
    *("fork", "pin", "skewer", "discoveredAttack", "doubleCheck", "hangingPiece", "trappedPiece"),
    *("sacrifice", "promotion", "backRankMate", "smotheredMate", "mateIn1", "mateIn2", "mateIn3"),
    *("deflection", "intermezzo", "quietMove", "defensiveMove", "pawnEndgame", "rookEndgame"),
)
_SOLVERS = (900, 1500, 2200)  # ratings


def features(puzzle: Puzzle) -> list[float]:
    board = chess.Board(puzzle.fen)
    line = PlayedLine(board, puzzle.moves)
    themes = line_themes(board, puzzle.moves) | line_ideas(line)
    steps = [_move_features(line, index) for index in line.solver_moves]
    start, end = line.before[1], line.after[-1]
    return [
        *(float(theme in themes) for theme in _THEMES),
        min(len(steps), 5),
        len(steps) == 1,
        end.is_checkmate(),
        start.occupied.bit_count(),
        (start.occupied & ~start.pawns).bit_count(),
        start.queens.bit_count(),
        max(-10, min(10, lead(start, line.solver))),
        max(-10, min(10, lead(end, line.solver))),
        line.takes(0),
        *steps[0],
        *steps[min(1, len(steps) - 1)],
        *steps[-1],
        *(sum(values) for values in zip(*steps[:5], strict=True)),
        *_surprises(board, line.moves),
    ]


def _surprises(board: chess.Board, moves: list[chess.Move]) -> list[float]:
    """How unlikely weak, middling and strong players are to hit on the solver's moves."""
    board, model = board.copy(), shipped_model()
    steps: list[list[float]] = []
    for index, move in enumerate(moves[:10]):
        if index % 2:
            right = from_move(model.load(board).position, move, chess960=False)
            steps.append([model.odds(rating)[right] for rating in _SOLVERS])
        board.push(move)
    found = []
    for odds in zip(*steps, strict=True):
        for share in (odds[0], odds[-1], min(odds), math.prod(odds)):
            found += [share, math.log(share + 0.0001)]
    return found


def _move_features(line: PlayedLine, index: int) -> list[float]:
    before, after, move = line.before[index], line.after[index], line.moves[index]
    takes = line.takes(index)
    gain = capture_gain(before, move.from_square, move.to_square) if takes else 0
    captures = [other for other in before.generate_legal_moves(to_mask=before.occupied) if other != move]
    temptation = max((capture_gain(before, m.from_square, m.to_square) for m in captures), default=0)
    advance = (chess.square_rank(move.to_square) - chess.square_rank(move.from_square)) * (
        1 if line.solver else -1
    )
    has_reply = index + 1 < len(line.moves)
    return [
        *(before.piece_type_at(move.from_square) == kind for kind in chess.PIECE_TYPES),
        after.is_check(),
        takes,
        not takes and not after.is_check(),
        before.is_check(),
        min(9, worth(before, move.to_square)) if takes else 0,
        max(-9, min(9, gain)),
        min(9, threatened_loss(after, move.to_square)),
        max(0, min(9, temptation)),
        len(captures),
        sum(before.gives_check(other) for other in _near_the_king(before)),
        advance < 0,
        chess.square_distance(move.from_square, move.to_square),
        chess.square_distance(move.to_square, after.king(after.turn) or 0),
        move.to_square == line.moves[index - 1].to_square,
        index > 1 and move.from_square == line.moves[index - 2].to_square,
        after.legal_moves.count() ** 0.5,
        has_reply and line.takes(index + 1),
    ]


def _near_the_king(board: chess.Board) -> list[chess.Move]:
    """The moves that land on a line with the enemy king or a knight's leap from him."""
    king = board.king(not board.turn) or 0
    lines = chess.BB_DIAG_ATTACKS[king][0] | chess.BB_RANK_ATTACKS[king][0] | chess.BB_FILE_ATTACKS[king][0]
    return list(board.generate_legal_moves(to_mask=lines | chess.BB_KNIGHT_ATTACKS[king]))
