"""Who stood better at each point of a game, from the best source at hand. No engine is asked."""

import re
from dataclasses import dataclass

import chess
from chess.engine import Cp, Mate, Score

from app.core.material import POINTS, balance
from app.core.scores import win_percent
from app.game.game import Game, Ply
from app.review import Review

_TOKEN = re.compile(r'^\[\w+ ".*|\{[^}]*\}|[()]|[a-hKQRBNO][\w=-]+', re.MULTILINE)
_EVALUATION = re.compile(r"\[%eval\s+(?:#([+-]?\d{1,4})|([+-]?\d{0,4}\.?\d{1,4}))")
_LEAST_EVALUATED = 0.9  # of the moves


@dataclass(frozen=True)
class Course:
    """White's score after each number of moves. Unless `is_evaluated`, it only counts material."""

    scores: list[Score]
    is_evaluated: bool

    def of(self, color: chess.Color) -> list[Score]:
        return self.scores if color else [-score for score in self.scores]

    def chances(self, color: chess.Color) -> list[float]:
        return [win_percent(score) for score in self.of(color)]


def reviewed_course(review: Review) -> Course:
    """Of a complete review."""
    scores = map(review.score, range(len(review.positions)))
    return Course([score.white() for score in scores if score], is_evaluated=True)


def annotated_course(game: Game) -> Course | None:
    """From the `%eval` comments of an imported game, if nearly every move has one."""
    found = _main_line_evaluations(game.source) if "%eval" in game.source else {}
    if not found or len(found) < _LEAST_EVALUATED * (len(game.plies) - 1):
        return None
    scores = [found.get(0, Cp(0))]
    for ply in range(1, len(game.plies) + 1):
        scores.append(found.get(ply, scores[-1]))
    if mate := _final_mate(game):
        scores[-1] = mate
    return Course(scores, is_evaluated=True)


def counted_course(game: Game) -> Course:
    """A capture or a check counts for what it led to in the game, so half of a trade is no loss."""
    start = game.board.root()
    leads, mover = [balance(start)], start.turn
    for ply in game.plies:
        leads.append(leads[-1] + (_gain(ply) if mover else -_gain(ply)))
        mover = not mover
    scores = [_final_mate(game) or Cp(100 * leads[-1])]
    for index in reversed(range(len(game.plies))):
        mover, ply, standing = not mover, game.plies[index], Cp(100 * leads[index])
        if index and _checks(game.plies[index - 1]):
            scores.append(scores[-1])
        elif _gain(ply) or _checks(ply):
            scores.append(max(standing, scores[-1]) if mover else min(standing, scores[-1]))
        else:
            scores.append(standing)
    return Course(scores[::-1], is_evaluated=False)


def _gain(ply: Ply) -> int:
    taken = POINTS.get(ply.captured.piece_type, 0) if ply.captured else 0
    return taken + (POINTS[ply.move.promotion] - 1 if ply.move.promotion else 0)


def _checks(ply: Ply) -> bool:
    return ply.san.endswith(("+", "#"))


def _final_mate(game: Game) -> Score | None:
    if not (game.plies and game.plies[-1].san.endswith("#")):
        return None
    return Mate(1 if game.board.root().turn == (len(game.plies) % 2 == 1) else -1)


def _main_line_evaluations(pgn: str) -> dict[int, Score]:
    """By ply. Reading the text as a game again would cost more than all the rest of its examination."""
    found: dict[int, Score] = {}
    ply = depth = 0
    for token in _TOKEN.findall(pgn):
        if token in ("(", ")"):
            depth += 1 if token == "(" else -1
        elif depth or token[0] == "[":
            continue
        elif token[0] != "{":
            ply += 1
        elif match := _EVALUATION.search(token):
            found[ply] = Mate(int(match[1])) if match[1] else Cp(round(100 * float(match[2])))
    return found
