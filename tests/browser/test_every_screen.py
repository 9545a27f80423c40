"""Walks through every screen and the main dialogs, at each size."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.game.game import Player
from app.ui.routes import ROUTES, parse_address
from tests.games import EASY, game_after
from tools.driver import DESKTOP, LANDSCAPE, PHONE, Saves
from tools.paths import NODE_MODULES

SIZES = {"desktop": DESKTOP, "phone": PHONE, "landscape": LANDSCAPE}
ME = Player("White", profile="main")
LOST = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#"

# An address, something that shows once it has loaded, and the buttons whose dialogs to look at.
TOUR = [
    ("play", ".opening-label:not(:empty)", ["New game", "Export", "Resign"]),
    ("review/lost/7", ".review-progress[hidden]", ["Grades"]),
    ("analyse/lost/8", ".line-score:not(:empty)", ["Import"]),
    ("editor", "#board", []),
    ("openings", "tbody .result-bar", []),
    ("games", ".game-count", []),
    ("import", ".page", []),
    ("profile", ".page", []),
    ("settings", ".page", ["Keyboard shortcuts"]),
    ("about", ".page", []),
]

SERIOUS_VIOLATIONS = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html.slice(0, 150)}`))"""

# A control that sticks out sideways cannot be reached, unless it is in a row that scrolls.
STICKING_OUT = """width => {
    const scrolls = (box) => box && box !== document.body
        && (getComputedStyle(box).overflowX === "auto" || scrolls(box.parentElement));
    const controls = [...document.querySelectorAll("button, a, input, select, #board")].filter((control) => {
        const box = control.getBoundingClientRect();
        return box.width && (box.left < -1 || box.right > width + 1) && !scrolls(control.parentElement);
    });
    const page = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
    return [...page, ...controls.map((control) => control.outerHTML.slice(0, 150))];
}"""


def test_the_tour_covers_every_screen():
    toured = {ROUTES[parse_address(address)[0]].screen for address, *_ in TOUR}
    assert toured == {route.screen for route in ROUTES.values()}


def inspect(app, size, name):
    """KIBITZ_SCREENSHOTS names a folder to save each view in."""
    found = app.page.evaluate(STICKING_OUT, SIZES[size]["viewport"]["width"])
    for scheme in {"desktop": ["light", "dark"], "phone": ["dark"], "landscape": ["light"]}[size]:
        app.page.emulate_media(color_scheme=scheme)
        if size != "landscape":
            found += app.page.evaluate(SERIOUS_VIOLATIONS)
        if folder := os.environ.get("KIBITZ_SCREENSHOTS"):
            app.page.screenshot(path=Path(folder, f"{size}-{scheme}-{name.replace('/', '-')}.png"))
    return [f"{name}: {fault}" for fault in found]


@pytest.mark.parametrize("size", SIZES)
def test_every_screen_fits_and_is_accessible(visit, size):
    lost = game_after(LOST, id="lost", white=ME, black=EASY)
    running = game_after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", white=ME, black=EASY)
    app = visit(saves=Saves(lost, running), reduced_motion="reduce", **SIZES[size])
    app.page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8") + "; null")
    faults = []
    for address, loaded, buttons in TOUR:
        app.page.evaluate("address => { location.hash = address; }", address)
        expect(app.page).to_have_title(f"{ROUTES[parse_address(address)[0]].title} · Kibitz")
        expect(app.page.locator(loaded).first).to_be_attached()
        faults += inspect(app, size, address)
        for name in buttons:
            (app.button(name).click if size == "desktop" else app.button(name).tap)()
            expect(app.page.get_by_role("dialog")).to_be_visible()
            faults += inspect(app, size, f"{address} {name}")
            app.page.keyboard.press("Escape")
    assert not faults, "\n".join(faults)
