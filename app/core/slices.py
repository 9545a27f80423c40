"""Long loops that leave the page responsive."""

import asyncio
import time
from collections.abc import AsyncIterable, AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")
_SLICE_SECONDS = 0.04


async def in_slices(items: Iterable[T] | AsyncIterable[T]) -> AsyncIterator[tuple[T, bool]]:
    """Each item, and whether the page gets its turn after it, which is the moment to draw progress."""
    deadline = time.monotonic() + _SLICE_SECONDS
    async for item in items if isinstance(items, AsyncIterable) else _one_by_one(items):
        is_last_of_slice = time.monotonic() > deadline
        yield item, is_last_of_slice
        if is_last_of_slice:
            await asyncio.sleep(0)
            deadline = time.monotonic() + _SLICE_SECONDS


async def _one_by_one(items: Iterable[T]) -> AsyncIterator[T]:
    for item in items:
        yield item
