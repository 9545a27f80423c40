"""What a player sees with little calculation: loose men, how captures would end, checks and forks."""

from typing import Final

from app.engine.attacks import pawn_attacks, piece_attacks
from app.engine.bits import ALL_SQUARES, EMPTY, KING, KNIGHT, PAWN, QUEEN, Bitboard, bit, lowest, several
from app.engine.evaluation import Evaluator
from app.engine.exchange import EXCHANGE_VALUES, immediate_gain, wins_at_least
from app.engine.movegen import ANY_MOVE, NOISY, MoveList
from app.engine.moves import NO_MOVE, origin_of, target_of
from app.engine.position import Position

GLANCE_PLIES: Final = 4
GLANCE_LIMIT: Final = 4000  # beyond any score that a glance gives, a mate's included
_GLANCE_MATE: Final = 3500
_GLANCE_MARGIN: Final = 150
_CAPTURES_A_PLY: Final = 3
_NOTICEABLE: Final = 70


def squares_hit_from(position: Position, square: int) -> Bitboard:
    piece = position.squares[square]
    if piece >> 1 == PAWN:
        return pawn_attacks(piece & 1, bit(square))
    return piece_attacks(piece >> 1, square, position.occupied)


def cheapest_of(position: Position, men: Bitboard) -> int:
    for piece_type in range(PAWN, KING + 1):
        if men & position.by_type[piece_type]:
            return piece_type
    return EMPTY


def dearest_of(position: Position, men: Bitboard) -> int:
    """The king is not counted."""
    for piece_type in range(QUEEN, EMPTY, -1):
        if men & position.by_type[piece_type]:
            return piece_type
    return EMPTY


def loose_men(position: Position, color: int) -> Bitboard:
    """Those that are attacked, and either undefended or worth more than the attacker."""
    men: Bitboard = position.by_color[color] & ~position.by_type[KING]
    loose: Bitboard = 0
    while men:
        square = lowest(men)
        men &= men - 1
        attacker = cheapest_of(position, position.attackers(color ^ 1, square, position.occupied))
        if attacker == EMPTY:
            continue
        is_dearer = EXCHANGE_VALUES[position.squares[square] >> 1] > EXCHANGE_VALUES[attacker]
        if (is_dearer and attacker != KING) or not position.attackers(color, square, position.occupied):
            loose |= bit(square)
    return loose


