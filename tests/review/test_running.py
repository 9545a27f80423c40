"""The review with an engine: the real Stockfish, or a quick stand-in where only the schedule matters."""

import asyncio
import json
import random
import zlib

import chess
import pytest
from chess.engine import Cp, PovScore

from app.pgn import read_pgn, write_pgn
from app.review import Grade, Review, analyse, encoding, is_reviewed, load_review, progress, review_game
from app.review.evaluation import CAREFUL, GLANCE, NODES, QUICK
from app.review.hints import find_hint
from app.review.one_move import judge, retry
from app.uci.interface import Line, SearchResult
from app.wording.annotate import annotate
from app.wording.hints import hint_steps
from tests.games import game_after
from tests.review.lines import board_after, review_of
from tools.commands.review import main
from tools.engines import stockfish

SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"


class Dice:
    """Scores and lines that depend on the position and the nodes alone, and mean nothing."""

    name = "Dice"

    def __init__(self):
        self.searches = []

    async def search(self, board, limit, *, root_moves=(), lines=1):
        await asyncio.sleep(0)
        self.searches.append((board.fen(), limit.nodes, bool(root_moves)))
        rng, position = random.Random(board.fen()), board.copy(stack=False)
        score = Cp(round(rng.gauss(0, 45)) + random.Random(limit.nodes).randrange(5))
        position.push(rng.choice(root_moves or list(board.legal_moves)))
        while len(position.move_stack) < 12 and (moves := list(position.legal_moves)):
            position.push(rng.choice(moves))
        line = tuple(position.move_stack)
        return SearchResult(line[0], (Line(PovScore(score, board.turn), line, 1),))


def random_game(plies):
    rng, game = random.Random(3), game_after()
    for _ in range(plies):
        game.record(rng.choice(list(game.board.legal_moves)))
    return game


def told(review):
    return [(move.grade, move.explanation(), move.has_clear_answer) for move in review.moves()]


def test_a_long_review_is_small_and_reads_back_the_same():
    game = random_game(80)
    review = asyncio.run(review_game(game, Dice()))
    text = json.dumps(game.extras["review"])
    assert sum(move.grade.is_error for move in review.moves()) >= 12
    assert len(zlib.compress(text.encode())) < 1800
    assert told(encoding.decode(game.board, json.loads(text))) == told(review)
    assert is_reviewed(game)
    assert review.nodes < 6_500_000
    assert all(min(move.before.effort, move.reply.effort) >= CAREFUL for move in review.mistakes())


def test_a_best_move_that_does_not_stand_out_gets_no_careful_search():
    class Agreeable(Dice):
        async def search(self, board, limit, *, root_moves=(), lines=1):
            self.searches.append(limit.nodes)
            line = root_moves[:1] or played[board.ply() :] or list(board.legal_moves)[:1]
            return SearchResult(line[0], (Line(PovScore(Cp(0), board.turn), tuple(line), 1),))

    board, engine = board_after(sans="Nf3 Nf6 g3 g6 Bg2 Bg7"), Agreeable()
    played = board.move_stack
    asyncio.run(analyse(Review(board), engine))
    assert set(engine.searches) == {NODES[GLANCE], NODES[QUICK]}


def test_the_first_grade_comes_from_a_glance_that_is_not_kept():
    game, engine, seen = random_game(20), Dice(), []

    def look(review):
        seen.append(
            ([move.ply for move in review.moves()], encoding.decode(game.board, encoding.encode(review)))
        )

    review = asyncio.run(review_game(game, engine, on_progress=look))
    graded, kept = seen[1]
    assert [nodes for _, nodes, _ in engine.searches[:3]] == [NODES[GLANCE], NODES[GLANCE], NODES[QUICK]]
    assert (graded, any(kept.evaluations)) == ([20], False)
    assert seen[2][1].evaluations[20].effort == QUICK
    assert min(evaluation.effort for evaluation in review.evaluations) >= QUICK


def test_the_careful_pass_runs_from_the_last_move_to_the_first():
    engine, review = Dice(), Review(random_game(20).board)
    asyncio.run(analyse(review, engine))
    plies = [chess.Board(fen).ply() for fen, *how in engine.searches if how == [NODES[CAREFUL], False]]
    assert len(plies) > 5 and plies == sorted(plies, reverse=True)


@pytest.mark.parametrize("searches", [5, 25])
def test_a_cancelled_review_resumes_without_repeating_a_search(searches):
    async def interrupted(game, engine):
        task = asyncio.create_task(review_game(game, engine, on_progress=lambda _: stop()))

        def stop():
            if len(engine.searches) == searches:
                task.cancel()

        await asyncio.wait([task])

    game, engine, whole = random_game(20), Dice(), Dice()
    asyncio.run(interrupted(game, engine))
    assert not is_reviewed(game)
    assert 0 < progress(load_review(game)) < 1
    resumed = asyncio.run(review_game(game, engine))
    assert told(resumed) == told(asyncio.run(review_game(random_game(20), whole)))
    assert engine.searches == whole.searches


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 99},
        {"game": 1},
        {"nodes": "many"},
        {"positions": 3},
        {"positions": ["0 0 e2e4"]},
        *(
            {"positions": [text, "0 0 e7e5"]}
            for text in ("0 0 e2e5", "0 0", "7 0 e2e4", "0 x e2e4", "/", "0 0 mC+mC", 5, [1])
        ),
    ],
)
def test_a_damaged_review_is_an_empty_one(damage):
    data = {**encoding.encode(review_of("e4", "20 20")), **damage}
    review = encoding.decode(board_after(sans="e4"), data)
    assert not review.is_complete
    assert review.evaluations == [None, None]


