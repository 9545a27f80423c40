import random

import chess
import pytest

from app.game.new_game import GameChoices, create_game
from app.levels import LEVELS
from app.library.elo import Rating
from app.library.ratings import (
    game_rating,
    matching_level,
    rate_game,
    rating_after,
    seat_profiles,
    why_unrated,
)


@pytest.fixture
def lost_game(store):
    def make(start=None, moves=2, **setup):
        game = create_game(
            GameChoices(**setup),
            id=store.new_id(),
            now=0,
            rng=random.Random(0),
            profile_id="main",
            start=start,
        )
        seat_profiles(game, store)
        for _ in range(moves):
            game.play(next(iter(game.board.legal_moves)), 0)
        game.resign(chess.WHITE, 0)
        return game

    return make


def test_elo_arithmetic():
    settled = Rating(1500, results=50)
    assert [settled.after(1500, score).change for score in (1, 0.5, 0)] == [12, 0, -12]
    assert [settled.after(1900, score).change for score in (1, 0)] == [22, -2]
    assert Rating(105, results=50).after(100, 0).value == 100


def test_a_rating_is_provisional_at_first_and_moves_faster_then():
    assert (str(Rating(1200, results=9)), str(Rating(1200, results=10))) == ("≈1200", "1200")
    assert Rating().after(1000, 1).change == 100


def test_a_game_counts_once(store, profile, lost_game):
    game = lost_game()
    rate_game(game, store)
    first = game_rating(profile)
    rate_game(game, store)
    assert game_rating(profile) == first == rating_after(game, profile)
    assert first.results == 1 and first.change < 0


def test_undoing_a_loss_and_winning_does_not_change_it(store, profile, lost_game):
    game = lost_game()
    rate_game(game, store)
    game.undo(0)
    game.resign(chess.BLACK, 0)
    rate_game(game, store)
    assert game_rating(profile).change < 0


def test_two_profiles_are_rated_against_what_each_had_before(store, lost_game):
    ann, ben = store.create_profile("Ann"), store.create_profile("Ben")
    rate_game(lost_game(opponent="person", white_name="ann", black_name="Ben"), store)
    assert (game_rating(ann).value, game_rating(ben).value) == (900, 1100)
    assert lost_game(opponent="person", white_name="Ann", black_name="Ben").black.rating == 1100


@pytest.mark.parametrize("black", ["Player", "A guest"])
def test_a_game_against_oneself_or_a_guest_is_not_rated(store, profile, lost_game, black):
    rate_game(lost_game(opponent="person", white_name="Player", black_name=black), store)
    assert game_rating(profile).results == 0


def test_unrated_games(store, profile, lost_game):
    line = chess.Board()
    line.push_san("e4")
    assisted = lost_game()
    assisted.assisted = True
    odds = chess.Board("4k3/pppp4/8/8/8/8/8/QQ2K3 w - - 0 1")
    for game in (assisted, lost_game(moves=1), lost_game(start=odds), lost_game(start=line)):
        assert why_unrated(game)
        rate_game(game, store)
    assert game_rating(profile).results == 0
    assert why_unrated(lost_game(chess960=True)) is None


def test_match_me_picks_the_nearest_level():
    assert [matching_level(Rating(level.rating + 20)) for level in LEVELS] == list(LEVELS)
    assert matching_level(Rating(100)) == LEVELS[0]
