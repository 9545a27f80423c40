"""Train the model of human play on amateurs' games. It resumes where it stopped, and needs PyTorch."""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.compile.native import natively
from tools.human.examples import AmateurGame, Examples, examples_of, read_games
from tools.human.network import Network
from tools.paths import WORK, add_data_argument

CHECKPOINT = WORK / "human" / "checkpoint.pt"
_HELD_OUT = 500  # recent games
_SHARD = 2500  # games whose facts are in memory at once
_GROUP, _GROUPS_A_STEP = 128, 4  # a group is positions with equally many moves, which need no padding
_RATE, _WARM_UP = 0.005, 0.01
_AFTER_MOVE_5 = 10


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


def _shards(games: list[AmateurGame], count: int) -> list[list[AmateurGame]]:
    """Recent games are preferred and come last, since the model is to play as people do today."""
    rng = random.Random(0)
    order = sorted(games, key=lambda game: rng.random() * (1 if game.is_recent else 0.6))[-count:]
    return [order[start : start + _SHARD] for start in range(0, len(order), _SHARD)]


def _learn(
    network: Network, optimizer: torch.optim.Optimizer, examples: Examples, shard: int, shards: int
) -> None:
    seen = 0
    for number, (*facts, played) in enumerate(_groups(examples, np.random.default_rng(shard)), 1):
        loss = functional.cross_entropy(network(*facts), played, reduction="sum") / (_GROUP * _GROUPS_A_STEP)
        torch.autograd.backward(loss)
        seen += len(played)
        if number % _GROUPS_A_STEP == 0:
            done = (shard + seen / len(examples.played)) / shards
            optimizer.param_groups[0]["lr"] = _RATE * min(done / _WARM_UP, 1 - done)
            optimizer.step()
            optimizer.zero_grad()


def _share_foreseen(network: Network, examples: Examples) -> float:
    with torch.no_grad():
        groups = _groups(examples, np.random.default_rng(0))
        hits = sum(int((network(*facts).argmax(1) == played).sum()) for *facts, played in groups)
    return hits / len(examples.played)


@natively
def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool human.train", description=__doc__)
    add_data_argument(parser, "--games", "amateur_games.tsv.xz")
    parser.add_argument("--count", type=int, default=60_000, help="how many games to learn from")
    parser.add_argument("--checkpoint", type=Path, default=CHECKPOINT)
    options = parser.parse_args(arguments)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    games = read_games(options.games)
    held_out = set(random.Random(0).sample([game for game in games if game.is_recent], _HELD_OUT))
    trial = examples_of(sorted(held_out, key=str), random.Random(0), first_ply=_AFTER_MOVE_5)
    shards = _shards([game for game in games if game not in held_out], options.count)
    network, first = Network(), 0
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=0.03, fused=True)
    if options.checkpoint.exists():
        state = torch.load(options.checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        first = state["shards"]
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    for number in range(first, len(shards)):
        began = time.process_time()
        examples = examples_of(shards[number], random.Random(number))
        described = time.process_time()
        _learn(network, optimizer, examples, number, len(shards))
        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "shards": number + 1}
        torch.save(state, unfinished := options.checkpoint.with_suffix(".partial"))
        unfinished.replace(options.checkpoint)
        print(
            f"{number + 1} of {len(shards)}: {_share_foreseen(network, trial):.1%} foreseen; "
            f"{described - began:.0f} s for the facts, {time.process_time() - described:.0f} s to learn",
            flush=True,
        )
