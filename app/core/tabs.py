"""The other tabs of this browser. A lock ends with its page, however that ends."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from app.core.signals import Signal


class Tabs(Protocol):
    def hold(self, name: str) -> Callable[[], None]:
        """Gives the function that lets go. Any number may hold one name."""

    async def is_held(self, name: str) -> bool: ...

    def alone(self, name: str) -> AbstractAsyncContextManager[object]:
        """Waits until no other has this name."""

    def listen(self, topic: str, listener: Callable[[str], object]) -> Callable[[], None]:
        """Gives the function that stops."""

    def tell(self, topic: str, text: str) -> None:
        """All who listen hear it a moment later, in this tab too."""


class OneBrowser:
    """For tests and tools."""

    def __init__(self) -> None:
        self.held: list[str] = []
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._topics: dict[str, Signal[[str]]] = defaultdict(Signal)

    def hold(self, name: str) -> Callable[[], None]:
        self.held.append(name)
        return lambda: self.held.remove(name)

    async def is_held(self, name: str) -> bool:
        return name in self.held

    def alone(self, name: str) -> AbstractAsyncContextManager[object]:
        return self._locks[name]

    def listen(self, topic: str, listener: Callable[[str], object]) -> Callable[[], None]:
        return self._topics[topic].connect(listener)

    def tell(self, topic: str, text: str) -> None:
        asyncio.get_running_loop().call_soon(self._topics[topic].emit, text)
