"""The Games screen, profiles, backups, and storage that fails."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.game.game import Game, Player
from app.game.result import Reason, Result
from app.pgn import read_pgn
from tools.driver import Saves

MARKUP = "<img src=x onerror=console.error(1)>"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(`filler${count++}`, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); }
})"""


def game_of(id, moves, white="White", *, won=False):
    game = Game(id, time.time(), Player(white, profile="main"))
    for san in moves.split():
        game.record(game.board.parse_san(san))
    game.result = Result(True, Reason.RESIGNATION) if won else None
    return game


def download_with(app, button):
    with app.page.expect_download() as download:
        app.button(button).click()
    return Path(download.value.path())


def type_name(app, name):
    app.page.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)
    app.page.keyboard.press("Enter")


def test_games_are_named_found_deleted_brought_back_and_resumed(visit):
    app = visit(
        saves=Saves(game_of("a", "d4 d5", "Ann"), game_of("b", "c4", won=True), game_of("c", "e4 e5"))
    )
    page, rows = app.page, app.page.locator(".game-row")
    app.choose("Save as")
    page.get_by_role("dialog").get_by_label("White").fill(MARKUP)
    type_name(app, f"Final {MARKUP}")
    expect(page.locator(".player-name").last).to_have_text(MARKUP)

    app.go("Games")
    expect(rows).to_have_count(3)
    page.get_by_label("Search games").fill("final")
    expect(rows).to_have_count(1)
    app.choose("Rename")
    type_name(app, f"Final round {MARKUP}")
    expect(rows).to_contain_text(f"Final round {MARKUP}")
    app.choose("Delete")
    expect(rows).to_have_count(0)
    assert app.saves().profile.games.ids() == ["a", "b"]
    assert page.locator("img").count() == 0
    app.button("Undo").click()
    app.go("Profile")
    app.go("Games")
    expect(page.get_by_label("Search games")).to_have_value("final")
    page.get_by_label("Search games").fill("")
    expect(rows).to_have_count(3)
    assert app.saves().profile.games.load("c").title == f"Final round {MARKUP}"

    page.get_by_label("Search games").fill("ann")
    page.get_by_role("link", name="Resume").click()
    expect(app.moves).to_have_text(["d4", "d5"])
    app.go("Games")
    page.get_by_label("Search games").fill("")
    rows.filter(has_text="resignation").get_by_role("button", name="Menu").click()
    app.button("Analyse").click()
    expect(app.moves).to_have_text(["c4"])
    page.go_back()
    page.get_by_role("link", name="Review").click()
    expect(page).to_have_title("Review · Kibitz")


def test_profiles_are_separate_and_a_backup_restores_a_deleted_one(visit):
    app = visit("profile", saves=Saves(game_of("a", "e4", won=True)))
    page, heading = app.page, app.page.get_by_role("heading", level=1)
    expect(page.locator(".profile-record dd")).to_have_text(["1", "1", "0", "0"])
    app.button("Add your name").click()
    type_name(app, "Ann")
    expect(heading).to_have_text("Ann")
    app.button("New profile").click()
    type_name(app, MARKUP)
    expect(heading).to_have_text(MARKUP)
    app.go("Games")
    expect(page.get_by_text("No games yet")).to_be_visible()

    app.go("Profile")
    backup = download_with(app, "Download backup")
    expect(page.get_by_text("Last backup")).to_be_visible()
    page.get_by_role("listitem", name="Ann").get_by_role("button", name="Delete profile").click()
    app.button("Delete").click()
    expect(page.locator(".profiles li")).to_have_count(1)
    assert app.saves().store.records.keys("game:") == []

    picker = page.locator("input[type=file]")
    picker.set_input_files({"name": "b.json", "mimeType": "text/plain", "buffer": backup.read_bytes()[:80]})
    expect(page.get_by_role("dialog")).to_contain_text("cut short")
    app.button("OK").click()
    picker.set_input_files(backup)
    expect(page.get_by_role("dialog", name="Restore this backup?")).to_contain_text("Ann, 1 game")
    app.button("Restore").click()
    expect(page.get_by_role("dialog", name="Backup restored")).to_contain_text("Games added: 1")
    app.button("OK").click()
    assert page.locator("img").count() == 0
    app.button("Switch").click()
    expect(heading).to_have_text("Ann")
    expect(page.locator(".profile-record dd")).to_have_text(["1", "1", "0", "0"])


