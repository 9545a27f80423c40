"""Seeded random actions across all screens."""

import random
from collections import Counter, deque

import chess
from playwright.sync_api import Browser

from app.ui.routes import ROUTES, TABS
from tools.driver import Driver, Saves
from tools.samples import random_game

_KEYS = ("ArrowLeft", "ArrowRight", "Home", "End", "Escape", "Enter", "Tab", "f", "b", "u", "i", "j", "?")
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
_STATE = """() => ({
    screen: document.title.split(" ·")[0],
    hasBoard: Boolean(document.querySelector("#board[data-fen]") && !document.querySelector("dialog[open]")),
    games: Object.fromEntries(Object.entries(localStorage)
        .filter(([key]) => key.startsWith("kibitz:game:"))
        .map(([key, text]) => [key, text.includes('"plies"')])),
})"""


def _act(driver: Driver, rng: random.Random, *, has_board: bool) -> str:
    page, roll = driver.page, rng.random()
    if roll < 0.01:
        driver.reload()
        return "reload"
    if roll < 0.07:
        tab = rng.choice([*TABS, "play", "profile"])
        page.evaluate("tab => { location.hash = tab; }", tab)
        return f"go to {tab}"
    if roll < 0.15:
        page.keyboard.press(key := rng.choice(_KEYS))
        return f"press {key}"
    if roll < 0.5 and has_board:
        moves = [move.uci() for move in driver.position().legal_moves if rng.random() < 0.9]
        move = rng.choice(moves) if moves else "".join(rng.choices(chess.SQUARE_NAMES, k=2))
        rng.choice((driver.click, driver.drag))(move[:2], move[2:4])
        return f"move {move}"
    control = page.evaluate(_PICK, rng.random())
    if control is None:
        return "wait"
    if control["kind"] == "text":
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(rng.choice(_TEXTS))
        page.keyboard.press("Enter")
    elif control["kind"] == "SELECT":
        page.keyboard.press(rng.choice(("ArrowUp", "ArrowDown")))
    else:
        page.mouse.click(control["x"], control["y"])
    return f"use {control['name']}"


def run(browser: Browser, count: int, seed: int) -> list[str]:
    rng = random.Random(seed)
    saves = Saves(*(random_game(plies, plies) for plies in (6, 12, 20, 2)))
    driver = Driver.in_new_context(browser, saves=saves).open()
    driver.page.on("filechooser", lambda _: None)
    faults: list[str] = []
    recent: deque[str] = deque(maxlen=6)
    screens: Counter[str] = Counter()
    reloads, state = 0, driver.page.evaluate(_STATE)
    for number in range(count):
        recent.append(_act(driver, rng, has_board=state["hasBoard"]))
        reloads += recent[-1] == "reload"
        screens[state["screen"]] += 1
        before, state = state, driver.page.evaluate(_STATE)
        gone = [key for key, has_moves in before["games"].items() if has_moves and key not in state["games"]]
        if gone and not any(action.startswith("use Delete") for action in list(recent)[-3:]):
            driver.faults.append(f"lost {gone}")
        faults += [f"action {number}, after {list(recent)}: {fault}" for fault in driver.faults]
        driver.faults.clear()
    store = driver.saves().store
    for id in store.profile_names():
        library = store.profile(id).library
        faults += [f"game {game} does not open" for game in library.ids() if library.load(game) is None]
    faults += [f"{key} was set aside" for key in store.records.keys("damaged:")]
    driver.page.context.close()
    print(
        f"{count:,} random actions with {reloads} reloads, seed {seed}: {len(faults)} errors or lost games."
    )
    print("  By screen: " + ", ".join(f"{name} {actions}" for name, actions in screens.most_common()))
    if unseen := {route.title for route in ROUTES.values()} - set(screens):
        print(f"  Not reached: {', '.join(sorted(unseen))}")
    print("  Method: real clicks, drags, keys and text; the library is compared after each action.")
    return faults
