import re

import chess
from playwright.sync_api import expect

from app.game.game import Game, Player
from app.game.result import Reason, Result
from tools.driver import PHONE, Saves


def game_of(line, id="game", white=None, result=None):
    game = Game(id, 0, white or Player("White"), result=result)
    for san in line.split():
        game.record(game.board.parse_san(san))
    return game


def rows(tab):
    return tab.page.get_by_role("table", name="Continuations").locator("tbody tr")


def test_explore_search_and_play_on(visit):
    tab = visit("openings")
    expect(rows(tab).first).to_contain_text(re.compile(r"e4\s*43%"))
    expect(rows(tab).first.get_by_role("img")).to_have_accessible_name(re.compile(r"White wins \d+%, draws"))
    rows(tab).get_by_role("button", name="Nf3").click()
    tab.play("Nc6 e4 e5 Bb5")
    expect(tab.status).to_have_text("C60 Ruy Lopez")
    expect(rows(tab).first).to_contain_text("a6")
    tab.play("h5")
    expect(tab.page.get_by_text("a model’s odds")).to_be_visible()
    expect(tab.page.get_by_role("table", name="Estimated moves")).to_contain_text("O-O")
    tab.open("openings/e2e4,e7e5,d1h5")
    expect(tab.page.get_by_text("these are amateurs’")).to_be_visible()
    expect(rows(tab).first).to_contain_text("Nc6")

    search = tab.page.get_by_label("Search openings")
    search.fill("<b>nothing")
    expect(tab.page.get_by_text("No opening is called “<b>nothing”")).to_be_visible()
    search.fill("najdorf")
    tab.page.get_by_role("button", name=re.compile("^B90 Sicilian Defense: Najdorf Variation 1")).click()
    expect(tab.reload().status).to_have_text("B90 Sicilian Defense: Najdorf Variation")

    tab.choose("Play from here")
    tab.button("Start game").click()
    expect(tab.moves).to_have_count(10)
    tab.play("Be3")
    expect(tab.moves).to_have_count(12)
    expect(tab.page.get_by_role("link", name=re.compile("Najdorf"))).to_be_visible()


def test_own_games_and_the_name_during_play_on_a_phone(visit):
    me, won = Player("Me", profile="main"), Result(chess.WHITE, Reason.RESIGNATION)
    tab = visit(saves=Saves(game_of("b3 e5", "won", me, won), game_of("Nf3 Nc6 e4 e5")), **PHONE)
    tab.play("Bb5")
    tab.choose("Export")
    expect(tab.page.get_by_role("textbox", name="PGN")).to_have_value(
        re.compile(r'ECO "C60".*"Ruy Lopez"', re.S)
    )
    tab.button("Close").tap()
    tab.page.get_by_role("link", name="C60 Ruy Lopez").tap()
    tab.page.get_by_label("Your games", exact=True).tap()
    expect(tab.page.get_by_text("None of your games")).to_be_visible()
    tab.button("First move").tap()
    expect(rows(tab)).to_have_count(2)
    tab.page.get_by_label("As White").tap()
    expect(rows(tab)).to_have_text([re.compile(r"b3\s*100% 1\s*100%")])
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
