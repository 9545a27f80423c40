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
