import shutil
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import faults_of
from tests.games import game_after
from tools.driver import FILE_URL, Saves
from tools.paths import DIST, ROOT


@pytest.mark.parametrize("place", ["disk", "hosted", "one file"])
def test_a_first_visit_is_a_game_against_easy_that_survives_a_reload(visit, hosted, tmp_path, place):
    if place == "one file":
        base = shutil.copy(DIST / "kibitz.html", tmp_path / "a stick.html").as_uri()
    else:
        base = FILE_URL if place == "disk" else hosted
    app = visit(base=base, offline=place != "hosted")
    expect(app.page.locator("dialog")).to_have_count(0)
    expect(app.page.get_by_text("Computer (Easy)")).to_be_visible()
    expect(app.button("Undo")).to_be_disabled()
    assert app.page.evaluate("Symbol.for('@pyscript/core') in globalThis")
    app.play("e4")
    expect(app.moves).to_have_count(2)
    app.switch_help("Evaluation")
    expect(app.page.locator(".evaluation-bar")).not_to_be_empty()
    position = app.position()
    assert app.reload().position() == position
    expect(app.status).to_have_text("White to move")


def test_python_never_runs_on_a_switched_stack_which_can_crash_chromium(visit):
    question = "from pyodide.ffi import can_run_sync; can_run_sync()"
    assert (
        visit().page.evaluate("async (code) => (await kibitz.python()).runPythonAsync(code)", question)
        is False
    )


def test_before_the_build_the_page_names_the_command(new_tab, tmp_path):
    shutil.copy(ROOT / "index.html", tmp_path)
    shutil.copytree(ROOT / "static" / "js", tmp_path / "static" / "js")
    app = new_tab()
    app.page.goto((tmp_path / "index.html").as_uri())
    expect(app.page.get_by_role("alert")).to_contain_text("python3 run.py")
    app.faults.clear()  # the missing files


def test_an_old_browser_is_told_so_beside_a_painted_board(new_tab):
    app = new_tab()
    app.page.add_init_script("delete WebAssembly.Tag")
    app.page.goto(FILE_URL)
    expect(app.page.get_by_role("heading")).to_contain_text("too old")
    expect(app.page.locator(".boot-board")).to_be_visible()


def test_a_damaged_download_gets_a_plain_message_beside_the_saved_position(new_tab, hosted):
    app = new_tab(base=hosted, service_workers="block", saves=Saves(game_after("e4 d5 exd5"))).open()
    app.page.route("**/snapshot.*", lambda route: route.fulfill(body="", content_type="text/javascript"))
    app.page.reload()
    expect(app.page.get_by_role("alert")).to_contain_text("is missing or damaged")
    picture = app.page.locator(".boot-board").evaluate("board => getComputedStyle(board).backgroundImage")
    assert '-wP" x="300" y="300"' in unquote(picture)
    assert not faults_of(app, "boot", ["light"])
    app.faults.clear()


def test_an_unexpected_exception_shows_details_and_the_game_is_safe(visit):
    app = visit()
    app.page.evaluate("() => { self.AudioContext = function () { throw new Error('broken speaker'); }; }")
    app.play("e4")
    expect(app.page.get_by_label("Details")).to_contain_text("broken speaker")
    expect(app.button("Copy details")).to_be_visible()
    expect(app.reload().moves.first).to_have_text("e4")
    assert all("broken speaker" in fault for fault in app.faults)
    app.faults.clear()


def test_what_the_snapshot_leaves_out_works_when_it_is_wanted(visit):
    code = """
import json, traceback, urllib.parse
try:
    json.loads("{")
except ValueError:
    frames = traceback.format_exc()
f"{urllib.parse.urlsplit('http://[::1]/').hostname} {'in raw_decode' in frames}"
"""
    assert visit().page.evaluate("async code => (await kibitz.python()).runPython(code)", code) == "::1 True"


def test_a_screen_opens_after_the_zips_have_been_collected(visit):
    app = visit("games")
    zip_file = "async () => (await kibitz.python()).FS.lookupPath('/app.zip').node.contents"
    app.page.evaluate(f"async () => void (self.held = new WeakRef(await ({zip_file})()))")
    for _ in range(10):  # until the imports that follow a start are over
        app.page.request_gc()
        if is_gone := app.page.evaluate("!held.deref()"):
            break
    assert is_gone
    app.go("Learn")
    expect(app.page).to_have_title("Learn · Kibitz")


def test_a_browser_without_webassembly_gc_restores_the_snapshot(new_tab):
    app = new_tab()
    app.page.add_init_script(
        """WebAssembly.Module = new Proxy(WebAssembly.Module, {
             construct(Module, [bytes]) {
               if (new TextDecoder().decode(bytes).includes("trampoline_call")) {
                 self.wasRefused = true;
                 throw new WebAssembly.CompileError("no GC");
               }
               return new Module(bytes);
             }})"""
    )
    app.open().play("e4")
    expect(app.moves).to_have_count(2)
    assert app.page.evaluate("wasRefused")


def test_a_browser_that_gives_exports_their_own_table_slots_as_webkit_does_restores_the_snapshot(new_tab):
    app = new_tab()
    app.page.add_init_script(
        """const { get } = WebAssembly.Table.prototype;
           WebAssembly.Table.prototype.get = function (slot) {
             const entry = get.call(this, slot);
             return entry && new Error().stack.includes("getFunctionAddress") ? entry.bind() : entry;
           }"""
    )
    app.open().play("e4")
    expect(app.moves).to_have_count(2)


def test_a_screen_that_is_being_left_takes_no_more_input(visit):
    tab = visit("lichess")
    takes_focus = tab.page.get_by_label("Or a game's link").evaluate(
        """box => new Promise((resolve) => {
            addEventListener("hashchange", () => { box.focus(); resolve(document.activeElement === box); });
            location.hash = "learn";
        })"""
    )
    assert not takes_focus
    expect(tab.page).to_have_title("Learn · Kibitz")
    expect(tab.page.locator("main")).not_to_have_attribute("inert", "")


def test_a_link_is_followed_though_the_old_screen_writes_its_address_once_more(visit):
    tab = visit("openings")
    tab.page.evaluate('location.hash = "about"; history.replaceState(null, "", "#openings")')
    expect(tab.page).to_have_title("About · Kibitz")
    assert tab.page.url.endswith("#about")
