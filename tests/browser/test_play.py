import random
import re

import chess
from playwright.sync_api import expect

from app.game.clock import TimeControl
from app.game.game import Player
from tests.games import EASY, game_after
from tools.driver import Saves


def start_game(app, *tiles, level=None):
    app.button("New game").click()
    for tile in tiles:
        app.page.get_by_role("radio", name=tile, exact=True).check()
    if level:
        app.button("Show all levels").press("Enter")
        app.page.get_by_role("radio", name=level, exact=True).check()
    app.button("Start game").click()
    expect(app.page.locator("dialog")).to_have_count(0)


def test_a_whole_game_against_the_computer_then_undo_after_the_loss(visit):
    app = visit()
    start_game(app, "White", level="Club")
    rng, ply = random.Random(1), 0
    while not (board := app.position()).is_game_over():
        # The king walks out, which loses quickly.
        moves = sorted(
            board.legal_moves, key=lambda move: (move.uci() not in ("e2e4", "f2f3", "g2g4"), rng.random())
        )
        king = [move for move in moves if move.from_square == board.king(chess.WHITE)]
        move = max(king, key=lambda move: chess.square_rank(move.to_square), default=moves[0])
        app.play(board.san(move))
        expect(app.moves).to_have_count(ply := ply + 2)
    expect(app.status).to_have_text("Checkmate! Computer (Club) wins!")
    expect(app.page.locator(".ending")).to_contain_text("0–1You lost")
    app.button("Undo").click()
    app.button("Play on").click()
    expect(app.moves).to_have_count(ply - 2)
    expect(app.status).to_contain_text("White to move")
    expect(app.page.locator(".ending:visible, .board-badge")).to_have_count(0)
    app.button("Resign").click()
    app.button("Resign").click()
    expect(app.page.locator(".rating-note")).to_contain_text("not rated")
    app.button("Rematch").click()
    expect(app.page.locator("#board")).to_have_attribute("data-bottom", "black")


def test_the_computer_opens_as_white_and_moves_after_a_reload(visit):
    app = visit(saves=Saves(game_after("e4", black=EASY)))
    expect(app.moves).to_have_count(2)
    app.button("New game").click()
    expect(app.page.get_by_text("A game is in progress")).to_be_visible()
    app.button("Cancel").click()
    expect(app.moves).to_have_count(2)
    start_game(app, "Black", level="Hard")
    expect(app.moves).to_have_count(1)
    expect(app.page.get_by_text("Computer (Hard)")).to_be_visible()
    expect(app.page.locator("#board")).to_have_attribute("data-bottom", "black")
    expect(app.button("Undo")).to_be_disabled()
    assert len(app.saves().profile.games.ids()) == 2


def test_two_people_are_asked_who_offers_a_draw_or_resigns(visit):
    app = visit(
        saves=Saves(game_after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", white=Player("Ann"), black=Player("Ben")))
    )
    expect(app.button("Claim draw")).to_be_visible()
    app.play("e4")
    expect(app.button("Claim draw")).to_be_hidden()
    app.moves.first.click()
    expect(app.moves.first).to_have_attribute("aria-current", "true")
    app.page.keyboard.press("ArrowLeft")
    assert app.position() == chess.Board()
    app.choose("Offer draw")
    app.button("Ann offers a draw").click()
    expect(app.page.get_by_text("Ann offers a draw.")).to_be_visible()
    app.button("Decline").click()
    app.button("Resign").click()
    app.button("Ann resigns").click()
    expect(app.reload().status).to_have_text("Ann resigned. Ben wins!")


def test_clocks_run_pause_resume_paused_and_fall(new_tab):
    app = new_tab(saves=Saves(game_after("e4", time_control=TimeControl(600, 5))))
    app.page.add_init_script(
        "{ const now = Date.now; self.skipped = 0; Date.now = () => now() + skipped * 1000; }"
    )
    app.open()
    white, black = (app.page.get_by_role("timer", name=f"{side}'s clock") for side in ("White", "Black"))
    expect(app.status).to_have_text("Paused. Black to move")
    app.page.evaluate("skipped += 3000")
    expect(white).to_have_text("10:05")
    expect(black).to_have_text("10:00")
    app.button("Resume").click()
    app.page.evaluate("skipped += 120")  # as if the tab had been hidden
    expect(black).to_have_text(re.compile("^7:"))
    app.reload()
    expect(app.status).to_contain_text("Paused")
    expect(black).to_have_text(re.compile("^7:"))
    app.play("e5")
    app.button("Undo").click()
    expect(black).to_have_text(re.compile("^(10:00|9:)"))
    app.page.evaluate("skipped += 571")
    expect(app.page.locator("[data-low-time]")).to_have_count(1)
    app.page.evaluate("skipped += 30")
    expect(app.status).to_have_text("Black ran out of time. White wins!")


def test_a_custom_clock_names_and_chess960(visit):
    app = visit()
    app.button("New game").click()
    for tile in ("Two players", "Custom"):
        app.page.get_by_role("radio", name=tile).check()
    app.page.get_by_label("White's name").fill("<img src=x onerror=alert(1)>")
    app.page.get_by_label("Chess960").check()
    app.page.get_by_label("Minutes").fill("-1")
    app.button("Start game").click()
    app.page.get_by_label("Minutes").fill("0")
    expect(app.page.get_by_text("Each side starts with 0:05. Each move adds 5 s.")).to_be_visible()
    app.page.get_by_label("Minutes").fill("2.5")
    app.page.get_by_label("Limit a move").fill("20")
    app.button("Start game").click()
    expect(app.page.get_by_text("2.5+5, 20 s a move · Chess960")).to_be_visible()
    expect(app.page.locator(".player-name")).to_have_text(["Black", "<img src=x onerror=alert(1)>"])
    expect(app.page.locator("img")).to_have_count(0)


def test_a_second_tab_follows_the_first(visit):
    first = visit(saves=Saves(game_after("e4")))
    second = visit(beside=first)
    first.play("e5")
    expect(second.moves).to_have_count(2)
    second.play("Nf3")
    expect(first.moves).to_have_text(["e4", "e5", "Nf3"])
    assert first.saves().profile.games.ids() == ["one"]


def test_settings_apply_and_are_remembered(visit):
    app = visit("settings", saves=Saves(game_after(fen="8/5P2/5K2/8/8/8/k7/8 w - - 0 1")))
    app.page.get_by_role("radio", name="High contrast").check()
    for label in ("Animate moves", "Show coordinates", "Mark legal moves", "Sounds"):
        app.page.get_by_label(label).uncheck()
    for label in ("Always promote", "Flip the board"):
        app.page.get_by_label(label).check()
    app.reload().go("Play")
    app.page.evaluate("() => { self.AudioContext = function () { throw new Error('not muted'); }; }")
    expect(app.square("h1")).to_have_css("fill", "rgb(255, 255, 255)")
    expect(app.page.locator(".coordinates")).to_be_hidden()
    expect(app.page.locator(".piece").first).to_have_css("transition-duration", "0s")
    app.click("f7")
    expect(app.page.locator(".legal-move")).to_have_count(0)
    app.click("f8")
    expect(app.moves).to_have_text(["f8=Q"])
    expect(app.page.locator("#board")).to_have_attribute("data-bottom", "black")
