"""The analysis board, the position editor and Insights, as a person uses them."""

import re
from urllib.parse import quote

import chess
from playwright.sync_api import expect

from app.game.game import Game, Player
from app.game.tree import comment_text
from app.pgn import read_pgn
from tests.browser.inspection import faults_of
from tools.driver import PHONE, Saves

MARKUP = "<img src=x onerror=alert(1)>"


def without_engine(*games):
    saves = Saves(*games)
    saves.profile.document("settings").set("evaluation_in_analysis", False)
    return saves


def main_line(tab):
    return tab.page.locator(".move-row [data-ply]")


def current(tab):
    return tab.page.locator("[data-ply][aria-current]")


def test_variations_are_added_promoted_annotated_deleted_and_kept(visit):
    tab = visit("analyse", saves=without_engine())
    keys = tab.page.keyboard
    tab.play("e4 e5 Nf3")
    keys.press("ArrowLeft")
    keys.press("ArrowLeft")
    tab.play("c5 c3")
    expect(tab.page.locator(".variation [data-ply]")).to_have_text(["1…c5", "2.c3"])
    keys.press("ArrowLeft")
    keys.press("ArrowUp")
    expect(current(tab)).to_have_text("e5")

    tab.moves.filter(has_text="c3").click(button="right")
    tab.button("Promote").click()
    expect(main_line(tab)).to_have_text(["e4", "c5", "c3"])
    keys.press("c")
    tab.page.get_by_role("textbox", name="Comment").fill(MARKUP)
    tab.page.get_by_role("radio", name="!?").check()
    tab.button("Save").click()
    expect(tab.page.locator(".tree-comment")).to_have_text(MARKUP)

    keys.press("ArrowLeft")
    tab.choose("Delete from here")
    expect(tab.moves).to_have_text(["e4", "e5", "Nf3"])
    tab.go("Settings")
    tab.button("Undo").click()
    expect(main_line(tab)).to_have_text(["e4", "c5", "c3!?"])

    keys.press("Home")
    tab.button("Next move").click()
    tab.page.get_by_role("group", name="Next moves").get_by_role("button", name="1… e5").click()
    tab.button("Flip board").click()
    tab.reload()
    expect(current(tab)).to_have_text("1…e5")
    expect(tab.page.locator("#board")).to_have_attribute("data-bottom", "black")
    expect(tab.page.locator(".tree-comment")).to_have_text(MARKUP)

    tab.button("New").click()
    expect(tab.moves).to_have_count(0)
    tab.button("Recent").click()
    tab.page.get_by_role("link", name="1. e4 c5 2. c3").click()
    expect(tab.moves).to_have_count(5)
    tab.choose("Make main line")
    tab.button("Save").click()
    tab.page.get_by_role("dialog", name="Save to Games").get_by_role("button", name="Save").press("Enter")
    expect(tab.page.locator("#toasts")).to_contain_text("Saved to Games.")
    tab.button("Save").click()
    expect(tab.page.locator("#toasts")).to_contain_text("The game is updated.")
    tab.go("Games")
    expect(tab.page.locator(".game-row")).to_contain_text("2 moves")

    tab.go("Analyse")
    keys.press("Home")
    keys.press("e")
    tab.page.get_by_role("region", name="Explorer").get_by_role("button", name="d4", exact=True).click()
    expect(current(tab)).to_have_text("1.d4")
    assert faults_of(tab, "analyse with the explorer", ["light"]) == []


