"""A match that can be stopped and taken up again, and what its score says."""

import json
import math
import os
import statistics
from dataclasses import dataclass
from pathlib import Path

import chess

from tools.matches.game import play_game
from tools.matches.players import Player


@dataclass(frozen=True)
class Standing:
    """The first player's points in each game, and the machine's load average after each."""

    points: list[float]
    loads: list[float]

    @property
    def share(self) -> float:
        return statistics.fmean(self.points)

    @property
    def margin(self) -> float:
        """Of `share`, at 95%. The two games of an opening are not independent, so pairs are the samples."""
        pairs = [statistics.fmean(self.points[at : at + 2]) for at in range(0, len(self.points), 2)]
        if len(set(pairs)) == 1:
            return min(1.0, 3 / len(self.points))  # the rule of three: no spread so far is no certainty
        return 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))

    def elo(self, margins: float = 0) -> int:
        """The lead in rating, with the score moved by so many margins. A sweep is given one draw."""
        least = 0.5 / len(self.points)
        share = min(max(self.share + margins * self.margin, least), 1 - least)
        return round(400 * math.log10(share / (1 - share)))

    def __str__(self) -> str:
        wins, draws, losses = (self.points.count(points) for points in (1.0, 0.5, 0.0))
        return (
            f"+{wins} ={draws} -{losses}, {self.share:.1%} ± {self.margin:.1%}, "
            f"{self.elo():+} Elo ({self.elo(-1):+} to {self.elo(1):+})"
        )


async def play_match(
    first: Player, second: Player, openings: list[str], games: int, record: Path, *, adjudicate: bool
) -> Standing:
    """Each opening is played with both colours. Games already in `record` are not played again."""
    record.parent.mkdir(parents=True, exist_ok=True)
    record.touch()
    played = [json.loads(line) for line in record.read_text(encoding="utf-8").splitlines()][:games]
    for number in range(len(played), games):
        board = chess.Board(openings[number // 2 % len(openings)])
        await first.new_game(2 * number)
        await second.new_game(2 * number + 1)
        white, black = (second, first) if number % 2 else (first, second)
        points = await play_game(white, black, board, adjudicate=adjudicate)
        game = {
            "points": 1 - points if number % 2 else points,
            "load": os.getloadavg()[0] if os.name != "nt" else math.nan,
            "opening": board.root().fen(),
            "moves": " ".join(move.uci() for move in board.move_stack),
        }
        played.append(game)
        with record.open("a", encoding="utf-8") as file:
            print(json.dumps(game), file=file)
    return Standing([game["points"] for game in played], [game["load"] for game in played])
