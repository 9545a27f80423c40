"""Cheap guesses at which moves of a position walk into a tactic.

A guess takes microseconds of bitboard arithmetic, where asking an engine takes a millisecond. They aim at
large prizes, because a second-best move is seldom clearly worse when the best wins only a little.
"""

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property

import chess
from chess import BB_ALL, BB_KNIGHT_ATTACKS, BB_RAYS, BB_SQUARES, Bitboard, Move, Square

from app.motifs.material import worth
from app.motifs.safety import threatened_loss, with_turn
from app.motifs.trapped import has_no_escape

_FEW_EXITS = 4
_BEYOND_HOME = {chess.WHITE: BB_ALL << 24 & BB_ALL, chess.BLACK: BB_ALL >> 24}


def _straight(square: Square, occupied: Bitboard) -> Bitboard:
    rank = chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
    return rank | chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]


def _diagonal(square: Square, occupied: Bitboard) -> Bitboard:
    return chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]


def _attacks(kind: chess.PieceType | None, square: Square, occupied: Bitboard) -> Bitboard:
    if kind == chess.KNIGHT:
        return BB_KNIGHT_ATTACKS[square]
    straight = _straight(square, occupied) if kind in (chess.ROOK, chess.QUEEN) else 0
    return straight | (_diagonal(square, occupied) if kind in (chess.BISHOP, chess.QUEEN) else 0)


class Survey:
    """What the leads share about one position. "We" are to move, and about to go wrong."""

    def __init__(self, board: chess.Board, ahead: int) -> None:
        self.board = board
        self.ahead = ahead
        self.ours, self.theirs = board.occupied_co[board.turn], board.occupied_co[not board.turn]
        self.king = chess.msb(self.ours & board.kings)
        self.reach = dict.fromkeys(chess.PIECE_TYPES, 0)
        self.covered = self.covered_twice = 0
        for square in chess.scan_reversed(self.theirs):
            attacks = board.attacks_mask(square)
            self.reach[board.piece_type_at(square) or chess.PAWN] |= attacks & ~self.theirs
            self.covered_twice |= self.covered & attacks
            self.covered |= attacks

    @cached_property
    def guarded(self) -> Bitboard:
        """The squares that our men cover, other than the king and the queen."""
        board, squares = self.board, 0
        for square in chess.scan_reversed(self.ours & ~board.kings & ~board.queens):
            squares |= board.attacks_mask(square)
        return squares

    def safe_squares(self, square: Square) -> Bitboard:
        return self.board.attacks_mask(square) & ~self.ours & ~self.covered

    def pairs(self, prizes: Bitboard) -> Iterator[tuple[Move, Square, Square, Bitboard]]:
        """Safe moves by the king or a prize, with where the two then stand and what is occupied."""
        occupied, king = self.board.occupied, self.king
        for prize in chess.scan_reversed(prizes & self.ours):
            for square in chess.scan_reversed(self.safe_squares(prize)):
                yield Move(prize, square), king, square, occupied ^ BB_SQUARES[prize] | BB_SQUARES[square]
            for square in chess.scan_reversed(self.safe_squares(king)):
                yield Move(king, square), square, prize, occupied ^ BB_SQUARES[king] | BB_SQUARES[square]

    def lined_up(self, prizes: Bitboard) -> Iterator[tuple[Move, Square, Square, Bitboard]]:
        """Those `pairs` that leave the two on one line with nothing between them."""
        for move, king, prize, occupied in self.pairs(prizes):
            if BB_RAYS[king][prize] and not chess.between(king, prize) & occupied:
                yield move, king, prize, occupied


def greed(survey: Survey) -> Iterator[Move]:
    """Captures that seem to win something. When a strong player passes one over, there is a reason."""
    board = survey.board
    for move in board.generate_legal_moves(to_mask=survey.theirs):
        is_free = not survey.covered & BB_SQUARES[move.to_square]
        if is_free or worth(board, move.to_square) > worth(board, move.from_square):
            yield move


def fork(survey: Survey) -> Iterator[Move]:
    """Moves that let a knight check and hit the queen or a rook."""
    board = survey.board
    landings = survey.reach[chess.KNIGHT] & ~survey.guarded
    if landings and BB_KNIGHT_ATTACKS[survey.king] & landings:
        for move, king, prize, occupied in survey.pairs(board.queens | (board.rooks if survey.ahead else 0)):
            if BB_KNIGHT_ATTACKS[king] & BB_KNIGHT_ATTACKS[prize] & landings & ~(occupied & ~survey.ours):
                yield move


def pin(survey: Survey) -> Iterator[Move]:
    """Moves that let a guarded bishop or rook pin the queen to the king."""
    for move, king, queen, occupied in survey.lined_up(survey.board.queens):
        slider = _slider_between(king, queen)
        landings = BB_RAYS[king][queen] & survey.reach[slider] & survey.covered_twice & ~survey.guarded
        if landings & _attacks(slider, queen, occupied) & ~BB_SQUARES[king]:
            yield move


def skewer(survey: Survey) -> Iterator[Move]:
    """Moves that leave the king in front of the queen, or of a rook that he cannot guard."""
    board = survey.board
    for move, king, prize, occupied in survey.lined_up(board.queens | board.rooks):
        slider = _slider_between(king, prize)
        is_queen = board.queens & survey.ours & (BB_SQUARES[prize] | BB_SQUARES[move.from_square])
        is_loose = chess.square_distance(king, prize) > 2 and not survey.guarded & BB_SQUARES[prize]
        reach = survey.reach[slider] | survey.reach[chess.QUEEN] if is_loose else survey.reach[slider]
        safe = ~survey.guarded & (~chess.BB_KING_ATTACKS[king] | survey.covered_twice)
        landings = BB_RAYS[king][prize] & reach & safe & ~BB_SQUARES[prize]
        if (is_loose or is_queen) and landings & _attacks(slider, king, occupied):
            yield move


