"""The network as PyTorch trains it. It scores each move; a softmax makes odds of the scores."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from app.engine.core import POSITION_ROWS, SCALE_STEPS


class _SumOfRows(torch.autograd.Function):
    """`embedding_bag`, with a gradient that is several times quicker on a CPU than PyTorch's own."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Tensor) -> Tensor:
        context.rows, context.size = rows.numpy(), len(table)
        return functional.embedding_bag(rows.int(), table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        flat = context.rows.ravel()
        users = np.argsort(flat, kind="stable").astype(np.int32) // context.rows.shape[1]
        uses = np.bincount(flat, minlength=context.size)
        starts = torch.from_numpy((uses.cumsum() - uses).astype(np.int32))
        return functional.embedding_bag(
            torch.from_numpy(users), gradient.contiguous(), starts, mode="sum"
        ), None


class Network(nn.Module):
    def __init__(self, move_rows: int, width: int, head: int) -> None:
        super().__init__()
        self.move_table = nn.Parameter(torch.randn(move_rows, width) * 0.05)
        self.position_table = nn.Parameter(torch.randn(POSITION_ROWS, width) * 0.03)
        self.rating = nn.Linear(2, width)
        self.shift = nn.Linear(width, width)
        self.gate = nn.Linear(width, width)
        self.rivals = nn.Linear(2 * width, head)
        self.head = nn.Linear(width, head, bias=False)
        self.output = nn.Linear(head, 1, bias=False)

    def forward(self, moves: Tensor, positions: Tensor, ratings: Tensor) -> Tensor:
        """`moves` is positions × moves × facts, so all positions of a call have equally many moves."""
        strength = (ratings.clamp(500, 2500) - 1500) / 500
        strengths = self.rating(torch.stack([strength, strength * strength], 1))
        context = torch.relu(_SumOfRows.apply(self.position_table, positions) + strengths)
        vectors = _SumOfRows.apply(self.move_table, moves.flatten(0, 1)).unflatten(0, moves.shape[:2])
        hidden = torch.addcmul(self.shift(context)[:, None], vectors, 1 + self.gate(context)[:, None]).relu_()
        rivals = self.rivals(torch.cat([hidden.max(1).values, context], 1))
        scores: Tensor = self.output(torch.relu(self.head(hidden) + rivals[:, None]))
        return scores.squeeze(2)

    def packed(self) -> bytes:
        """A byte for each weight, in the order of app/engine/network.py."""
        parts = [self.move_table, self.position_table]
        for layer in (self.rating, self.shift, self.gate, self.rivals):
            parts += [layer.weight.T, layer.bias]
        parts += [self.head.weight.T, self.output.weight]
        return b"".join(_packed(part.detach().numpy(), self.move_table.shape[1]) for part in parts)


def _packed(part: NDArray[np.float32], width: int) -> bytes:
    rows = np.atleast_2d(part)
    rows = np.pad(rows, ((0, 0), (0, width - rows.shape[1])))
    steps = np.ceil(abs(rows).max(axis=1, keepdims=True) / 127 * SCALE_STEPS).clip(1)
    assert steps.max() < 2**16
    weights = np.rint(rows * SCALE_STEPS / steps) + 128
    return bytes(np.hstack([weights, steps % 256, steps // 256]).astype(np.uint8).tobytes())
