"""The frame around the screens: it follows the address, and passes on the keys."""

import importlib

from app.browser import tasks
from app.browser.address import current_address, push_address, replace_address
from app.browser.dom import Event, document, el, fill, listen, release, set_attribute, window
from app.ui.bar import Bar
from app.ui.context import App
from app.ui.friend.redirect import redirect
from app.ui.kit.dialogs import close_dialogs
from app.ui.kit.icons import install_sprite, use_piece_set
from app.ui.kit.notices import notice_regions, toast
from app.ui.routes import ROUTES, parse_address
from app.ui.screen import Screen
from app.ui.shortcuts import GLOBAL_KEYS


class Shell:
    def __init__(self, app: App) -> None:
        self._app = app
        self._screen: Screen | None = None
        self._main = document.getElementById("screen")
        install_sprite()
        document.body.append(*notice_regions())
        self._bar = Bar(app)
        self._apply_settings()
        app.settings_changed.connect(self._apply_settings)
        app.screen_wanted.connect(self._go)
        app.engines.analyst.fell_back.connect(
            lambda: toast("Stockfish could not load, so the Kibitz engine stands in.", seconds=None)
        )
        listen(window, "hashchange", lambda _: self.open())
        listen(window, "keydown", self._key)

    def open(self, carry: object = None) -> None:
        """Show the screen that the address names."""
        name, argument = parse_address(current_address())
        if address := redirect(name, argument, self._app.profile.library):
            replace_address(address)
            name, argument = parse_address(address)
        route = ROUTES[name]
        module, _, class_name = route.screen.partition(":")
        screen_class: type[Screen] = getattr(importlib.import_module(f"app.ui.{module}"), class_name)
        if self._screen:
            close_dialogs()
            self._screen.leave()
            release(self._main)
        self._screen = screen = screen_class(self._app, argument, carry)
        content = screen.build()
        fill(self._main, None if content.querySelector("h1") else el("h1.unseen", route.title), content)
        document.title = f"{route.title} · Kibitz"
        self._bar.mark(route.tab)
        window.scrollTo(0, 0)

    def _go(self, address: str, carry: object) -> None:
        push_address(address)
        self.open(carry)

    def _apply_settings(self) -> None:
        settings, root = self._app.settings, document.documentElement
        set_attribute(root, "data-scheme", settings.color_scheme)
        set_attribute(root, "data-board-theme", settings.board_theme)
        set_attribute(root, "data-still", not settings.animation)
        set_attribute(root, "data-no-coordinates", not settings.coordinates)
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
