"""The part of the page's address after "#"."""

from app.browser.dom import window


def current_address() -> str:
    return str(window.location.hash).removeprefix("#")


def push_address(address: str) -> None:
    """Add a step to the history, unless this is the address already."""
    if address != current_address():
        window.history.pushState(None, "", f"#{address}")


def replace_address(address: str) -> None:
    """Change what a reload would open, without leaving the screen."""
    window.history.replaceState(None, "", f"#{address}")


def take_query() -> str:
    """What follows "?", which is removed from the address: a sign-in comes back with its code there."""
    query = str(window.location.search).removeprefix("?")
    window.history.replaceState(None, "", window.location.pathname + window.location.hash)
    return query


def page_address() -> str | None:
    """Without query and fragment. None for a file, to which no site can send anyone back."""
    location = window.location
    return None if location.protocol == "file:" else str(location.origin + location.pathname)