class Glance:
    """Each method leaves the position as it found it. Scores are centipawns for the side to move."""

    def __init__(self, position: Position) -> None:
        self._position: Position = position
        self._evaluator: Evaluator = Evaluator()
        self._found: MoveList = MoveList()
        self._candidates: MoveList = MoveList()
        self._captures: list[int] = [0] * ((GLANCE_PLIES + 1) * _CAPTURES_A_PLY)
        self._answers: MoveList = MoveList()
        self._only_counts: bool = False  # material, which is far quicker than the evaluation
        self.capture: int = NO_MOVE  # the first of the best line, after `settled` at GLANCE_PLIES

    def standing(self) -> int:
        return max(-3000, min(3000, self._evaluator.evaluate(self._position)))

    def settled(self, standing: int, alpha: int, beta: int, plies: int) -> int:
        """The score once the best few captures are played out. `standing` is the score as things are."""
        position = self._position
        if position.checkers and not self.can_move():
            return -_GLANCE_MATE
        best = standing
        if best >= beta or plies == 0:
            return best
        for index in range(self._choose_captures(plies)):
            move = self._captures[plies * _CAPTURES_A_PLY + index]
            alpha = max(alpha, best)
            if standing + immediate_gain(position, move) * 3 // 2 + _GLANCE_MARGIN <= alpha:
                break
            score = self._after(move, standing, alpha, beta, plies - 1)
            if score > best and plies == GLANCE_PLIES:
                self.capture = move
            best = max(best, score)
            if best >= beta:
                break
        return best

    def gain_by_captures(self, standing: int) -> int:
        return self.settled(standing, standing, GLANCE_LIMIT, GLANCE_PLIES - 1) - standing

    def after(self, move: int) -> int:
        """The settled score of a move."""
        return self._after(move, 0, -GLANCE_LIMIT, GLANCE_LIMIT, GLANCE_PLIES - 1)

    def gain_by_force(self, threat: int) -> int:
        """The material that a check or threat costs, or a safe check or fork wins, beyond the captures."""
        position = self._position
        self._only_counts = True
        by_captures = self.settled(0, -GLANCE_LIMIT, GLANCE_LIMIT, GLANCE_PLIES - 1)
        best = by_captures
        if position.checkers or threat >= _NOTICEABLE:
            best = self._best_answer(0, by_captures)
        self._candidates.count = 0
        self._candidates.add_legal(position, ANY_MOVE, ALL_SQUARES)
        for index in range(self._candidates.count):
            move = self._candidates.moves[index]
            if (position.gives_direct_check(move) or self._forks(move)) and wins_at_least(position, move, 0):
                gain = immediate_gain(position, move)
                position.make(move)
                best = max(best, -self._best_answer(-gain, -best))
                position.unmake(move)
        self._only_counts = False
        return best - by_captures

    def _after(self, move: int, standing: int, alpha: int, beta: int, plies: int) -> int:
        counted = -standing - immediate_gain(self._position, move)
        self._position.make(move)
        score = -self.settled(counted if self._only_counts else self.standing(), -beta, -alpha, plies)
        self._position.unmake(move)
        return score

    def _best_answer(self, standing: int, enough: int) -> int:
        """The best settled score of any move, up to `enough`."""
        position = self._position
        answers = self._answers
        loose = loose_men(position, position.turn)
        answers.count = 0
        answers.add_legal(position, ANY_MOVE, loose)
        answers.add_legal(position, ANY_MOVE, ALL_SQUARES ^ loose)
        best = -_GLANCE_MATE if answers.count or position.checkers else 0
        for index in range(answers.count):
            best = max(best, self._after(answers.moves[index], standing, best, enough, GLANCE_PLIES - 1))
            if best >= enough:
                break
        return min(best, enough)

    def _forks(self, move: int) -> bool:
        position = self._position
        piece_type = position.squares[origin_of(move)] >> 1
        prey: Bitboard = position.officers(position.turn ^ 1) & ~position.by_type[piece_type]
        if piece_type == PAWN:
            return several(pawn_attacks(position.turn, bit(target_of(move))) & prey)
        return piece_type == KNIGHT and several(piece_attacks(KNIGHT, target_of(move), 0) & prey)

    def can_move(self) -> bool:
        self._found.count = 0
        self._found.add_legal(self._position, ANY_MOVE, self._position.by_type[PAWN])
        if not self._found.count:
            self._found.add_legal(self._position, ANY_MOVE, ALL_SQUARES)
        return self._found.count > 0

    def best_check(self) -> int:
        """2 if the side to move mates in one, 1 if it has a check that loses nothing, or else 0."""
        position = self._position
        self._candidates.count = 0
        self._candidates.add_legal(
            position, ANY_MOVE, position.by_color[position.turn] & ~position.by_type[KING]
        )
        best = 0
        for index in range(self._candidates.count):
            move = self._candidates.moves[index]
            if position.gives_direct_check(move) and wins_at_least(position, move, 0):
                position.make(move)
                best = max(best, 2 if position.checkers and not self.can_move() else 1)
                position.unmake(move)
        return best

    def _choose_captures(self, plies: int) -> int:
        """Note the largest captures that lose nothing, largest first, and say how many there are."""
        position = self._position
        found = self._found
        found.count = 0
        found.add_legal(position, NOISY, ALL_SQUARES)
        count = 0
        while count < _CAPTURES_A_PLY:
            chosen = -1
            most = 0
            for index in range(found.count):
                move = found.moves[index]
                gain = (
                    0 if move == NO_MOVE else 8 * immediate_gain(position, move) - position.squares[move & 63]
                )
                if gain > most:
                    chosen = index
                    most = gain
            if chosen < 0:
                break
            if wins_at_least(position, found.moves[chosen], 0):
                self._captures[plies * _CAPTURES_A_PLY + count] = found.moves[chosen]
                count += 1
            found.moves[chosen] = NO_MOVE
        return count
