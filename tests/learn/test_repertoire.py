import random
from collections import Counter

import chess
import pytest

from app.controllers.learn.explorer import ExplorerController
from app.controllers.learn.rehearsal import RehearsalController
from app.controllers.learn.repertoire import RepertoireController
from app.learn.repertoire.book import key_of
from app.learn.repertoire.coverage import coverage_of
from app.learn.repertoire.departure import departure_of
from app.learn.repertoire.rehearsal import plan_rehearsal
from app.learn.repertoire.repertoire import Repertoire, steps_of
from app.learn.repertoire.trees import steps_in, tree_of
from app.learn.today import due_repertoire
from app.pgn import read_pgn, write_pgn
from app.wording.repertoire import departure_text
from tests.tab import MaterialCounter, Tab, play, wait


def line(sans):
    board = chess.Board()
    return [board.push_san(san) for san in sans.split()]


def prepared(tab, *lines, side=chess.WHITE):
    repertoire = Repertoire(tab.profile, side)
    for sans in lines:
        repertoire.add(steps_of(line(sans)))
    return repertoire


async def odds(board, rating=0):
    """Three replies share all games."""
    legal = {board.san(move): move for move in board.legal_moves}
    liked = [legal[san] for san in ("e5", "c5", "e6", "d5", "Nf6", "Nc6") if san in legal]
    return dict(zip(liked, (0.6, 0.3, 0.1), strict=False))


async def test_transpositions_meet_and_removing_one_way_keeps_the_other():
    repertoire = prepared(Tab(), "d4 d5 Nf3 Nf6 c4", "d4 Nf6 Nf3 d5")
    assert repertoire.book().has_line(line("d4 Nf6 Nf3 d5 c4"))
    before = repertoire.book().steps
    gone = repertoire.remove(list(steps_of(line("d4 d5")))[1:])
    assert len(gone) == 3
    assert repertoire.book().has_line(line("d4 Nf6 Nf3 d5 c4"))
    repertoire.add(gone)
    assert repertoire.book().steps == before


async def test_pgn_goes_in_and_comes_out_with_notes_and_without_marked_mistakes():
    text = "1. e4 {Best} e5 (1... c5 2. c3) (1... f6? 2. d4) 2. Nf3 (2. Ke2?? d5) Nf6 3. Ng1 Ng8 4. Nf3 *"
    repertoire = Repertoire(Tab().profile, chess.WHITE)
    repertoire.add(dict(steps_in(read_pgn(text).games[0], chess.WHITE)))
    book = repertoire.book()
    assert book.has_line(line("e4 f6 d4"))
    assert not book.has_line(line("e4 e5 Ke2"))
    exported = write_pgn(tree_of(book, "White"))
    assert "{ Best }" in exported
    assert dict(steps_in(read_pgn(exported).games[0], chess.WHITE)) == book.steps
    elsewhere = read_pgn('[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n\n1. e4 *').games[0]
    assert not repertoire.add(dict(steps_in(elsewhere, chess.WHITE)))


async def test_two_tabs_add_to_one_repertoire_and_damage_is_passed_over():
    tab = Tab()
    other = Tab(beside=tab)
    controller = RepertoireController(tab, tab.screen, chess.WHITE, ExplorerController(tab, tab.screen, ()))
    prepared(tab, "e4")
    prepared(other, "d4")
    other.profile.document("repertoire-white").update({"x": [1], "abc zz99": ["k"], "abc e2e4": 7})
    await wait()
    assert len(controller.book.steps) == 2


async def test_coverage_and_gaps_follow_the_odds():
    book = prepared(Tab(), "e4 e5 Nf3", "e4 e6").book()
    coverage = await coverage_of(book, odds, 2)
    assert coverage.share == pytest.approx(0.6)
    assert [(list(gap.line), gap.share) for gap in coverage.gaps] == [
        (line("e4 c5"), 0.3),
        (line("e4 e6"), 0.1),
    ]
    assert (await coverage_of(book, odds, 3)).share == 0