def test_what_is_drawn_stays_with_its_move(visit):
    tab = visit("pgn=" + quote("1. e4 {Best by test [%cal Gd2d4]} *"), saves=without_engine())
    shapes, mouse = tab.page.locator("#board .shapes > *"), tab.page.mouse
    mouse.click(*tab.centre("f7"), button="right")
    tab.play("e5")
    expect(shapes).to_have_count(0)
    tab.reload().page.keyboard.press("ArrowLeft")
    expect(shapes).to_have_count(2)
    tab.click("a5")
    expect(shapes).to_have_count(0)
    tab.button("Undo").click()
    tab.choose("Export")
    node = read_pgn(tab.page.get_by_role("textbox", name="PGN").input_value()).games[0].next()
    assert {arrow.pgn() for arrow in node.arrows()} == {"Gf7", "Gd2d4"}
    assert comment_text(node.comments) == "Best by test"


def test_the_engine_shows_three_lines_that_can_be_played(visit):
    tab = visit("fen=" + quote("6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1"))
    lines = tab.page.locator(".engine-line:enabled")
    expect(lines).to_have_count(3)
    expect(lines.first).to_have_text("M1 1. Rd8#")
    expect(tab.page.get_by_role("img", name="Evaluation: M1")).to_be_visible()
    expect(tab.page.locator('#board .arrow[data-at="d1d8"].blue')).to_be_attached()
    expect(tab.button("Go deeper")).to_be_visible()
    lines.first.click()
    expect(tab.status).to_have_text("Checkmate! White wins!")
    expect(lines).to_have_count(0)
    tab.button("Menu").press("Enter")
    expect(tab.button("Comment")).to_be_focused()
    expect(tab.button("Play from here")).to_be_disabled()
    tab.page.keyboard.press("ArrowUp")
    expect(tab.button("Add to…")).to_be_focused()
    tab.page.keyboard.press("Escape")
    expect(tab.button("Menu")).to_be_focused()
    tab.button("Menu").blur()

    tab.page.keyboard.press("ArrowLeft")
    tab.play("Rb1")
    expect(lines.first).to_contain_text("1… ")
    tab.page.keyboard.press("Space")
    expect(tab.moves).to_have_count(3)
    tab.page.get_by_label("Engine", exact=True).uncheck()
    expect(tab.page.locator(".evaluation-bar")).to_be_hidden()
    expect(tab.page.locator("#board .arrow")).to_have_count(0)


def test_links_and_library_games_open_and_a_bad_link_loses_nothing(visit):
    game = Game("kept", 0, Player("Easy", level="easy"), Player(MARKUP))
    for uci in ("d2d4", "d7d5", "c2c4"):
        game.record(chess.Move.from_uci(uci))
    tab = visit(
        "analyse/kept/2", saves=without_engine(game), permissions=["clipboard-read", "clipboard-write"]
    )
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(f"Easy – {MARKUP}")
    expect(current(tab)).to_have_text("d5")
    expect(tab.page.locator("#board")).to_have_attribute("data-bottom", "black")

    tab.open("pgn=" + quote("1. e4 {[%cal Gd2d4]} (1. a3 -- 2. a4) e5 *"))
    expect(main_line(tab)).to_have_text(["e4", "e5"])
    tab.moves.filter(has_text="a4").click()
    tab.moves.first.click()
    expect(tab.page.locator('#board .arrow[data-at="d2d4"]')).to_be_attached()
    tab.button("Copy FEN").click()
    expect(tab.page.get_by_text("Copied the FEN.")).to_be_visible()
    assert tab.page.evaluate("navigator.clipboard.readText()") == tab.position().fen()
    tab.button("Copy link").click()
    expect(tab.page.get_by_text("Copied the link.")).to_be_visible()
    link = tab.page.evaluate("navigator.clipboard.readText()")

    tab.open("fen=" + quote("8/8/8/8/8/8/8/K7 w"))
    expect(tab.page.get_by_text("Black has no king")).to_be_visible()
    expect(current(tab)).to_have_text("e4")

    tab.page.get_by_role("textbox", name="FEN").fill("4k3/8/8/8/8/8/8/R3K3 b Q - 0 40")
    tab.page.keyboard.press("Enter")
    expect(tab.status).to_have_text("Black to move")
    tab.page.get_by_role("textbox", name="Type a move").fill("Kd7")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".move-row")).to_have_text("40…Kd7")
    tab.choose("Export")
    expect(tab.page.get_by_role("textbox", name="PGN")).to_have_value(re.compile(r"40\.\.\. Kd7"))
    tab.page.goto(link)
    expect(tab.moves).to_have_count(5)


