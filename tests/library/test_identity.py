import chess
import pytest

from app.controllers.learn.explorer import ExplorerController, Source
from app.controllers.play.starting import new_game
from app.controllers.profile.profiles import name_profile
from app.game.game import Origin, Player
from app.game.new_game import GameChoices
from app.pgn import read_pgn
from app.pgn.convert import from_pgn
from tests.games import EASY, game_after
from tests.tab import Tab, wait

FRIEND = Player("Friend", remote=True)


@pytest.mark.parametrize(
    ("white", "black", "side"),
    [
        (Player("Renamed", profile="main"), EASY, chess.WHITE),
        (EASY, Player("Black"), chess.BLACK),
        (FRIEND, Player("Me"), chess.BLACK),
        (Player("Ann", profile="ann"), Player("Player", profile="main"), chess.BLACK),
        (Player("Ann"), Player("PLAYER"), chess.BLACK),
        (Player("Player", profile="ann"), Player("Ben"), None),
        (Player("White"), Player("Black"), None),
    ],
)
async def test_the_side_in_a_game_played_with_kibitz(white, black, side):
    game = game_after("e4", white=white, black=black)
    identity = Tab().library.identity
    assert identity.side(game) == side and not identity.should_ask([game])


async def test_a_name_is_asked_for_once_and_then_holds_for_earlier_and_later_games():
    tab = Tab()
    identity = tab.library.identity
    games = [await tab.add_pgn("1. e4", "maria_88", "Ann"), await tab.add_pgn("1. d4", "Ben", "Maria_88")]
    assert identity.should_ask(games) and identity.candidates(games)[0] == ("maria_88", 2)
    identity.answer_side(games[0], chess.WHITE)
    games += [await tab.add_pgn("1. c4", "maria_88", "Cy"), await tab.add_pgn("1. f4", "Tal", "Botvinnik")]
    assert [identity.side(game) for game in games] == [chess.WHITE, chess.BLACK, chess.WHITE, None]
    assert not identity.should_ask(games) and not identity.should_ask(games[3:])


async def test_saying_neither_is_remembered_and_does_not_close_the_question_for_other_names():
    tab = Tab()
    identity, masters = tab.library.identity, await tab.add_pgn("1. f4", "Tal", "Botvinnik")
    identity.answer_side(masters, None)
    assert not identity.should_ask([masters])
    assert identity.should_ask([await tab.add_pgn("1. e4", "maria_88", "Ann")])


async def test_a_game_with_no_names_is_asked_about_by_itself():
    tab = Tab()
    identity, one, other = tab.library.identity, await tab.add_pgn("1. e4"), await tab.add_pgn("1. d4")
    assert identity.should_ask([one])
    identity.answer_side(one, chess.BLACK)
    assert (identity.side(one), identity.side(other), identity.should_ask([one])) == (
        chess.BLACK,
        None,
        False,
    )


async def test_a_side_that_the_first_release_marked_by_name_can_be_corrected():
    tab = Tab()
    tab.store.rename_profile("main", "Ann")
    game = from_pgn(read_pgn('[White "Ann"]\n[Black "Ben"]\n1. e4 *').games[0], 0)
    game.white = Player("Ann", profile="main")
    tab.store.rename_profile("main", "Anna")
    assert (game.origin, tab.library.identity.side(game)) == (Origin.IMPORTED, chess.WHITE)
    tab.library.identity.answer_side(game, chess.BLACK)
    assert tab.library.identity.side(game) == chess.BLACK


async def test_the_explorer_counts_ones_own_games_under_another_name_and_no_strangers():
    tab = Tab()
    for first, white, black in (
        ("e4", "maria_88", "Ann"),
        ("d4", "Ben", "maria_88"),
        ("f4", "Tal", "Botvinnik"),
    ):
        await tab.add_pgn(f"1. {first}", white, black)
    tab.library.identity.answer_names({"maria_88": True})
    explorer = ExplorerController(tab, tab.enter(), [])
    explorer.choose_source(Source.OWN)
    await wait()
    for side, expected in ((None, ["d2d4", "e2e4"]), (chess.WHITE, ["e2e4"]), (chess.BLACK, ["d2d4"])):
        explorer.choose_side(side)
        assert [entry.move.uci() for entry in explorer.continuations] == expected


async def test_a_person_has_one_name_also_in_games_from_before_they_had_one():
    tab = Tab()
    name_profile(tab, "Ann")
    seats = [Player(name, profile="main") for name in ("White", "Player", "Annie")]
    assert [tab.library.identity.name_of(each) for each in (*seats, Player("White"))] == [
        "Ann",
        "Ann",
        "Annie",
        "White",
    ]
    tab.store.create_profile("Bo")
    name_profile(tab, "BO")
    assert new_game(tab, GameChoices()).white.name == "Ann"