async def test_replies_come_as_often_as_people_play_them():
    book, rng = prepared(Tab(), "e4 e5 Nf3", "e4 e6 d4").book(), random.Random(1)
    plans = [await plan_rehearsal(book, set(book.questions[1:]), odds, rng) for _ in range(140)]
    assert 105 <= Counter(plan.lead_in[0].uci() for plan in plans)["e7e5"] <= 132


async def test_a_rehearsal_asks_for_everything_once_and_brings_back_what_was_missed():
    tab = Tab()
    prepared(tab, "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3", "e4 c5 c3")
    prepared(tab, "d4 d5", side=chess.BLACK)
    assert due_repertoire(tab.profile, tab.now()) == 5
    rehearsal = RehearsalController(tab, tab.screen, chess.COLORS)
    await wait(3)
    play(rehearsal.board, "d4")
    await wait(3)
    assert rehearsal.headline == "Not d4. You play e4 here."
    while not rehearsal.is_over:
        rehearsal.board.play(rehearsal.attempt.exercise.solution(rehearsal.attempt.played)[0])
        await wait(3)
    assert (rehearsal.wrong, rehearsal.left, due_repertoire(tab.profile, tab.now())) == (1, 0, 0)
    assert due_repertoire(tab.profile, tab.now() + 700) == 1


async def test_a_rehearsal_is_rewarded_when_it_ends_and_not_when_nothing_was_due():
    tab, rewards = Tab(), []
    prepared(tab, "e4")
    for visit in ("first", "second"):
        rehearsal = RehearsalController(tab, tab.screen, [chess.WHITE])
        rehearsal.completed.connect(lambda visit=visit: rewards.append(visit))
        await wait(3)
        if not rehearsal.is_over:
            play(rehearsal.board, "e4")
            await wait(3)
        assert rehearsal.is_over
    assert rewards == ["first"]


async def test_one_press_builds_from_own_games_and_offers_a_better_move():
    tab = Tab()
    for moves in ("1. e4 e5 2. Qh5 Nc6", "1. e4 e5 2. Qh5 g6", "1. d4 d5"):
        await tab.add_pgn(moves, white="Player", black="Rival")
    await tab.add_pgn("1. c4 e5", white="Rival", black="Player")

    class DislikesTheQueen(MaterialCounter):
        def score(self, board):
            return super().score(chess.Board("4k3/8/8/8/8/8/q7/4K3") if board.piece_at(chess.H5) else board)

    tab.engines[0].score = DislikesTheQueen().score
    controller = RepertoireController(tab, tab.screen, chess.WHITE, ExplorerController(tab, tab.screen, ()))
    assert [each async for each in controller.check(await controller.lines_from_games())] == [False, True]
    controller.explorer.follow(tuple(line("e4 e5")))
    choice = controller.choices[0]
    assert controller.book.doubts() == [(key_of(controller.board.position), "d1h5")]
    controller.replace(choice.move, chess.Move.from_uci(choice.step.better))
    assert not controller.book.doubts()
    tab.notices[-1].action[1]()
    assert controller.book.doubts()
    assert len(controller.book.steps) == 3


@pytest.mark.parametrize(
    ("game", "says"),
    [
        ("d4 d5 c4 e6", "You left your repertoire with 2. c4. You had prepared Nf3."),
        ("d4 f5 c4", "Your opponent left your repertoire with 1… f5."),
        ("Nf3 Nf6 d4 d5 c4 e6", "You followed your repertoire to its end. The first new move was 3… e6."),
        ("d4 d5", "The whole game is in your repertoire."),
    ],
)
async def test_who_left_the_repertoire(game, says):
    left = departure_of(prepared(Tab(), "d4 d5 Nf3 Nf6 c4").book(), chess.Board(), line(game))
    assert departure_text(left.board, left.move, left.prepared, chess.WHITE) == says
