import asyncio

import chess
import pytest

from tools.matches.game import verdict
from tools.matches.match import Standing, play_match
from tools.matches.players import Reply


class FoolsMate:
    def __init__(self):
        self.games = 0

    async def new_game(self, seed):
        self.games += 1

    async def reply(self, board):
        return Reply(board.parse_san(["f3", "e5", "g4", "Qh4"][board.ply()]), 0)


def test_colours_swap_and_a_match_resumes(tmp_path):
    first = FoolsMate()
    for games in (3, 4):
        match = play_match(
            first, FoolsMate(), [chess.STARTING_FEN], games, tmp_path / "games", adjudicate=True
        )
        standing = asyncio.run(match)
    assert standing.points == [0, 1, 0, 1]
    assert first.games == 4


@pytest.mark.parametrize(
    ("scores", "points"),
    [([700] * 6, 1), ([-700] * 6, 0), ([700, 100] * 9, None), ([0] * 40, None), ([0] * 80, 0.5)],
)
def test_adjudication_needs_both_engines(scores, points):
    assert verdict(scores) == points


def test_rating_difference_and_margin():
    standing = Standing([1, 1, 1, 0] * 25, [])
    assert standing.elo() == 191
    assert standing.margin == pytest.approx(0.07, abs=0.001)
    assert Standing([1] * 10, []).margin == 0.3
