"""What stands in for a screen with help while a game on Lichess is going on."""

import asyncio

from app.browser.dom import Element, el
from app.ui import routes
from app.ui.kit.controls import empty_state
from app.ui.screen import Screen

_CHECK_SECONDS = 20
_REAL_TIME = (
    "Lichess forbids all help during a game. Until yours is over, the engines, hints, Insights, the explorer "
    "and your repertoire are off, in every tab."
)
_CORRESPONDENCE = (
    "Lichess forbids engine help in a game that is still going on. Open it here once it is over."
)


class NoHelpScreen(Screen[routes.NoHelp]):
    async def build(self) -> Element:
        self.scope.run(self._wait_for_the_end())
        self.scope.run(self._keep_asking())
        why = _REAL_TIME if self.app.fair_play.live_game else _CORRESPONDENCE
        back = el("a.button.primary", "Return to your game", href=routes.LichessGame(self.route.id).link)
        return el(
            "div.page", el("section.card", empty_state("flag", "You are playing on Lichess", why, back))
        )

    async def _keep_asking(self) -> None:
        """The game may have ended with no tab to see it."""
        while True:
            await self.app.opened.lichess.check_whether_over(self.route.id)
            await asyncio.sleep(_CHECK_SECONDS)

    async def _wait_for_the_end(self) -> None:
        while self.route.id in self.app.fair_play.ids:
            await asyncio.sleep(0.5)
        self.app.go(self.route.wanted)
