"""The frame around the screens: it follows the address, and passes on the keys."""

import asyncio
import importlib

from app.browser.address import current_address, push_address, replace_address, take_query
from app.browser.dom import Event, document, el, fill, listen, release, set_attribute, window
from app.core import tasks
from app.drawing.sprite import install_sprite, use_piece_set
from app.library.identity import Identity
from app.ui import routes
from app.ui.context import App
from app.ui.dialogs.shortcuts import GLOBAL_KEYS
from app.ui.kit.dialogs import close_dialogs
from app.ui.kit.notices import notice_regions, withdraw
from app.ui.screen import AnyScreen
from app.ui.shell.arrivals import accept_arrivals
from app.ui.shell.bar import Bar
from app.ui.shell.double_taps import guard_against_double_taps
from app.ui.shell.news import report_news
from app.ui.shell.safekeeping import look_after_storage


class Shell:
    def __init__(self, app: App) -> None:
        self._app = app
        self._screen: AnyScreen | None = None
        self._opening: asyncio.Task[object] | None = None
        self._main = document.getElementById("screen")
        install_sprite()
        document.body.append(*notice_regions())
        self._bar = Bar(app)
        self._apply_settings()
        report_news(app)
        accept_arrivals(app)
        guard_against_double_taps()
        app.settings_changed.connect(self._apply_settings)
        app.screen_wanted.connect(self._go)
        app.fair_play.changed.connect(self._enforce_fair_play)
        listen(window, "hashchange", self._follow)
        listen(window, "keydown", self._key)

    def open_first(self) -> asyncio.Task[object]:
        route = routes.Lichess(answer=take_query()) if "state=" in window.location.search else None
        if route:
            replace_address(route.address)
        opening = self.open(route)
        opening.add_done_callback(lambda _: tasks.spawn(look_after_storage(self._app)))
        return opening

    def open(self, route: routes.Route | None = None) -> asyncio.Task[object]:
        """Show a screen, by default the one that the address names."""
        if self._opening:
            self._opening.cancel()
        if self._screen:
            close_dialogs()
            self._screen.scope.close()
            release(self._main)
            # It stays in view until the next is built, and without its listeners a form would submit itself.
            set_attribute(self._main, "inert", True)
            self._screen = None
        set_attribute(self._main, "aria-busy", True)
        # A new game takes the old one's place within the same event, so no move can fall between the two.
        is_new_game = isinstance(route, routes.Play) and route.game is not None
        self._opening = tasks.spawn(
            self._show(route or routes.parse_address(current_address())), at_once=is_new_game
        )
        return self._opening

    def _follow(self, event: Event) -> None:
        # The event comes late: the old screen may have written its own address over the new one.
        replace_address(event.newURL.partition("#")[2])
        self.open()

    async def _show(self, route: routes.Route) -> None:
        route = await self._redirected(route)
        if route.has_help and (id := await self._app.fair_play.barring(self._app.library, *route.shows)):
            route = routes.NoHelp(id, route)
        # The board does not wait for years of training to be read.
        await self._app.profile.load(*(Identity.DOCUMENTS if isinstance(route, routes.Play) else ()))
        module, _, class_name = route.screen.partition(":")
        screen_class: type[AnyScreen] = getattr(
            importlib.import_module(f"app.ui.screens.{module}"), class_name
        )
        self._app.route = route
        withdraw(route.name)
        self._screen = screen = screen_class(self._app, route)
        content = await screen.build()
        fill(self._main, None if content.querySelector("h1") else el("h1.unseen", route.title), content)
        for name in ("aria-busy", "inert"):
            set_attribute(self._main, name, None)
        document.title = f"{route.title} · Kibitz"
        set_attribute(document.documentElement, "data-screen", route.name)
        self._bar.mark(route.tab)
        window.scrollTo(0, 0)
        screen.entered.emit()

    async def _redirected(self, route: routes.Route) -> routes.Route:
        names_a_game = isinstance(route, routes.Play | routes.Review | routes.Analyse) and route.id
        game = await self._app.library.summary(names_a_game) if names_a_game else None
        if game and (home := routes.home_of(route, game)) is not route:
            replace_address(home.address)
            return home
        return route

    def _enforce_fair_play(self) -> None:
        if self._app.fair_play.live_game and (self._screen is None or self._screen.route.has_help):
            self.open()

    def _go(self, route: routes.Route) -> None:
        push_address(route.address)
        self.open(route)

    def _apply_settings(self) -> None:
        settings, root = self._app.settings, document.documentElement
        set_attribute(root, "data-scheme", settings.color_scheme)
        set_attribute(root, "data-board-theme", settings.board_theme)
        set_attribute(root, "data-still", not settings.animation)
        set_attribute(root, "data-no-coordinates", not settings.coordinates)
        set_attribute(root, "data-no-scores", not settings.scores)
        use_piece_set(settings.piece_set)

    def _key(self, event: Event) -> None:
        if event.defaultPrevented or event.ctrlKey or event.metaKey or event.altKey or self._screen is None:
            return
        typing = document.activeElement.matches("input:not([type=checkbox]), textarea, select")
        if typing or document.querySelector("dialog[open]"):
            return
        key = getattr(event, "key", "")  # autofill sends key events with no key
        if action := self._screen.keys.get(key) or GLOBAL_KEYS.get(key):
            event.preventDefault()
            tasks.call(action)
