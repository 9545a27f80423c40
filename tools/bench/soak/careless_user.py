"""Someone who clicks, drags and types at random in one tab."""

import random
from collections import deque

import chess

from app.ui.routes import TABS
from tools.driver import Driver

_ADDRESSES = (*TABS, "play", "lesson", "lesson/tactics", "rehearse", "run", "editor", "friend", "lichess")
_KEYS = ("ArrowLeft", "ArrowRight", "ArrowDown", "Home", "End", "Escape", "Enter", "Tab", *"fbuijhne?")
_TEXTS = (
    "e4",
    "Nf3",
    "",
    "7",
    "-1",
    "<img src=x onerror=alert(1)>",
    "1. e4 e5 2. Qh5 Ke7 3. Qxe5#",
    "♞" * 300,
)

# Gives one control that a person could use now. Links to other sites and server addresses are left
# alone, so that nothing is ever aimed outside the machine.
_PICK = """share => {
    const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document.querySelector("main");
    const usable = (element) => element.checkVisibility() && !element.matches(":disabled, [type=file]")
        && !/STUN|TURN/.test(element.labels?.[0]?.textContent ?? "");
    const selector = "button:not([data-ply]), a[href^='#'], input, select, textarea:not([readonly]), summary";
    const moves = [...scope.querySelectorAll("[data-ply]")];
    const all = [...scope.querySelectorAll(selector), ...moves.slice(-1), ...moves.slice(0, 1),
                 ...document.querySelectorAll("#toasts button")].filter(usable);
    const element = all[Math.floor(share * all.length)];
    if (!element) return null;
    element.scrollIntoView({block: "nearest"});
    const box = element.getBoundingClientRect();
    const types = element.matches("textarea, input:not([type=radio], [type=checkbox], [type=range])");
    if (types || element.matches("select")) element.focus();
    return {
        name: (element.ariaLabel || element.labels?.[0]?.textContent || element.textContent).slice(0, 40),
        kind: types ? "text" : element.tagName, x: box.x + box.width / 2, y: box.y + box.height / 2,
    };
}"""
_LEAVE_SERVER_FIELD = """() => {
    const field = document.activeElement;
    if (/STUN|TURN/.test(field.labels?.[0]?.textContent ?? "")) field.blur();
}"""
# Read in one go, since the board may be gone a moment later. A person's pointer would go there anyway.
_BOARD = """() => {
    const board = document.querySelector("#board[data-fen]");
    if (!board || document.querySelector("dialog[open]")) return null;
    board.scrollIntoView({block: "nearest"});
    const centres = [...board.querySelectorAll("[data-square]")].map((square) => {
        const box = square.getBoundingClientRect();
        return [square.dataset.square, [box.x + box.width / 2, box.y + box.height / 2]];
    });
    return {fen: board.dataset.fen, centres: Object.fromEntries(centres)};
}"""
_STATE = """() => ({
    screen: document.title.split(" ·")[0],
    games: Object.fromEntries(Object.entries(localStorage)
        .filter(([key]) => key.startsWith("kibitz:game:"))
        .map(([key, text]) => [key, text.includes('"plies"')])),
})"""
_NOT_IN_THE_DATABASE = """keys => new Promise((resolve) => {
    const opening = indexedDB.open("kibitz");
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = () => resolve(keys);
    opening.onsuccess = () => {
        const all = opening.result.transaction("texts").objectStore("texts").getAllKeys();
        all.onsuccess = () => resolve(keys.filter((key) => !all.result.includes(key.replace("kibitz:", ""))));
        opening.result.close();
    };
})"""


class CarelessUser:
    def __init__(self, driver: Driver, rng: random.Random) -> None:
        self.driver = driver
        self.recent: deque[str] = deque(maxlen=6)
        self._rng = rng
        self._haunt: tuple[str, str] | None = None  # a screen's title and its address
        self._state = driver.page.evaluate(_STATE)
        driver.page.on("filechooser", lambda _: None)

    @property
    def screen(self) -> str:
        return str(self._state["screen"])

    def keep_returning(self, is_wanted: bool) -> None:
        """Whether to come back soon to the present screen, whenever an action leads away."""
        self._haunt = (self.screen, self.driver.page.evaluate("location.hash")) if is_wanted else None

    def act(self) -> None:
        if self._haunt and self.screen != self._haunt[0] and self._rng.random() < 0.5:
            self.note(_go(self.driver, self._haunt[1]))
        else:
            self.note(_act(self.driver, self._rng))

    def note(self, action: str) -> None:
        """Record what was just done. It is a fault if a game went that nobody deleted."""
        self.recent.append(action)
        before, self._state = self._state["games"], self.driver.page.evaluate(_STATE)
        gone = [key for key, has_moves in before.items() if has_moves and key not in self._state["games"]]
        gone = gone and self.driver.page.evaluate(_NOT_IN_THE_DATABASE, gone)
        if gone and not any(action.startswith("use Delete") for action in list(self.recent)[-3:]):
            self.driver.faults.append(f"lost {gone}")


def _go(driver: Driver, address: str) -> str:
    driver.page.evaluate("address => { location.hash = address; }", address)
    return f"go to {address}"


def _move(driver: Driver, rng: random.Random, fen: str, centres: dict[str, list[float]]) -> str:
    moves = [move.uci() for move in chess.Board(fen).legal_moves if rng.random() < 0.9]
    move = rng.choice(moves) if moves else "".join(rng.choices(chess.SQUARE_NAMES, k=2))
    mouse, (x, y), (to_x, to_y) = driver.page.mouse, centres[move[:2]], centres[move[2:4]]
    if rng.random() < 0.5:
        mouse.click(x, y)
        mouse.click(to_x, to_y)
    else:
        mouse.move(x, y)
        mouse.down()
        mouse.move(to_x, to_y, steps=3)
        mouse.up()
    return f"move {move}"


def _act(driver: Driver, rng: random.Random) -> str:
    page, roll = driver.page, rng.random()
    if roll < 0.01:
        driver.reload()
        return "reload"
    if roll < 0.07:
        return _go(driver, rng.choice(_ADDRESSES))
    if roll < 0.15:
        page.evaluate(_LEAVE_SERVER_FIELD)
        page.keyboard.press(key := rng.choice(_KEYS))
        return f"press {key}"
    if roll < 0.5 and (board := page.evaluate(_BOARD)):
        return _move(driver, rng, board["fen"], board["centres"])
    control = page.evaluate(_PICK, rng.random())
    if control is None:
        return _go(driver, rng.choice(_ADDRESSES))
    if control["kind"] == "text":
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(rng.choice(_TEXTS))
        page.keyboard.press("Enter")
    elif control["kind"] == "SELECT":
        page.keyboard.press(rng.choice(("ArrowUp", "ArrowDown")))
    else:
        page.mouse.click(control["x"], control["y"])
    return f"use {control['name']}"