def test_the_editor_says_why_a_position_is_illegal_and_then_starts_a_game(visit):
    tab = visit("analyse", saves=without_engine())
    page = tab.page
    tab.choose("Set up a position")
    tab.button("Clear board").click()
    expect(tab.status).to_contain_text("the board is empty")
    tab.button("White king").click()
    tab.click("a1", "e1")
    expect(tab.status).to_contain_text("Black has no king")
    expect(tab.button("Analyse")).to_be_disabled()
    tab.button("Move pieces").click()
    tab.button("Black king").drag_to(tab.square("h8"))
    tab.square("h1").focus()
    page.keyboard.press("R")
    expect(tab.status).to_contain_text("Black is in check, but it is White's move")

    tab.reload()
    tab.drag("h8", "g8")
    page.get_by_label("White O-O", exact=True).check()
    expect(page.get_by_label("White O-O-O")).to_be_disabled()
    expect(page.locator("#board")).to_have_attribute("data-fen", "6k1/8/8/8/8/8/8/4K2R w K - 0 1")

    page.get_by_role("textbox", name="FEN").fill("n5k1/8/8/3pP3/8/8/8/4K2R w K")
    page.get_by_label("En passant").select_option("d6")
    page.mouse.move(*tab.centre("a8"))
    page.mouse.down()
    page.mouse.move(5, 300, steps=3)
    page.mouse.up()
    tab.button("Analyse").click()
    fen = "6k1/8/8/3pP3/8/8/8/4K2R w K d6 0 1"
    expect(page.locator(".analyse #board")).to_have_attribute("data-fen", fen)
    tab.choose("Play from here")
    tab.button("Start game").click()
    expect(page.locator("#board")).to_have_attribute("data-fen", fen)
    expect(tab.button("Resign")).to_be_visible()


def test_insights_start_off_in_a_game_and_draw_what_is_pointed_at(visit):
    game = Game("g", 0, black=Player("Easy", level="easy"), board=chess.Board("4k3/8/8/8/8/8/P1n5/R3K3 w"))
    tab = visit(saves=Saves(game))
    arrows = tab.page.locator("#board .arrow")
    expect(tab.page.get_by_role("region", name="Insights")).to_have_count(0)
    tab.switch_help("Insights")
    assert tab.saves().profile.games.load("g").assisted
    fork = tab.page.get_by_role("button", name="Black’s knight on c2 attacks the rook on a1 and the king")
    expect(tab.page.get_by_role("button", name="Isolated pawn")).to_be_hidden()  # it can wait
    fork.hover()
    expect(arrows).to_have_count(2)
    tab.status.hover()
    expect(arrows).to_have_count(0)
    fork.focus()
    expect(arrows).to_have_count(2)
    tab.page.keyboard.press("i")
    expect(arrows).to_have_count(0)

    tab.button("Resign").click()
    tab.button("Resign").click()
    tab.button("Analyse").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("White – Easy")
    expect(fork).to_be_visible()


def test_on_a_phone_a_tapped_finding_shows_on_a_board_that_stays_in_view(visit):
    tab = visit("fen=" + quote("4k3/8/2n5/1B6/8/8/P7/4K3 b"), saves=without_engine(), **PHONE)
    tab.page.get_by_role("button", name="pins the knight on c6").tap()
    expect(tab.page.locator('#board .arrow[data-at="b5e8"]')).to_be_attached()
    tab.button("Copy FEN").scroll_into_view_if_needed()
    expect(tab.page.locator("#board")).to_be_in_viewport(ratio=0.99)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
