"""Train the model of human play on amateurs' games. It resumes where it stopped, and needs PyTorch."""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from app.engine.core import (
    FIRST_HEAD,
    FIRST_WIDTH,
    MOVE_ROWS,
    QUICK_ROWS,
    SECOND_HEAD,
    SECOND_WIDTH,
    SHORTLIST,
)
from tools.compile.native import natively
from tools.human.examples import AmateurGame, Examples, examples_of, read_games
from tools.human.network import Network
from tools.paths import WORK, add_data_argument

FOLDER = WORK / "human"
_HELD_OUT = 1500  # recent games
_SHARD = 2500  # games whose facts are in memory at once
_GROUP = 256  # positions with equally many moves, which need no padding
_WARM_UP = 0.01
_AFTER_MOVE_5 = 10


@dataclass(frozen=True)
class Look:
    """One of the two networks, and how it is trained."""

    name: str
    shape: tuple[int, int, int]
    every: int  # it learns from one shard in so many
    passes: int
    rate: float
    step: int  # positions


FIRST = Look("first", (QUICK_ROWS, FIRST_WIDTH, FIRST_HEAD), every=7, passes=2, rate=0.01, step=512)
SECOND = Look("second", (MOVE_ROWS, SECOND_WIDTH, SECOND_HEAD), every=1, passes=3, rate=0.004, step=1024)


def _groups(examples: Examples, rng: np.random.Generator) -> Iterator[tuple[Tensor, ...]]:
    starts = examples.counts.cumsum() - examples.counts
    groups = []
    for count in np.unique(examples.counts):
        alike = rng.permutation(np.flatnonzero(examples.counts == count))
        groups += np.array_split(alike, -(-len(alike) // _GROUP))
    for number in rng.permutation(len(groups)):
        group = groups[number]
        moves = examples.moves[starts[group, None] + np.arange(examples.counts[group[0]])]
        arrays = moves, examples.positions[group], examples.ratings[group], examples.played[group]
        yield tuple(map(torch.from_numpy, arrays))


def _split(games: list[AmateurGame]) -> tuple[list[AmateurGame], list[list[AmateurGame]]]:
    """The games to validate on, and shards. Recent games come last: it is to play as people do today."""
    rng = random.Random(0)
    held_out = rng.sample([game for game in games if game.is_recent], _HELD_OUT)
    seen = {game.moves for game in held_out}
    order = sorted(
        (game for game in games if game.moves not in seen),
        key=lambda game: rng.random() * (1 if game.is_recent else 0.8),
    )
    return held_out, [order[start : start + _SHARD] for start in range(0, len(order), _SHARD)]


def _kept(path: Path, make: Callable[[], Examples]) -> Examples:
    if not path.exists():
        make().save(path)
    return Examples.load(path)


def _learn(
    network: Network, optimizer: torch.optim.Optimizer, look: Look, examples: Examples, turn: int, turns: int
) -> None:
    seen = stepped = 0
    for *facts, played in _groups(examples, np.random.default_rng(turn)):
        torch.autograd.backward(
            functional.cross_entropy(network(*facts), played, reduction="sum") / look.step
        )
        seen += len(played)
        if seen - stepped > look.step - _GROUP // 2:
            stepped, done = seen, (turn + seen / len(examples.played)) / turns
            optimizer.param_groups[0]["lr"] = look.rate * min(done / _WARM_UP, 1 - done)
            optimizer.step()
            optimizer.zero_grad()


def _validate(network: Network, examples: Examples, choices: int | None) -> str:
    """The line after the first `choices` stands for many moves, so it foresees none."""
    hits = loss = 0.0
    with torch.no_grad():
        for *facts, played in _groups(examples, np.random.default_rng(0)):
            scores = network(*facts)
            loss += float(functional.cross_entropy(scores, played, reduction="sum"))
            hits += int((scores[:, :choices].argmax(1) == played).sum())
    return f"{hits / len(examples.played):.2%} foreseen, loss {loss / len(examples.played):.4f}"


def trained(look: Look, folder: Path) -> Network:
    network = Network(*look.shape)
    network.load_state_dict(torch.load(folder / f"{look.name}.pt")["network"])
    return network


def _train(look: Look, games: list[AmateurGame], folder: Path, first_look: bytes | None) -> None:
    held_out, shards = _split(games)
    trial = _kept(
        folder / f"{look.name}-trial.npz",
        lambda: examples_of(held_out, random.Random(0), first_look, first_ply=_AFTER_MOVE_5),
    )
    turns = sorted(range(len(shards) - 1, -1, -look.every)) * look.passes
    torch.manual_seed(0)
    network, done, checkpoint = Network(*look.shape), 0, folder / f"{look.name}.pt"
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=0.03, fused=True)
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["turns"]
    for turn, shard in list(enumerate(turns))[done:]:
        describe = partial(examples_of, shards[shard], random.Random(shard), first_look)
        _learn(
            network, optimizer, look, _kept(folder / f"{look.name}-{shard}.npz", describe), turn, len(turns)
        )
        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "turns": turn + 1}
        torch.save(state, unfinished := checkpoint.with_suffix(".partial"))
        unfinished.replace(checkpoint)
        if (len(turns) - 1 - turn) % 10 == 0:
            verdict = _validate(network, trial, SHORTLIST if first_look else None)
            print(f"The {look.name} look, {turn + 1} of {len(turns)}: {verdict}", flush=True)


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool human.train", description=__doc__)
    add_data_argument(parser, "--games", "amateur_games.tsv.xz")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="for the facts (10 GB) and the networks")
    options = parser.parse_args(arguments)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    options.folder.mkdir(parents=True, exist_ok=True)
    games = read_games(options.games)
    _train(FIRST, games, options.folder, None)
    _train(SECOND, games, options.folder, trained(FIRST, options.folder).packed())
