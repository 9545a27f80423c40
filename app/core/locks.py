"""Telling whether another tab is still at something. A lock ends with its page, however that ends."""

from collections.abc import Callable
from typing import Protocol


class Locks(Protocol):
    def hold(self, name: str) -> Callable[[], None]:
        """Gives the function that lets go. Any number may hold one name."""

    async def is_held(self, name: str) -> bool: ...


class MemoryLocks:
    """For tests and tools."""

    def __init__(self) -> None:
        self.held: list[str] = []

    def hold(self, name: str) -> Callable[[], None]:
        self.held.append(name)
        return lambda: self.held.remove(name)

    async def is_held(self, name: str) -> bool:
        return name in self.held
