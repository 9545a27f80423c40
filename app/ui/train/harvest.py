"""Brings drills and progress figures up to date with the library."""

import asyncio
from collections.abc import Callable

from app.browser.assets import AssetError
from app.browser.dom import Element, el, fill
from app.game.game import Game
from app.review import Review
from app.train.digest import digest_games, undigested
from app.train.repeats import Repeats
from app.ui.context import App
from app.ui.kit.icons import icon
from app.ui.kit.notices import toast
from app.ui.kit.words import counted
from app.ui.openings.data import opening_names
from app.ui.screen import Screen
from app.ui.train.due import show_due

_GAMES_AT_ONCE = 5


async def harvest(
    app: App, *, reviewed_only: bool = False, on_progress: Callable[[float], object] = lambda share: None
) -> None:
    profile = app.profile
    if not (games := undigested(profile, reviewed_only=reviewed_only)):
        return
    try:
        names = await opening_names()
    except AssetError as error:
        toast(str(error))
        return
    for start in range(0, len(games), _GAMES_AT_ONCE):
        on_progress(start / len(games))
        digest_games(profile, games[start : start + _GAMES_AT_ONCE], names)
        await asyncio.sleep(0)
    show_due(app)


class DrillLink:
    """On the Review screen: once the review is whole, the way on to the game's drills."""

    def __init__(self, screen: Screen, game: Game) -> None:
        self._screen = screen
        self._game = game
        self._has_begun = False
        self.element: Element = el("div.drill-link")

    def show(self, review: Review) -> None:
        if review.is_complete and not self._has_begun:
            self._has_begun = True
            self._screen.run(self._offer())

    async def _offer(self) -> None:
        app, id = self._screen.app, self._game.id
        await harvest(app, reviewed_only=True)
        if drills := Repeats(app.profile).of_game(id):
            label = f"Drill {counted(len(drills), 'mistake')}"
            fill(self.element, el("a.button.primary", icon("puzzles"), label, href=f"#puzzles/game/{id}"))
