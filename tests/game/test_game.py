import random

import chess
import pytest

from app.core.material import balance
from app.game.clock import TimeControl, format_time
from app.game.game import GameError, Player
from app.game.result import Reason, Result
from app.wording.status import spoken_move, status_text
from tests.games import EASY, NOW, game_after

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
BLITZ = TimeControl(180, 2)


def play(game, san, at):
    game.play(game.board.parse_san(san), NOW + at)


@pytest.mark.parametrize(
    ("fen", "moves", "status"),
    [
        (chess.STARTING_FEN, "", "White to move"),
        (chess.STARTING_FEN, "e4 f5 Qh5+", "Check! Black to move"),
        (chess.STARTING_FEN, "f3 e5 g4 Qh4#", "Checkmate! Black wins!"),
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "f8=Q", "Draw by stalemate."),
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "f8=B", "Draw by insufficient material."),
        (chess.STARTING_FEN, SHUFFLE + "Nf3 Nf6 Ng1", "Black to move"),
        (chess.STARTING_FEN, SHUFFLE * 2, "White to move. Draw available (repetition)"),
        (chess.STARTING_FEN, SHUFFLE * 4, "Draw by fivefold repetition."),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "", "White to move"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Rb1", "Black to move. Draw available (50-move rule)"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Rb1", "Draw by the 75-move rule."),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Ra8#", "Checkmate! White wins!"),
    ],
)
def test_status(fen, moves, status):
    assert status_text(game_after(moves, fen=fen)) == status


def test_nothing_happens_after_the_end_or_against_the_rules():
    game = game_after("e4")
    for action in (lambda: game.play(chess.Move.from_uci("e4e5"), NOW), lambda: game.claim_draw(NOW)):
        with pytest.raises(GameError):
            action()
    game.resign(chess.WHITE, NOW)
    with pytest.raises(GameError, match="over"):
        play(game, "e5", 1)
    assert status_text(game) == "White resigned. Black wins!"


def test_a_draw_offer_outlasts_the_offerers_move_but_not_the_reply():
    game = game_after()
    game.offer_draw(chess.WHITE)
    play(game, "e4", 0)
    assert game.draw_offer == chess.WHITE
    play(game, "e5", 1)
    assert game.draw_offer is None


@pytest.mark.parametrize(
    ("moves", "players", "left"),
    [
        ("e4 e5", {}, 1),
        ("e4 e5", {"black": EASY}, 0),
        ("e4 e5 Nf3", {"black": EASY}, 2),
        ("f3 e5 g4 Qh4#", {"black": EASY}, 2),
        ("e4 e5 Nf3", {"white": EASY}, 1),
    ],
)
def test_undo_returns_to_a_persons_turn(moves, players, left):
    game = game_after(moves, **players)
    game.undo(NOW)
    assert (len(game.plies), game.result, game.assisted) == (left, None, True)


def test_the_computers_first_move_cannot_be_undone():
    assert game_after("e4", white=EASY).undo_length == 0


def test_clocks_start_with_the_first_move_and_add_the_increment():
    game = game_after(time_control=BLITZ)
    play(game, "e4", 500)
    play(game, "e5", 510)
    assert [game.time_left(color, NOW + 515) for color in (chess.WHITE, chess.BLACK)] == [177, 172]


def test_a_pause_costs_no_time_and_undo_restores_both_clocks():
    game = game_after("e4 e5", time_control=BLITZ)
    assert status_text(game, is_paused=game.is_paused) == "Paused. White to move"
    game.resume(NOW + 1000)
    play(game, "Nf3", 1030)
    assert game.time_left(chess.WHITE, NOW + 1040) == 154
    game.undo(NOW + 1040)
    assert [game.time_left(color, NOW + 1040) for color in (chess.WHITE, chess.BLACK)] == [182, 181]


@pytest.mark.parametrize(
    ("pieces", "result"),
    [
        ("4k1n1/8/8/8/8/8/4P3/4K3", Result(chess.BLACK, Reason.TIMEOUT)),
        ("4k3/8/8/8/8/8/4P3/4K3", Result(None, Reason.TIMEOUT_WITHOUT_MATERIAL)),
        ("4k1n1/8/8/8/8/8/8/3QK3", Result(None, Reason.TIMEOUT_WITHOUT_MATERIAL)),
    ],
)
def test_a_late_move_is_a_timeout_which_loses_only_if_mate_is_possible(pieces, result):
    game = game_after(fen=f"{pieces} b - - 0 1", time_control=BLITZ)
    play(game, "Kf8", 0)
    assert not game.check_flag(NOW + 179.9)
    play(game, "Kf1", 180)
    assert (game.result, len(game.plies)) == (result, 1)


def test_the_countdown_starts_again_with_each_move():
    game = game_after(time_control=TimeControl(per_move=10))
    for count, san in enumerate(["e4", "e5", "Nf3"]):
        play(game, san, count * 9)
    assert game.result is None
    assert game.check_flag(NOW + 28)
    assert status_text(game) == "Black ran out of time. White wins!"


def test_captures_and_balance_count_en_passant_and_promotion():
    game = game_after("exd6 Kf7 d7 Kg7 d8=Q", fen="4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1")
    assert [ply.captured.symbol() for ply in game.plies if ply.captured] == ["p"]
    assert balance(game.board) == 9


def test_moves_are_spoken():
    assert spoken_move(chess.Board(), chess.Move.from_uci("g1f3")) == "White knight g1 to f3"


def test_times_are_rounded_down():
    assert [format_time(3900), format_time(59.99), format_time(9.46, tenths=True)] == [
        "1:05:00",
        "0:59",
        "0:09.4",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_undo_is_the_inverse_of_a_move(seed):
    rng, game, now = random.Random(seed), game_after(time_control=BLITZ), NOW
    while not game.result and len(game.plies) < 80:
        before = game.board.fen(), [game.time_left(color, now) for color in chess.COLORS]
        game.play(rng.choice(list(game.board.legal_moves)), now := now + rng.random())
        if rng.random() < 0.3:
            game.undo(now)
            assert (game.board.fen(), [game.time_left(color, now) for color in chess.COLORS]) == before


@pytest.mark.parametrize(
    ("result", "reader", "text"),
    [
        (Result(chess.BLACK, Reason.CHECKMATE), chess.WHITE, "Checkmate! Ben wins!"),
        (Result(chess.BLACK, Reason.TIMEOUT), chess.BLACK, "Ann ran out of time. You win!"),
        (Result(chess.WHITE, Reason.UNSTATED), chess.WHITE, "You win!"),
        (Result(chess.BLACK, Reason.CHECKMATE), None, "Checkmate! Ben wins!"),
        (Result(chess.BLACK, Reason.RESIGNATION), chess.WHITE, "You resigned. Ben wins!"),
        (Result(None, Reason.AGREEMENT), chess.WHITE, "Draw by agreement."),
    ],
)
def test_a_result_is_told_from_the_readers_side(result, reader, text):
    game = game_after("e4")
    game.white, game.black, game.result = Player("Ann"), Player("Ben"), result
    assert status_text(game, reader) == text
