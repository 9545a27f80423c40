"""Write a trained network to static/data/human.bin, a byte for each weight. It needs PyTorch."""

import argparse
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from app.engine.core import NETWORK_BYTES, NETWORK_WIDTH, SCALE_STEPS
from app.human.model import WEIGHTS
from tools.human.train import CHECKPOINT

# In the order of app/engine/intuition.py.
_PARTS = (
    *("move_table", "position_table", "rating.weight", "rating.bias", "shift.weight", "shift.bias"),
    *("gate.weight", "gate.bias", "rivals.weight", "rivals.bias", "head.weight"),
)


def _packed(part: NDArray[np.float32]) -> bytes:
    rows = np.atleast_2d(part)
    rows = np.pad(rows, ((0, 0), (0, NETWORK_WIDTH - rows.shape[1])))
    steps = np.ceil(abs(rows).max(axis=1, keepdims=True) / 127 * SCALE_STEPS).clip(1)
    assert steps.max() < 2**16
    weights = np.rint(rows * SCALE_STEPS / steps) + 128
    return bytes(np.hstack([weights, steps % 256, steps // 256]).astype(np.uint8).tobytes())


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run.py tool human.export", description=__doc__)
    parser.add_argument("--checkpoint", type=Path, default=CHECKPOINT)
    state = torch.load(parser.parse_args(arguments).checkpoint)["network"]
    parts = [state[name].T if name.endswith(".weight") else state[name] for name in _PARTS]
    data = b"".join(_packed(part.numpy()) for part in (*parts, state["output.weight"]))
    assert len(data) == NETWORK_BYTES
    WEIGHTS.write_bytes(data)
    print(f"Wrote {len(data):,} bytes.")