def test_a_damaged_save_can_be_downloaded_and_the_reminder_postponed(visit):
    games = [game_of(str(number), "e4") for number in range(10)]
    app = visit("games", saves=Saves(*games, items={"kibitz:game:main:torn": "1:half a record"}))
    page = app.page
    expect(page.locator(".game-count")).to_have_text("10 games")
    page.get_by_text("1 damaged save set aside").click()
    assert download_with(app, "Download").read_text() == "1:half a record"

    app.button("Dismiss").click()
    app.button("Not now").click()
    app.go("Settings")
    page.get_by_role("heading", name="Look").wait_for()
    app.go("Games")
    expect(page.locator(".game-count")).to_have_text("10 games")
    expect(app.button("Download backup")).to_have_count(0)


def test_the_end_of_a_game_suggests_a_backup_which_restores_wherever_it_is_imported(visit):
    app = visit(saves=Saves(*(game_of(str(number), "f3 e5 g4") for number in range(10))))
    app.play("Qh4")
    backup = download_with(app, "Download backup")
    app.go("Games")
    app.button("Menu").first.click()
    app.button("Delete").dblclick(delay=100)  # another game's Review lies under the second half
    expect(app.page.locator(".game-count")).to_have_text("9 games")
    app.button("Import").click()
    app.page.locator("dialog input[type=file]").set_input_files(backup)
    app.page.get_by_role("dialog", name="Restore this backup?").wait_for()
    app.button("Restore").click()
    expect(app.page.get_by_role("dialog", name="Backup restored")).to_contain_text("Games added: 1")
    assert app.saves().profile.games.load("9").result.reason == Reason.CHECKMATE


@pytest.mark.parametrize("trouble", ["full", "blocks"])
def test_play_goes_on_without_storage_and_the_game_can_be_exported(new_tab, trouble):
    app = new_tab()
    if trouble == "blocks":
        app.page.add_init_script(BLOCK_STORAGE)
    app.open()
    if trouble == "full":
        app.page.evaluate(FILL_STORAGE)
    app.play("e4")
    app.page.locator(".toast").filter(has_text=trouble).get_by_role("button", name="Dismiss").click()
    app.page.get_by_role("alert").filter(has_text="Not saved").get_by_role("button").click()
    expect(app.moves).to_have_count(2)
    assert '"game:main:' in download_with(app, "Download backup").read_text()
    app.button("Export all games").click()
    expect(app.page.get_by_role("dialog", name="Export 1 game")).to_be_visible()
    (game,) = read_pgn(download_with(app, "Download PGN").read_bytes()).games
    assert game.end().board().fen() == app.position().fen()


def test_a_list_that_is_redrawn_by_itself_keeps_the_button_under_the_hand(visit):
    app = visit("games", saves=Saves(game_of("a", "d4 d5", "Ann"), game_of("b", "c4 c5", "Ben")))
    other = visit("games", beside=app)
    rows = app.page.locator(".game-row")
    expect(rows.filter(has_text="Ann")).to_contain_text("Queen's Pawn")
    menu = rows.filter(has_text="Ann").get_by_role("button", name="Menu").element_handle()
    menu.focus()
    other.page.locator(".game-row", has_text="Ann").get_by_role("button", name="Menu").click()
    other.button("Rename").click()
    type_name(other, "The final")
    expect(rows.filter(has_text="Ann")).to_contain_text("The final")
    assert menu.evaluate("menu => menu === document.activeElement")
    app.page.keyboard.press("Enter")
    app.button("Rename").press("Enter")
    expect(app.page.get_by_role("dialog").get_by_label("Name", exact=True)).to_have_value("The final")
