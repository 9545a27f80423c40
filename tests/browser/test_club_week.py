"""A club player's jobs, and a teacher's: each on a phone and a desktop, with a reload halfway."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import faults_of
from tools.driver import DESKTOP, PHONE

both_sizes = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


def pick(app, item):
    """By the keyboard, as a click this quick would count as a double tap."""
    app.button("Menu").first.press("Enter")
    app.button(item).press("Enter")


def type_in(app, item, text):
    pick(app, item)
    app.page.get_by_role("textbox", name="Moves").fill(text)
    app.page.keyboard.press("Enter")


@both_sizes
def test_enter_a_score_sheet(visit, size):
    app = visit("analyse", **size)
    page = app.page
    type_in(app, "Type moves", "1. e4 c5 2. Sf3 e6 3. d4 cd 4. Sd5: Sf6")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("no white knight can go to d5")
    faults = faults_of(app, "sheet-typing", ["light"])
    page.get_by_role("textbox", name="Moves").fill("Sd4: Sf6 Le2 Le7 0-0")
    page.keyboard.press("Enter")
    expect(app.moves).to_have_count(11)
    app.reload().moves.nth(3).click()
    type_in(app, "Replace move", "d6")
    expect(page.locator("#toasts")).to_contain_text("until 5… Be7")
    app.button("Undo").press("Enter")
    app.moves.nth(8).click()
    type_in(app, "Insert moves", "Sc3 d6")
    pick(app, "Comment")
    page.get_by_role("radio", name="⩲").check()
    faults += faults_of(app, "sheet-comment", ["dark"])
    app.button("Save").press("Enter")
    expect(app.moves.nth(9)).to_have_text("d6 ⩲")
    expect(app.moves).to_have_count(13)

    pick(app, "Save")
    for label, text in {"White’s name": "Ann", "Black’s name": "Ben", "Black’s rating": "1900"}.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("radio", name="Black").check()
    page.get_by_role("radio", name="0–1").check()
    faults += faults_of(app, "sheet-details", ["light"])
    app.button("Save").press("Enter")
    expect(page.get_by_role("heading", name="Ann – Ben")).to_be_visible()
    app.go("Games")
    pick(app, "Details")
    page.get_by_label("Event").fill("<b>Club</b> night")
    page.keyboard.press("Enter")
    expect(page.locator(".game-row")).to_contain_text("<b>Club</b> night")
    expect(app.reload().page.locator(".game-row")).to_contain_text("Ann – Ben (1900)")
    assert not faults, "\n".join(faults)
