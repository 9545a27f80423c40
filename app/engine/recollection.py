"""How things stood at the mover's last turn. What a player passed over then is often passed over again."""

from app.engine.bits import ALL_SQUARES, Bitboard, bit
from app.engine.glance import loose_men
from app.engine.movegen import ANY_MOVE, MoveList
from app.engine.moves import NO_MOVE, target_of
from app.engine.position import Position


class Recollection:
    def __init__(self, position: Position) -> None:
        self._position: Position = position
        self.theirs: int = NO_MOVE
        self.ours: int = NO_MOVE
        self.own_loose: Bitboard = 0
        self.their_loose: Bitboard = 0
        self.left_loose: Bitboard = 0  # the men of both sides that were loose after our move
        self._legal: MoveList = MoveList()

    def recall(self, their_move: int, own_move: int) -> None:
        """They are the last two that were made on the position, or NO_MOVE."""
        position = self._position
        self.theirs = their_move
        self.ours = own_move
        self._legal.count = 0
        if own_move == NO_MOVE:
            return
        position.unmake(their_move)
        self.left_loose = (loose_men(position, 0) | loose_men(position, 1)) & ~bit(target_of(their_move))
        position.unmake(own_move)
        self.own_loose = loose_men(position, position.turn)
        self.their_loose = loose_men(position, position.turn ^ 1)
        self._legal.add_legal(position, ANY_MOVE, ALL_SQUARES)
        self.go_forward()

    def was_legal(self, move: int) -> bool:
        index = 0
        while index < self._legal.count and self._legal.moves[index] != move:
            index += 1
        return index < self._legal.count

    def go_back(self) -> None:
        self._position.unmake(self.theirs)
        self._position.unmake(self.ours)

    def go_forward(self) -> None:
        self._position.make(self.ours)
        self._position.make(self.theirs)
