"""The whole way: a name, the games, a habit, its training, and the report after a restart."""

import re

from playwright.sync_api import expect

from tests.habits.examples import NAME, QUIET, SOUND, career, pgn_of, time_of
from tools.driver import PHONE
from tools.stand_in.game_archives import Archived, Archives

# With nothing to take back, the words do not depend on what the reviews have left in the engine's table.
HANGS_FOR_NOTHING = f"{QUIET} Nh2 Rb8 Qh5 -8 Nxh5 Kh1 Be6"


def test_from_a_name_to_a_trained_habit(visit, sites):
    games = [Archived(time_of(number), pgn) for number, pgn in enumerate(career(HANGS_FOR_NOTHING, count=12))]
    archives = Archives(NAME, games, {"abcd1234": pgn_of(SOUND, number=99, White="Linked")}, status=403)
    sites.stand_ins.append(archives)
    tab = visit(sites=sites, **PHONE)
    page = tab.page
    expect(tab.button("I play online")).to_be_in_viewport(ratio=1)
    tab.button("I play online").click()
    page.get_by_label("Your username").fill(NAME)
    expect(page.locator("dialog")).to_contain_text("sends this name to lichess.org")
    assert archives.requests == []
    tab.button("Get games").click()
    expect(page.get_by_role("link", name="Open the download page on Lichess")).to_be_visible()
    archives.status = None
    tab.button("Get games").click()
    expect(page.locator("dialog")).to_contain_text("12 games added")
    tab.button("See your habits").click()

    habit = page.locator(".habit").first
    sentence = "You left a piece or a pawn to be taken 8 times in 12 games. Most often it was a queen."
    expect(habit).to_contain_text(sentence)
    expect(habit.locator(".case strong")).to_have_text(["15. Qh5"] * 3)
    expect(page.get_by_role("region", name="Lichess blitz rating")).to_contain_text("1500")
    page.locator(".review-all").get_by_role("button", name="Pause").click()  # they have begun by themselves
    habit.get_by_role("button", name="Hanging pieces: All 8").press("Enter")
    expect(page.locator("dialog li a").first).to_have_attribute("href", re.compile(r"#review/.+/29"))
    tab.button("Close").click()

    tab.button("Train this").click()
    expect(page.locator(".workout-count")).to_have_text("1 of 8")
    expect(tab.status).to_have_text("Is Qh5 safe?")
    tab.button("It is safe").click()
    expect(tab.status).to_have_text("There is a danger.")
    expect(tab.button("It is safe")).to_be_enabled()
    tab.play("Nxh5")
    expect(page.locator(".lesson")).to_contain_text("Nxh5 wins the queen.")

    tab.reload()
    expect(page.locator(".workout-count")).to_have_text("2 of 8")
    tab.go("Today")
    expect(page.get_by_role("heading", name="Today’s focus: hanging pieces")).to_be_visible()
    expect(page.locator(".calendar [data-trained]")).to_have_count(1)
    tab.go("Progress")
    expect(habit).to_contain_text(sentence)
    tab.button("Get new games").click()
    expect(page.locator("dialog")).to_contain_text("No new games")
    tab.button("Close").last.click()

    tab.go("Games")
    tab.button("Import").click()
    page.get_by_role("textbox", name="Or paste").fill("https://lichess.org/abcd1234/black")
    tab.button("Import").click()
    expect(page.locator("#screen")).to_contain_text("Linked")
    tab.button("Review").click()
    expect(page).to_have_url(re.compile("#review/"))
