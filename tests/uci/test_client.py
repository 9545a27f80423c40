import asyncio

import chess
import pytest
from chess.engine import Cp, Mate

from app.uci.client import UciEngine
from app.uci.interface import EngineError, Limit
from app.uci.messages import go_command, position_command
from tools.engines import stockfish


class Wire:
    """Stands where a worker would: keeps what was sent, and lets the test answer."""

    def __init__(self):
        self.sent = []
        self.starts = 0

    def connect(self, on_line, on_crash):
        self.say, self.crash = on_line, on_crash
        self.starts += 1
        return self

    def send(self, line):
        self.sent.append(line)

    def close(self):
        pass


def after(*sans):
    board = chess.Board()
    for san in sans:
        board.push_san(san)
    return board


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


async def begin(engine, board, **options):
    task = asyncio.create_task(engine.search(board, Limit(depth=1), **options))
    await settle()
    return task


def test_the_answer_to_a_cancelled_search_never_reaches_the_next():
    async def scenario():
        wire = Wire()
        engine = UciEngine("test", wire.connect)
        (await begin(engine, after("e4"))).cancel()
        second = await begin(engine, after("d4"))
        assert wire.sent[-1] == "stop"
        wire.say("bestmove e7e5")
        await settle()
        assert not second.done()
        wire.say("bestmove d7d5")
        assert (await second).move.uci() == "d7d5"

    asyncio.run(scenario())


def test_a_crash_restarts_the_engine_once_and_then_names_the_cause():
    async def scenario():
        wire = Wire()
        task = await begin(UciEngine("test", wire.connect), after())
        wire.crash("out of memory")
        await settle()
        assert wire.starts == 2
        assert not task.done()
        wire.crash("out of memory")
        with pytest.raises(EngineError, match="out of memory"):
            await task

    asyncio.run(scenario())


def test_lines_come_best_first_and_end_at_an_illegal_move():
    async def scenario():
        wire = Wire()
        task = await begin(UciEngine("test", wire.connect), after("e4"), lines=2)
        wire.say("info depth 5 multipv 1 score cp -20 nodes 90 time 10 pv e7e5 g1f3")
        wire.say("info depth 5 multipv 2 score mate -4 nodes 100 time 12 pv f7f6 d2d4 a1a1")
        wire.say("info nodes 200 time 20")
        wire.say("bestmove e7e5 ponder g1f3")
        result = await task
        assert [line.score.white() for line in result.lines] == [Cp(20), Mate(4)]
        assert [len(line.moves) for line in result.lines] == [2, 2]
        assert (result.nodes, result.seconds) == (200, 0.02)

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("exact", "bound", "score", "line"),
    [
        ("cp 20", "cp 50 lowerbound pv e2e4", Cp(50), "e2e4 e7e5 g1f3"),
        ("cp 20", "cp -30 upperbound pv e2e4 c7c5", Cp(-30), "e2e4 e7e5 g1f3"),
        ("cp 20", "cp 50 lowerbound pv d2d4", Cp(50), "d2d4"),
        ("cp 20", "mate 9 lowerbound pv e2e4", Mate(9), "e2e4"),
        ("mate 9", "cp 900 upperbound pv e2e4", Mate(9), "e2e4 e7e5 g1f3"),
    ],
)
def test_a_search_that_is_cut_off_gives_its_last_score_with_the_fullest_line(exact, bound, score, line):
    async def scenario():
        wire = Wire()
        task = await begin(UciEngine("test", wire.connect), after())
        wire.say(f"info depth 5 score {exact} pv e2e4 e7e5 g1f3")
        wire.say(f"info depth 6 score {bound}")
        wire.say(f"bestmove {line[:4]}")
        return (await task).lines[0]

    best = asyncio.run(scenario())
    assert (best.score.white(), " ".join(map(str, best.moves))) == (score, line)


def test_only_the_history_that_can_repeat_is_sent_or_else_the_last_two_moves():
    assert position_command(after("e4", "e5", "Nf3")) == (f"position fen {after('e4').fen()} moves e7e5 g1f3")
    assert position_command(after("e4")) == f"position fen {chess.STARTING_FEN} moves e2e4"


def test_limits_become_a_go_command():
    assert go_command(Limit()) == "go infinite"
    assert go_command(Limit(nodes=5, time=0.25), [chess.Move.from_uci("e2e4")]) == (
        "go nodes 5 movetime 250 searchmoves e2e4"
    )


def test_stockfish_finds_a_mate_through_the_client():
    async def scenario():
        with stockfish() as engine:
            return await engine.search(after("f3", "e5", "g4"), Limit(nodes=2000))

    result = asyncio.run(scenario())
    assert result.move.uci() == "d8h4"
    assert result.lines[0].score.black() == Mate(1)


async def test_an_engine_that_dies_without_a_word_is_started_again():
    wire = Wire()
    search = asyncio.ensure_future(UciEngine("Mute", wire.connect, watched=True).search(after(), Limit()))
    await asyncio.sleep(0)
    wire.say("uciok")
    await asyncio.sleep(10)
    assert wire.starts == 2
    wire.say("bestmove e2e4")
    assert (await search).move.uci() == "e2e4"


async def test_a_quiet_engine_that_answers_when_asked_is_left_to_search():
    wire = Wire()
    wire.send = lambda line: line == "isready" and wire.say("readyok")
    search = asyncio.ensure_future(UciEngine("Quiet", wire.connect, watched=True).search(after(), Limit()))
    await asyncio.sleep(600)
    assert wire.starts == 1 and not search.done()


async def test_an_idle_engine_is_let_go_but_never_during_a_search():
    wire = Wire()
    engine = UciEngine("test", wire.connect, idle_seconds=60)
    for thinking, pause, starts in [(100, 59, 1), (1, 61, 1), (1, 0, 2)]:
        search = await begin(engine, after())
        await asyncio.sleep(thinking)
        wire.say("bestmove e2e4")
        assert ((await search).move.uci(), wire.starts) == ("e2e4", starts)
        await asyncio.sleep(pause)