def test_the_review_of_other_moves_does_not_count():
    game = game_after("e4 e5")
    asyncio.run(review_game(game, Dice()))
    game.undo(0, 1)
    assert not is_reviewed(game)
    game.record(chess.Move.from_uci("c7c5"))
    assert not is_reviewed(game)
    assert load_review(game).moves() == []


def test_a_game_that_ends_by_repetition_ends_level():
    review = Review(board_after(sans="Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"))
    asyncio.run(analyse(review, Dice()))
    assert review.white_chances(8) == 50


def test_a_review_is_carried_past_a_repetition_that_nobody_claimed():
    moves = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"
    earlier, review, engine = Review(board_after(sans=moves)), Review(board_after(sans=f"{moves} e4")), Dice()
    asyncio.run(analyse(earlier, Dice()))
    review.carry_over(earlier)
    asyncio.run(analyse(review, engine))
    assert all(evaluation.line for evaluation in review.evaluations)
    assert review.positions[2].fen() not in [fen for fen, *_ in engine.searches]


def test_annotating_keeps_the_users_notes_and_replaces_an_earlier_review():
    game = read_pgn("1. e4 {Mine. [%clk 0:03:00]} e5! {Mistake. I was tired.} (1... c5) 2. Nf3 *").games[0]
    review = review_of("e4 e5 Nf3", "20 20 400 400")
    annotate(game, review)
    once = write_pgn(game)
    again = read_pgn(once).games[0]
    annotate(again, review)
    assert write_pgn(again).split() == once.split()
    for kept in ("Mine.", "I was tired.", "[%clk 0:03:00]", "1... c5"):
        assert kept in " ".join(once.split())
    assert game.next().next().nags == {chess.pgn.NAG_BLUNDER}


def test_the_command_writes_annotated_pgn(tmp_path, capfd):
    path = tmp_path / "games.pgn"
    path.write_text(f'[Event "A"]\n\n{SCHOLAR} 1-0\n\n[Event "B"]\n\n*\n')
    assert main([str(path)]) == 0
    reading = read_pgn(capfd.readouterr().out)
    assert not reading.problems
    assert [game.headers["Event"] for game in reading.games] == ["A", "B"]
    blunder = reading.games[0].end().parent
    assert blunder.nags == {chess.pgn.NAG_BLUNDER}
    assert blunder.eval().white().mate() == 1
    assert "This allows checkmate with Qxf7#." in " ".join(" ".join(blunder.comments).split())
    assert len(blunder.parent.variations) == 2


def test_the_command_gives_the_causes_as_data(tmp_path, capfd):
    path = tmp_path / "games.pgn"
    path.write_text(f"{SCHOLAR} 1-0\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 *\n")
    assert main([str(path), "--json"]) == 0
    mate, queen = (json.loads(line)["errors"][-1] for line in capfd.readouterr().out.splitlines())
    assert (mate["ply"], mate["grade"], mate["cause"], mate["material"]) == (6, "blunder", "mate", 0)
    assert (queen["ply"], queen["cause"], queen["habit"]) == (4, "material", "hanging")
    assert queen["material"] >= 8 and "Nxh4 wins it" in queen["text"]
    assert board_after(sans="e4 e5 Nf3").is_legal(chess.Move.from_uci(queen["best"]))


def test_the_command_names_what_is_wrong_with_its_input(tmp_path, capfd):
    assert main([str(tmp_path / "none.pgn")]) == 1
    assert "No such file" in capfd.readouterr().err
    (tmp_path / "empty.pgn").write_text("")
    assert main([str(tmp_path / "empty.pgn")]) == 1
    assert "holds no game" in capfd.readouterr().err


def test_hint_coach_and_retry_with_stockfish():
    async def scenario():
        board = board_after(sans="e4 e5 Bc4 Nc6 Qh5")
        with stockfish() as engine:
            verdict = await judge(engine, board, board.parse_san("Nf6"))
            tries = [
                (await retry(engine, verdict, board.parse_san(san)))[0] for san in ("g6", "Qe7", "a6", "Nf6")
            ]
            board.push_san("Nf6")
            return verdict, tries, await find_hint(engine, board)

    verdict, tries, hint = asyncio.run(scenario())
    assert (verdict.grade, verdict.theme) == (Grade.BLUNDER, "mateIn1")
    assert tries == [True, True, False, False]
    assert hint_steps(board_after(sans="e4 e5 Bc4 Nc6 Qh5 Nf6"), hint) == (
        "You can give checkmate in one.",
        "Look at your queen on h5.",
        "Try Qxf7#.",
    )
