import chess

from app.game.game import Player
from app.game.result import Reason, Result
from app.library.ratings import beaten_levels, rate_game
from tests.games import game_after
from tests.tab import Tab


async def test_only_a_rated_win_beats_a_level():
    tab = Tab()
    for level, winner, assisted in (
        ("easy", chess.WHITE, False),
        ("club", chess.BLACK, False),
        ("hard", chess.WHITE, True),
    ):
        computer = Player("Computer", level=level, rating=1000)
        game = game_after("e4 e5", id=level, white=Player("Me", profile=tab.profile.id), black=computer)
        game.result, game.assisted = Result(winner, Reason.RESIGNATION), assisted
        tab.library.save(game)
        rate_game(game, tab.store)
    assert await beaten_levels(tab.library) == {"easy"}
    await tab.library.delete("easy")
    assert await beaten_levels(tab.library) == {"easy"}


async def test_a_win_of_an_earlier_release_is_known_by_the_rating_once_its_game_is_gone():
    tab = Tab()
    for rating in (1200, 2550):
        tab.profile.document("rated-games").set(f"gone-{rating}", [1, rating, 1])
    assert await beaten_levels(tab.library) == {"casual", "grandmaster"}
