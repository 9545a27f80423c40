"""A position on which moves are made and taken back."""

from typing import Final

from app.engine.attacks import (
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    between,
    bishop_attacks,
    pawn_attacks,
    piece_attacks,
    rook_attacks,
)
from app.engine.bits import (
    BISHOP,
    BLACK,
    EMPTY,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Bitboard,
    Count,
    Key,
    bit,
    lowest,
    pawn_step,
    rank_squares,
    several,
)
from app.engine.keys import BLACK_TO_MOVE_KEY, CASTLING_KEYS, EN_PASSANT_KEYS, PIECE_KEYS
from app.engine.moves import (
    CASTLING,
    EN_PASSANT,
    castled_king,
    castled_rook,
    kind_of,
    origin_of,
    promotion_of,
    target_of,
)

_MAX_MOVES_MADE: Final = 256  # 100 plies of the game's past, and the deepest search


class Position:
    """Nothing here checks its input: `notation.set_up` loads a position that python-chess has accepted."""

    def __init__(self) -> None:
        self.squares: list[int] = [0] * 64
        self.by_type: list[Bitboard] = [0] * 7
        self.by_color: list[Bitboard] = [0] * 2
        self.occupied: Bitboard = 0
        self.turn: int = WHITE
        self.castling_rooks: Bitboard = 0
        self.en_passant: int = 0
        self.halfmove_clock: int = 0
        self.key: Key = 0
        self.pawn_key: Key = 0
        self.checkers: Bitboard = 0
        self.pinned: Bitboard = 0  # of the side to move
        self.nodes: Count = 0  # moves made so far

        self._made: int = 0
        self._past_keys: list[Key] = [0] * _MAX_MOVES_MADE
        self._past_castling_rooks: list[Bitboard] = [0] * _MAX_MOVES_MADE
        self._past_checkers: list[Bitboard] = [0] * _MAX_MOVES_MADE
        self._past_pinned: list[Bitboard] = [0] * _MAX_MOVES_MADE
        self._past_en_passant: list[int] = [0] * _MAX_MOVES_MADE
        self._past_clocks: list[int] = [0] * _MAX_MOVES_MADE
        self._captured: list[int] = [0] * _MAX_MOVES_MADE

    def clear(self) -> None:
        """The first step of setting up: then `put` each piece, then `begin`."""
        while self.occupied:
            self._remove(lowest(self.occupied))
        self.key = 0
        self._made = 0

    def put(self, piece: int, square: int) -> None:
        self.squares[square] = piece
        self._toggle(piece, square)

    def begin(self, turn: int, castling_rooks: Bitboard, en_passant: int, halfmove_clock: int) -> None:
        self.turn = turn
        self.castling_rooks = 0
        self._toggle_castling(castling_rooks)
        self.en_passant = en_passant
        self.halfmove_clock = halfmove_clock
        self.key ^= EN_PASSANT_KEYS[en_passant]
        if turn == BLACK:
            self.key ^= BLACK_TO_MOVE_KEY
        self._find_checks_and_pins()

    def pieces(self, color: int, piece_type: int) -> Bitboard:
        return self.by_color[color] & self.by_type[piece_type]

    def officers(self, color: int) -> Bitboard:
        """Everything but pawns and the king."""
        return self.by_color[color] & ~(self.by_type[PAWN] | self.by_type[KING])

    def king(self, color: int) -> int:
        return lowest(self.pieces(color, KING))

    def diagonal_sliders(self) -> Bitboard:
        return self.by_type[BISHOP] | self.by_type[QUEEN]

    def straight_sliders(self) -> Bitboard:
        return self.by_type[ROOK] | self.by_type[QUEEN]

    def attackers(self, color: int, square: int, occupied: Bitboard) -> Bitboard:
        return self.by_color[color] & (
            pawn_attacks(color ^ 1, bit(square)) & self.by_type[PAWN]
            | KNIGHT_ATTACKS[square] & self.by_type[KNIGHT]
            | KING_ATTACKS[square] & self.by_type[KING]
            | bishop_attacks(square, occupied) & self.diagonal_sliders()
            | rook_attacks(square, occupied) & self.straight_sliders()
        )

    def victim(self, move: int) -> int:
        """The type of the piece that a move takes, or EMPTY."""
        if kind_of(move) == EN_PASSANT:
            return PAWN
        return EMPTY if kind_of(move) == CASTLING else self.squares[target_of(move)] >> 1

    def is_quiet(self, move: int) -> bool:
        return self.victim(move) == EMPTY and promotion_of(move) != QUEEN

    def gives_direct_check(self, move: int) -> bool:
        """Whether the moving piece, as it is now, attacks the king from its target."""
        piece_type = self.squares[origin_of(move)] >> 1
        king = self.pieces(self.turn ^ 1, KING)
        if piece_type == PAWN:
            return pawn_attacks(self.turn, bit(target_of(move))) & king != 0
        return piece_attacks(piece_type, target_of(move), self.occupied) & king != 0

    def make(self, move: int) -> None:
        origin = origin_of(move)
        target = target_of(move)
        color = self.turn
        piece = self.squares[origin]
        self._remember()
        self._remove(origin)
        captured = EMPTY
        if kind_of(move) == CASTLING:
            self._remove(target)
            self.put(piece, castled_king(move))
            self.put(ROOK * 2 + color, castled_rook(move))
        else:
            taken_on = target - pawn_step(color) if kind_of(move) == EN_PASSANT else target
            captured = self.squares[taken_on]
            if captured:
                self._remove(taken_on)
            self.put(promotion_of(move) * 2 + color if promotion_of(move) else piece, target)
        self._captured[self._made] = captured
        self.halfmove_clock = 0 if captured or piece >> 1 == PAWN else self.halfmove_clock + 1
        if piece >> 1 == PAWN and abs(target - origin) == 16:
            self._offer_en_passant(origin + pawn_step(color))
        touched = rank_squares(color, 0) if piece >> 1 == KING else bit(origin)
        self._toggle_castling(self.castling_rooks & (touched | bit(target)))
        self._pass_turn()

    def unmake(self, move: int) -> None:
        target = target_of(move)
        color = self.turn ^ 1
        if kind_of(move) == CASTLING:
            self._remove(castled_king(move))
            self._remove(castled_rook(move))
            self.put(KING * 2 + color, origin_of(move))
            self.put(ROOK * 2 + color, target)
        else:
            piece = PAWN * 2 + color if promotion_of(move) else self.squares[target]
            self._remove(target)
            self.put(piece, origin_of(move))
            captured = self._captured[self._made - 1]
            if captured:
                self.put(captured, target - pawn_step(color) if kind_of(move) == EN_PASSANT else target)
        self.unmake_null()

    def make_null(self) -> None:
        self._remember()
        self.halfmove_clock = 0  # no repetition may reach back across a pass
        self._pass_turn()

    def unmake_null(self) -> None:
        self._made -= 1
        made = self._made
        self.turn ^= 1
        self.key = self._past_keys[made]
        self.castling_rooks = self._past_castling_rooks[made]
        self.checkers = self._past_checkers[made]
        self.pinned = self._past_pinned[made]
        self.en_passant = self._past_en_passant[made]
        self.halfmove_clock = self._past_clocks[made]

    def is_repetition(self, ply: int) -> bool:
        """A position met once since the root counts, as it can be forced again. Older ones need two."""
        seen = False
        for back in range(4, min(self.halfmove_clock, self._made) + 1, 2):
            if self._past_keys[self._made - back] == self.key:
                if seen or back < ply:
                    return True
                seen = True
        return False

    def has_bare_king(self) -> bool:
        return not several(self.by_color[WHITE]) or not several(self.by_color[BLACK])

    def lacks_mating_material(self) -> bool:
        if self.by_type[PAWN] | self.straight_sliders():
            return False
        return not several(self.by_type[KNIGHT] | self.by_type[BISHOP])

    def _toggle(self, piece: int, square: int) -> None:
        self.by_type[piece >> 1] ^= bit(square)
        self.by_color[piece & 1] ^= bit(square)
        self.occupied ^= bit(square)
        self.key ^= PIECE_KEYS[piece * 64 + square]
        if piece >> 1 == PAWN:
            self.pawn_key ^= PIECE_KEYS[piece * 64 + square]

    def _remove(self, square: int) -> None:
        self._toggle(self.squares[square], square)
        self.squares[square] = EMPTY

    def _toggle_castling(self, rooks: Bitboard) -> None:
        self.castling_rooks ^= rooks
        while rooks:
            self.key ^= CASTLING_KEYS[lowest(rooks)]
            rooks &= rooks - 1

    def _offer_en_passant(self, square: int) -> None:
        if pawn_attacks(self.turn, bit(square)) & self.pieces(self.turn ^ 1, PAWN):
            self.en_passant = square
            self.key ^= EN_PASSANT_KEYS[square]

    def _remember(self) -> None:
        made = self._made
        self._past_keys[made] = self.key
        self._past_castling_rooks[made] = self.castling_rooks
        self._past_checkers[made] = self.checkers
        self._past_pinned[made] = self.pinned
        self._past_en_passant[made] = self.en_passant
        self._past_clocks[made] = self.halfmove_clock
        self.key ^= EN_PASSANT_KEYS[self.en_passant]
        self.en_passant = 0

    def _pass_turn(self) -> None:
        self._made += 1
        self.nodes += 1
        self.turn ^= 1
        self.key ^= BLACK_TO_MOVE_KEY
        self._find_checks_and_pins()

    def _find_checks_and_pins(self) -> None:
        king = self.king(self.turn)
        enemies = self.by_color[self.turn ^ 1]
        checkers = enemies & (
            pawn_attacks(self.turn, bit(king)) & self.by_type[PAWN]
            | KNIGHT_ATTACKS[king] & self.by_type[KNIGHT]
        )
        snipers = enemies & (
            bishop_attacks(king, enemies) & self.diagonal_sliders()
            | rook_attacks(king, enemies) & self.straight_sliders()
        )
        pinned: Bitboard = 0
        while snipers:
            sniper = lowest(snipers)
            snipers &= snipers - 1
            shields = between(king, sniper) & self.occupied
            if not shields:
                checkers |= bit(sniper)
            elif not several(shields):
                pinned |= shields
        self.checkers = checkers
        self.pinned = pinned
