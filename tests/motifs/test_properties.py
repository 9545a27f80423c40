"""Seeded properties, on positions from random games and on random heaps of pieces."""

import random
import re
from dataclasses import asdict

import chess
import pytest

from app import analysis
from app.motifs.safety import takers
from app.wording.findings import describe_position

ANALYSES = [getattr(analysis, name) for name in analysis.__all__ if name.startswith("analyze_")]


def random_game(rng, plies):
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if rng.random() < 0.2 else chess.Board()
    while board.ply() < plies and (moves := list(board.legal_moves)):
        board.push(next((move for move in moves if board.gives_checkmate(move)), None) or rng.choice(moves))
    return board


def random_heap(rng):
    """Any number of kings, pawns on any rank, either or both sides in check."""
    board = chess.Board.empty()
    for square in rng.sample(chess.SQUARES, rng.randrange(30)):
        board.set_piece_at(square, chess.Piece.from_symbol(rng.choice("KQRBNPPPkqrbnppp")))
    board.turn = rng.random() < 0.5
    return board


@pytest.fixture(scope="module")
def games():
    rng = random.Random(1)
    return [random_game(rng, rng.randrange(10, 110)) for _ in range(80)]


@pytest.fixture(scope="module")
def positions(games):
    rng = random.Random(2)
    return games + [random_heap(rng) for _ in range(300)]


def canonical(value, mirror):
    """Findings in a fixed order, told of the mirrored board if `mirror` is set."""
    if isinstance(value, dict):
        if mirror and "balance" in value:
            value = {**value, "balance": -value["balance"]}
        fields = {key: item for key, item in value.items() if key != "san"}
        if mirror:
            fields = {
                key: swap_case(item) if key.endswith(("piece", "target_pieces")) else item
                for key, item in fields.items()
            }
        return sorted((canonical(key, mirror), canonical(item, mirror)) for key, item in fields.items())
    if isinstance(value, list | tuple):
        return sorted(canonical(item, mirror) for item in value)
    if isinstance(value, str) and mirror:
        value = re.sub("[1-8]$", lambda rank: str(9 - int(rank[0])), value)
        return re.sub("white|black", lambda side: "white" if side[0] == "black" else "black", value)
    return value


def swap_case(letters):
    return letters.swapcase() if isinstance(letters, str) else [letter.swapcase() for letter in letters]


def test_the_sample_holds_checks_mates_and_missing_kings(positions):
    assert sum(board.is_check() for board in positions) > 20
    assert sum(board.is_checkmate() for board in positions) > 5
    assert sum(board.king(chess.WHITE) is None for board in positions) > 20


@pytest.mark.parametrize("analyze", ANALYSES)
def test_mirroring_the_board_mirrors_the_findings(analyze, positions):
    for position in positions:
        board = position.copy(stack=False)
        assert canonical(asdict(analyze(board)), True) == canonical(asdict(analyze(board.mirror())), False), (
            board
        )


def test_no_position_raises_or_is_changed(positions):
    for board in positions:
        before = board.fen(en_passant="fen"), list(board.move_stack)
        for analyze in (*ANALYSES, describe_position):
            analyze(board)
        assert (board.fen(en_passant="fen"), board.move_stack) == before


def test_every_mate_in_one_is_found(games):
    checked = 0
    for game in games:
        board = game.copy()
        board.pop()
        mates = {board.san(move) for move in board.legal_moves if board.gives_checkmate(move)}
        threats = analysis.analyze_tactics(board).mate_threats
        assert {mate.san for mate in threats if (mate.color == "white") == board.turn} == mates
        checked += bool(mates)
    assert checked > 5


def test_the_evidence_of_a_line_stands_on_the_board(games):
    themes = set()
    for game in games:
        board = game.root()
        for motif in analysis.line_motifs(board, game.move_stack):
            replay = board.copy()
            for move in game.move_stack[: motif.index + (motif.theme != "hangingPiece")]:
                replay.push(move)
            pieces = [
                replay.piece_at(chess.parse_square(name)).symbol() for name in (motif.square, *motif.targets)
            ]
            assert pieces == [motif.piece, *motif.target_pieces]
            assert motif.piece.islower()
            themes.add(motif.theme)
        assert board == game.root()
    assert {"fork", "pin", "sacrifice"} <= themes


def test_takers_are_the_legal_captures(games):
    for board in (game for game in games if not game.is_check()):
        for square in chess.SquareSet(board.occupied_co[not board.turn]):
            captures = board.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
            assert takers(board, board.turn, square) == chess.SquareSet(move.from_square for move in captures)
