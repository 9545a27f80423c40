import dataclasses
import random

import chess
import pytest

from app.game.game import Player
from app.game.result import Reason, Result
from app.peer import by_link, codes
from app.peer.by_link import Letter, Note
from app.peer.fields import RefusedError
from app.store.game_record import encode_game


def posted(letter):
    return Letter.from_payload(codes.decode(letter.code)[1])


def send(sender, receiver):
    assert by_link.has_letter(sender)
    assert by_link.read(posted(Letter.from_game(sender)), receiver)
    assert not by_link.has_letter(receiver)


def begin(line=""):
    black = by_link.new_game("0123456789ab", 0, chess.BLACK, Player("Second"), "")
    white = by_link.adopt(posted(Letter.from_game(black)), Player("First"), 0)
    for san in line.split():
        mover, other = (white, black) if white.board.turn else (black, white)
        by_link.play(mover, mover.board.parse_san(san))
        send(mover, other)
    return white, black


def line(ucis):
    return tuple(map(chess.Move.from_uci, ucis.split()))


def test_a_whole_game_with_both_names():
    for game in begin("f3 e5 g4 Qh4#"):
        assert (game.white.name, game.black.name) == ("First", "Second")
        assert game.result == Result(chess.BLACK, Reason.CHECKMATE)


@pytest.mark.parametrize("seed", range(5))
def test_a_long_game_fits_a_short_code_and_opens_on_a_new_device(seed):
    chance = random.Random(seed)
    board = chess.Board()
    while board.ply() < 80 and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
    letter = Letter("0123456789ab", not board.turn, Note.NONE, "First", "Second", tuple(board.move_stack))
    assert len(letter.code) <= 150
    assert by_link.adopt(posted(letter), Player("Me"), 0).board == board


def test_opening_a_link_twice_is_harmless():
    white, black = begin("e4")
    assert not by_link.read(Letter.from_game(white), black)
    assert len(black.plies) == 1


def test_a_draw_is_offered_after_a_move_and_accepted():
    white, black = begin("e4")
    white.offer_draw(chess.WHITE)
    send(white, black)
    black.answer_draw(accept=True, now=0)
    send(black, white)
    assert white.result == Result(None, Reason.AGREEMENT)


def test_a_resignation_and_a_claim_arrive():
    white, black = begin("e4")
    black.resign(chess.BLACK, 0)
    send(black, white)
    assert white.result == Result(chess.WHITE, Reason.RESIGNATION)
    white, black = begin("Nf3 Nf6 Ng1 Ng8 " * 2)
    white.claim_draw(0)
    send(white, black)
    assert black.result == Result(None, Reason.REPETITION)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"sender": chess.WHITE}, "your own link"),
        ({"moves": ()}, "old one"),
        ({"moves": line("e2e4 c7c5 g1f3 b8c6")}, "differs from your game at move 1"),
        ({"moves": line("e2e4 e7e5 g1f3 b8c6 f3e5 c6e5")}, "moves for your side"),
        ({"note": Note.ACCEPTS_DRAW}, "did not offer"),
        ({"note": Note.CLAIMS_DRAW}, "rules do not allow"),
        ({"note": Note.NONE}, "rules do not allow"),
    ],
)
def test_a_stale_or_altered_link_changes_nothing(changes, reason):
    white, black = begin("e4 e5 Nf3")
    before = encode_game(white, 0)
    with pytest.raises(RefusedError, match=reason):
        by_link.read(posted(dataclasses.replace(Letter.from_game(black), **changes)), white)
    assert encode_game(white, 0) == before


def test_a_finished_game_is_not_reopened():
    white, black = begin("e4")
    black.resign(chess.BLACK, 0)
    send(black, white)
    move = dataclasses.replace(Letter.from_game(black), note=Note.NONE, moves=line("e2e4 e7e5"))
    with pytest.raises(RefusedError, match="already over"):
        by_link.read(move, white)


def test_random_bytes_are_refused_or_a_legal_game():
    chance = random.Random(0)
    outcomes = set()
    for _ in range(500):
        payload = bytes(
            chance.randrange(chance.choice([2, 2, 2, 30, 256])) for _ in range(chance.randrange(20))
        )
        try:
            outcomes.add(by_link.adopt(Letter.from_payload(payload), Player("Me"), 0).board.is_valid())
        except RefusedError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
