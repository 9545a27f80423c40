"""Data that ships with the app and is loaded on first use."""

from collections.abc import Awaitable, Callable

# Takes a payload's name, and raises `AssetError`.
LoadAsset = Callable[[str], Awaitable[bytes]]


class AssetError(Exception):
    """The message is a sentence for the user."""
