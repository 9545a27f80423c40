"""Whatever breaks, each tab ends in the server's position, and no move is sent twice."""

import itertools
import random

import chess
import pytest

from tests.lichess.site import RAPID, Site, sit_at
from tests.tab import Tab, play, wait

_SECONDS_TO_RECOVER = 15  # silence is known as such after ten


def in_pieces(rng):
    def split(line):
        cuts = [0, *sorted(rng.sample(range(len(line)), min(3, len(line)))), len(line)]
        return [line[start:end] for start, end in itertools.pairwise(cuts)]

    return split


@pytest.mark.parametrize("seed", range(8))
async def test_a_game_survives_breaks_at_random_points(seed):
    rng, site = random.Random(seed), Site()
    site.split = in_pieces(rng)
    game = site.start_game("Ada", "Bob", RAPID)
    tabs = [await site.signed_in()]
    tabs += [site.connect(Tab(beside=tabs[0]))] * (seed % 2)
    seats = [await sit_at(tab, game) for tab in tabs]
    while len(game.board.move_stack) < 24 and not game.is_over:
        mishap = rng.choice(["cut", "silence", "close", "reload", "lost", "unanswered", 502, None])
        stream, which = site.streams["Ada", game.id], rng.randrange(len(tabs))
        stream.is_silent = mishap == "silence"
        {"cut": stream.cut, "close": stream.close}.get(mishap, lambda: None)()
        site.mishaps = [mishap] if mishap in ("lost", "unanswered", 502) else []
        san = game.board.san(rng.choice(list(game.board.legal_moves)))
        if game.board.turn == chess.WHITE:
            play(seats[which].board, san)
        else:
            site.move(game, san)
        await wait(rng.random() / 5)
        if mishap == "reload":
            tabs[which] = site.reloaded(tabs[which])
            seats[which] = await sit_at(tabs[which], game)
        await wait(_SECONDS_TO_RECOVER if mishap == "silence" else 6)
        assert {seat.board.position.board_fen() for seat in seats} == {game.board.board_fen()}
    assert len(game.moves_received) == len(game.board.move_stack)


async def test_after_a_429_the_stream_rests_for_a_minute():
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", RAPID)
    ada = await sit_at(tab, game)
    site.mishaps = [429]
    site.streams["Ada", game.id].cut()
    await wait(2)
    asked = len(site.requests)
    site.move(game, "e4 e5")
    await wait(57)
    assert len(site.requests) == asked and "a pause of a minute" in str(ada.table.stream.problem)
    await wait(3)
    assert len(ada.game.plies) == 2


async def test_a_429_for_a_move_takes_it_back_and_it_can_be_made_again():
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", RAPID)
    ada = await sit_at(tab, game)
    site.mishaps = [429]
    for _ in range(2):
        play(ada.board, "e4")
        await wait(1)
    assert "e4 was taken back" in tab.said and game.moves_received == ["e2e4"]


async def test_two_tabs_share_one_stream_and_the_second_takes_over():
    site = Site()
    tab, game = await site.signed_in(), site.start_game("Ada", "Bob", RAPID)
    first, second = await sit_at(tab, game), await sit_at(site.connect(Tab(beside=tab)), game)
    await wait(60)
    assert sum("/stream/" in request.url for request in site.requests) == 1
    first.table.close()
    site.move(game, "e4 e5")
    await wait(1)
    assert len(second.game.plies) == 2
