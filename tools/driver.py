"""Uses the app as a person does, for browser tests and benchmarks."""

import json
import random
import re
import time
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlsplit

import chess
from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, Request, expect

from app.game.game import Game
from app.store.backend import MemoryBackend
from app.store.profiles import Store
from app.store.records import Records
from app.ui.routes import GOALS
from tools.paths import ROOT

FILE_URL = (ROOT / "index.html").as_uri()
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LANDSCAPE = {**PHONE, "viewport": {"width": 740, "height": 360}}
# With this permission Chromium names its addresses outright, and sends no mDNS announcement to the network.
NO_MDNS: dict[str, Any] = {"permissions": ["microphone"]}
PEER_FLAGS = ("--allow-loopback-in-peer-connection",)  # two pages can then meet on a machine with no network
PATIENCE_MS = 60_000  # only a failure waits this long

_QUEUED_TASKS = """new Promise((resolve) => {
    const channel = new MessageChannel();
    const settle = () => (document.querySelector("main[aria-busy]") ? setTimeout(settle, 10) : resolve());
    channel.port1.onmessage = () => setTimeout(settle);
    channel.port2.postMessage(null);
})"""
_FILE_TRANSFER = """([name, text, size]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text, new Uint8Array(size)], name));
    return transfer;
}"""
_BLANK = '<link rel="icon" href="data:,">'

# A typed move is handled wholly inside its key event, so the event's duration is the whole cost.
_TIME_MOVES = """async moves => {
    const box = document.querySelector(".move-entry"), times = [];
    for (const move of moves) {
        box.value = move;
        const start = performance.now();
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        times.push(performance.now() - start);
        await new Promise(requestAnimationFrame);
    }
    return times;
}"""


class Saves:
    """Storage to start a page with, written by the app's own store. The last game is the current one."""

    def __init__(self, *games: Game, items: Mapping[str, str] | None = None) -> None:
        self.items = dict(items or {})
        self.store = Store(Records(MemoryBackend(self.items)), time.time, random.Random(0))
        self.profile = self.store.last_profile()
        for game in games:
            self.profile.games.save(game)
        if games:
            self.profile.document("session").set("game", games[-1].id)


