import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import pytest
from playwright.sync_api import expect

from app.game.game import Player
from app.pgn import read_pgn
from app.review import is_reviewed, load_review, review_game
from tests.browser.inspection import faults_of
from tests.games import EASY, game_after
from tools.driver import PHONE, Saves
from tools.engines import stockfish

SCHOLAR = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"
LEGAL = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"


@pytest.fixture(scope="module")
def lost_game():
    """Black, the person, has fallen for the scholar's mate, and the game is reviewed."""
    game = game_after(SCHOLAR, white=EASY, black=Player("Me"))

    async def review():
        with stockfish() as engine:
            await review_game(game, engine)

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        pool.submit(asyncio.run, review()).result()
    return game


def test_one_click_leads_from_a_finished_game_to_its_review_which_is_kept(visit):
    app = visit(saves=Saves(game_after(SCHOLAR)))
    page = app.page
    app.button("Review game").click()
    expect(page.locator(".summary")).to_contain_text("Black's 3… Nf6, which allowed a forced checkmate")
    expect(app.moves.nth(0).get_by_role("img")).to_have_accessible_name("book")
    expect(app.moves.nth(5)).to_have_text("Nf6??")
    expect(page.locator(".player-figure")).to_have_text([re.compile(r"\d+% accuracy")] * 2)
    expect(page.locator(".graph-times")).to_be_visible()

    page.set_viewport_size({"width": 1366, "height": 650})  # a laptop: the report moves beside the board
    expect(page.get_by_role("table", name="Moves by grade")).to_be_visible()
    expect(page.get_by_role("table", name="Accuracy").get_by_role("row").last).to_have_text(
        re.compile(r"Black\d+%")
    )
    expect(app.button("Menu")).to_be_in_viewport(ratio=1)
    assert faults_of(app, "wide review", ["light"]) == []
    page.get_by_role("group", name="Key moments").get_by_role("button", name="3… Nf6").click()
    expect(page.get_by_role("heading", name="Find a better move than 3… Nf6")).to_be_visible()
    app.button("Show answer").click()
    expect(page.locator(".explanation")).to_contain_text("This allows checkmate with Qxf7#.")
    expect(page.locator("#board .board-badge")).to_have_text("??")
    expect(page.locator('#board .arrow.red[data-at="h5f7"]')).to_be_attached()
    expect(page.locator(".evaluation-bar")).to_have_text("M1")

    app.reload()
    expect(page.locator(".summary")).to_be_visible()
    assert not page.workers


def test_the_graph_the_lines_and_the_export(visit, lost_game):
    app = visit("review/one", saves=Saves(lost_game))
    page, board = app.page, app.page.locator("#board")
    expect(board).to_have_attribute("data-bottom", "black")
    graph = page.get_by_role("slider", name="Evaluation graph")
    graph.click(position={"x": graph.bounding_box()["width"] * 6 / 7, "y": 30})
    expect(graph).to_have_attribute("aria-valuetext", "3… Nf6 is a blunder")

    line = [load_review(lost_game).move(6).board.copy()]
    for move in load_review(lost_game).move(6).best_line[:2]:
        line.append(line[-1].copy())
        line[-1].push(move)
    page.get_by_role("group", name="Better").get_by_role("button").first.click()
    expect(board).to_have_attribute("data-fen", line[1].fen())
    page.keyboard.press("ArrowRight")
    expect(board).to_have_attribute("data-fen", line[2].fen())
    app.button("Back to game").click()
    expect(board).to_have_attribute("data-fen", lost_game.position(6).fen())

    app.choose("Report")
    expect(page.get_by_role("row", name="Blunder").get_by_role("cell")).to_have_text(["0", "1"])
    app.button("Close").click()
    app.choose("Export")
    with page.expect_download() as download:
        app.button("Download PGN").click()
    blunder = read_pgn(Path(download.value.path()).read_bytes()).games[0].end().parent
    assert blunder.nags == {chess.pgn.NAG_BLUNDER}
    assert blunder.eval().is_mate()
    assert "Qxf7#" in " ".join(blunder.comments)
    assert len(blunder.parent.variations) == 2

    app.button("Close").click()
    app.go("Play")
    app.choose("Export")
    text = page.get_by_role("dialog").get_by_role("textbox").first
    expect(text).to_have_value(re.compile(r"Nf6\s\$4"))
    page.get_by_role("checkbox", name="Include the review").click()
    expect(text).to_have_value(re.compile(r"Nf6\s4\. Qxf7#"))


