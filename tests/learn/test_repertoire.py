import random
from collections import Counter

import chess
import pytest

from app.controllers.learn.explorer import ExplorerController
from app.controllers.learn.rehearsal import RehearsalController, books_to_train, parts_of
from app.controllers.learn.repertoire import RepertoireController, import_lines
from app.core.positions import continued
from app.learn.repertoire.book import key_of
from app.learn.repertoire.coverage import coverage_of
from app.learn.repertoire.departure import departure_of
from app.learn.repertoire.rehearsal import plan_rehearsal
from app.learn.repertoire.repertoire import Repertoire, steps_of
from app.learn.repertoire.trees import steps_in, tree_of
from app.learn.today import due_repertoire
from app.openings.data import OpeningData
from app.openings.names import Opening, pack_names
from app.openings.table import position_key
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
    again = steps_in(read_pgn(exported).games[0], chess.WHITE)
    assert {edge: step._replace(chapters=()) for edge, step in again} == book.steps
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
    rehearsal = RehearsalController(tab, tab.screen, await books_to_train(tab, None))
    await wait(3)
    while rehearsal.new_move:
        rehearsal.board.play(rehearsal.new_move)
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
        rehearsal = RehearsalController(tab, tab.screen, await books_to_train(tab, chess.WHITE))
        rehearsal.completed.connect(lambda visit=visit: rewards.append(visit))
        await wait(3)
        while not rehearsal.is_over:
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


STUDY = """[ChapterName "Open games"]

1. e4 {The centre. [%cal Rd1h5]} e5 2. Nf3 Nc6 3. Bb5 *

[ChapterName "Alapin"]

1. e4 c5 2. c3 (2. Nf3 d6 3. d4) d5 3. exd5 *"""


async def studied():
    tab = Tab()
    await import_lines(tab, chess.WHITE, read_pgn(STUDY).games)
    return tab


async def trained(tab, part="", moves=0):
    """The moves that were shown, and those that were asked."""
    rehearsal = RehearsalController(tab, tab.enter(), await books_to_train(tab, chess.WHITE, part, moves))
    shown, asked = [], []
    await wait(3)
    while not rehearsal.is_over:
        attempt = rehearsal.attempt
        if attempt.is_finished:
            rehearsal.next()
        else:
            move = attempt.exercise.solution(attempt.played)[0]
            (shown if rehearsal.new_move else asked).append(attempt.played.san(move))
            rehearsal.board.play(move)
        await wait(3)
    return shown, asked


async def test_a_new_move_is_shown_with_its_note_and_arrows_and_no_slip_counts_then():
    tab = await studied()
    rehearsal = RehearsalController(tab, tab.screen, await books_to_train(tab, chess.WHITE))
    await wait(3)
    play(rehearsal.board, "d4")
    await wait(3)
    assert (rehearsal.headline, rehearsal.note, rehearsal.wrong) == ("A new move: play e4.", "The centre.", 0)
    assert [arrow.pgn() for arrow in rehearsal.arrows] == ["Rd1h5", "Ge2e4"]
    assert "[%cal Rd1h5]" in write_pgn(tree_of(Repertoire(tab.profile, chess.WHITE).book(), ""))


async def test_a_chapter_is_trained_to_a_depth_and_then_to_its_end_and_can_be_started_afresh():
    tab = await studied()
    assert await trained(tab, "Open games", 2) == (["e4", "Nf3"], ["e4", "Nf3"])
    assert await trained(tab, "Open games") == (["Bb5"], ["Bb5"])
    explorer = ExplorerController(tab, tab.enter(), line("e4 e5"))
    RepertoireController(tab, tab.screen, chess.WHITE, explorer).start_afresh()
    assert (await trained(tab, "Open games"))[0] == ["Nf3", "Bb5"]


async def test_the_parts_are_its_chapters_and_its_openings():
    tab = await studied()

    named = {"e4": "King's Pawn", "e4 c5": "Sicilian Defense: Open", "e4 e5 Nf3 Nc6 Bb5": "Ruy Lopez"}
    boards = {name: continued(chess.Board(), line(sans)) for sans, name in named.items()}

    async def load(_):
        return pack_names([(position_key(board), Opening("A00", name, ())) for name, board in boards.items()])

    tab.openings = OpeningData(load)
    parts = await parts_of(tab, Repertoire(tab.profile, chess.WHITE).book())
    assert list(parts) == ["Open games", "Alapin", "Ruy Lopez", "Sicilian Defense"]
    assert set((await trained(tab, "Ruy Lopez"))[1]) == {"e4", "Nf3", "Bb5"}


async def test_a_move_that_is_set_aside_is_kept_with_what_follows_it_and_not_trained():
    tab = await studied()
    explorer = ExplorerController(tab, tab.enter(), line("e4 c5"))
    repertoire, move = RepertoireController(tab, tab.screen, chess.WHITE, explorer), line("e4 c5 Nf3")[-1]
    repertoire.set_aside(move, is_aside=True)
    await import_lines(tab, chess.WHITE, read_pgn(STUDY).games)
    assert [choice.step.is_aside for choice in repertoire.choices] == [False, True]
    assert (await trained(tab, "Alapin"))[0] == ["e4", "c3", "exd5"]
    repertoire.set_aside(move, is_aside=False)
    assert (await trained(tab, "Alapin"))[0] == ["d4"]
