"""From games to drills and figures, with an analyst that sees only mates in one."""

import itertools

import chess

from app.game.game import Game, Player
from app.train import drills_from_library
from app.train.better_move import exercise_of
from app.train.drills_from_reviews import reviewed_mistake
from app.train.repeats import Repeats
from tests.tab import Tab, wait

MISSED_MATE = "e4 e5 Bc4 Nc6 Qh5 Nf6 d3 Nxh5"
ME, OTHER = Player("Me", profile="main"), Player("Ann")
_numbers = itertools.count()


def lost(white=ME, black=OTHER, moves=MISSED_MATE, fen=chess.STARTING_FEN, source=""):
    game = Game(f"g{next(_numbers)}", 0, white, black, chess.Board(fen), source=source)
    for san in moves.split():
        game.record(game.board.parse_san(san))
    game.resign(chess.WHITE, 0)
    return game


async def reviewed(*games):
    tab = Tab(*games)
    await tab.opened.reviews.review_all()
    await wait()
    return tab


def drills(tab):
    return list(Repeats(tab.profile).due())


async def accuracies(tab):
    return list((await drills_from_library.accuracies(tab.library, await tab.library.index())).values())


async def test_a_missed_mate_becomes_a_drill_that_stores_no_words_and_outlives_its_game():
    tab = await reviewed(game := lost())
    await tab.library.delete(game.id)
    (drill,) = drills(tab)
    origin = drill.origin
    assert (origin.game_id, origin.ply, origin.label, origin.opponent, origin.explanation) == (
        game.id,
        7,
        "4. d3",
        "Ann",
        "",
    )
    assert "Qxf7#" in reviewed_mistake(drill).explanation().text
    exercise = exercise_of(drill, tab.analyst)
    board = exercise.start.copy()
    board.push(*exercise.lead_in)
    assert board == game.position(6)
    assert (await exercise.judge(board, board.parse_san("Qxf7#"))).is_finished


async def test_a_blunder_that_many_moves_avoid_takes_any_of_them():
    tab = await reviewed(game := lost(OTHER, ME))
    (drill,) = drills(tab)  # and not the opponent's 4. d3
    assert (drill.origin.label, drill.origin.has_alternatives) == ("3… Nf6", True)
    board, exercise = game.position(5), exercise_of(drill, tab.analyst)
    for san, is_sound in (("g6", True), ("Qe7", True), ("a6", False), ("Nf6", False)):
        assert (await exercise.judge(board, board.parse_san(san))).is_right == is_sound


async def test_a_mistake_on_the_first_move_with_two_mates_to_choose_from():
    tab = await reviewed(lost(moves="Kf1 h6", fen="7k/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"))
    (drill,) = drills(tab)
    assert (exercise_of(drill, tab.analyst).lead_in, drill.solver) == ((), chess.WHITE)


async def test_the_same_mistake_twice_is_one_drill_and_two_in_the_figures():
    tab = await reviewed(lost(), lost())
    assert (len(drills(tab)), len(await accuracies(tab))) == (1, 2)


async def test_imported_games_count_once_the_person_says_who_they_are():
    tab = await reviewed(
        lost(Player("Knightly"), OTHER, source="…"), lost(Player("Ben"), Player("Knightly"), source="…")
    )
    assert await accuracies(tab) == drills(tab) == []
    tab.library.identity.answer_names({"Knightly": True})
    await wait()
    assert (len(await accuracies(tab)), len(drills(tab))) == (2, 2)


async def test_a_corrected_name_takes_the_opponents_mistakes_away():
    tab = await reviewed(game := lost(Player("Knightly"), OTHER, source="…"))
    for side, labels in (
        (chess.BLACK, ["3… Nf6"]),
        (chess.WHITE, ["4. d3"]),
        (None, []),
        (chess.BLACK, ["3… Nf6"]),
    ):
        tab.library.identity.answer_side(game, side)
        await wait()
        assert [card.origin.label for card in drills(tab)] == labels


async def test_two_unnamed_people_at_one_board_get_drills_but_no_figures():
    tab = await reviewed(lost(Player("White"), Player("Black")))
    assert (len(drills(tab)), await accuracies(tab)) == (2, [])


async def test_a_list_and_the_review_round_one_accuracy_alike(monkeypatch):
    monkeypatch.setattr("app.review.Review.accuracy", lambda *_: 79.4996)
    assert [f"{each:.0f}" for each in await accuracies(await reviewed(lost()))] == ["79"]