def test_analyse_shows_the_review_and_leaves_the_stored_game_alone(visit, lost_game):
    saves = Saves(lost_game)
    saves.profile.document("settings").set("evaluation_in_analysis", False)
    app = visit("review/one/6", saves=saves)
    app.button("Analyse").click()
    expect(app.page.locator(".move-tree [aria-current]")).to_have_text("Nf6??")
    expect(app.page.locator("#board .board-badge")).to_have_text("??")
    expect(app.page.locator(".tree-comment", has_text="Blunder.")).to_contain_text(
        "allows checkmate with Qxf7#"
    )
    expect(app.page.locator(".move-tree")).not_to_contain_text("[%")
    expect(app.page.locator(".variation").first).to_be_visible()
    app.choose("Delete from here")
    key = "kibitz:game:main:one"
    assert app.reload().saves().items[key] == saves.items[key]


def test_retry_on_a_phone_refuses_a_bad_move_and_accepts_any_good_one(visit, lost_game):
    app = visit("review/one", saves=Saves(lost_game), **PHONE)
    page, message = app.page, app.page.locator(".review-card .note")
    app.choose("Retry all mistakes")
    expect(page.get_by_role("heading", name="Find a better move than 3… Nf6")).to_be_visible()
    expect(page.locator("#board .arrow.green")).to_have_count(0)
    app.play("a6")
    expect(message).to_contain_text("a6 is not good enough. This allows checkmate with Qxf7#.")
    expect(app.button("Try again")).to_be_in_viewport()
    app.button("Try again").tap()
    page.keyboard.press("m")
    page.keyboard.type("Qe7")
    page.keyboard.press("Enter")
    expect(message).to_contain_text("Yes: Qe7")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_on_a_small_phone_any_move_is_explained_in_view_of_the_board(visit, lost_game):
    saves = Saves(lost_game)
    saves.profile.document("settings").set("notation", "words")
    app = visit("review/one", saves=saves, **{**PHONE, "viewport": {"width": 360, "height": 560}})
    page, reason = app.page, app.page.locator(".explanation")
    app.button("Key moments").tap()
    app.play("d6")
    expect(page.locator(".review-card .note")).to_contain_text("is not good enough")
    app.button("Show answer").tap()
    expect(reason).to_contain_text("This allows checkmate with the queen's capture on f7.")
    expect(reason.locator(".harm")).to_be_in_viewport(ratio=1)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    expect(app.button("Summary")).to_be_in_viewport(ratio=1)
    app.choose("Try another move")
    app.play("a6")
    expect(page.get_by_role("heading", name="Pawn to a6 (move 3) is a blunder")).to_be_visible()
    expect(reason).to_contain_text("White was already threatening that")
    assert faults_of(app, "a move tried", ["light"]) == []
    app.button("Back to game").tap()
    expect(page.locator("#board")).to_have_attribute("data-fen", lost_game.position(5).fen())


def test_a_review_is_cancelled_and_resumed(new_tab):
    app = new_tab(saves=Saves(game_after(LEGAL)))
    # However quick the machine is, Cancel is pressed at the sixth search: past the glance, which is not kept.
    app.page.add_init_script(
        """let searches = 0;
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...rest) {
            if (String(message).startsWith("go ") && ++searches === 6)
                setTimeout(() => document.querySelector(".review-progress button").click());
            post.call(this, message, ...rest);
        };"""
    )
    app.open("review/one")
    expect(app.page.get_by_text("The review is paused.")).to_be_visible()
    kept = load_review(app.saves().profile.games.load("one"))
    assert kept.moves()
    assert not kept.is_complete
    app.button("Resume").click()
    expect(app.page.locator(".summary")).to_contain_text("5… Bxd1")
    expect(app.moves.nth(8)).to_have_text("Nxe5!!")
    assert is_reviewed(app.saves().profile.games.load("one"))


def test_the_shown_move_outlasts_a_reload_and_a_visit_elsewhere(visit):
    app = visit("review/one", saves=Saves(game_after("f3 e5 g4 Qh4#", black=EASY)))
    app.moves.nth(2).click()
    expect(app.page).to_have_url(re.compile("#review/one/3$"))
    shown = app.position().fen()
    assert app.reload().position().fen() == shown
    app.go("Learn")
    app.page.go_back()
    expect(app.page.locator("#board")).to_have_attribute("data-fen", shown)
