import random

import chess
import pytest

from app.controllers.board.board_state import BoardState
from app.controllers.board.double_tap import DoubleTapGuard, Tap
from app.game.cursor import Cursor
from app.store.settings import Settings
from tests.tab import press


class Table:
    def __init__(self, fen=chess.STARTING_FEN, movable=chess.COLORS, **settings):
        self.board = BoardState(Cursor(chess.Board(fen)), Settings(**settings), self.push, lambda: movable)
        self.input = self.board.input
        self.board.refresh()

    def push(self, move):
        self.show(*self.board.cursor.line, move)

    def show(self, *moves):
        self.board.cursor.set_line([chess.Move.from_uci(str(move)) for move in moves])
        self.board.refresh()

    @property
    def sans(self):
        return " ".join(self.board.cursor.sans)


def test_a_piece_is_picked_up_put_back_and_moved():
    table = Table()
    press(table.board, "e2")
    assert table.input.destinations == {chess.E3: False, chess.E4: False}
    press(table.board, "e2")
    assert table.input.selected is None
    press(table.board, "e7", "e5", "e2", "e5", "g1", "e2", "e4")
    assert table.sans == "e4"


def test_castling_both_ways_and_en_passant():
    table = Table("r3k2r/3p4/8/4P3/8/8/8/R3K2R b KQkq - 0 1")
    press(table.board, "d7", "d5", "e5")
    assert table.input.destinations[chess.D6]
    press(table.board, "d6", "e8", "c8", "e1", "h1")
    assert table.sans == "d5 exd6 O-O-O O-O"


def test_a_promotion_waits_for_its_piece_and_can_be_cancelled():
    fen = "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"
    table = Table(fen)
    for kind, sans in ((None, ""), (chess.KNIGHT, "f8=N+")):
        press(table.board, "f7", "f8")
        assert table.input.promotion
        table.input.promote(kind)
        assert (table.sans, table.input.promotion) == (sans, None)
    table = Table(fen, auto_queen=True)
    press(table.board, "f7", "f8")
    assert table.sans == "f8=Q"


@pytest.mark.parametrize(
    ("then", "sans"),
    [("e2e4 e7e5", "e4 e5 Nf3"), ("", ""), ("e2e4", "e4")],
    ids=["a reply", "a take-back", "nothing new"],
)
def test_a_premove_is_played_only_after_a_reply(then, sans):
    table = Table(movable=[chess.WHITE])
    press(table.board, "e2", "e4", "g1", "f3")
    table.show(*then.split())
    assert table.sans == sans
    assert bool(table.input.premove) == (sans == "e4")


def test_a_premove_that_is_not_legal_is_dropped():
    table = Table(movable=[chess.WHITE])
    press(table.board, "e2", "e4", "e4", "e5")
    table.show("e2e4", "e7e5")
    assert (table.sans, table.input.premove) == ("e4 e5", None)


def test_a_piece_stays_in_the_hand_unless_it_is_taken():
    for held, kept in (("g1", chess.G1), ("e4", None)):
        table = Table(movable=[chess.WHITE])
        table.show("e2e4", "d7d5", "a2a3")
        press(table.board, held)
        table.show("e2e4", "d7d5", "a2a3", "d5e4")
        assert table.input.selected == kept


@pytest.mark.parametrize("seed", range(5))
def test_the_cursor_always_shows_the_start_of_its_line(seed):
    rng, cursor = random.Random(seed), Cursor(chess.Board())
    for _ in range(150):
        board = chess.Board()
        for move in cursor.line[: rng.randint(len(cursor.line) // 2, len(cursor.line))]:
            board.push(move)
        for _ in range(rng.randrange(5)):
            if moves := list(board.legal_moves):
                board.push(rng.choice(moves))
        cursor.set_line(board.move_stack, rng.choice([None, rng.randint(-2, 20)]))
        if rng.random() < 0.5:
            replay = chess.Board()
            assert list(cursor.sans) == [replay.san_and_push(move) for move in board.move_stack]
        assert cursor.board.move_stack == board.move_stack[: cursor.ply]


@pytest.mark.parametrize(
    ("second", "is_admitted"),
    [
        (Tap("solution", "Show solution", 101, 100, 0.2), False),
        (Tap("solution", "Show solution", 115, 100, 0.2, is_touch=True), False),
        (Tap("solution", "Show solution", 100, 100, 0.6, count=2), False),
        (Tap("next", "Resume", 100, 100, 0.2, count=2), False),
        (Tap("next", "Next", 100, 100, 0.2, count=2), True),
        (Tap("solution", "Show solution", 100, 100, 0.6), True),
        (Tap("solution", "Show solution", 160, 100, 0.2), True),
    ],
)
def test_a_double_tap_never_acts_on_two_different_things(second, is_admitted):
    guard = DoubleTapGuard()
    assert guard.admits(Tap("next", "Next", 100, 100, 0))
    assert guard.admits(second) == is_admitted
