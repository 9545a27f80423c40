"""The small games that teach how a man moves: visit every star and take every enemy. Nobody moves back."""

from collections import deque
from collections.abc import Iterator, Sequence

import chess

from app.core.positions import after
from app.learn.course import Chapter, CourseError
from app.learn.solved_chapters import Remarked
from app.train.exercise import Judgement
from app.wording.lessons import DEAD_END

_PASS = chess.Move.null()
_MOST_STATES = 20_000


def _without_kings(board: chess.Board, solver: chess.Color) -> chess.Board:
    """The PGN has them so that any program opens it. The solver's stays if he is the one to move about."""
    board = board.copy(stack=False)
    is_alone = not board.occupied_co[solver] & ~board.kings
    for king in chess.SquareSet(board.kings & board.occupied_co[not solver] if is_alone else board.kings):
        board.remove_piece_at(king)
    board.turn = solver
    return board


class Collecting:
    has_alternatives = False
    mistake = None
    lead_in: tuple[chess.Move, ...] = ()

    def __init__(self, chapter: Chapter) -> None:
        """Raises `CourseError` if it cannot be done."""
        self.solver = chapter.solver
        self.start = _without_kings(chapter.game.board(), self.solver)
        self._stars = int(chapter.stars)
        self._steps: dict[bytes, list[tuple[chess.Move, bytes]]] = {}
        self._boards: dict[bytes, chess.Board] = {}
        self.fewest_moves = len(self._route(self.start, self._stars) or ())
        if not self.fewest_moves:
            raise CourseError("No way to collect everything in this chapter was found.")

    def stars_left(self, board: chess.Board) -> chess.SquareSet:
        visited = chess.SquareSet(move.to_square for move in board.move_stack if move)
        return chess.SquareSet(self._stars) - visited

    async def judge(self, board: chess.Board, move: chess.Move) -> Judgement:
        stars = int(self.stars_left(board)) & ~chess.BB_SQUARES[move.to_square]
        route = self._route(after(board, [move, _PASS]), stars)
        if route is None:
            return Remarked(False, remark=DEAD_END)
        return Judgement(True, (_PASS,) if route else (), is_finished=not route)

    def solution(self, board: chess.Board) -> Sequence[chess.Move]:
        route = self._route(board, int(self.stars_left(board))) or ()
        return [each for move in route for each in (move, _PASS)][:-1]

    def _route(self, board: chess.Board, stars: chess.Bitboard) -> tuple[chess.Move, ...] | None:
        """A shortest one, by breadth-first search."""
        first = self._remember(board), stars
        routes: dict[tuple[bytes, int], tuple[chess.Move, ...]] = {first: ()}
        waiting = deque([first])
        while waiting and len(routes) < _MOST_STATES:
            place, left = state = waiting.popleft()
            if not (left or self._boards[place].occupied_co[not self.solver]):
                return routes[state]
            if place not in self._steps:
                self._steps[place] = list(self._moves_from(self._boards[place]))
            for move, next_place in self._steps[place]:
                if (reached := (next_place, left & ~chess.BB_SQUARES[move.to_square])) not in routes:
                    routes[reached] = (*routes[state], move)
                    waiting.append(reached)
        return None

    def _moves_from(self, board: chess.Board) -> Iterator[tuple[chess.Move, bytes]]:
        return ((move, self._remember(after(board, [move, _PASS]))) for move in board.legal_moves)

    def _remember(self, board: chess.Board) -> bytes:
        place = board.pack(ignore_counters=True)
        self._boards.setdefault(place, board)
        return place
