import asyncio
import itertools
import random

import chess
import pytest

from app.uci.server import UciServer
from tools.paths import DATA


def converse(*lines, book=lambda: None, at_first_pause=()):
    """All that the server says to these lines. Its clock gains a millisecond whenever it is read."""
    said = []
    interruptions = list(at_first_pause)

    async def talk():
        async def pause():
            while interruptions:
                server.receive(interruptions.pop(0))

        now = itertools.count(step=0.001).__next__
        server = UciServer(said.append, now=now, rng=random.Random(1), book=book, pause=pause)
        for line in ("setoption name Hash value 1", *lines):
            server.receive(line)
        await server.finish()

    asyncio.run(talk())
    return said


def best_moves(said):
    return [line.split()[1] for line in said if line.startswith("bestmove")]


def test_the_handshake_lists_the_options():
    said = converse("uci", "isready")
    assert said[-2:] == ["uciok", "readyok"]
    options = {
        line.partition(" name ")[2].partition(" type ")[0] for line in said if line.startswith("option")
    }
    released = {"Hash", "MultiPV", "UCI_Chess960", "OwnBook", "Level"}
    assert options == released | {"Threads", "Move Overhead", "UCI_LimitStrength", "UCI_Elo"}


@pytest.mark.parametrize(
    "limit",
    [
        "depth 2",
        "depth 0",
        "nodes 1",
        "movetime 50",
        "movetime 0",
        "mate 1",
        "wtime 900 btime 900 winc 5",
        "wtime -4",
    ],
)
def test_every_kind_of_limit_finds_a_mate_in_one(limit):
    said = converse("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", f"go {limit}")
    assert best_moves(said) == ["a1a8"]
    assert "score mate 1" in said[-2]


@pytest.mark.parametrize("level", ["max", "full", "Easy", "rated-1337"])
def test_levels_are_accepted_silently(level):
    assert converse(f"setoption name Level value {level}") == []


def test_stop_ends_a_search_and_isready_does_not():
    said = converse("go depth 60", at_first_pause=["isready", "stop", "stop"])
    assert len(best_moves(said)) == 1
    assert said.index("readyok") < len(said) - 1


def test_an_infinite_search_holds_its_move_until_stop():
    async def talk():
        said = []
        server = UciServer(
            said.append, now=float, rng=random.Random(), book=bytes, pause=lambda: asyncio.sleep(0)
        )
        server.receive("go infinite depth 1")
        for _ in range(5):
            await asyncio.sleep(0)
        assert said and not best_moves(said)
        server.receive("stop")
        await asyncio.sleep(0)
        assert len(best_moves(said)) == 1

    asyncio.run(talk())


def test_commands_during_a_search_wait_their_turn():
    said = converse("go infinite", "stop", "position startpos moves e2e4", "go depth 1 searchmoves a7a6 h7h6")
    assert len(best_moves(said)) == 2
    assert best_moves(said)[1] in ("a7a6", "h7h6")


def test_multipv_is_cut_to_the_legal_moves():
    said = converse(
        "setoption name MultiPV value 9", "position fen 7k/8/8/8/8/8/r7/7K w - - 0 1", "go depth 2"
    )
    assert {line.split()[4] for line in said[:-1]} == {"1"}


def test_a_finished_game_gets_the_null_move():
    said = converse("position fen R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "go depth 3")
    assert said == ["info depth 0 score mate 0", "bestmove 0000"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("castle", "no such command"),
        ("position", "expected startpos"),
        ("position fen nonsense", "nonsense"),
        ("position fen 8/8/8/8/8/8/8/K7 w - - 0 1", "missing king"),
        ("position fen k7/8/8/8/8/8/8/RK6 w - - 0 1", "check"),
        ("position startpos moves e2e5", "e2e5"),
        ("setoption name Hash value 999", "from 1 to 32"),
        ("setoption name Threads value 8", "is now 1"),
        ("setoption name UCI_Elo value high", "high"),
        ("setoption name Hash", "expected name"),
        ("setoption name OwnBook value perhaps", "true or false"),
        ("setoption name Level value godlike", "easy"),
        ("setoption name Colour value red", "no option"),
        ("go depth 1 searchmoves e2e5", "e2e5"),
        ("go depth many", "many"),
    ],
)
def test_bad_input_is_explained_and_survived(line, cause):
    said = converse(line, "position startpos", "go depth 1")
    assert said[0].startswith("info string") and cause in said[0]
    assert chess.Move.from_uci(best_moves(said)[-1]) in chess.Board().legal_moves


def test_no_move_is_given_for_a_refused_position():
    assert best_moves(converse("position fen nonsense", "go depth 1")) == ["0000"]


def test_the_book_answers_without_a_search_and_a_damaged_one_is_passed_over():
    script = ("setoption name OwnBook value true", "go depth 1")
    assert len(converse(*script, book=(DATA / "openings.bin").read_bytes)) == 1
    said = converse(*script, book=lambda: b"damaged")
    assert said[0].startswith("info string book") and len(best_moves(said)) == 1


def last_number(said, name):
    words = next(line for line in reversed(said) if " pv " in line).split()
    return int(words[words.index(name) + 1])


def test_the_move_overhead_is_kept_off_the_clock():
    usual, careful = (
        last_number(converse(f"setoption name Move Overhead value {overhead}", "go wtime 5000"), "time")
        for overhead in (0, 4000)
    )
    assert careful < usual / 2


def test_a_rating_limits_the_strength_only_while_it_is_switched_on():
    rating, limit = "setoption name UCI_Elo value 750", "setoption name UCI_LimitStrength value true"
    assert last_number(converse(rating, "go depth 4"), "depth") == 4
    assert (
        converse(rating, limit, "go depth 4")[-1] == converse("setoption name Level value novice", "go")[-1]
    )
    assert last_number(converse(rating, limit, "go depth 4"), "depth") < 4


def test_ponderhit_turns_pondering_into_a_timed_search():
    plain = last_number(converse("go wtime 9000"), "time")
    said = converse("go ponder wtime 9000", "ponderhit")
    assert len(best_moves(said)) == 1 and last_number(said, "time") > plain / 2
    said = converse("go ponder wtime 9000", "ponderhit", "stop")
    assert len(best_moves(said)) == 1 and last_number([" pv time 0", *said], "time") < plain / 2


def test_a_stray_ponderhit_stops_nothing():
    assert last_number(converse("go depth 4", "ponderhit"), "depth") == 4


def test_odds_are_always_answered():
    (answer,) = converse("position startpos moves e2e4 e7e5 g1f3 d8h4", "odds 1500")
    assert answer.startswith("odds f3h4 0.")
    assert "odds" in converse("position fen nonsense", "odds 1500")
    assert "odds" in converse("odds many")