def _slider_between(first: Square, second: Square) -> chess.PieceType:
    return chess.ROOK if first % 8 == second % 8 or first // 8 == second // 8 else chess.BISHOP


def discovery(survey: Survey) -> Iterator[Move]:
    """Queen moves onto the line of a piece that is masked only by one which can give check."""
    board, exposed = survey.board, 0
    if not board.queens & survey.ours:
        return
    for masker in chess.scan_reversed(survey.theirs & (board.knights | board.bishops | board.rooks)):
        checks = _attacks(board.piece_type_at(masker), survey.king, board.occupied)
        if board.attacks_mask(masker) & checks & ~survey.theirs:
            for slider in chess.scan_reversed(board.attackers_mask(not board.turn, masker) & ~board.knights):
                exposed |= _attacks(board.piece_type_at(slider), slider, board.occupied ^ BB_SQUARES[masker])
    if exposed & ~survey.covered:
        yield from board.generate_legal_moves(board.queens, exposed & ~survey.covered)


def trap(survey: Survey) -> Iterator[Move]:
    """Moves that take the queen where she can be attacked and has no way out, or that leave her there."""
    board = survey.board
    for queen in chess.scan_reversed(survey.ours & board.queens):
        squares = survey.safe_squares(queen)
        is_cramped = squares.bit_count() <= _FEW_EXITS and not chess.BB_BACKRANKS & BB_SQUARES[queen]
        if is_cramped and not board.is_check() and _can_be_trapped(with_turn(board, not board.turn), queen):
            yield from board.generate_legal_moves(BB_ALL & ~board.queens)
            return
        free = ~(survey.ours ^ BB_SQUARES[queen]) & ~survey.covered
        for square in chess.scan_reversed(squares & _BEYOND_HOME[board.turn]):
            exits = _attacks(chess.QUEEN, square, board.occupied ^ BB_SQUARES[queen]) & free
            if exits.bit_count() <= _FEW_EXITS:
                board.push(Move(queen, square))
                is_trapped = not board.is_check() and _can_be_trapped(board, square)
                board.pop()
                if is_trapped:
                    yield Move(queen, square)


def raids(survey: Survey) -> Iterator[Move]:
    """The queen's safe captures. A master seldom goes pawn hunting, and that is where queens get trapped."""
    board = survey.board
    return board.generate_legal_moves(board.queens, survey.theirs & ~survey.covered)


def chases(board: chess.Board, queen: Square) -> Iterator[Move]:
    """The moves with which a lesser man attacks the queen, and cannot be taken at a profit."""
    attacks = {
        kind: _attacks(kind, queen, board.occupied) for kind in (chess.KNIGHT, chess.BISHOP, chess.ROOK)
    }
    attacks[chess.PAWN] = chess.BB_PAWN_ATTACKS[not board.turn][queen]
    for kind, landings in attacks.items():
        for move in list(board.generate_legal_moves(board.pieces_mask(kind, board.turn), landings)):
            board.push(move)
            is_safe = not threatened_loss(board, move.to_square)
            board.pop()
            if is_safe:
                yield move


def _can_be_trapped(board: chess.Board, queen: Square) -> bool:
    for move in chases(board, queen):
        board.push(move)
        is_trapped = not _has_plain_exit(board, queen) and has_no_escape(board, queen)
        board.pop()
        if is_trapped:
            return True
    return False


def _has_plain_exit(board: chess.Board, square: Square) -> bool:
    without = board.occupied ^ BB_SQUARES[square]
    exits = chess.scan_reversed(board.attacks_mask(square) & ~board.occupied_co[board.turn])
    return any(not board.attackers_mask(not board.turn, exit, without) for exit in exits)


def mate(survey: Survey) -> Iterator[Move]:
    """Any move, where the opponent threatens to mate with nothing but checks."""
    board = survey.board
    around = chess.BB_KING_ATTACKS[survey.king]
    is_pressed = around & survey.covered and (around & ~survey.ours & ~survey.covered).bit_count() <= 2
    if is_pressed and not board.is_check() and _checks_to_mate(with_turn(board, not board.turn), 3):
        yield from board.generate_legal_moves(BB_ALL & ~board.kings)


def _checks_to_mate(board: chess.Board, moves: int) -> bool:
    """Only direct checks by pieces are tried, and only those with few answers."""
    king = board.king(not board.turn) or 0
    for kind in (chess.QUEEN, chess.ROOK, chess.KNIGHT, chess.BISHOP):
        men, landings = board.pieces_mask(kind, board.turn), _attacks(kind, king, board.occupied)
        if not any(board.attacks_mask(man) & landings for man in chess.scan_reversed(men)):
            continue
        for check in list(board.generate_legal_moves(men, landings)):
            board.push(check)
            answers = list(itertools.islice(board.generate_legal_moves(), moves))
            mates = len(answers) < moves and all(_fails(board, answer, moves - 1) for answer in answers)
            board.pop()
            if mates:
                return True
    return False


def _fails(board: chess.Board, answer: Move, moves: int) -> bool:
    board.push(answer)
    mates = _checks_to_mate(board, moves)
    board.pop()
    return mates


LEADS: dict[str, Callable[[Survey], Iterator[Move]]] = {
    lead.__name__: lead for lead in (trap, mate, pin, skewer, discovery, fork, greed)
}
