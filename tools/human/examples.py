"""Amateurs' games as arrays of facts, with the move that was played."""

import lzma
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import chess
import numpy as np
from numpy.typing import NDArray

from app.engine.core import MOVE_FACTS, POSITION_FACTS, QUICK_FACTS, Intuition, Position, legal_moves
from app.engine.notation import set_up

_RECENT_GAMES = 76_142  # the file has the games since 2018 first
_LONGEST_GAME = 230  # plies; an engine position remembers no more
_MOVES_A_POSITION = 45  # room for the mean, with plenty to spare
_WELL_WORN_PLIES = 8  # the earlier of these are learnt from fewer games
_FORGETFULNESS = 0.04  # a position given as a FEN has no last moves, so some are learnt without


@dataclass(frozen=True)
class AmateurGame:
    ratings: tuple[int, int]  # White's, then Black's
    moves: str
    is_recent: bool


@dataclass(frozen=True)
class Examples:
    """`moves` has a row for each move that is judged, `counts` of them for one position after another."""

    moves: NDArray[np.int16]
    positions: NDArray[np.int16]
    counts: NDArray[np.int64]
    played: NDArray[np.int64]
    ratings: NDArray[np.int64]

    def save(self, path: Path) -> None:
        np.savez(unfinished := path.with_suffix(".partial.npz"), **vars(self))
        unfinished.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Examples":
        with np.load(path) as arrays:
            return cls(**arrays)


def read_games(path: Path) -> list[AmateurGame]:
    with lzma.open(path, "rt") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines][1:]
    return [
        AmateurGame((int(white), int(black)), moves, number < _RECENT_GAMES)
        for number, (white, black, _, _, moves) in enumerate(rows)
    ]


def examples_of(
    games: Sequence[AmateurGame], rng: random.Random, first_look: bytes | None, *, first_ply: int = 0
) -> Examples:
    """For the first look, or with its weights for the second."""
    room = sum(game.moves.count(" ") + 1 for game in games)
    facts = MOVE_FACTS if first_look else QUICK_FACTS
    moves, positions = bytearray(room * _MOVES_A_POSITION * facts * 2), bytearray(room * POSITION_FACTS * 2)
    position, labels, total = Position(), list[tuple[int, int, int]](), 0
    intuition = Intuition(position, bytearray(first_look or b""))
    for game in games:
        theirs = ours = taken = 0
        set_up(position, chess.Board())
        for ply, move in enumerate(_moves_of(game)):
            legal = legal_moves(position)
            index = _index_of(move, legal)
            if ply >= first_ply and len(legal) > 1 and rng.random() * _WELL_WORN_PLIES < ply + 1:
                past = (0, 0, 0) if rng.random() < _FORGETFULNESS else (theirs, ours, taken)
                intuition.look(*past, ply, game.is_recent)
                if first_look:
                    intuition.look_again()
                intuition.facts.write(moves, total, facts, positions, len(labels))
                count, played = intuition.facts.count, intuition.place_of(index) if first_look else index
                labels.append((count, played, game.ratings[ply % 2]))
                total += count
            theirs, ours, taken = legal[index], theirs, position.victim(legal[index])
            position.make(theirs)
    counts, played_moves, ratings = np.array(labels, np.int64).T
    return Examples(
        np.frombuffer(moves, np.int16).reshape(-1, facts)[:total],
        np.frombuffer(positions, np.int16).reshape(-1, POSITION_FACTS)[: len(labels)],
        counts,
        played_moves,
        ratings,
    )


def _moves_of(game: AmateurGame) -> list[chess.Move]:
    """None, if the score is damaged."""
    board = chess.Board()
    try:
        return [board.push_san(san) for san in game.moves.split()[:_LONGEST_GAME]]
    except ValueError:
        return []


def _index_of(move: chess.Move, legal: list[int]) -> int:
    """Far quicker than `from_move`, which makes a `chess.Move` of each candidate."""
    plain = move.from_square | move.to_square << 6
    rook = (move.from_square & 56) + (7 if move.to_square > move.from_square else 0)
    spellings = plain | (move.promotion or 0) << 12, plain | 7 << 12, move.from_square | rook << 6 | 6 << 12
    return next(legal.index(packed) for packed in spellings if packed in legal)
