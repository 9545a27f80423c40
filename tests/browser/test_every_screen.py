"""Walks through every screen and the main dialogs, at each size."""

import pytest
from playwright.sync_api import expect

from app.game.game import Player
from app.ui.routes import ROUTES, parse_address
from tests.browser.inspection import faults_of
from tests.games import EASY, game_after
from tools.driver import DESKTOP, LANDSCAPE, PHONE, Saves

SIZES = {"desktop": DESKTOP, "phone": PHONE, "landscape": LANDSCAPE}
ME = Player("White", profile="main")
LOST = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#"

# An address, something that shows once it has loaded, and the buttons whose dialogs to look at.
TOUR = [
    ("play", ".opening-label:not(:empty)", ["New game", "More help", "Menu", "Menu > Export", "Resign"]),
    ("review/lost/7", ".review-progress[hidden]", ["Menu > Report"]),
    ("analyse/lost/8", ".line-score:not(:empty)", ["Menu > Import"]),
    ("editor", "#board", []),
    ("openings", "tbody .result-bar", []),
    ("learn/pieces", ".chapters", []),
    ("lesson/tactics", "#board[data-fen]", []),
    ("repertoire", ".prepared li", []),
    ("rehearse", ".page", []),
    ("prepare", ".page form", []),
    ("puzzles", "#board[data-fen]", ["Menu > History", "Menu > Import puzzles"]),
    ("run", "#board[data-fen]", []),
    ("today", ".plan-items", []),
    ("progress", ".page", []),
    ("friend", ".page", []),
    ("lichess", ".page", []),
    ("games", ".game-count", []),
    ("import", ".page", []),
    ("profile", ".page", []),
    ("settings", ".page", ["Keyboard shortcuts"]),
    ("about", ".page", []),
]


def test_the_tour_covers_every_screen():
    elsewhere = [
        "live",
        "link",
        "lichess-game",
        "watch",
        "no-help",
    ]  # the tests of each feature inspect these
    toured = {parse_address(address).screen for address, *_ in TOUR} | {
        ROUTES[name].screen for name in elsewhere
    }
    assert toured == {route.screen for route in ROUTES.values()}


@pytest.mark.parametrize("size", SIZES)
def test_every_screen_fits_and_is_accessible(visit, size):
    lost = game_after(LOST, id="lost", white=ME, black=EASY)
    running = game_after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", white=ME, black=EASY)
    app = visit(saves=Saves(lost, running), reduced_motion="reduce", **SIZES[size])
    schemes = {"desktop": ["light", "dark"], "phone": ["dark"], "landscape": ["light"]}[size]
    faults = []
    for address, loaded, buttons in TOUR:
        app.page.evaluate("address => { location.hash = address; }", address)
        expect(app.page).to_have_title(f"{parse_address(address).title} · Kibitz")
        expect(app.page.locator(loaded).first).to_be_attached()
        faults += faults_of(app, address, schemes)
        for name in buttons:
            for step in name.split(" > "):
                app.button(step).press("Enter") if size == "desktop" else app.button(step).tap()
            expect(app.page.get_by_role("dialog")).to_be_visible()
            faults += faults_of(app, f"{address} {step}", schemes)
            app.page.keyboard.press("Escape")
    assert not faults, "\n".join(faults)
