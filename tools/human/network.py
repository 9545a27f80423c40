"""The network as PyTorch trains it. It scores each legal move; a softmax makes odds of the scores."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from app.engine.core import MOVE_ROWS, NETWORK_HEAD, NETWORK_WIDTH, POSITION_ROWS

WIDTH, HEAD = NETWORK_WIDTH, NETWORK_HEAD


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
    def __init__(self) -> None:
        super().__init__()
        self.move_table = nn.Parameter(torch.randn(MOVE_ROWS, WIDTH) * 0.05)
        self.position_table = nn.Parameter(torch.randn(POSITION_ROWS, WIDTH) * 0.03)
        self.rating = nn.Linear(2, WIDTH)
        self.shift = nn.Linear(WIDTH, WIDTH)
        self.gate = nn.Linear(WIDTH, WIDTH)
        self.rivals = nn.Linear(2 * WIDTH, HEAD)
        self.head = nn.Linear(WIDTH, HEAD, bias=False)
        self.output = nn.Linear(HEAD, 1, bias=False)

    def forward(self, moves: Tensor, positions: Tensor, ratings: Tensor) -> Tensor:
        """`moves` is positions × moves × facts, so all positions of a call have equally many moves."""
        strength = (ratings.clamp(500, 2500) - 1500) / 500
        strengths = self.rating(torch.stack([strength, strength * strength], 1))
        context = torch.relu(_SumOfRows.apply(self.position_table, positions) + strengths)
        vectors = _SumOfRows.apply(self.move_table, moves.flatten(0, 1)).view(*moves.shape[:2], WIDTH)
        hidden = torch.addcmul(self.shift(context)[:, None], vectors, 1 + self.gate(context)[:, None]).relu_()
        rivals = self.rivals(torch.cat([hidden.max(1).values, context], 1))
        scores: Tensor = self.output(torch.relu(self.head(hidden) + rivals[:, None]))
        return scores.squeeze(2)
