"""Work outlives the browser: the backup file, a cleared store, an interruption, the end of Python."""

import re

from playwright.sync_api import expect

from app.game.clock import TimeControl
from app.store.backup import read_backup
from tests.games import game_after
from tools.driver import Saves

# No test can use the system's picker, so it gives a file of the browser's own file system.
PICKER = """window.showSaveFilePicker = async () =>
    (await navigator.storage.getDirectory()).getFileHandle("kept.json", {create: true})"""
FILE_TEXT = "showSaveFilePicker().then((handle) => handle.getFile()).then((file) => file.text())"


def test_a_chosen_file_is_kept_current_and_restores_a_cleared_browser(new_tab, hosted):
    app = new_tab(base=hosted, saves=Saves(game_after("d4 d5")))
    app.page.add_init_script(PICKER)
    app.open("profile")
    page, part = app.page, app.page.locator(".backup-file")
    app.button("Choose a backup file").click()
    expect(part).to_contain_text(re.compile("“kept.json” is kept current. Last written: "))
    app.button("New profile").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Ben")
    page.keyboard.press("Enter")
    while len(read_backup(page.evaluate(FILE_TEXT)).visitors()) < 2:
        assert page.evaluate("performance.now()") < 60_000
        page.wait_for_timeout(200)

    page.evaluate("localStorage.clear()")
    app.reload()
    expect(page.locator(".toast")).to_contain_text("your recent games and your latest progress are gone")
    app.button("Dismiss").click()
    expect(part).to_contain_text("holds work that is not here")
    app.button("Restore it").click()
    app.button("Restore").click()
    expect(page.get_by_role("dialog", name="Backup restored")).to_contain_text("Games added: 1")
    expect(part).to_contain_text("is kept current")


def test_what_has_grown_moves_to_the_database_and_is_there_after_a_reload(visit):
    saves = Saves(*(game_after("e4", id=f"g{number}") for number in range(130)), game_after("f3 e5 g4"))
    saves.profile.document("puzzle-history").update({str(n**3): [n, 1500, "solved"] for n in range(1500)})
    saves.profile.document("rated-games").update({str(n**3): [n, 1500, n % 2] for n in range(1500)})
    app = visit(saves=saves)
    app.page.wait_for_function(
        "() => JSON.stringify(localStorage).length < 45000 && localStorage.length < 115"
    )
    app.reload()
    app.play("Qh4")
    app.button("Rematch").click()
    expect(app.moves).to_have_count(0)
    app.play("d4")
    app.go("Progress")
    expect(app.page.locator("main")).to_contain_text("1,500 solved")
    expect(app.page.locator("main")).to_contain_text("1,500 rated games")
    app.go("Games")
    expect(app.page.locator(".game-count")).to_have_text("132 games")
    assert app.saves().profile.document("puzzle-history").is_paged


def test_an_import_cut_by_a_reload_says_so(visit):
    app = visit()
    app.drop_file("many.pgn", text="".join(f'[White "A{n}"]\n\n1. e4 e5 2. Nf3 *\n\n' for n in range(4000)))
    app.page.get_by_role("button", name="Add all to library").click()
    app.page.get_by_role("dialog", name="Adding games").wait_for()
    expect(app.reload().page.locator(".toast").first).to_contain_text("“many.pgn” was interrupted")


def test_a_second_tab_shows_the_running_clock(visit, new_tab):
    first = visit(saves=Saves(game_after("e4", time_control=TimeControl(600))))
    first.play("e5")
    expect(first.page.get_by_role("timer").last).to_have_text(re.compile("9:5[0-7]"))
    second = new_tab(beside=first).open()
    assert re.fullmatch(r"9:([0-4].|5[0-7])", second.page.get_by_role("timer").last.inner_text())


def test_a_move_in_the_very_instant_of_a_new_game_is_played_in_it(visit):
    app = visit(saves=Saves(game_after("d4 d5")))
    app.button("New game").click()
    app.page.get_by_role("radio", name="Two players").check()
    app.button("Start game").evaluate(
        """button => {
            button.click();
            const box = document.querySelector(".move-entry");
            box.value = "e4";
            box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        }"""
    )
    expect(app.moves).to_have_text(["e4"])


def test_deep_nesting_is_refused_and_the_end_of_python_is_told(visit):
    app = visit("profile")
    nested = b'{"format": "kibitz-backup", "records": ' + b"[" * 5000 + b"]" * 5000 + b"}"
    app.page.locator("input[type=file]").set_input_files({"name": "b.json", "mimeType": "", "buffer": nested})
    expect(app.page.get_by_role("dialog")).to_contain_text("nested deeper")
    app.button("OK").click()
    assert not app.faults
    app.page.evaluate(
        "kibitz.python().then((python) => python.runPython('import os; os.abort()')).catch(() => {})"
    )
    expect(app.page.get_by_role("dialog", name="Kibitz has stopped")).to_be_visible()
    with app.page.expect_navigation():
        app.button("Reload").click()
    app.wait_until_ready().faults.clear()
