"""Keeps a game with a friend on its own screen, which has no hint, evaluation or undo."""

from app.store.library import Library

_OTHER_SCREENS = ("play", "review", "analyse")
# Each kind of game keeps its record under the name of its screen.
_OWN_SCREENS = ("live", "link")


def redirect(name: str, argument: str, library: Library) -> str | None:
    """The address to open in place of this one, if any."""
    game = library.summary(argument.partition("/")[0]) if name in _OTHER_SCREENS and argument else None
    if game is None or not (game.white.remote or game.black.remote):
        return None
    own = next((screen for screen in _OWN_SCREENS if screen in game.extras), None)
    if game.result is None:
        return own and f"{own}/{game.id}"
    return f"{own or 'review'}/{game.id}" if name == "play" else None
