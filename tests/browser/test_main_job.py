"""The loop that Kibitz is for, from disk: play with the coach, bring a game, review it, drill its mistake."""

import re

from playwright.sync_api import expect

from app.game.game import Player
from tests.games import EASY, game_after
from tools.driver import DESKTOP, Saves

LICHESS_EXPORT = """[Event "Rated blitz game"]
[Site "https://lichess.org/AbCd1234"]
[Date "2024.03.09"]
[White "maria_88"]
[Black "rook_lift"]
[Result "0-1"]
[UTCDate "2024.03.09"]
[UTCTime "18:02:11"]
[WhiteElo "1412"]
[BlackElo "1430"]
[Variant "Standard"]
[TimeControl "300+0"]
[Termination "Normal"]

1. e3 { [%clk 0:05:00] } 1... e5 { [%clk 0:05:00] } 2. Ba6 { [%clk 0:04:58] } 2... Nxa6 { [%clk 0:04:57] } 0-1
"""


def link(tab, name):
    return tab.page.get_by_role("link", name=name, exact=True)


def test_play_with_the_coach_then_import_review_and_drill(visit):
    tab = visit(saves=Saves(game_after("e4 e5 Nf3", white=EASY, black=Player("Me", profile="main"))))
    page, coach = tab.page, tab.page.locator(".coach")
    tab.switch_help("Coach")
    tab.play("Qh4")
    expect(coach).to_contain_text(re.compile(r"Qh4 is a blunder\..*your queen.*Nxh4"))
    page.set_viewport_size({"width": 375, "height": 553})
    for part in (coach, page.locator("#board")):
        expect(part).to_be_in_viewport(ratio=1)
    page.set_viewport_size(DESKTOP["viewport"])
    tab.go("Settings")
    tab.go("Play")
    tab.button("Take it back").click()
    expect(coach).to_be_hidden()
    tab.play("Nc6")
    expect(tab.moves).to_have_count(5)

    tab.drop_file("lichess.pgn", text=LICHESS_EXPORT)
    expect(page).to_have_title("Analyse · Kibitz")
    tab.go("Games")
    link(tab, "Review").click()
    tab.button("maria_88 (White)").click()
    expect(link(tab, "Train 1 due")).to_be_visible()
    link(tab, "Drill 1 mistake").click()
    expect(page.locator(".feedback[data-your-move]")).to_contain_text("In your game you played 2. Ba6 here.")
    tab.play("d4")
    expect(tab.status).to_have_text("Solved!")
    expect(page.locator(".lesson")).to_contain_text(re.compile(r"Why not 2\. Ba6.*your bishop"))
    expect(link(tab, "See it in the game")).to_have_attribute("href", re.compile(r"#review/[\w-]+/3"))

    tab.reload().go("Progress")
    expect(page.locator(".progress-basis")).to_contain_text("From 1 game.")
    expect(page.get_by_role("region", name="Results by opening").locator("td")).to_have_text(
        ["0", "0", "1", "0%"]
    )
    tab.go("Profile")
    expect(page.locator(".profile-record dd")).to_have_text(["2", "0", "0", "1"])