class Driver:
    """One tab. `faults` gathers console errors, uncaught exceptions and requests that leave the page."""

    def __init__(self, page: Page, base: str = FILE_URL) -> None:
        self.page = page
        self.base = base
        self.faults: list[str] = []
        self.allowed_hosts: Collection[str] = ()  # those of stand-ins, whose refusals are no fault either
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.faults.append(f"uncaught: {error}"))
        page.on("request", self._requested)

    @classmethod
    def in_new_context(
        cls, browser: Browser, base: str = FILE_URL, saves: Saves | None = None, **options: Any
    ) -> "Driver":
        context = browser.new_context(**{**DESKTOP, **options})
        page = context.new_page()
        if saves:
            # From a page of its own: on file://, Chromium can lose what a script stores before a page loads.
            page.route(base, lambda route: route.fulfill(body=_BLANK, content_type="text/html"), times=1)
            page.goto(base)
            page.evaluate(
                "items => { Object.assign(localStorage, JSON.parse(items)); }", json.dumps(saves.items)
            )
            page.goto("about:blank")
        return cls(page, base)

    def _logged(self, message: ConsoleMessage) -> None:
        if message.type == "error" and urlsplit(message.location["url"]).hostname not in self.allowed_hosts:
            self.faults.append(f"console: {message.text}")

    def _requested(self, request: Request) -> None:
        address = urlsplit(request.url)
        if address.hostname in self.allowed_hosts:
            return
        if address.scheme not in ("blob", "data") and address[:2] != urlsplit(self.base)[:2]:
            self.faults.append(f"outside request: {request.url}")

    def claim_cores(self, count: int) -> None:
        """What the page is told from its next load on. It settles the number of analysts."""
        self.page.add_init_script(
            f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {count}}})"
        )

    def open(self, address: str = "") -> "Driver":
        self.page.goto(f"{self.base}#{address}" if address else self.base)
        return self.wait_until_ready()

    def reload(self) -> "Driver":
        self.page.reload()
        return self.wait_until_ready()

    def wait_until_ready(self) -> "Driver":
        self.page.locator("html[data-ready], #boot-progress[hidden]").first.wait_for(state="attached")
        if self.page.locator("html[data-ready]").count() == 0:
            raise RuntimeError(f"{self.page.locator('#boot').inner_text()} {self.faults}")
        self.page.evaluate(_QUEUED_TASKS)
        return self

    def saves(self) -> Saves:
        """A copy of what the page has stored."""
        return Saves(items=self.page.evaluate("({...localStorage})"))

    def button(self, name: str) -> Locator:
        """The button of this name, in the open dialog if there is one."""
        self.page.evaluate(_QUEUED_TASKS)  # the last click may be about to open one
        dialogs = self.page.locator("dialog[open]")
        scope = dialogs.last if dialogs.count() else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def choose(self, item: str) -> None:
        """From the screen's menu."""
        self.button("Menu").click()
        self.button(item).click()

    def switch_help(self, kind: str) -> None:
        """Turn Coach, Evaluation or Insights on or off, in a game."""
        self.button("More help").click()
        self.page.get_by_role("checkbox", name=kind).click()
        self.page.keyboard.press("Escape")

    def go(self, name: str) -> None:
        """To a goal of the bar, or to one of its sections, such as Settings."""
        goal = next(goal for goal, sections in GOALS.items() if name.lower() in (goal, *sections))
        self._follow("Main", goal.capitalize())
        if name.lower() != goal:
            self._follow("Sections", name)

    def _follow(self, navigation: str, link: str) -> None:
        self.page.get_by_role("navigation", name=navigation).get_by_role(
            "link", name=re.compile(f"^{link}")
        ).click()
        self.page.evaluate(_QUEUED_TASKS)

    @property
    def status(self) -> Locator:
        return self.page.locator("#status")

    @property
    def moves(self) -> Locator:
        return self.page.locator("[data-ply]")

    def position(self) -> chess.Board:
        return chess.Board(self.page.locator("#board").get_attribute("data-fen"))

    def square(self, name: str) -> Locator:
        return self.page.locator(f'#board [data-square="{name}"]')

    def centre(self, name: str) -> tuple[float, float]:
        x, y = self.square(name).evaluate(
            """square => {
                square.scrollIntoView({block: "nearest"});
                const box = square.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }"""
        )
        return x, y

    def click(self, *squares: str) -> None:
        for name in squares:
            self.page.mouse.click(*self.centre(name))

    def drag(self, start: str, end: str) -> None:
        self.page.mouse.move(*self.centre(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(end), steps=3)
        self.page.mouse.up()

    def drop_file(self, name: str, *, text: str = "", size: int = 0) -> None:
        """Drop a file on the page. It holds `text`, then `size` zero bytes."""
        event = {"dataTransfer": self.page.evaluate_handle(_FILE_TRANSFER, [name, text, size])}
        self.page.dispatch_event("#bar", "dragover", event)
        expect(self.page.locator("html[data-dropping]")).to_have_count(1)
        self.page.dispatch_event("#bar", "drop", event)

    def time_moves(self, moves: list[str]) -> list[float]:
        """Type moves, and give the milliseconds that each took to be played, saved and drawn."""
        return list(self.page.evaluate(_TIME_MOVES, moves))

    def play(self, moves: str, *, drag: bool = False) -> None:
        """Make moves, given in SAN, on the board."""
        for san in moves.split():
            move = self.position().parse_san(san)
            (self.drag if drag else self.click)(move.uci()[:2], move.uci()[2:4])
            if move.promotion:
                self.page.get_by_role("button", name=chess.piece_name(move.promotion).capitalize()).click()
