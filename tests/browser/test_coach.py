"""Help while playing: hints, the coach, the evaluation bar, and the analyst behind them."""

import re

from playwright.sync_api import expect

from tests.games import game_after
from tools.driver import Saves

MATE_IN_ONE = "e4 e5 Bc4 Nc6 Qh5 Nf6"


def saves_with(game, **settings):
    saves = Saves(game)
    saves.profile.document("settings").update(settings)
    return saves


def test_a_hint_gives_the_idea_the_piece_and_the_arrow_and_can_be_limited(visit):
    app = visit(saves=saves_with(game_after(MATE_IN_ONE), hints="1"))
    page, shapes = app.page, app.page.locator("#board .shapes > *")
    app.button("Hint (1)").click()
    expect(page.locator(".hint")).to_have_text("You can give checkmate in one.")
    expect(shapes).to_have_count(0)
    app.button("Show piece").click()
    expect(shapes).to_have_attribute("data-at", "h5")
    page.keyboard.press("h")
    expect(shapes).to_have_attribute("data-at", "h5f7")
    expect(app.moves).to_have_count(6)
    assert app.saves().profile.games.load("one").assisted

    app.play("a3")
    expect(shapes).to_have_count(0)
    expect(app.button("Hint (0)")).to_be_disabled()
    app.go("Settings")
    page.get_by_role("radio", name="Off").check()
    app.go("Play")
    expect(app.moves).to_have_count(7)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)


def test_the_bar_follows_the_moves_survives_a_crash_and_hides(visit):
    app = visit(saves=Saves(game_after("e4 e5 Bc4 Nc6 Qh5")))
    page, bar = app.page, app.page.locator(".evaluation-bar")
    expect(bar).to_be_hidden()
    with page.expect_worker() as started:
        app.switch_help("Evaluation")
    expect(bar).to_have_text(re.compile(r"^[+−]?0\.\d$"))

    with started.value.expect_event("close"):
        started.value.evaluate("void setTimeout(() => { throw new Error('out of memory') })")
    app.faults[:] = [fault for fault in app.faults if "out of memory" not in fault]
    app.play("Nf6")
    expect(bar).to_have_text("M1")
    expect(page.get_by_text("stands in")).to_have_count(0)
    app.page.workers[-1].evaluate("close()")  # it dies with no error event
    app.play("Qxe5+")
    expect(bar).to_have_text(re.compile(r"^−\d"))
    app.switch_help("Evaluation")
    expect(bar).to_be_hidden()


def test_our_engine_stands_in_for_a_stockfish_that_cannot_load(new_tab, hosted):
    app = new_tab(base=hosted, saves=Saves(game_after(f"{MATE_IN_ONE} Qxf7#")))
    app.page.route("**/*stockfish-wasm*", lambda route: route.abort())
    app.open("review/one")
    expect(app.page.get_by_text("Stockfish could not load, so the Kibitz engine stands in.")).to_be_visible()
    expect(app.page.locator(".summary")).to_contain_text("3… Nf6, which allowed a forced checkmate")
    app.choose("Report")
    expect(app.page.get_by_text("Analysed by Kibitz engine.")).to_be_visible()
    app.faults[:] = [fault for fault in app.faults if "ERR_FAILED" not in fault]
